//! Other solvers' verdicts: Popeye's on published problems, which are not part of the project, and
//! those of `scripts/write_verdicts.py` on a few of the project's own.

use std::{fs, path::Path};

use super::{from_fen, spaced};
use crate::{Detail, SolveOptions, Solver};

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).expect(name);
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
