//! Each kind of file that the release stored opens, and gives what it gave then.
//!
//! The trainer's tests open the checkpoint, and the Python package's the cluster's job.

use std::{fs, io};

use flate2::read::GzDecoder;
use keymove::Report;
use serde_json::{Map, Value, json};

use super::{
    assert_records_kept, changes, fixture, json_lines, read, repeat, repeat_with, run, run_as_given,
};
use crate::column;

#[test]
fn records_of_every_command_are_read_whole() {
    let released = json_lines(&read("stored/records.jsonl"));
    let rewritten = released.iter().map(|record| {
        json!(serde_json::from_value::<Report>(record.clone()).expect("a released record"))
    });
    // Through text, as the program writes them, so that 32-bit numbers keep their digits.
    let rewritten: String = rewritten.map(|record| format!("{record}\n")).collect();
    assert_records_kept("Report", &released, &json_lines(&rewritten));
}

#[test]
fn a_command_keeps_the_sections_of_stored_records() {
    let kept = repeat("stored/records");
    for section in ["rating", "solution", "beauty", "tree", "verification", "origin", "repair"] {
        assert!(kept.iter().any(|record| record.get(section).is_some()), "{section}");
    }
}

#[test]
fn a_calibration_gives_its_scale_and_its_puzzles_attempts() {
    let rated = repeat("stored/calibration");
    assert_eq!(column(&rated, "/rating/scale"), ["club"; 10]);
    assert_eq!(rated[1]["rating"]["attempts"], 3);
}

#[test]
fn a_calibrations_head_gives_the_ratings_that_it_gave() {
    for (flag, network) in [("default", "line-192-7-3"), ("fast", "line-96-3-1")] {
        let weights = Vec::from_iter((0..256).map(|at| at % 7 - 3));
        let stored =
            json!({"format": 1, "shift": 40, "head": {"model": network, "weights": weights}});
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, stored.to_string()).unwrap();
        let ratings = |model| {
            let words = ["rate", "examples/puzzles.csv", "--format", "jsonl", "--model", model];
            let calibration = ["--calibration", file.path().to_str().unwrap()];
            column(
                &run_as_given(words.into_iter().chain(calibration)).succeeded().records(),
                "/rating",
            )
        };
        assert_eq!(ratings(flag), ratings(network));
        assert_eq!(ratings(flag)[0]["model"], network);
    }
}

#[test]
fn tables_of_percentiles_rank() {
    let [solved, judged] = ["stored/solvability", "stored/beauty"].map(repeat);
    assert!(solved[0]["solvability"]["percentile"].is_number());
    assert!(judged[0]["beauty"]["percentiles"].is_object());
}

#[test]
fn a_tree_classifier_gives_the_classes_that_it_learnt() {
    assert_eq!(column(&repeat("stored/classifier"), "/tree/class"), ["hard", "medium", "easy"]);

    // Whichever engine grows the tree that is shown.
    let heading = &json_lines(&read("outputs/stored/classifier.jsonl"))[0];
    let today = run_as_given(heading["command"].as_str().unwrap().split(' ')).succeeded();
    assert_eq!(column(&today.records(), "/tree/class"), ["hard", "medium", "easy"]);
}

#[test]
fn a_closure_bounds_what_is_sensible() {
    assert_eq!(column(&repeat("stored/closure"), "/legality/sensible"), [true, false]);
}

#[test]
fn a_trained_model_rates_with_its_encoder() {
    let mut model = tempfile::NamedTempFile::new().unwrap();
    let packed = fs::File::open(fixture("stored/model.safetensors.gz")).unwrap();
    io::copy(&mut GzDecoder::new(packed), &mut model).unwrap();
    let path = model.path().to_str().unwrap();
    let rated = repeat_with("stored/model", |word| word.replace("stored/model.safetensors", path));
    assert!(rated[0]["rating"]["model"].as_str().unwrap().starts_with("line-32-1-0@"));
}

/// The puzzles after resuming from `journal`, beside the output that the stopped run left.
fn resumed(name: &str, words: &str, journal: &str) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("mined.jsonl");
    fs::copy(fixture(format!("stored/{name}.jsonl")), &output).unwrap();
    fs::write(output.with_added_extension("resume"), journal).unwrap();
    run(words.split(' ').chain(["--resume", "-o", output.to_str().unwrap()])).succeeded();
    assert!(!output.with_added_extension("resume").exists());
    json_lines(&fs::read_to_string(output).unwrap())
}

#[test]
fn a_journal_resumes_to_the_puzzles_of_an_unbroken_run() {
    for name in ["mates", "tactics"] {
        let lines = json_lines(&read(format!("outputs/mine/{name}.jsonl")));
        let (words, unbroken) = (lines[0]["command"].as_str().unwrap(), &lines[1..]);
        let journal = read(format!("stored/{name}.jsonl.resume"));
        // What the journal holds stays, even where today's rules would not mine it.
        let steps = json_lines(&journal);
        let done = steps.iter().filter_map(|step| step["puzzles"].as_array()).flatten();
        let later = unbroken.iter().filter(|puzzle| puzzle["origin"]["game"] != "1");
        let held = Vec::from_iter(done.map(|it| json!({"id": it["id"], "moves": it["moves"]})));
        let expected = [held, later.cloned().collect()].concat();
        assert_records_kept(name, &expected, &resumed(name, words, &journal));

        // A run that started afresh would give the same puzzles, but not this mark.
        let marked = resumed(name, words, &journal.replace("Casual game", "From the journal"));
        let from_journal = column(&marked, "/meta/Event");
        let from_journal = from_journal.iter().filter(|&event| event == "From the journal").count();
        assert!(0 < from_journal && from_journal < unbroken.len(), "{name}: {from_journal}");
    }
}

#[test]
fn a_journal_of_the_first_engine_goes_on_with_todays() {
    let heading = &json_lines(&read("outputs/mine/tactics.jsonl"))[0];
    let words = heading["command"].as_str().unwrap().replace("builtin", "builtin-2");
    let journal = read("stored/tactics.jsonl.resume");
    let steps = json_lines(&journal);
    let done = steps.iter().filter_map(|step| step["puzzles"].as_array()).flatten();
    let (done, found) = (Vec::from_iter(done.cloned()), resumed("tactics", &words, &journal));
    assert_records_kept("the journal's puzzles", &done, &found[..done.len()]);
    assert!(found.len() > done.len());
}

/// A safetensors file's metadata, and each tensor's type, shape and bytes.
fn tensors(file: &[u8]) -> Value {
    let (length, rest) = file.split_first_chunk().unwrap();
    let (header, data) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let mut entries: Map<String, Value> = serde_json::from_slice(header).unwrap();
    for entry in entries.values_mut() {
        if let Some(offsets) = entry.as_object_mut().unwrap().remove("data_offsets") {
            let [start, end]: [usize; 2] = serde_json::from_value(offsets).unwrap();
            entry["bytes"] = json!(data[start..end]);
        }
    }
    entries.into()
}

/// Otherwise stored shards would teach a network inputs that it never sees.
#[test]
fn a_shard_holds_what_the_encoder_gives_today() {
    let folder = tempfile::tempdir().unwrap();
    run(["encode", "stored/rated.csv", "-o", folder.path().to_str().unwrap()]).succeeded();
    let shard = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let [released, today] =
        [fixture("stored/shard.safetensors"), shard].map(|path| tensors(&fs::read(path).unwrap()));
    assert_eq!(released["rating"]["shape"], json!([10]));
    assert_eq!(changes("", &released, Some(&today)), [""; 0]);
}
