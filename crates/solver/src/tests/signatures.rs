//! Node counts. A change that is meant to leave the search alone must leave these alone too.

use super::{
    from_fen,
    help::{BLOCKED, LONG_HELPMATE, LONG_HELPSTALEMATE},
    known::{EXCELSIOR, MORPHY, SELFMATES},
    solve_with,
};
use crate::{Detail, cpu};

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
fn each_search_takes_its_own_number_of_nodes() {
    let indian = "8/8/1p5B/4p3/1p2k1P1/1P3n2/P4PB1/K2R4 w - -";
    let helpmate = "1R5K/4r3/8/1b2N3/k7/8/8/8 b - -";
    let reflexmate = "8/2P5/2R5/8/3Bk2p/8/6pr/K7 w - -";
    let [pauly, .., three_mover] = SELFMATES;
    let cases = [
        (MORPHY, "#2", [66, 413]),
        (indian, "#3", [538, 1093]),
        (EXCELSIOR, "#5", [27_601, 104_663]),
        ("5K2/7k/4pBR1/8/8/8/p7/8 w - -", "=3", [1211, 4074]),
        // Too short for pictures.
        (helpmate, "h#2", [8321, 8720]),
        (helpmate, "h#3", [21_159, 22_349]),
        (LONG_HELPMATE, "h#6", [11_726, 13_990]),
        (LONG_HELPSTALEMATE, "h=5", [31_897, 42_375]),
        (BLOCKED, "h#12", [798, 1190]),
        (pauly.0, "s#2", [238, 1170]),
        (three_mover.0, "s#3", [6429, 27_645]),
        ("8/1q6/8/8/6k1/4p3/3r1Q2/K7 w - -", "s=2", [410, 1769]),
        (reflexmate, "r#3", [6343, 53_132]),
        (reflexmate, "semi-r#3", [6343, 53_295]),
    ];
    // The code for older processors must make the very same search.
    for is_withheld in [false, true] {
        cpu::IS_WITHHELD.set(is_withheld);
        let found = cases.map(|(fen, task, _)| (task, nodes(fen, task)));
        assert_eq!(found, cases.map(|(_, task, nodes)| (task, nodes)));
    }
}

#[test]
fn proof_number_search_takes_its_own_too() {
    let solved = solve_with(&from_fen(EXCELSIOR, "#5"), |options| {
        options.detail = Detail::FirstKey;
        options.stats = true;
    });
    assert_eq!(solved.solution.stats.unwrap().nodes, 35_600);
}
