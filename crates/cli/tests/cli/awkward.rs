//! Inputs of the kinds that break other tools.

use serde_json::{Value, json};

use crate::{keymove, records};

fn solved(fen: &str, flags: &[&str]) -> Value {
    records(&[&["solve", fen], flags].concat(), "").remove(0)
}

#[test]
fn untidy_fens_are_solved() {
    for (fen, key, warning) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7", "a1a6", "White"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w \u{2013} \u{2013}\u{a0}0 1", "a1a6", ""),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w KQkq - 0 0", "a1a6", "castl"),
    ] {
        let record = solved(fen, &[]);
        assert_eq!(record["solution"]["keys"], json!([key]), "{fen}");
        assert!(record["warnings"].to_string().contains(warning), "{}", record["warnings"]);
    }
}

#[test]
fn rights_decide_a_solution() {
    for (fen, task, status) in [
        ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w q - 0 1", "#2", "no-solution"),
        ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w - - 0 1", "#2", "sound"),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1", "#1", "sound"),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - - 0 1", "#1", "no-solution"),
        ("8/2R2p1p/4k1p1/6P1/5PKP/r7/8/8 b - - 2 35", "#1", "no-solution"),
    ] {
        let solution = &solved(fen, &["--stipulation", task])["solution"];
        assert_eq!(solution["status"], status, "{fen}");
        assert_eq!(solution["notes"].to_string().contains("Rf7"), fen.contains(" q "), "{fen}");
    }
}

#[test]
fn an_impossible_board_is_illegal_and_is_analysed_only_if_it_can_be_played() {
    for (fen, error) in [
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", Some("White has no king")),
        ("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", Some("check")),
        ("8/4K1k1/8/8/8/8/1P6/B7 w - - 0 1", None),
    ] {
        assert_eq!(records(&["legal", fen], "")[0]["legality"]["verdict"], "illegal");
        let run = keymove(&["analyze", fen, "--model=fast", "--nodes=2000"], "");
        match error {
            Some(cause) => run.refused(cause),
            None => assert!(run.succeeded().stdout.contains("a1")),
        }
    }
}

#[test]
fn any_mate_in_one_keeps_a_puzzle_unique() {
    let fen = "6k1/pp3ppp/4bq2/2p5/2n1P3/1PP2P2/P3rQ1P/2K2B1R w - - 0 27";
    for mate in ["Qb2#", "Nd2#", "Na3#"] {
        let line = format!("Bxe2 Qxc3+ Kb1 {mate}");
        let checked = records(&["verify", fen, "--moves", &line, "--engine=builtin"], "");
        assert_eq!(checked[0]["verification"]["unique"], true, "{mate}");
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let rows = "FEN,Moves,Id\n6k1/5ppp/8/8/8/8/8/3RK3 w - -,Rd8#,\x1b[2J\u{9b}a\n8/\x1b[2J,e4,b\n";
    for flags in [&[][..], &["--full"]] {
        let run = keymove(&[&["rate", "-", "--model=fast"], flags].concat(), rows);
        assert_eq!(run.status, 1);
        assert!(!(run.stdout + &run.stderr).contains(['\x1b', '\u{9b}']));
    }
}
