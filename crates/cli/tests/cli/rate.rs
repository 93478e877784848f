//! `rate` and `evaluate`.

use serde_json::Value;

use crate::{PUZZLES, column, example, keymove, records};

const SMOTHER: [&str; 3] =
    ["4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", "--moves", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#"];

fn rate(args: &[&str], stdin: &str) -> Vec<Value> {
    records(&[&["rate", "--model", "fast"], args].concat(), stdin)
}

fn values(records: &[Value]) -> Vec<i64> {
    records.iter().map(|record| record["rating"]["value"].as_i64().unwrap()).collect()
}

#[test]
fn one_puzzle_gets_a_board_and_its_moves() {
    let page = keymove(&[&["rate"], &SMOTHER[..]].concat(), "").succeeded().stdout;
    for expected in
        ["8  .  .  .  .  r  .  k  .", "1.Nh6+ Kh8 2.Qg8+", "not FIDE", "hardest", "smotheredMate"]
    {
        assert!(page.contains(expected), "{expected} in {page}");
    }
}

#[test]
fn the_record_has_the_contracts_fields() {
    let record = &rate(&[PUZZLES], "")[1];
    assert_eq!((&record["schema"], &record["id"]), (&1.into(), &"fork".into()));
    assert_eq!(record["source"], serde_json::json!({"file": PUZZLES, "line": 3}));
    assert_eq!(record["setup"]["move"], "f8e8");
    assert_eq!(record["moves"], serde_json::json!(["d5c7", "e8d7", "c7a8"]));
    let rating = &record["rating"];
    assert_eq!((&rating["model"], &rating["extrapolated"]), (&"head-1-256".into(), &false.into()));
    assert_eq!(column(rating["moves"].as_array().unwrap(), "/move"), ["d5c7", "c7a8"]);
    assert!(
        rating["sd"].as_i64().unwrap() > 0 && rating["moves"][0]["policy"].as_f64().unwrap() > 0.5
    );
    assert!(record["themes"].as_array().unwrap().contains(&"fork".into()));
}

#[test]
fn bare_mates_come_before_combinations_and_are_marked() {
    let epd = "7k/R7/1R6/8/8/8/8/K7 w - -\n6k1/1p4p1/4P2p/5P2/3q4/2q5/8/1K6 b - -\n";
    let smother = values(&records(&[&["rate"], &SMOTHER[..]].concat(), ""))[0];
    for record in records(&["rate", "-"], epd) {
        let rating = &record["rating"];
        assert!(rating["value"].as_i64().unwrap() < smother.min(1300), "{rating}");
        assert!(rating["extrapolated"] == true && rating["sd"].as_i64() > Some(200), "{rating}");
    }
}

#[test]
fn only_the_position_and_the_moves_affect_a_rating() {
    let row =
        |rest: &str| format!("r4k2/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - {rest},f8e8 d5c7 e8d7 c7a8");
    let csv =
        format!("Rating,Themes,FEN,Moves\n400,fork,{}\n2900,pin,{}\n", row("0 28"), row("40 90"));
    let found = rate(&["-"], &csv);
    assert_eq!(
        (&found[0]["rating"], &found[0]["themes"]),
        (&found[1]["rating"], &found[1]["themes"])
    );
    assert_eq!(column(&found, "/meta/Rating"), ["400", "2900"]);
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let csv = example(PUZZLES).repeat(8);
    let one = rate(&["-", "--threads", "1"], &csv);
    assert_eq!(one.len(), 80);
    assert_eq!(one, rate(&["-", "--threads", "5"], &csv));
}

#[test]
fn every_output_format_rates_the_same_when_read_back() {
    let expected = column(&rate(&[PUZZLES], ""), "/rating");
    for format in ["jsonl", "csv", "pgn", "epd"] {
        let first = keymove(&["rate", PUZZLES, "--format", format], "").succeeded();
        let again = rate(&["-"], &first.stdout);
        assert_eq!(column(&again, "/rating"), expected, "{format}");
        assert!(again[0]["meta"].get("KeymoveRating").is_none(), "{format} keeps an old rating");
    }
}

#[test]
fn selection_filters_sorts_and_cuts() {
    let mut all = values(&rate(&[PUZZLES], ""));
    assert_eq!(values(&rate(&[PUZZLES, "--top", "2"], "")), all[..2]);
    all.sort_unstable();
    assert_eq!(values(&rate(&[PUZZLES, "--sort", "rating", "--reverse"], "")), all);
    assert_eq!(values(&rate(&[PUZZLES, "--sort", "rating", "--top", "2"], "")), [all[9], all[8]]);
    assert_eq!(rate(&[PUZZLES, "--rating", &format!("{}..{}", all[2], all[5])], "").len(), 4);
    assert_eq!(column(&rate(&[PUZZLES, "--theme", "smothered-mate"], ""), "/id"), ["smother"]);
    keymove(&["rate", PUZZLES, "--theme", "frok"], "").refused("fork");
}

#[test]
fn bad_records_are_reported_and_the_rest_are_done() {
    let csv = example(PUZZLES).replace("d5c7 e8d7", "d5c7 e8e6");
    let run = keymove(&["rate", "-", "--model", "fast", "--format", "jsonl"], &csv);
    let found = run.records();
    assert_eq!((run.status, found.len()), (1, 10));
    assert!(run.stderr.contains("error: -:3: move 3 (e8e6) is illegal"));
    assert!(found[1]["error"].is_string() && found[2]["rating"].is_object());
    keymove(&["rate", "4k3/8/8/8/8/8/8/8 w - - 0 1"], "").refused("White has no king");
    keymove(&["rate", "missing.csv"], "").refused("missing.csv");
    keymove(&["rate", "-"], "").refused("no puzzles");
}

#[test]
fn models_and_calibrations_load_from_files() {
    let folder = tempfile::tempdir().unwrap();
    let scale = folder.path().join("scale.json");
    let json = r#"{"format": 2, "model": "head-1-256", "scale": "club",
        "gradient": 0.5, "centre": 1000, "shift": 7}"#;
    std::fs::write(&scale, json).unwrap();
    let rate_with =
        |calibration| rate(&[&SMOTHER[..], &["--calibration", calibration]].concat(), "");
    let (raw, scaled) = (rate_with("none"), rate_with(scale.to_str().unwrap()));
    assert!((values(&scaled)[0] - (1007 + (values(&raw)[0] - 1000) / 2)).abs() <= 1);
    assert_eq!(scaled[0]["rating"]["scale"], "club");
    std::fs::write(&scale, r#"{"format": 1, "shift": 7}"#).unwrap();
    for (flag, used) in [("fast", "line-96-3-1"), ("head-1-256", "head-1-256")] {
        let flags = ["rate", "--model", flag, "--calibration", scale.to_str().unwrap()];
        assert_eq!(records(&[&flags[..], &SMOTHER].concat(), "")[0]["rating"]["model"], used);
    }
    let of_bare_network = |calibration| {
        let flags = ["rate", "--model", "line-96-3-1", "--calibration", calibration];
        values(&records(&[&flags[..], &SMOTHER].concat(), ""))
    };
    assert_ne!(of_bare_network("default"), of_bare_network("none"));

    let paper =
        records(&["rate", PUZZLES, "--top", "1", "--model", "models/paper-128-6.safetensors"], "");
    assert_eq!(paper[0]["rating"]["model"], "paper-128-6");
    assert!(paper[0]["rating"].get("sd").is_none());
    keymove(&["rate", PUZZLES, "--model", PUZZLES], "").refused("damaged or is not a model");
}

#[test]
fn evaluate_compares_with_the_known_ratings() {
    let mut rated = rate(&[PUZZLES], "");
    for record in &mut rated {
        record["meta"]["Rating"] =
            (record["rating"]["value"].as_i64().unwrap() - 30).to_string().into();
    }
    let jsonl: String = rated.iter().map(|record| format!("{record}\n")).collect();
    let found = &records(&["evaluate", "-", "--model", "fast"], &jsonl)[0];
    assert_eq!((&found["mse"], &found["mean_error"]), (&900.0.into(), &30.0.into()));
    assert_eq!((&found["rank_correlation"], &found["coverage_80"]), (&1.0.into(), &1.0.into()));
    keymove(&["evaluate", PUZZLES, "--model", "fast"], "").refused("no Rating to compare with");
}
