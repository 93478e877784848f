//! Running Popeye, the standard problem solver.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::timed;

/// A FEN of four fields or more, and a stipulation.
pub type Problem = (String, String);

/// The seconds that it takes, and what it prints for each problem.
pub fn solve(program: &Path, set: &[&Problem]) -> Result<(f64, Vec<String>)> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, input(set))?;
    let (seconds, printed) =
        timed(Command::new(program).args(["-maxmem", "128M"]).arg(file.path()))?;
    let mut solutions: Vec<String> = printed.split("solution finished").map(String::from).collect();
    solutions.pop();
    ensure!(solutions.len() == set.len(), "Popeye did not finish every problem");
    Ok((seconds, solutions))
}

fn input(set: &[&Problem]) -> String {
    let problem = |(fen, task): &&Problem| {
        let fields: Vec<&str> = fen.split(' ').collect();
        let board = fields[0].replace('N', "S").replace('n', "s");
        let corners = [('K', "h1"), ('Q', "a1"), ('k', "h8"), ('q', "a8")];
        let barred: String = corners
            .iter()
            .filter(|(right, _)| !fields[2].contains(*right))
            .map(|(_, rook)| *rook)
            .collect();
        let castling =
            if barred.is_empty() { String::new() } else { format!(" NoCastling {barred}") };
        let other_side =
            if (fields[1] == "b") != task.starts_with('h') { " HalfDuplex" } else { "" };
        format!("Forsyth {board}\nStipulation {task}\nOption NoBoard{castling}{other_side}\n")
    };
    format!(
        "BeginProblem\n{}EndProblem\n",
        set.iter().map(problem).collect::<Vec<_>>().join("NextProblem\n")
    )
}
