//! Other solvers' verdicts: Popeye's on published problems, which are not part of the project, and
//! those of `scripts/write_verdicts.py` on a few of the project's own.

use std::{fs, path::Path};

use keymove_core::Stipulation;
use keymove_report::Status;
use serde_json::Value;

use super::{from_fen, spaced};
use crate::{Detail, SolveOptions, Solver};

fn text(name: &str) -> String {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).expect(name);
    assert!(text.lines().count() > 1, "{name} is empty");
    text
}

fn rows(name: &str) -> Vec<Vec<String>> {
    text(name).lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn solver(tries: bool) -> Solver {
    Solver::new(SolveOptions { detail: Detail::Keys, tries, ..SolveOptions::default() })
}

fn sorted<'a>(items: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut items: Vec<_> = items.into_iter().filter(|item| !item.is_empty()).collect();
    items.sort_unstable();
    items
}

#[test]
fn every_key_and_try_of_the_own_directmates() {
    check_directmates("src/tests/verdicts/directmates.tsv");
}

#[test]
fn every_solution_of_the_own_helpmates_and_selfmates() {
    check_helpmates_and_selfmates("src/tests/verdicts/help-self.tsv");
}

#[test]
#[ignore = "needs ../shared/data/problems"]
fn full_set_of_directmates() {
    check_directmates("../../../shared/data/problems/popeye-directmates.tsv");
}

#[test]
#[ignore = "needs ../shared/data/problems"]
fn full_set_of_helpmates_and_selfmates() {
    check_helpmates_and_selfmates("../../../shared/data/problems/popeye-help-self.tsv");
}

#[test]
#[ignore = "needs ../shared/data/problems"]
fn full_set_of_long_helpmates() {
    let solver = solver(false);
    for row in text("../../../shared/data/problems/helpmates_long.epd").lines() {
        let (fen, rest) = row.split_once(" id ").unwrap();
        let found = solver.solve(&from_fen(fen, rest.split('"').nth(3).unwrap())).solution;
        assert_eq!((found.status, found.lines.len()), (Status::Sound, 1), "{row}");
    }
}

#[test]
#[ignore = "needs ../shared/data/problems"]
fn full_set_of_other_stipulations() {
    let (solver, mut compared) = (solver(false), 0);
    for row in text("../../../shared/data/problems/other_stipulations.jsonl").lines() {
        let row: Value = serde_json::from_str(row).unwrap();
        let [id, fen, task] = ["id", "fen", "stipulation"].map(|key| row[key].as_str().unwrap());
        if task.starts_with("ser-") {
            assert!(task.parse::<Stipulation>().is_err(), "{id}");
        } else if let Some(expected) = row["popeye"]["solutions"].as_array() {
            let expected = sorted(expected.iter().filter_map(Value::as_str));
            assert_eq!(solutions(&solver, fen, task), expected, "{id}");
            compared += 1;
        }
    }
    assert!(compared >= 170, "{compared}");
}

fn check_directmates(table: &str) {
    let solvers = [solver(false), solver(true)];
    for row in rows(table) {
        let [id, fen, task, keys, tries] = &row[..] else { panic!("{row:?}") };
        let found = solvers[usize::from(tries != "-")].solve(&from_fen(fen, task)).solution;
        assert_eq!(spaced(&found.keys), sorted(keys.split(' ')).join(" "), "{id}");
        if tries != "-" {
            let found: Vec<_> = found
                .tries
                .expect(id)
                .iter()
                .map(|tried| format!("{}:{}", tried.attack.played, tried.refutation))
                .collect();
            assert_eq!(found, sorted(tries.split(' ')), "{id}");
        }
    }
}

fn check_helpmates_and_selfmates(table: &str) {
    let solver = solver(false);
    for row in rows(table) {
        let [id, fen, task, expected] = &row[..] else { panic!("{row:?}") };
        assert_eq!(solutions(&solver, fen, task), sorted(expected.split('|')), "{id}");
    }
}

/// The lines of help play, or else the keys, in order.
fn solutions(solver: &Solver, fen: &str, task: &str) -> Vec<String> {
    let found = solver.solve(&from_fen(fen, task)).solution;
    let lines = if task.starts_with('h') {
        found.lines
    } else {
        found.keys.into_iter().map(|key| vec![key]).collect()
    };
    let mut lines: Vec<String> = lines.iter().map(|line| spaced(line)).collect();
    lines.sort_unstable();
    lines
}
