//! Themes by rule.

use keymove_core::Theme;
use keymove_tactics::themes;

use crate::puzzle;

fn shown(fen: &str, moves: &str) -> Vec<&'static str> {
    themes::of(&puzzle(fen, moves)).into_iter().map(Theme::tag).collect()
}

#[test]
fn each_motif_is_found_and_its_near_miss_is_not() {
    for (theme, fen, line, near_miss) in [
        ("fork", "r3k3/8/8/3N4/8/8/8/6K1 w - -", "Nc7+ Kd7 Nxa8", "Nf6+ Ke7 Ng4"),
        ("skewer", "8/8/8/2k3q1/8/8/1K6/R7 w - -", "Ra5+ Kd4 Rxg5", "Rc1+ Kd4 Rd1+"),
        ("pin", "4k3/8/4q3/8/8/8/5K2/R7 w - -", "Re1 Qxe1+ Kxe1", "Ra8+ Ke7 Ra7+"),
        ("discoveredAttack", "3q2k1/7p/8/8/8/3B4/8/3R2K1 w - -", "Bxh7+ Kxh7 Rxd8", "Kf2 Kf8 Bxh7"),
        ("discoveredCheck", "4k3/8/8/q7/4N3/8/8/4R1K1 w - -", "Nc3+ Kd7 Rd1+", "Nf6+ Kf7 Rf1"),
        ("hangingPiece", "6k1/8/8/3b4/8/8/8/3R2K1 w - -", "Rxd5", "Rd2"),
        ("attraction", "6k1/5p2/3q4/4N3/8/8/8/1K5R w - -", "Rh8+ Kxh8 Nxf7+", "Rh8+ Kxh8 Kc2"),
        ("deflection", "3qk3/5p2/8/8/2B5/8/8/3QK3 w - -", "Bxf7+ Kxf7 Qxd8", "Bxf7+ Ke7 Qxd8+"),
        (
            "trappedPiece",
            "4k3/8/8/8/8/8/bPP5/2KR4 w - -",
            "b3 Ke7 Kb2 Ke6 Kxa2",
            "b4 Ke7 Kb2 Be6 Rd2",
        ),
        (
            "sacrifice",
            "4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -",
            "Nh6+ Kh8 Qg8+ Rxg8 Nf7#",
            "Nh6+ Kh8 Nf7+",
        ),
    ] {
        assert!(shown(fen, line).contains(&theme), "{theme} in {line}");
        assert!(!shown(fen, near_miss).contains(&theme), "{theme} in {near_miss}");
    }
}

#[test]
fn a_mate_has_only_the_names_whose_picture_it_is() {
    for (names, fen, mate) in [
        ("smotheredMate", "6rk/6pp/7N/8/8/8/8/6K1 w - -", "Nf7#"),
        ("backRankMate", "6k1/5ppp/8/8/8/8/8/3RK3 w - -", "Rd8#"),
        ("anastasiaMate", "8/4N1pk/8/8/8/3R4/8/6K1 w - -", "Rh3#"),
        ("hookMate", "R7/4kp2/5N2/4P3/8/8/8/3R2K1 w - -", "Re8#"),
        ("arabianMate", "7k/R7/5N2/8/8/8/8/6K1 w - -", "Rh7#"),
        ("bodenMate", "2kr4/3p4/8/8/5B2/8/4B3/6K1 w - -", "Ba6#"),
        ("dovetailMate", "8/8/3pq3/3kp3/8/1K6/8/2Q5 w - -", "Qc4#"),
        ("operaMate", "1n2kb2/5p2/8/6B1/8/8/8/3R2K1 w - -", "Rd8#"),
        ("epauletteMate", "3rkr2/8/8/8/8/7Q/8/6K1 w - -", "Qe6#"),
        ("", "k7/8/1K6/8/8/8/8/7R w - -", "Rh8#"),
        ("", "kbK5/p7/pP6/8/8/8/8/8 w - -", "b7#"),
    ] {
        let all = shown(fen, mate);
        let found = Vec::from_iter(all.iter().copied().filter(|name| name.ends_with("Mate")));
        assert!(all.contains(&"mateIn1"), "{fen}");
        assert_eq!(found.join(" "), names, "{fen}");
    }
}
