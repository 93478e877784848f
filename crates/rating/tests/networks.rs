//! Whole networks: against the plain kernel, against PyTorch's outputs, and on damaged files.

use std::{fs, path::PathBuf, thread, time::Duration};

use keymove_core::{
    Budget, Cancel, Puzzle, Stopped, notation,
    shakmaty::{CastlingMode, EnPassantMode, Position},
};
use keymove_rating::{Kernel, Model, Prediction, Shipped, encode};
use serde_json::{Value, json};

const MODELS: [&str; 3] = ["line-192-7-3", "line-96-3-1", "paper-128-6"];

fn project() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn model_bytes(name: &str) -> Vec<u8> {
    fs::read(project().join(format!("models/{name}.safetensors"))).unwrap()
}

fn predict(model: &Model, puzzles: &[Puzzle]) -> Vec<Prediction> {
    model.predict(&puzzles.iter().collect::<Vec<_>>()).into_iter().map(Option::unwrap).collect()
}

/// Castling, en passant, underpromotion, a set-up move, and 218 legal moves.
fn puzzles() -> Vec<Puzzle> {
    let puzzle = |fen, moves| Puzzle::from_text(fen, moves).unwrap();
    vec![
        puzzle("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#"),
        puzzle("3k4/8/8/8/8/8/1r6/R3K3 w Q -", "O-O-O+ Kc7 Kxb2"),
        puzzle("7k/3p4/8/4P3/8/8/1B6/6K1 b - -", "d5 exd6+ Kg8 d7").after_setup_move(),
        puzzle("8/8/8/8/8/k7/4pQ1K/8 b - -", "e1=N"),
        puzzle("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", "Qaxa2#"),
    ]
}

fn with_colours_swapped(puzzle: &Puzzle) -> Puzzle {
    let (start, moves) = puzzle.from_start();
    let mirrored = start.to_setup(EnPassantMode::Legal).into_mirrored();
    let fen = notation::fen(&mirrored.position(CastlingMode::Standard).unwrap());
    let moves: Vec<_> = moves.iter().map(|&m| notation::uci(m).to_mirrored().to_string()).collect();
    let swapped = Puzzle::from_text(&fen, &moves.join(" ")).unwrap();
    if puzzle.setup().is_some() { swapped.after_setup_move() } else { swapped }
}

#[test]
fn every_kernel_agrees_with_the_plain_one() {
    for name in MODELS {
        let bytes = model_bytes(name);
        let run = |kernel| predict(&Model::from_bytes(&bytes, kernel).unwrap(), &puzzles());
        let expected = run(Kernel::PLAIN);
        for kernel in Kernel::available().into_iter().skip(1) {
            for (found, expected) in run(kernel).iter().zip(&expected) {
                let error = (found.rating - expected.rating).abs();
                assert!(error < 2.0, "{name} on {}: off by {error}", kernel.name());
                assert_eq!(found.themes(), expected.themes());
            }
        }
    }
}

#[test]
fn neither_colour_nor_neighbours_change_a_prediction() {
    for name in MODELS {
        let model = Model::from_bytes(&model_bytes(name), Kernel::fastest()).unwrap();
        assert_eq!(model.name(), name, "the shipped weights are recognised");
        for (puzzle, in_batch) in puzzles().iter().zip(predict(&model, &puzzles())) {
            assert_eq!(predict(&model, &[with_colours_swapped(puzzle)]), [in_batch], "{name}");
        }
    }
}

#[test]
fn the_number_of_legal_moves_has_no_limit() {
    assert_eq!(encode(&puzzles()[4])[0].legal.len(), 218);
}

#[test]
fn a_puzzle_with_no_line_has_no_prediction() {
    let model = Model::shipped(Shipped::Fast, Kernel::fastest()).unwrap();
    let bare = Puzzle::new(Default::default());
    let predictions = model.predict(&[&bare, &puzzles()[0]]);
    assert!(predictions[0].is_none() && predictions[1].is_some());
    assert_eq!(model.predict(&[&bare]), [None]);
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let good = model_bytes("line-96-3-1");
    let edited = |from: &str, to: &str| {
        let at = good.windows(from.len()).position(|bytes| bytes == from.as_bytes()).unwrap();
        let header = u64::from_le_bytes(good[..8].try_into().unwrap()) as usize;
        let length = (header + to.len() - from.len()) as u64;
        [&length.to_le_bytes(), &good[8..at], to.as_bytes(), &good[at + from.len()..]].concat()
    };
    let mut poisoned = good.clone();
    poisoned[good.len() / 2..][..64].fill(0xff);
    for (bytes, cause) in [
        (Vec::new(), "damaged"),
        (b"PuzzleId,FEN,Moves".to_vec(), "damaged"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (poisoned, "not a number"),
        (edited("line-96-3-1", "line-96-4-1"), "blind.3.offset is missing"),
        (edited("line-96-3-1", "line-64-3-1"), "has shape"),
        (edited("line-96-3-1", "line-96-0-1"), "unknown architecture"),
        (edited("\"net\"", "\"format\":\"2\",\"net\""), "format version 2"),
        (edited("\"net\"", "\"encoder\":\"7\",\"net\""), "encoder version 7"),
    ] {
        let error = Model::from_bytes(&bytes, Kernel::fastest()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let versioned = edited("\"net\"", "\"format\":\"1\",\"encoder\":\"1\",\"net\"");
    let model = Model::from_bytes(&versioned, Kernel::fastest()).unwrap();
    assert!(model.name().starts_with("line-96-3-1@"));
}

/// PyTorch's results for the example puzzles, from `scripts/write_golden.py`.
const OWN_GOLDEN: &str = "crates/rating/tests/golden";
/// A larger set, which is kept beside the project and not in it.
const FULL_GOLDEN: &str = "../shared/rating/golden";

fn golden(folder: &str, name: &str) -> String {
    fs::read_to_string(project().join(folder).join(name)).expect(name)
}

fn golden_puzzles(folder: &str) -> Vec<Puzzle> {
    let puzzle = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        Puzzle::from_text(cells[1], cells[2]).unwrap().after_setup_move()
    };
    golden(folder, "puzzles.csv").lines().skip(1).map(puzzle).collect()
}

/// One record for each of the golden puzzles.
fn golden_records(folder: &str, name: &str) -> Vec<Value> {
    let text = golden(folder, &format!("{name}.jsonl"));
    let records: Vec<Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!records.is_empty() && records.len() == golden_puzzles(folder).len(), "{name}");
    records
}

#[test]
#[ignore = "needs ../shared/rating/golden"]
fn full_set_of_golden_inputs() {
    let puzzles = golden_puzzles(FULL_GOLDEN);
    for (puzzle, expected) in puzzles.iter().zip(golden_records(FULL_GOLDEN, "inputs")) {
        let as_json = |position: &keymove_rating::EncodedPosition| {
            json!({
                "squares": position.squares.to_vec(),
                "line": position.line,
                "scalars": position.scalars,
                "legal": position.legal,
                "attacks": position.attacks.map(|bits| format!("{bits:x}")).to_vec(),
            })
        };
        let found: Value = encode(puzzle).iter().map(as_json).collect();
        assert_eq!(found, expected["positions"], "{}", expected["id"]);
    }
}

#[test]
fn the_networks_match_pytorch_on_the_examples() {
    check_networks(OWN_GOLDEN);
}

#[test]
#[ignore = "needs ../shared/rating/golden"]
fn full_set_of_golden_outputs() {
    check_networks(FULL_GOLDEN);
}

fn check_networks(folder: &str) {
    let puzzles = golden_puzzles(folder);
    let without_setup = |puzzle: &Puzzle| {
        let mut bare = Puzzle::new(puzzle.position().clone());
        bare.set_line(puzzle.line().to_vec()).unwrap();
        bare
    };
    for name in MODELS {
        let model = Model::from_bytes(&model_bytes(name), Kernel::fastest()).unwrap();
        let bare = predict(&model, &puzzles.iter().map(without_setup).collect::<Vec<_>>());
        let found = predict(&model, &puzzles).into_iter().zip(bare);
        let mut worst = 0.0_f64;
        for ((found, bare), expected) in found.zip(golden_records(folder, name)) {
            let check = |found: f32, value: &Value, tolerance: f64| {
                let error = (f64::from(found) - value.as_f64().unwrap()).abs();
                assert!(error <= tolerance, "{name} {}: {found} for {value}", expected["id"]);
                error
            };
            // Reports round to whole points, and must still be within two.
            worst = worst.max(check(found.rating, &expected["rating"], 1.5));
            if let Some(sd) = found.sd {
                check(sd, &expected["sd"], 1.5);
                check(bare.rating, &expected["rating_without_setup"], 1.5);
            }
            for (at, found) in found.moves.iter().enumerate() {
                check(found.rating, &expected["move_ratings"][at], 1.5);
                check(found.weight, &expected["move_weights"][at], 0.002);
                check(found.surprise, &expected["move_nll"][at], 0.02);
            }
            for (at, &logit) in found.theme_logits.iter().enumerate() {
                check(logit, &expected["theme_logits"][at], 0.1);
            }
        }
        eprintln!("{name}: the largest error in a rating is {worst:.2}");
    }
}

fn shuffle(rounds: usize) -> Puzzle {
    let line = "Kh1 Ra8 Kg1 Re8 ".repeat(rounds) + "Nh6+";
    Puzzle::from_text("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", &line).unwrap()
}

#[test]
fn a_very_long_line_is_rated_in_full_and_changes_no_other() {
    let model = Model::shipped(Shipped::Fast, Kernel::fastest()).unwrap();
    let together = predict(&model, &[puzzles(), vec![shuffle(260)], puzzles()].concat());
    let alone = predict(&model, &puzzles());
    assert_eq!(together[alone.len()].moves.len(), 521);
    assert_eq!(together[..alone.len()], alone);
    assert_eq!(together[alone.len() + 1..], alone);
}

#[test]
fn a_cancel_stops_either_architecture() {
    let long = shuffle(1249);
    for name in MODELS {
        let model = Model::from_bytes(&model_bytes(name), Kernel::fastest()).unwrap();
        let cancel = Cancel::new();
        let budget = Budget::unlimited().cancelled_by(cancel.clone());
        let found = thread::scope(|scope| {
            let rating = scope.spawn(|| model.predict_within(&[&long; 100], &budget));
            thread::sleep(Duration::from_millis(30));
            cancel.cancel();
            rating.join().unwrap()
        });
        assert_eq!((found.len(), found.last()), (100, Some(&Err(Stopped))), "{name}");
    }
}
