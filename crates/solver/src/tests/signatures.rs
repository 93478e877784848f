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
    assert_eq!(nodes(MORPHY, "#2"), [66, 413]);
    assert_eq!(nodes(indian, "#3"), [845, 2092]);
    // Long enough for proof-number search.
    assert_eq!(nodes(EXCELSIOR, "#5"), [99_482, 285_325]);
}

#[test]
fn helpmates() {
    let fen = "1R5K/4r3/8/1b2N3/k7/8/8/8 b - -";
    assert_eq!(nodes(fen, "h#2"), [8359, 8759]);
    assert_eq!(nodes(fen, "h#3"), [1_116_993, 1_121_319]);
}

#[test]
fn selfmates() {
    let [pauly, example, ..] = SELFMATES;
    assert_eq!(nodes(pauly.0, "s#2"), [625, 1462]);
    assert_eq!(nodes(example.0, "s#2"), [1853, 4981]);
}
