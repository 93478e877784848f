//! Node counts. A change that is meant to leave the search alone must leave these alone too.

use super::{
    from_fen,
    known::{EXCELSIOR, MORPHY, SELFMATES},
    solve_with,
};
use crate::Detail;

/// The nodes for the keys alone, and for the whole solution.
fn nodes(fen: &str, task: &str) -> [u64; 2] {
    [Detail::Keys, Detail::Full].map(|detail| {
        let solved = solve_with(&from_fen(fen, task), |options| {
            options.detail = detail;
            options.stats = true;
        });
        assert!(!solved.solution.truncated);
        solved.solution.stats.unwrap().nodes
    })
}

#[test]
fn directmates() {
    let indian = "8/8/1p5B/4p3/1p2k1P1/1P3n2/P4PB1/K2R4 w - -";
    assert_eq!(
        [nodes(MORPHY, "#2"), nodes(indian, "#3"), nodes(EXCELSIOR, "#5"), nodes(indian, "")],
        [[0, 0]; 4]
    );
}

#[test]
fn a_directmate_long_enough_for_proof_numbers() {
    let task = "#8";
    assert!(crate::keys::suits_proof_search(task.parse().unwrap()));
    assert_eq!(nodes("8/8/8/8/8/2k5/8/K2R3R w - -", task), [0, 0]);
}

#[test]
fn helpmates() {
    let fen = "1R5K/4r3/8/1b2N3/k7/8/8/8 b - -";
    assert_eq!([nodes(fen, "h#2"), nodes(fen, "h#3")], [[0, 0]; 2]);
}

#[test]
fn selfmates() {
    assert_eq!(SELFMATES.map(|(fen, task, _)| nodes(fen, task)), [[0, 0]; _]);
}
