//! The filter, and counting and sampling by it.

use keymove_core::shakmaty::{Board, Color, Setup, Square};
use keymove_retro::{
    Closure, ClosureError, Summary,
    census::{Census, army_count, fit_random_games},
};

use crate::setup;

fn census(material: &str) -> Census {
    let mut census = Census::new(Closure::unbounded());
    census.material = Some(material.parse().unwrap());
    census
}

#[test]
fn mounts_figures_for_armies_and_summaries() {
    assert_eq!(army_count(), 67_104);
    let example = setup("2R1b1R1/3P2P1/Pn1K2pb/3N4/2p5/Nb1b1pRP/2P1qk2/2R5 w - -");
    assert_eq!(Summary::of(&example.board), Summary([1, 2, 2, 0, 0, 0, 0]));
}

#[test]
fn a_closure_names_the_bound_that_fails() {
    let (queens, reversed) =
        (setup("4k3/8/8/8/8/8/8/QQ2K3 w - -"), setup("4k3/8/P7/p7/8/8/8/4K3 w - -"));
    let mut closure = Closure::new("two boards");
    closure.add_game([&queens.board, &reversed.board]);
    let said = |fen| {
        closure
            .objections(&setup(fen))
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join("; ")
    };
    assert_eq!(
        said("4k3/8/8/8/8/8/8/QQQ1K3 w - -"),
        "white promotions = 2, and the games have at most 1"
    );
    assert_eq!(
        said("4k3/8/P7/p7/8/8/8/QQ2K3 w - -"),
        "no game has reversed files = 1 and white promotions = 1 at once"
    );
    // Legal, since one capture frees three pawns: the third base rule is no proof.
    assert!(
        said("rQbqkb1r/2pppppp/2n2n2/8/8/N3Q3/2PPPPPP/qRBQKBNR w Kkq -")
            .starts_with("3 promotions are more than twice")
    );
    assert!(closure.accepts(&queens) && Closure::from_json(&closure.to_json()) == Ok(closure));
    assert_eq!(Closure::from_json(r#"{"format": 7}"#), Err(ClosureError::Format(7)));
    assert_eq!(fit_random_games(20, 5), fit_random_games(20, 5));
}

#[test]
fn both_estimators_agree_with_enumeration() {
    for (material, man, needs_last_move) in [
        ("KRvK", Color::White.rook(), false),
        ("KvKP", Color::Black.pawn(), true),
        ("KBvK", Color::White.bishop(), false),
    ] {
        let mut census = census(material);
        census.needs_last_move = needs_last_move;
        let mut exact = 0.0;
        for code in 0..2 * 64 * 64 * 64 {
            let mut board = Board::empty();
            for (at, man) in [Color::White.king(), Color::Black.king(), man].into_iter().enumerate()
            {
                board.set_piece_at(Square::new(code >> (6 * at) & 63), man);
            }
            let setup = Setup { board, turn: Color::from_white(code >> 18 == 1), ..Setup::empty() };
            exact += f64::from(setup.board.occupied().count() == 3 && census.accepts(&setup));
        }
        for found in [census.count(200_000), census.count_as_mount(200_000)] {
            assert!(
                (found.positions - exact).abs() < 3.0 * found.standard_error
                    && found.standard_error < 0.002 * exact,
                "{material}: {found:?}, not {exact}"
            );
        }
    }
}

#[test]
fn the_base_rules_give_the_known_count_on_any_threads() {
    let mut census = Census::new(Closure::unbounded());
    census.threads = 2.try_into().unwrap();
    let found = census.count(300_000);
    assert!((found.positions - 2.25e45).abs() < 3.0 * found.standard_error, "{found:?}");
    census.closure = Closure::of_real_games().clone();
    let on_two = census.count(50_000);
    census.threads = 1.try_into().unwrap();
    assert_eq!(census.count(50_000), on_two);
}

#[test]
fn samples_are_uniform() {
    // Two bishops stand on one colour in 2 * C(32, 2) of C(64, 2) ways: a little under half.
    let census = census("KBBvK");
    let sample: Vec<Setup> = census.sample().take(20_000).collect();
    let on_one_colour =
        sample.iter().filter(|setup| Summary::of(&setup.board).0[1] == 1).count() as f64 / 20_000.0;
    assert!(
        (on_one_colour - 31.0 / 63.0).abs() < 0.015
            && sample.iter().all(|setup| census.accepts(setup)),
        "{on_one_colour}"
    );
    assert!("KQQQQQQQQQQvK".parse::<keymove_retro::census::Material>().is_err());
}
