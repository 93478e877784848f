//! Each term where it fires, with its value worked out from the formula, and where it just does not.

use keymove_beauty::{PRINCIPLES, THEMES, Terms, of_line};
use keymove_core::Puzzle;

const SMOTHER: (&str, &str) = ("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#");

#[track_caller]
fn check(name: &str, cases: &[((&str, &str), Option<f64>)]) {
    for &((fen, moves), expected) in cases {
        let puzzle = Puzzle::from_text(fen, moves).unwrap();
        let terms = Terms::of(puzzle.position(), puzzle.line());
        let mut named =
            PRINCIPLES.iter().chain(&THEMES).zip(terms.principles.into_iter().chain(terms.themes));
        let (_, found) = named.find(|(other, _)| **other == name).unwrap();
        let agrees = found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() < 1e-9);
        assert!(agrees, "{name} in {fen}, {moves}: {found:?}, not {expected:?}");
    }
}

#[test]
fn the_worked_example() {
    let beauty = of_line(&Puzzle::from_text(SMOTHER.0, SMOTHER.1).unwrap()).unwrap();
    assert!(beauty.principles.values().eq(&[0.014, 0.5, 1.236, 0.0, 0.643, 0.083, 0.368]));
    let themes = [
        ("fork", 0.462),
        ("discovered_attack", 1.018),
        ("smothered_mate", 0.218),
        ("switchback", 0.0),
    ];
    assert!(beauty.themes.iter().map(|(name, &value)| (name.as_str(), value)).eq(themes));
    assert_eq!((beauty.score, beauty.partial), (4.543, false));
}

#[test]
fn heuristic_violations() {
    check(
        "heuristic_violations",
        &[
            // The king steps into the centre, where the rook can check it. It gains a move.
            (("k7/8/8/8/8/3K4/8/7r w", "Kd4"), Some(1.0 / 4.0)),
            (("k7/7p/8/8/8/3K4/8/8 w", "Kd4"), Some(0.0)),
            // The loose knight is not taken. Defended, it is not worth the rook.
            (("n3k3/8/8/8/8/8/8/R6K w", "Kh2"), Some((3.0 / 9.0) / 4.0)),
            (("nk6/8/8/8/8/8/8/R6K w", "Kh2"), Some(0.0)),
            // The knight goes where a pawn takes it.
            (("k7/8/8/2p5/8/5N2/8/7K w", "Nd4"), Some((3.0 / 9.0) / 4.0)),
            (("k7/8/2p5/8/8/5N2/8/7K w", "Nd4"), Some(0.0)),
            // Three king's moves and six knight's become three and two.
            (("k7/8/8/8/8/1N6/8/7K w", "Na1"), Some((4.0 / 9.0) / 4.0)),
        ],
    );
}

#[test]
fn weakest_piece() {
    check(
        "weakest_piece",
        &[
            (("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#"), Some(1.0)),
            (("k7/2P5/1K6/8/8/8/8/8 w", "c8=R#"), Some(4.0 / 14.0)),
            (("kb6/8/1K6/8/B7/8/8/R7 w", "Bb5+"), None),
            // The bishop moves, and the rook mates. In a double check the bishop counts.
            (("k7/2K5/8/8/B7/8/8/R7 w", "Bb5#"), Some(4.0 / 14.0)),
            (("k7/2K5/8/8/B7/8/8/R7 w", "Bc6#"), Some(4.0 / 13.0)),
        ],
    );
}

#[test]
fn piece_power_gives_the_papers_two_examples() {
    check(
        "piece_power",
        &[
            (("6rk/6pp/8/6N1/8/8/PP6/6K1 w", "a4 Rf8 b4 Rg8 Nf7#"), Some(1.75)),
            (("k7/8/8/8/8/8/8/4K2R w K", "O-O"), Some(2.0 / 8.0)),
            (("k7/2R4p/2K5/8/8/8/8/2Q5 w", "Qc2 h6 Qb2 h5 Rc8+"), Some(2.0 / 27.0 + 1.0 / 14.0)),
            (("k7/1R5p/8/8/8/1R6/8/2Q3K1 w", "Qd1 h6 Qe1 h5 Rb8+"), Some(2.0 / 27.0 + 1.0 / 14.0)),
            (("k7/pR5p/2P5/8/8/8/7B/2Q3K1 w", "Qd1 h6 Qe1 h5 Rb8#"), Some(2.0 / 27.0 + 2.0 / 14.0)),
        ],
    );
}

#[test]
fn less_material_and_sacrifice() {
    check(
        "less_material",
        &[
            (("6k1/5ppp/8/8/8/q7/8/3R2K1 w", "Rd8+"), Some(7.0 / 38.0)),
            (("6k1/5ppp/8/8/8/8/8/3R2K1 w", "Rd8#"), Some(0.0)),
        ],
    );
    check(
        "sacrifice",
        &[
            (SMOTHER, Some(9.0 / 14.0)),
            (("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#"), Some(5.0 / 9.0)),
            // A rook is given and a rook is taken.
            (("r5k1/5ppp/8/8/8/8/3R4/3R2K1 w", "Rd8+ Rxd8 Rxd8#"), Some(0.0)),
        ],
    );
}

#[test]
fn economy_and_sparsity() {
    check(
        "economy",
        &[
            // The rook has 3 of its 4 squares and the king all 3.
            (("4k3/8/4K3/8/8/8/8/R7 w", "Ra8#"), Some((3.0 / 4.0 + 1.0) / 2.0)),
            (("4k3/8/4K3/8/8/8/8/RN6 w", "Ra8#"), Some((3.0 / 4.0 + 1.0 - 2.0 / 9.0) / 3.0)),
            // The queen has 5 of its 6, and shares d7 and f7 with the king, which also has e7.
            (("4k3/Q7/4K3/8/8/8/8/8 w", "Qe7#"), Some((5.0 / 6.0 + 1.0 - 2.0 / 9.0) / 2.0)),
            (("4k3/8/4K3/8/8/8/8/R7 w", "Ra7"), None),
        ],
    );
    check(
        "sparsity",
        &[
            (("4k3/8/4K3/8/8/8/8/R7 w", "Ra8#"), Some(1.0)),
            (("4k3/8/3RK3/8/8/8/8/8 w", "Ra6"), Some(1.0 / (1.0 + 2.0 / 3.0))),
        ],
    );
}

#[test]
fn fork() {
    check(
        "fork",
        &[
            (("r3k3/8/8/3N4/8/8/8/6K1 w", "Nc7+"), Some((15.0 + 2.0 + 4.0 / 8.0) / 37.0)),
            // A defended bishop is no target for a knight.
            (("b3k3/1b6/8/3N4/8/8/8/6K1 w", "Nc7+"), None),
            // The mating square d8 and the loose knight, which has no check.
            (("6k1/5ppp/8/8/n7/8/3R4/7K w", "Rd4"), Some((13.0 + 2.0 + 7.0 / 14.0) / 37.0)),
            // This knight has one check, on f2.
            (("6k1/5ppp/8/8/6n1/8/3R4/7K w", "Rd4"), Some((13.0 + 2.0 + 7.0 / 14.0 - 1.0) / 37.0)),
        ],
    );
}

#[test]
fn pin_and_skewer() {
    check(
        "pin",
        &[
            (("4k3/8/2n5/8/8/8/8/5BK1 w", "Bb5"), Some((13.0 + 3.0 / 13.0) / 19.0)),
            // One pawn can step between: the liability is 1 + 3 / 1.
            (("4k3/8/1pn5/8/8/8/8/3B2K1 w", "Ba4"), Some((13.0 + 4.0 / 13.0 - 4.0) / 19.0)),
            (("4k3/8/2n5/8/B7/8/8/6K1 w", "Bb5"), None),
        ],
    );
    check(
        "skewer",
        &[
            // The king has 6 moves, none of which uncovers a check.
            (("4q3/8/2k5/8/8/8/8/3B2K1 w", "Ba4+"), Some((19.0 + 4.0 / 13.0 - 6.0 / 8.0) / 19.0)),
            (("r3n3/8/2k5/8/8/8/8/3B2K1 w", "Ba4+"), None),
        ],
    );
}

#[test]
fn x_ray_and_discovered_attack() {
    check(
        "x_ray",
        &[
            // The paper's ideal, from which its constant comes.
            (("7Q/8/8/2k5/3b4/8/8/1Q5K w", "Qa1"), Some((1.0 + 6.0 + 7.0 / 27.0) / 7.0)),
            (("7Q/8/8/2k5/3n4/8/8/1Q5K w", "Qa1"), None),
        ],
    );
    check(
        "discovered_attack",
        &[
            (SMOTHER, Some((20.0 + 2.0 / 8.0 + 3.0 / 27.0) / 20.0)),
            (("k7/8/8/8/B7/8/8/R6K w", "Bb3+"), Some((10.0 + 7.0 / 14.0) / 20.0)),
            // The rook now sees only a defended pawn.
            (("k7/p7/8/8/B7/8/8/R6K w", "Bb3"), None),
        ],
    );
}

#[test]
fn zugzwang_and_smothered_mate() {
    check(
        "zugzwang",
        &[
            (("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#"), Some(7.0 / 30.0)),
            // Here the quiet move threatens mate.
            (("k7/8/2K5/8/8/8/8/7R w", "Kb6 Kb8 Rh8#"), None),
        ],
    );
    check(
        "smothered_mate",
        &[
            (SMOTHER, Some(22.0 / 101.0)),
            (("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#"), Some((13.0 + 4.0 + 4.0) / 101.0)),
            (("6k1/5ppp/8/8/8/8/8/3R2K1 w", "Rd8#"), None),
        ],
    );
}

#[test]
fn cross_check_promotion_and_switchback() {
    check(
        "cross_check",
        &[
            (("4r3/8/8/7k/8/8/P7/3K1B2 w", "a3 Rd8+ Bd3"), None),
            (("3r4/8/8/7k/8/8/P7/4KB2 w", "a3 Re8+ Be2+"), Some(2.0 / 3.0)),
            // The second check captures the first.
            (("8/8/8/7k/8/8/3Q2r1/4K3 b", "Re2+ Qxe2+"), None),
        ],
    );
    check(
        "promotion",
        &[
            (("8/P7/8/8/8/8/7k/K7 w", "a8=N"), Some(1.0)),
            (("8/P7/8/8/8/8/7k/K7 w", "a8=Q"), Some(1.0 / 3.0)),
            (("8/8/8/8/8/8/6pk/K7 w", "Ka2 g1=Q Ka3"), None),
        ],
    );
    check(
        "switchback",
        &[
            (SMOTHER, Some(0.0)),
            // The other rook goes to a1.
            (("7k/8/8/8/8/8/7K/RR6 w", "Ra2 Kg8 Rba1"), None),
        ],
    );
}

#[test]
fn a_line_without_mate_is_partial() {
    let beauty =
        of_line(&Puzzle::from_text("r3k3/8/8/3N4/8/8/8/6K1 w", "Nc7+ Kd7 Nxa8").unwrap()).unwrap();
    assert!(beauty.partial && beauty.percentiles.is_empty() && beauty.principles.len() == 5);
}
