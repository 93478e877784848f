//! `verify`, `tree` and `study trees`.

use std::fs;

use serde_json::{Value, json};

use crate::{PUZZLES, column, example, keymove, records};

const QUICK: [&str; 6] = ["--engine", "builtin", "--nodes", "40000", "--model", "fast"];
const FORK: &str = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -";

pub fn quick(args: &[&str], stdin: &str) -> Vec<Value> {
    records(&[args, &QUICK].concat(), stdin)
}

#[test]
fn a_bare_fen_gets_its_line_or_is_said_to_hold_no_tactic() {
    let found = &quick(&["analyze", FORK, "--player-rating", "1500"], "")[0];
    assert_eq!(
        (&found["moves"][0], &found["engine"], &found["rating"]["extrapolated"]),
        (&json!("d5c7"), &json!("builtin"), &json!(false))
    );
    let lead = 1500.0 - found["rating"]["value"].as_f64().unwrap();
    assert!(
        (found["rating"]["solving_chance"].as_f64().unwrap()
            - 1.0 / (1.0 + 10_f64.powf(-lead / 400.0)))
        .abs()
            < 1e-3
    );
    let start = &quick(&["rate", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"], "")[0];
    assert!(
        start.get("rating").is_none()
            && start["warnings"][0].as_str().unwrap().contains("holds no tactic")
    );
    keymove(&["verify", FORK, "--engine", "no/such/engine"], "").refused("cannot be started");
}

#[test]
fn verify_lists_alternatives_and_sound_keeps_the_unique() {
    let epd = "6k1/5ppp/8/3q4/2P1P3/8/5PPP/3R2K1 w - - pv cxd5; id \"two\";\nk7/8/1K6/8/8/8/8/6RR w - - pv Rg8#; id \"mate\";";
    let found = quick(&["verify", "-"], epd);
    assert_eq!(column(&found, "/verification/unique"), [false, true]);
    assert_eq!(found[0]["verification"]["alternatives"][0]["ply"], 1);
    assert_eq!(column(&quick(&["rate", "-", "--sound"], epd), "/id"), ["mate"]);
}

#[test]
fn a_tree_comes_as_json_text_and_svg() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("tree.svg").display().to_string();
    let args =
        ["tree", "r4k2/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - -", "--engine", "builtin", "--depth", "3"];
    let tree = &records(&args, "")[0]["tree"];
    assert!(
        tree["attributes"].as_object().unwrap().len() == 20
            && tree["class"].is_string()
            && tree["truncated"] == true
    );
    assert_eq!(
        records(&[&args[..], &["--class-limits", "1,2"]].concat(), "")[0]["tree"]["class"],
        "hard"
    );
    let page = keymove(&[&args[..], &["-o", &picture]].concat(), "").succeeded().stdout;
    assert!(
        page.contains("narrow solution") && fs::read_to_string(picture).unwrap().contains(">1.Nc7"),
        "{page}"
    );
}

#[test]
fn the_study_cross_validates_and_saves_its_classifier() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("classifier.json").display().to_string();
    let rated = example(PUZZLES)
        .lines()
        .skip(1)
        .take(3)
        .zip([1000, 1900, 2500])
        .map(|(row, rating)| format!("{rating},{row}\n"))
        .collect::<String>();
    let csv = format!("Rating,PuzzleId,FEN,Moves,Source\n{}", rated.repeat(25));
    let found = &quick(
        &["study", "trees", "-", "--count", "60", "--depth", "2", "--save-classifier", &model],
        &csv,
    )[0];
    assert_eq!(
        json!([found["counts"], found["trees"]["accuracy"], found["trees"]["tau"]]),
        json!([[20, 20, 20], 1.0, 1.0])
    );
    let classed =
        quick(&["tree", PUZZLES, "--top", "3", "--depth", "2", "--classifier", &model], "");
    assert_eq!(column(&classed, "/tree/class"), ["easy", "medium", "hard"]);
}
