//! Popeye's verdicts on published problems. The data is not part of the project.

use std::{fs, path::Path};

use super::{from_fen, spaced};
use crate::{Detail, SolveOptions, Solver};

/// The rows of a table, or none if it is absent.
fn rows(name: &str) -> Vec<Vec<String>> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/problems").join(name);
    let Ok(text) = fs::read_to_string(path) else {
        eprintln!("skipped: {name} is absent");
        return Vec::new();
    };
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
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
fn every_key_and_try_of_the_directmates() {
    let solvers = [solver(false), solver(true)];
    for row in rows("popeye-directmates.tsv") {
        let [id, fen, task, keys, tries] = &row[..] else { panic!("{row:?}") };
        let found = solvers[usize::from(tries != "-")].solve(&from_fen(fen, task)).solution;
        assert_eq!(spaced(&found.keys), sorted(keys.split(' ')).join(" "), "{id}");
        if let Some(found) = found.tries {
            let found: Vec<_> = found
                .iter()
                .map(|tried| format!("{}:{}", tried.attack.played, tried.refutation))
                .collect();
            assert_eq!(found, sorted(tries.split(' ')), "{id}");
        }
    }
}

#[test]
fn every_solution_of_the_helpmates_and_selfmates() {
    let solver = solver(false);
    for row in rows("popeye-help-self.tsv") {
        let [id, fen, task, solutions] = &row[..] else { panic!("{row:?}") };
        let found = solver.solve(&from_fen(fen, task)).solution;
        let lines = if task.starts_with('h') {
            found.lines
        } else {
            found.keys.into_iter().map(|key| vec![key]).collect()
        };
        let lines: Vec<String> = lines.iter().map(|line| spaced(line)).collect();
        assert_eq!(sorted(lines.iter().map(String::as_str)), sorted(solutions.split('|')), "{id}");
    }
}
