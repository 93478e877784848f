//! The two promises: programs written against a release keep working, and what users stored with
//! it opens whole. Additions pass; removals and changes fail.
//!
//! `scripts/store_release` made `fixtures/` with the released program. They are never remade to
//! pass a test: where a fault is corrected, edit the one value in `outputs/`, and say why in the
//! commit. Nothing under `stored/` changes.

#[rustfmt::skip]
mod api;
mod help;
mod openapi;
mod outputs;
mod stored;
mod text;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::Run;

fn fixture(path: impl AsRef<Path>) -> PathBuf {
    crate::project().join("crates/cli/tests/cli/released/fixtures").join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(fixture(path)).unwrap()
}

/// Runs with the built-in engine and the networks of the release, whose figures the fixtures hold.
fn run<'a>(words: impl IntoIterator<Item = &'a str>) -> Run {
    let mut words = Vec::from_iter(words);
    // A calibration of the release's has to bring its network back by itself.
    let names_network = !words.contains(&"--calibration");
    if words.contains(&"--kernel") && !words.contains(&"--model") {
        words.extend(["--model", "line-192-7-3"]);
    }
    run_as_given(words.into_iter().map(|word| match word {
        "builtin" => "builtin-1",
        "fast" if names_network => "line-96-3-1",
        _ => word,
    }))
}

/// Runs among the fixtures, which have their own copy of `examples/` so that it may change.
fn run_as_given<'a>(words: impl IntoIterator<Item = &'a str>) -> Run {
    cargo_bin_cmd!("keymove").current_dir(fixture("")).args(words).output().unwrap().into()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What `today` lacks or has changed, of all that is in `released`. Only objects may grow.
fn changes(place: &str, released: &Value, today: Option<&Value>) -> Vec<String> {
    match (released, today) {
        (Value::Object(released), Some(Value::Object(today))) => released
            .iter()
            .flat_map(|(name, field)| changes(&format!("{place}/{name}"), field, today.get(name)))
            .collect(),
        (Value::Array(released), Some(Value::Array(today))) if released.len() == today.len() => {
            let items = released.iter().enumerate();
            items
                .flat_map(|(at, it)| changes(&format!("{place}/{at}"), it, today.get(at)))
                .collect()
        }
        (_, Some(today)) if today == released => Vec::new(),
        (_, Some(today)) => vec![format!("{place} was {released}, and is {today}")],
        (_, None) => vec![format!("{place} was {released}, and is gone")],
    }
}

#[track_caller]
fn assert_records_kept(what: &str, released: &[Value], today: &[Value]) {
    assert!(!released.is_empty(), "{what}: no record is stored");
    assert_eq!(released.len(), today.len(), "{what}: the number of records");
    let changes = changes("", &json!(released), Some(&json!(today)));
    assert!(changes.is_empty(), "{what}:\n{}", changes.join("\n"));
}

/// Repeats the run in `outputs/`, whose first line has its words and its status. Gives the records.
#[track_caller]
fn repeat(name: &str) -> Vec<Value> {
    repeat_with(name, |word| word.to_owned())
}

/// As `repeat`, with each word passed through `reword`.
#[track_caller]
fn repeat_with(name: &str, reword: impl Fn(&str) -> String) -> Vec<Value> {
    let lines = json_lines(&read(format!("outputs/{name}.jsonl")));
    let (heading, released) = lines.split_first().unwrap();
    let words = heading["command"].as_str().unwrap();
    let reworded: Vec<String> = words.split(' ').map(reword).collect();
    let today = run(reworded.iter().map(String::as_str));
    assert_eq!(heading["status"], today.status, "{words}: {}", today.stderr);
    assert_records_kept(words, released, &today.records());
    today.records()
}

#[track_caller]
fn assert_facts_kept(released: &BTreeSet<String>, today: &BTreeSet<String>) {
    let gone: Vec<&str> = released.difference(today).map(String::as_str).collect();
    assert!(gone.is_empty(), "these held in the release, and no longer do:\n{}", gone.join("\n"));
}

#[test]
fn a_record_may_gain_fields_and_do_nothing_else() {
    let released = json!({"moves": [{"move": "e2e4"}], "error": null});
    let count = |today: Value| changes("", &released, Some(&today)).len();
    assert_eq!(count(json!({"moves": [{"move": "e2e4", "new": 1}], "error": null, "new": 2})), 0);
    assert_eq!(count(json!({"moves": [{"move": "d2d4"}], "error": null})), 1);
    assert_eq!(count(json!({"moves": [{"move": "e2e4"}, {"move": "e7e5"}]})), 2);
}
