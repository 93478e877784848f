//! Results that are not of a record's puzzle are not trusted.

use serde_json::{Value, json};

use crate::{MORPHY, keymove, records};

/// Morphy's problem with a knight that takes the rook.
const SPOILT: &str = "kbK5/pp6/1P6/8/8/1n6/8/R7";

fn analysed(format: &str) -> String {
    let words = ["analyze", MORPHY, "--stipulation=#2", "--model=fast", "--format", format];
    keymove(&words, "").succeeded().stdout
}

fn spoilt(text: &str) -> String {
    text.replace(MORPHY.split(' ').next().unwrap(), SPOILT)
}

/// The record as the first release wrote it.
fn without_fingerprints(line: &str) -> String {
    let mut record: Value = serde_json::from_str(line).unwrap();
    for field in ["key", "fingerprints", "warning_codes"] {
        record.as_object_mut().unwrap().remove(field);
    }
    record.to_string()
}

#[test]
fn a_changed_position_loses_its_solution_in_every_format() {
    for format in ["jsonl", "csv", "pgn", "epd"] {
        let (stored, rate) = (analysed(format), ["rate", "-", "--model=fast", "--format", format]);
        assert!(keymove(&rate, &stored).stdout.contains("sound"), "{format}");
        let rated = keymove(&rate, &spoilt(&stored)).stdout;
        assert!(!rated.contains("sound"), "{format}: {rated}");
        let sheet = ["sheet", "-", "--sound", "--format=html", "--model=fast"];
        keymove(&sheet, &spoilt(&stored)).refused("matches no puzzle");
    }
}

#[test]
fn a_changed_task_loses_it_too() {
    let rated = records(&["rate", "-", "--model=fast"], &analysed("jsonl").replacen("#2", "#3", 1));
    assert_eq!(rated[0].get("solution"), None);
    assert!(rated[0]["legality"].is_object(), "the position is the same");
    assert!(rated[0]["warning_codes"].as_array().unwrap().contains(&json!("stale-results")));
}

#[test]
fn a_record_of_the_first_release_keeps_its_sections_unless_they_contradict_it() {
    let stored = without_fingerprints(&analysed("jsonl"));
    let rate = |text: &str| records(&["rate", "-", "--model=fast"], text).remove(0);
    assert_eq!(rate(&stored)["solution"]["status"], "sound");
    assert_eq!(rate(&spoilt(&stored)).get("solution"), None);
}

#[test]
fn a_change_to_the_position_after_a_set_up_move_is_believed_and_told() {
    for format in ["epd", "jsonl"] {
        let words = ["rate", crate::PUZZLES, "--top=1", "--model=fast", "--format", format];
        let edited =
            keymove(&words, "").stdout.replace("6k1/5ppp/8/8/8/8/r4PPP", "6k1/p4ppp/8/8/8/8/r4PPP");
        let run = keymove(&["legal", "-", "--format=jsonl"], &edited);
        assert!(run.records()[0]["fen"].as_str().unwrap().starts_with("6k1/p4ppp"), "{format}");
        assert!(run.stderr.contains("1 puzzle changed after being analysed"), "{}", run.stderr);
    }
}

#[test]
fn a_table_of_the_first_release_loses_a_status_that_is_for_another_task() {
    let table =
        format!("FEN,Stipulation,KeymoveStatus,KeymoveSolvedAs\n{MORPHY} 0 1,#3,sound,#2\n");
    assert_eq!(records(&["legal", "-"], &table)[0]["warning_codes"], json!(["stale-results"]));
}
