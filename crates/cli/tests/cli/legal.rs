//! `legal` and `positions`.

use serde_json::json;

use crate::{column, keymove, records};

const OPERA: &str = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -";

#[test]
fn any_board_is_an_input_in_every_format() {
    let boards = format!(
        "4k3/8/8/8/8/8/8/8 w - -\n4k3/4R3/8/8/8/8/8/4K3 w - -\n8/4K1k1/8/8/8/8/1P6/B7 w - -\n{OPERA}\n"
    );
    for format in ["jsonl", "csv", "pgn", "epd"] {
        let written = keymove(&["legal", "-", "--format", format], &boards).succeeded().stdout;
        let found = records(&["legal", "-"], &written);
        assert_eq!(
            column(&found, "/legality/verdict"),
            ["illegal", "illegal", "illegal", "unknown"],
            "{format}"
        );
        assert_eq!(column(&found, "/legality/sensible"), [false, false, true, true], "{format}");
    }
    for flags in [&["legal", "-"][..], &["legal", "-", "--full"]] {
        let text = keymove(flags, &boards).succeeded().stdout;
        assert!(
            text.contains("White has no king")
                && text.contains("no obstacle found")
                && !text.contains("error"),
            "{text}"
        );
    }
    keymove(&["analyze", "4k3/4R3/8/8/8/8/8/4K3 w - -"], "")
        .refused("the side not to move, is in check");
}

#[test]
fn only_a_proof_game_makes_a_position_legal() {
    let legality = |flags: &[&str]| {
        records(&[&["legal", OPERA], flags].concat(), "").remove(0)["legality"].clone()
    };
    let supplied = legality(&["--proof-game", "examples/games.pgn"]);
    assert_eq!(
        (&supplied["verdict"], supplied["proof_game"].as_array().unwrap().len()),
        (&json!("legal"), 30)
    );
    assert_eq!(legality(&["--prove", "--node-limit", "10"])["verdict"], "unknown");
    let moves: Vec<String> =
        serde_json::from_value(legality(&["--prove"])["proof_game"].clone()).unwrap();
    let replayed = &records(&["legal", "-"], &format!("1. {} *", moves.join(" ")))[0];
    assert!(
        replayed["fen"].as_str().unwrap().starts_with(OPERA)
            && replayed["legality"]["verdict"] == "legal"
    );
}

#[test]
fn what_is_only_assumed_makes_nothing_illegal() {
    let loyd = &records(&["legal", "examples/problems.inp"], "")[0];
    assert!(
        loyd["legality"]["verdict"] == "unknown"
            && loyd["warnings"][0].as_str().unwrap().contains("may not castle")
    );
    assert_eq!(
        records(&["legal", "r3k3/p1p5/Q3K3/8/8/8/8/8 w q -"], "")[0]["legality"]["verdict"],
        "illegal"
    );
    let bare = &records(&["legal", "4k3/4R3/8/8/8/8/8/4K3"], "")[0]["legality"];
    assert!(
        bare["verdict"] == "unknown"
            && bare["reasons"][0].as_str().unwrap().starts_with("Black must be to move")
    );
}

#[test]
fn a_ranking_lists_illegal_problems_apart() {
    let epd = "kbK5/pp6/1P6/8/8/8/1P6/B6R w - - dm 2; id \"illegal\";\nkbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2; id \"morphy\";";
    assert!(
        keymove(&["beauty", "-", "--sort", "beauty"], epd)
            .succeeded()
            .stdout
            .contains("Not ranked: illegal\nillegal")
    );
}

#[test]
fn a_fitted_closure_counts_and_samples() {
    let folder = tempfile::tempdir().unwrap();
    let closure = folder.path().join("closure.json").display().to_string();
    keymove(&["positions", "fit", "examples/games.pgn", "-o", &closure], "").succeeded();
    let count = &records(
        &["positions", "count", "--closure", &closure, "--material", "KvK", "--draws", "100000"],
        "",
    )[0];
    // The kings have 3,612 placements, with either side to move.
    assert!(
        count["armies"] == 67_104
            && (count["stratified"]["positions"].as_f64().unwrap() - 7224.0).abs() < 40.0
    );
    let sample = keymove(
        &["positions", "sample", "--closure", &closure, "--count", "20", "--last-move"],
        "",
    )
    .succeeded()
    .stdout;
    assert_eq!(
        column(&records(&["legal", "-", "--closure", &closure], &sample), "/legality/sensible"),
        [true; 20]
    );
    keymove(&["positions", "sample", "--closure", &closure, "--material", "KQQvK"], "")
        .refused("--closure none");
}
