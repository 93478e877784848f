//! Verification and explanations.

use keymove_solver::Limits;
use keymove_tactics::{Analyst, Builtin, Effort, EngineError, NoLine, explain, find_line, verify};

use crate::puzzle;

const FORK: &str = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -";
const EFFORT: Effort = Effort::nodes(30_000);

#[test]
fn any_mate_in_one_is_accepted_and_other_wins_are_listed() {
    let engine = Builtin::new();
    let check = |fen, moves| {
        verify(&mut Analyst::new(&engine, Limits::default()).unwrap(), &puzzle(fen, moves), EFFORT)
            .unwrap()
    };
    for mate in ["Rg8#", "Rh8#"] {
        assert!(check("k7/8/1K6/8/8/8/8/6RR w - -", mate).unique);
    }
    let two_captures = check("6k1/5ppp/8/3q4/2P1P3/8/5PPP/3R2K1 w - -", "cxd5");
    let alternatives: Vec<String> = two_captures
        .alternatives
        .iter()
        .map(|other| format!("{} {}", other.ply, other.played))
        .collect();
    assert!(
        !two_captures.unique && two_captures.wins && alternatives.contains(&"1 e4d5".into()),
        "{alternatives:?}"
    );
    assert!(!check(FORK, "Kh1").unique);
}

#[test]
fn a_quiet_position_has_no_line_and_a_budget_ends_the_work() {
    let (engine, start) = (Builtin::new(), keymove_core::shakmaty::Chess::new());
    let find =
        |limits| find_line(&mut Analyst::new(&engine, limits).unwrap(), &start, None, EFFORT);
    assert_eq!(find(Limits::default()), Ok(Err(NoLine::NoWin)));
    assert_eq!(find(Limits::nodes(1000)), Err(EngineError::OutOfBudget));
}

#[test]
fn moves_that_are_hard_to_see_are_named() {
    let kinds = |fen, moves| {
        explain::invisible_moves(&puzzle(fen, moves))
            .into_iter()
            .map(|remark| remark.kind)
            .collect::<Vec<_>>()
            .join(" ")
    };
    for (fen, moves, expected) in [
        ("7k/8/8/8/8/8/2N5/7K w - -", "Na1", "knight-retreat quiet-move edge-move"),
        ("8/1b6/8/7k/8/8/8/K7 b - -", "Ba8", "backward-move quiet-move edge-move"),
        ("7k/8/8/8/8/8/8/R6K w - -", "Ra8+", "long-move"),
        ("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#", "knight-retreat sacrifice"),
        (FORK, "Nc7+ Kd7 Nxa8", ""),
    ] {
        assert_eq!(kinds(fen, moves), expected, "{moves}");
    }
}

#[test]
fn a_seemingly_good_move_comes_with_its_refutation() {
    // Taking the knight leaves the back rank.
    let trap = puzzle("4r1k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w - -", "h3");
    let engine = Builtin::new();
    let capture = keymove_core::parse_move(trap.position(), "Rxd5").unwrap();
    let found = explain::seemingly_good_moves(
        &mut Analyst::new(&engine, Limits::default()).unwrap(),
        &trap,
        &[capture],
        None,
        EFFORT,
    )
    .unwrap();
    assert_eq!(found[0].text, "1.Rxd5 looks right, but 1...Re1# refutes it (#-1)");
}
