//! Popeye's verdicts on published problems. The data is not part of the project; without it,
//! `known` and `agreement` check the same things.

use std::{fs, path::Path};

use super::{from_fen, spaced};
use crate::{Detail, SolveOptions, Solver};

fn rows(name: &str) -> Vec<Vec<String>> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/problems").join(name);
    let text = fs::read_to_string(path).expect(name);
    let rows = text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect());
    let rows: Vec<_> = rows.collect();
    assert!(!rows.is_empty(), "{name} is empty");
    rows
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
#[ignore = "needs ../shared/data/problems"]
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
#[ignore = "needs ../shared/data/problems"]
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
