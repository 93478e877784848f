//! Problems whose answers are known.

use keymove_core::{Puzzle, notation, shakmaty::Position};
use keymove_report::{Percentiles, SolvabilityClass, Status};

use super::{from_fen, solve_with, spaced};
use crate::{Detail, Limits, Solved, solvability::Clock};

/// Paul Morphy, New York Clipper, 1856.
pub const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
/// Sam Loyd, London Era, 1861: the Excelsior.
pub const EXCELSIOR: &str = "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w - -";
/// Sound selfmates, each with its key.
pub const SELFMATES: [(&str, &str, &str); 7] = [
    // Wolfgang Pauly, The Theory of Pawn Promotion, 1912.
    ("KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - -", "s#2", "c7c8n"),
    // Made for Keymove.
    ("8/1q6/8/5R2/4R3/1k1p4/4Q3/K7 w - -", "s#2", "e2a2"),
    ("8/8/8/2p5/1qb1N3/8/2kB4/K3Q3 w - -", "s#1", "e1b1"),
    ("8/8/8/8/4Q3/1qp1B3/1rR5/K2k4 w - -", "s#2", "e4h1"),
    ("8/8/N7/pk6/p3Q3/8/K7/2qR4 w - -", "s#2", "e4b7"),
    ("8/8/4p3/1Q6/8/2q1R3/KbBk4/8 w - -", "s#2", "e3e2"),
    ("8/8/8/1QBpQ3/8/1p6/8/K1bk4 w - -", "s#3", "b5f1"),
];

fn solve(fen: &str, task: &str) -> Solved {
    solve_with(&from_fen(fen, task), |options| options.solvability = Some(Clock::Nodes))
}

#[test]
fn each_status_has_its_case() {
    for (fen, task, status, keys) in [
        (MORPHY, "#2", Status::Sound, "a1a6"),
        (MORPHY, "", Status::Sound, "a1a6"),
        (MORPHY, "#1", Status::NoSolution, ""),
        ("k7/8/1K6/8/8/8/8/6RR w - -", "#1", Status::Cooked, "g1g8 h1h8"),
        ("k7/8/1K6/8/8/8/8/1B6 w - -", "#200", Status::NoSolution, ""),
        ("k7/8/1K6/8/8/8/8/1B6 w - -", "", Status::NoSolution, ""),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", "#1", Status::Sound, "d5e6"),
        ("8/2R2p1p/4k1p1/6P1/5PKP/r7/8/8 b - -", "#1", Status::NoSolution, ""),
        ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w - -", "#2", Status::Sound, "c7f7"),
    ] {
        let found = solve(fen, task).solution;
        assert_eq!(
            (found.status, spaced(&found.keys).as_str(), found.truncated),
            (status, keys, false),
            "{fen} {task}"
        );
    }
    let short = solve(MORPHY, "#3").solution;
    assert_eq!((short.status, short.shortest), (Status::Short, "#2".parse().ok()));
}

#[test]
fn a_selfmate_ends_with_the_mate_of_the_side_that_forces_it() {
    for (fen, task, key) in SELFMATES {
        let (puzzle, solved) = (from_fen(fen, task), solve(fen, task));
        let found = &solved.solution;
        assert_eq!((found.status, spaced(&found.keys).as_str()), (Status::Sound, key), "{fen}");
        let end = notation::positions(puzzle.position(), &solved.continuation).pop().unwrap();
        assert!(end.is_checkmate() && end.turn() == puzzle.position().turn(), "{fen}");
    }
}

#[test]
fn no_solution_comes_with_what_would_give_one() {
    for (fen, task, hint) in [
        ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w q -", "#2", "Rf7 solves it if Black may not castle"),
        (
            "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - -",
            "#1",
            "dxe6# solves it if the last move was e7-e5",
        ),
    ] {
        let found = solve(fen, task).solution;
        assert!(
            found.status == Status::NoSolution && found.notes[0].starts_with(hint),
            "{:?}",
            found.notes
        );
    }
}

#[test]
fn the_budget_gives_unknown_and_never_a_guess() {
    let puzzle = from_fen(EXCELSIOR, "#5");
    let cut = solve_with(&puzzle, |options| options.limits = Limits::nodes(1000)).solution;
    assert_eq!((cut.status, cut.truncated, cut.keys.len()), (Status::Unknown, true, 0));
    let first = solve_with(&puzzle, |options| options.detail = Detail::FirstKey).solution;
    assert_eq!((first.status, spaced(&first.keys).as_str()), (Status::Unknown, "b2b4"));
    let open =
        solve_with(&from_fen(EXCELSIOR, ""), |options| options.open_limits = Limits::nodes(1000))
            .solution;
    assert_eq!((open.status, open.stipulation), (Status::Unknown, None));
}

#[test]
fn threads_change_nothing() {
    let puzzle = from_fen(EXCELSIOR, "#5");
    let alone = solve_with(&puzzle, |_| {});
    assert_eq!((alone.solution.status, alone.continuation.len()), (Status::Sound, 9));
    assert_eq!(alone, solve_with(&puzzle, |options| options.threads = 3.try_into().unwrap()));
}

#[test]
fn a_given_line_is_finished_or_questioned() {
    let finish = |given: &str| {
        let mut puzzle = Puzzle::from_text(MORPHY, given).unwrap();
        puzzle.stipulation = "#2".parse().ok();
        let solved = solve_with(&puzzle, |_| {});
        (notation::uci_line(&solved.continuation), solved.warnings.concat())
    };
    assert_eq!(finish("").0, "a1a6 b7a6 b6b7");
    assert_eq!(finish("Ra6 Bh2").0, "a6a7");
    assert_eq!(finish("Ra5"), (String::new(), "the given line's 1.Ra5 does not solve #2".into()));
}

#[test]
fn helpmates_are_cooked_only_against_a_stated_count() {
    let status = |intended| {
        let mut puzzle = from_fen("k7/8/1K6/8/8/8/8/6RR b - -", "h#1");
        puzzle.intended_solutions = intended;
        let solved = solve_with(&puzzle, |_| {});
        assert_eq!((solved.solution.lines.len(), solved.solution.set_lines.len()), (2, 2));
        (solved.solution.status, solved.warnings.len())
    };
    assert_eq!(
        [None, Some(1), Some(2), Some(3)].map(status),
        [(Status::Sound, 0), (Status::Cooked, 0), (Status::Sound, 0), (Status::Sound, 1)]
    );
}

#[test]
fn a_key_is_described() {
    let morphy = &solve(MORPHY, "#2").solution.play[0];
    assert!(
        morphy.attack.zugzwang && !morphy.checks && !morphy.captures && morphy.attack.duals() == 0
    );
    let keys = solve("k7/8/2K5/8/8/8/8/7R w - -", "#2").solution.play;
    let to_b6 = keys.iter().find(|key| key.attack.played.to_string() == "c6b6").unwrap();
    assert!(to_b6.takes_flights == ["a7"] && to_b6.attack.threats[0].played.to_string() == "h1h8");
}

#[test]
fn a_mate_is_changed_only_if_another_man_or_square_gives_it() {
    let changes = |fen| {
        let found = solve(fen, "#2").solution.changed_mates;
        let phases = |changed: &keymove_report::ChangedMate| {
            spaced(&changed.phases.iter().map(|phase| phase.continuation).collect::<Vec<_>>())
        };
        found
            .iter()
            .map(|changed| format!("{}: {}", changed.defence, phases(changed)))
            .collect::<Vec<_>>()
    };
    // Rxa7 comes from a1 in the set play, from a5 after a try, and from a6 after the key.
    assert_eq!(changes(MORPHY), [""; 0]);
    assert_eq!(changes("8/8/4p3/7K/8/3N2k1/3Q4/8 w - -"), ["g3h3: d2g2 d3f4"]);
}

#[test]
fn solvability_adds_up_its_terms() {
    let found = solve(MORPHY, "#2").solvability.unwrap();
    // Six bishop moves and bxa6.
    assert_eq!((found.men, found.material, found.variations, found.length), (7, 11, 7, 2));
    assert!((found.score - (1000.0 * found.seconds + 23.0)).abs() < 1e-3);

    let class_among = |low: f64| {
        let table = Percentiles::fit("", (0..=100).map(|step| (2, low + f64::from(step))), 1);
        let options = |options: &mut crate::SolveOptions| {
            (options.solvability, options.percentiles) = (Some(Clock::Wall), Some(table))
        };
        solve_with(&from_fen(MORPHY, "#2"), options).solvability.unwrap().class.unwrap()
    };
    assert_eq!(
        [20.0, -15.0, -70.0].map(class_among),
        [SolvabilityClass::Easy, SolvabilityClass::Moderate, SolvabilityClass::Difficult]
    );
}

/// If this fails, stored scores and tables have changed their meaning: add a new clock instead.
#[test]
fn the_clock_is_frozen() {
    let seconds = |fen, task| solve(fen, task).solvability.unwrap().seconds;
    assert_eq!([seconds(MORPHY, "#2"), seconds(EXCELSIOR, "#5")], [0.00124, 7.3758]);
}

#[test]
fn in_reflex_play_a_side_that_can_mate_must() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - -";
    let bound = solve(fen, "r#2").solution;
    assert_eq!((bound.status, &bound.note_codes[0][..]), (Status::NoSolution, "obliged-to-end"));
    assert_eq!(bound.notes[0], "White can end the game by Rh8#, and so must");

    let mut puzzle = Puzzle::from_text("8/8/8/8/8/1qk5/7P/2K5 w - -", "h3 Qb4").unwrap();
    puzzle.stipulation = "r#2".parse().ok();
    let solved = solve_with(&puzzle, |_| {});
    assert_eq!(
        solved.warnings,
        ["the given line's 1...Qb4 is not allowed in r#2: it passes over a mate"]
    );
    let play = &solved.solution.play[0].attack;
    assert!(!play.zugzwang && play.threats.is_empty());
    assert_eq!(spaced(&play.variations[0].defences), "b3c2");
}

#[test]
fn a_one_mover_in_which_the_defender_mates_has_set_play() {
    let found = solve("8/8/8/8/8/1qk5/7P/2K5 w - -", "r#1").solution;
    assert_eq!(spaced(&found.set_play[0].defences), "b3c2");
}
