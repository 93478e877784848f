//! Running Popeye, the standard problem solver.

use std::{
    fs,
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use super::timed;

/// A FEN of four fields or more, and a stipulation.
pub type Problem = (String, String);

/// The seconds that it takes, and what it prints for each problem.
pub fn solve(program: &Path, set: &[&Problem]) -> Result<(f64, Vec<String>)> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, input(set, ""))?;
    let (seconds, printed) =
        timed(Command::new(program).args(["-maxmem", "128M"]).arg(file.path()))?;
    let mut solutions: Vec<String> = printed.split("solution finished").map(String::from).collect();
    solutions.pop();
    ensure!(solutions.len() == set.len(), "Popeye did not finish every problem");
    Ok((seconds, solutions))
}

/// The seconds by its own clock, which leave out its start, and what it prints. There are none if
/// it has not finished after `limit` seconds.
pub fn solve_within(
    program: &Path,
    problem: &Problem,
    option: &str,
    limit: f64,
) -> Result<Option<(f64, String)>> {
    /// More than it takes to start and to exit.
    const ALLOWANCE: f64 = 0.05;
    let (file, output) = (tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?);
    fs::write(&file, input(&[problem], option))?;
    let mut popeye = Command::new(program);
    let mut child =
        popeye.args(["-maxmem", "128M"]).arg(file.path()).stdout(output.reopen()?).spawn()?;
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed().as_secs_f64() > limit + ALLOWANCE {
            child.kill()?;
            child.wait()?;
            return Ok(None);
        }
        thread::sleep(Duration::from_millis(2));
    }
    let printed = fs::read_to_string(&output)?;
    let (solution, time) =
        printed.split_once("solution finished. Time = ").context(printed.clone())?;
    // It is `0.020 s`, or `1:02.345 m:s`.
    let mut parts = time.split(' ').next().unwrap_or("").split(':').map(str::parse::<f64>);
    let seconds = parts.try_fold(0.0, |all, part| part.map(|part| 60.0 * all + part))?;
    Ok(Some((seconds, solution.into())))
}

fn input(set: &[&Problem], option: &str) -> String {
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
        let black_starts = task.starts_with('h') && !task.ends_with(".5");
        let other_side = if (fields[1] == "b") != black_starts { " HalfDuplex" } else { "" };
        format!(
            "Forsyth {board}\nStipulation {task}\nOption NoBoard{castling}{other_side} {option}\n"
        )
    };
    format!(
        "BeginProblem\n{}EndProblem\n",
        set.iter().map(problem).collect::<Vec<_>>().join("NextProblem\n")
    )
}
