//! The book standard.

use keymove_core::Budget;
use keymove_report::Verification;
use keymove_tactics::{Analyst, Builtin, Effort, verify, verify_book, verify_book_problem};

use crate::{answers::problem, puzzle};

const EFFORT: Effort = Effort::nodes(40_000);

fn told(found: &Verification) -> String {
    let first = found.faults.first().map_or("", |fault| &fault.text);
    format!("{} {first}", found.verdict.unwrap().name())
}

#[test]
fn each_kind_of_fault_is_named_with_its_moves() {
    let engine = Builtin::new();
    for (fen, line, start) in [
        ("3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - -", "Nf7+ Kg8 Nxd8", "sound"),
        (
            "3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - -",
            "Nf7+ Kg8 Nh6+",
            "refuted 2.Nh6+? loses a knight to 2...gxh6. 2.Nxd8 wins.",
        ),
        (
            "6k1/5ppp/8/3q4/2P1P3/8/5PPP/5RK1 w - -",
            "cxd5",
            "alternatives Second solution: 1.exd5, as good as 1.cxd5.",
        ),
        ("3r2k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -", "Qe8+ Rxe8 Rxe8#", "sound"),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - -", "Nc7+ Kf8 Rd8+", "refuted"),
        (
            "r2qkbnr/ppp2ppp/2np4/4p2b/2B1P3/2N2N1P/PPPP1PP1/R1BQK2R w KQkq -",
            "Nxe5 Bxd1 Bxf7+ Ke7 Nd5#",
            "weak-defence 1...dxe5 is a better defence than 1...Bxd1.",
        ),
    ] {
        let mut analyst = Analyst::new(&engine, Default::default()).unwrap();
        let found = told(&verify_book(&mut analyst, &puzzle(fen, line), EFFORT).unwrap());
        assert!(found.starts_with(start), "{line}: {found}");
    }
}

#[test]
fn a_brilliancy_in_a_won_position_is_sound_and_not_unique() {
    let engine = Builtin::new();
    let mut analyst = Analyst::new(&engine, Default::default()).unwrap();
    let won = puzzle("3r2k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -", "Qe8+ Rxe8 Rxe8#");
    assert!(!verify(&mut analyst, &won, EFFORT).unwrap().unique);
    assert!(verify_book(&mut analyst, &won, EFFORT).unwrap().faults.is_empty());
}

#[test]
fn a_problem_is_judged_by_proof() {
    let (morphy, ladder) = ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "6k1/8/8/8/8/8/1R6/R3K3 w - -");
    for (fen, task, line, start) in [
        (morphy, "#2", "Ra6 bxa6 b7#", "sound"),
        (morphy, "#2", "Ra5 Bc7 Rxa7#", "refuted 1.Ra5? fails only to 1...a6! 1.Ra6 works."),
        (morphy, "#1", "", "refuted There is no #1"),
        (ladder, "#2", "Rb7 Kf8 Ra8#", "alternatives Second solution: 1.Ra7"),
    ] {
        let posed = problem(fen, task, line);
        let found = told(&verify_book_problem(&posed, task.parse().unwrap(), &Budget::unlimited()));
        assert!(found.starts_with(start), "{line}: {found}");
    }
}
