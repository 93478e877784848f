//! The built-in engine's node counts and scores. Stored tree classifiers depend on every choice of each
//! revision, and the solvability of studies on the second's.

use keymove_core::notation;
use keymove_tactics::{Builtin, Effort, Engine, Query, Wanted};

/// An opening, an attack, a mate, a promotion with en passant at hand, and a pawn ending.
const POSITIONS: [&str; 5] = [
    "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -",
    "r4rk1/1b2bppp/ppq1p3/2ppB2n/5P2/1P1BP3/P1PPQ1PP/R4RK1 w - -",
    "4r2k/pp4pp/8/3Q2N1/8/7P/1q3PP1/6K1 w - -",
    "r5k1/1P4pp/8/3pP3/8/8/6PP/4K2R w K d6",
    "8/5k2/3p4/1p1P1p2/1P3P2/4K3/8/8 w - -",
];

/// For each position: the nodes, the number of moves given, and the best with its score.
fn signature(revision: u32, wanted: Wanted, effort: Effort) -> [String; 5] {
    POSITIONS.map(|fen| {
        let (engine, puzzle) = (Builtin::of_revision(revision).unwrap(), crate::puzzle(fen, ""));
        let query = Query::new(puzzle.position(), wanted, effort);
        let answer = engine.session().unwrap().search(&query).unwrap();
        let (best, count) = (&answer.moves[0], answer.moves.len());
        format!("{} {count} {} {}", answer.nodes, notation::uci(best.played), best.score)
    })
}

#[test]
fn the_best_move_to_a_depth() {
    assert_eq!(
        signature(1, Wanted::Best(1), Effort::depth(8)),
        [
            "8982 1 f6d5 +4.20",
            "18271 1 e2h5 -0.33",
            "32952 1 g5f7 #4",
            "84261 1 b7a8q +51.45",
            "3946 1 e3d3 +0.25"
        ]
    );
}

#[test]
fn the_moves_near_the_best() {
    assert_eq!(
        signature(1, Wanted::Within(50), Effort::depth(5)),
        [
            "2305 1 f6d5 +3.93",
            "3776 1 e2h5 +0.06",
            "13025 1 g5f7 #4",
            "10697 1 b7a8q +40.62",
            "1601 6 e3d3 +0.09"
        ]
    );
}

#[test]
fn two_moves_within_so_many_nodes() {
    assert_eq!(
        signature(1, Wanted::Best(2), Effort::nodes(30_000)),
        [
            "30000 2 f6d5 +4.01",
            "30000 2 e2h5 -0.20",
            "30000 2 g5f7 #4",
            "30000 2 b7a8q +40.62",
            "30000 2 e3e2 +0.00"
        ]
    );
}

#[test]
fn the_second_revision() {
    let searches = [
        (Wanted::Best(1), Effort::depth(8)),
        (Wanted::Within(50), Effort::depth(5)),
        (Wanted::Best(2), Effort::nodes(30_000)),
    ];
    assert_eq!(
        searches.map(|(wanted, effort)| signature(2, wanted, effort)),
        [
            [
                "8141 1 f6d5 +4.29",
                "17290 1 e2h5 +1.46",
                "3584 1 g5f7 #4",
                "5053 1 b7a8q +21.63",
                "2348 1 e3f2 -0.45"
            ],
            [
                "1572 1 f6d5 +4.36",
                "2583 1 e2h5 -0.02",
                "1393 1 g5f7 #4",
                "854 1 b7a8q +16.97",
                "1158 6 e3f3 -0.74"
            ],
            [
                "30000 2 f6d5 +4.15",
                "30000 2 e2h5 +1.46",
                "30000 2 g5f7 #4",
                "30000 2 b7a8q +23.85",
                "30000 2 e3f2 +0.00"
            ]
        ]
    );
}
