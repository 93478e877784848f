//! Node limits, deadlines and cancels.

use std::{thread, time::Duration};

use keymove_core::{Budget, Cancel, Coded, Stopped, shakmaty::Bitboard};
use keymove_retro::{
    RightsReason, USUAL_DEPTH, conventional_rights, conventional_rights_within, find_proof_game,
    find_proof_game_within, obstacle_within,
};

use crate::setup;

/// Its pawn files take all the nodes that the search allows itself.
const PROMOTIONS: &str = "3Kn1k1/8/b2QPbP1/2Rqb3/B4Nqq/3R1BBB/nb1R3b/B3b1b1 w - -";
const CASTLING_LOST: &str = "r3k3/p1p5/Q3K3/8/8/8/8/8 w";

#[test]
fn the_search_for_an_obstacle_obeys_nodes_deadline_and_cancel() {
    let search = |budget: &mut Budget| obstacle_within(&setup(PROMOTIONS), USUAL_DEPTH, budget);
    let mut budget = Budget::new(Some(10_000), None);
    assert_eq!(search(&mut budget), Err(Stopped));
    assert!(budget.nodes() < 12_000);

    let cancel = Cancel::new();
    cancel.cancel();
    let late = Budget::new(None, Some(Duration::ZERO));
    for mut budget in [late, Budget::unlimited().cancelled_by(cancel)] {
        assert_eq!(search(&mut budget), Err(Stopped));
        assert!(budget.nodes() < 2000);
    }
}

#[test]
fn a_spent_budget_never_makes_a_legal_position_illegal() {
    let legal = setup("r1bqk2r/pp1p1ppp/2n2n2/8/1bPN4/2N5/PP2PPPP/R1BQKB1R w KQkq -");
    for nodes in 0..200 {
        let found = obstacle_within(&legal, USUAL_DEPTH, &mut Budget::new(Some(nodes), None));
        assert!(!matches!(found, Ok(Some(_))), "{nodes}");
    }
}

#[test]
fn a_proof_game_needs_exactly_the_nodes_that_it_is_charged() {
    let target = setup("rnbqkb1r/pppp1ppp/5n2/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -");
    let mut budget = Budget::new(Some(10_000_000), None);
    let game = find_proof_game_within(&target, &mut budget).unwrap();
    assert!(game.is_some());
    assert_eq!(find_proof_game(&target, budget.nodes(), None), game);
    let mut smaller = Budget::new(Some(budget.nodes() - 1), None);
    assert_eq!(find_proof_game_within(&target, &mut smaller), Err(Stopped));
}

#[test]
fn a_cancel_ends_the_search_for_a_game_that_does_not_exist() {
    let cancel = Cancel::new();
    let mut budget = Budget::unlimited().cancelled_by(cancel.clone());
    let target = setup("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -");
    let search = thread::spawn(move || find_proof_game_within(&target, &mut budget));
    thread::sleep(Duration::from_millis(20));
    cancel.cancel();
    assert_eq!(search.join().unwrap(), Err(Stopped));
}

#[test]
fn rights_are_not_guessed_when_the_budget_ends() {
    let mut budget = Budget::new(Some(1), None);
    let rights = conventional_rights_within(&setup(CASTLING_LOST), Bitboard::FULL, &mut budget);
    assert_eq!(rights, Err(Stopped));
}

#[test]
fn each_right_that_is_proved_has_a_typed_reason() {
    let lost = conventional_rights(&setup(CASTLING_LOST), Bitboard::FULL);
    assert_eq!(lost.coded_reasons[0].code(), "castling-lost");
    assert!(lost.reasons[0].starts_with("Black may not castle with the rook on a8: if neither"));

    let proved = conventional_rights(&setup("8/7p/5P1k/4PKpP/8/8/8/8 w"), Bitboard::FULL);
    assert!(matches!(proved.coded_reasons[..], [RightsReason::EnPassant { .. }]));
    assert_eq!(proved.reasons, ["en passant is allowed: the last move must have been g7-g5"]);
}
