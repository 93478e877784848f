//! Marking attempts.

use keymove_core::{Budget, Puzzle};
use keymove_report::{Check, Mark};
use keymove_tactics::{Analyst, Builtin, Effort, check};

use crate::{answers::problem, puzzle};

const FORK: &str = "3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - -";

fn mark(puzzle: &Puzzle, attempt: &str) -> Check {
    let engine = Builtin::new();
    let mut analyst = Analyst::new(&engine, Default::default()).unwrap();
    let engine = Some((&mut analyst, Effort::nodes(50_000)));
    check(puzzle, None, attempt, engine, &Budget::unlimited()).unwrap()
}

/// Each attempt's verdict, ply and reply.
fn assert_marks(puzzle: &Puzzle, cases: &[(&str, &str)]) {
    for (attempt, expected) in cases {
        let found = mark(puzzle, attempt);
        let ply = found.ply.map_or(String::new(), |ply| format!(" at {ply}"));
        let reply = found.reply.map_or(String::new(), |reply| format!(", then {reply}"));
        assert_eq!(
            format!("{}{ply}{reply}", found.verdict.name()),
            *expected,
            "{attempt}: {}",
            found.text
        );
    }
}

#[test]
fn a_tactic_is_marked_move_by_move() {
    assert_marks(
        &puzzle(FORK, "Nf7+ Kg8 Nxd8"),
        &[
            ("1. Nf7+ Kg8 2. Nxd8", "correct"),
            ("g5f7 h8g8 f7d8 b7b6", "correct"),
            ("Sf7+", "incomplete, then h8g8"),
            ("Nf7+ Kg8", "incomplete"),
            ("", "incomplete"),
            ("Nf7+ Kg8 Nh6+", "wrong at 3"),
            ("Re7 Qz9", "wrong at 1"),
            ("Nf7+ Nxd8", "illegal at 2"),
            ("Nf8", "illegal at 1"),
        ],
    );
}

#[test]
fn a_wrong_move_is_refuted_and_the_solution_kept_back() {
    let found = mark(&puzzle(FORK, "Nf7+ Kg8 Nxd8"), "Re7");
    assert_eq!(found.text, "1.Re7? allows mate: 1...Rd1+ 2.Re1 Rxe1#.");
    assert_eq!((found.refutation.unwrap().len(), found.solved), (3, false));
}

#[test]
fn play_goes_on_from_another_win_and_after_another_defence() {
    let elephant = "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -";
    let trap = puzzle(elephant, "Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8");
    let other = mark(&trap, "Nxd5 Bxd8 Bb4+ Qd2 Kxd8");
    assert_eq!((other.verdict, other.ply), (Mark::Alternative, Some(5)), "{}", other.text);
    let fork = puzzle("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - -", "Nc7+ Ke7 Nxa8");
    assert_marks(&fork, &[("Nc7+ Kf8 Nxa8", "correct")]);
    let two_mates = puzzle("k7/8/1K6/8/8/8/8/6RR w - -", "Rh8#");
    assert_marks(&two_mates, &[("Rg8#", "alternative at 1"), ("Rg7", "wrong at 1")]);
    let ladder = puzzle("6k1/8/8/8/8/8/1R6/R3K3 w - -", "Rb7 Kf8 Ra8#");
    let begun = mark(&ladder, "Ra7");
    assert_eq!(
        (begun.verdict, begun.solved, begun.reply.is_some()),
        (Mark::Alternative, false, true)
    );
    assert!(mark(&ladder, "Ra7 Kf8 Rb8#").solved);
}

#[test]
fn problems_are_marked_by_proof() {
    assert_marks(
        &problem("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "#2", "Ra6 bxa6 b7#"),
        &[
            ("Ra6", "incomplete, then b7a6"),
            ("Ra6 Bc7 Rxa7#", "correct"),
            ("Ra6 bxa6 bxa7", "wrong at 3"),
            ("Ra5", "wrong at 1"),
        ],
    );
    assert_marks(
        &problem("6k1/8/8/8/8/8/1R6/R3K3 w - -", "#2", "Rb7 Kf8 Ra8#"),
        &[("Ra7 Kh8 Rb8#", "alternative at 1"), ("Rb6", "wrong at 1")],
    );
    assert_marks(
        &problem("1k6/8/1K6/8/8/8/8/7R b - -", "h#1", "Ka8 Rh8#"),
        &[
            ("Ka8 Rh8#", "correct"),
            ("Ka8", "incomplete, then h1h8"),
            ("Ka8 Ra1+", "wrong at 2"),
            ("Kc8", "wrong at 1"),
        ],
    );
}

#[test]
fn what_cannot_be_judged_is_unknown() {
    let rooks = puzzle("6k1/8/8/8/8/8/4K3/R6R w - -", "Rhf1");
    assert_eq!(mark(&rooks, "Rd1").verdict, Mark::Unknown);
    let without_engine = check(&rooks, None, "Ra7", None, &Budget::unlimited()).unwrap();
    assert_eq!(without_engine.verdict, Mark::Unknown);
}

#[test]
fn going_round_in_circles_is_no_solution() {
    let slow = puzzle("4r2k/6pp/8/6N1/2Q5/8/8/6K1 w - -", "Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#");
    assert!(mark(&slow, "Nf7+ Kg8 Nh6+ Kh8 Nf7+").text.ends_with("only repeats the position."));
}

#[test]
fn a_mark_says_what_it_has_not_judged() {
    let fork = puzzle(FORK, "Nf7+ Kg8 Nxd8");
    assert!(
        mark(&fork, "Nf7+ Kg8 Nxd8 Bd5 Re6").text.ends_with("the moves after it are not marked.")
    );
    assert!(mark(&fork, "Nf7+ Nxd8").text.ends_with("An attempt has the moves of both sides."));
    let quiet = Puzzle::new(Default::default());
    assert_eq!(mark(&quiet, "a3").verdict, Mark::Unknown);
}

#[test]
fn a_loss_is_counted_after_the_recapture() {
    let rook = puzzle("2k2b1r/ppp2ppp/q7/4p3/3rPP2/P1Q5/1PP1BP1P/2KR3R b - -", "Qxe2");
    let text = mark(&rook, "Rxe4").text;
    assert!(!text.contains("the queen for a pawn"), "{text}");
}
