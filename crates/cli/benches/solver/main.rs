//! The speed of `keymove solve`, and its solutions, beside Popeye's.
//!
//! `cargo bench --bench solver -- PROBLEMS_FOLDER POPEYE [short] [long] [alone]`
//!
//! The folder holds yacpdb.epd, popeye-help-self.tsv, matetrack.epd, helpmates_long.epd and
//! other_stipulations.jsonl. Each program has one thread and 128 MB, and gives keys only. With no
//! part named, all three are run; the last needs no Popeye.

mod alone;
mod long;
#[path = "../support/mod.rs"]
mod support;

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use support::{
    arguments, from_root, keymove,
    popeye::{self, Problem},
    records,
};
use tempfile::NamedTempFile;

fn main() -> Result<()> {
    let mut arguments = arguments();
    let (Some(folder), Some(popeye)) = (arguments.next(), arguments.next()) else {
        println!("skipped: name the folder of problems, and Popeye");
        return Ok(());
    };
    let (folder, popeye, parts) = (from_root(folder), from_root(popeye), Vec::from_iter(arguments));
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    if is_wanted("short") {
        short_problems(&folder, &popeye)?;
    }
    if is_wanted("long") {
        long::compare(&folder, &popeye)?;
    }
    if is_wanted("alone") {
        alone::first_keys(&folder)?;
        alone::cores_and_memory(&folder)?;
    }
    Ok(())
}

/// Each program solves each set in one process, and is timed from start to exit.
fn short_problems(folder: &Path, popeye: &Path) -> Result<()> {
    let mut problems = directmates(&read(folder, "yacpdb.epd")?);
    problems.extend(read(folder, "popeye-help-self.tsv")?.lines().filter_map(|row| {
        let mut cells = row.split('\t').skip(1);
        Some((cells.next()?.into(), cells.next()?.into()))
    }));
    for task in ["#3", "#4", "#5", "h#3", "s#3"] {
        let set: Vec<&Problem> = problems.iter().filter(|(_, other)| other == task).collect();
        let ours = || -> Result<f64> {
            let (seconds, records) = solve(&set, "--keys-only --time-limit none --threads 1")?;
            ensure!(records.iter().all(is_finished), "a search was cut short");
            Ok(seconds)
        };
        // A run this short is at the mercy of the machine, so it is made before and after Popeye's.
        let before = [ours()?, ours()?];
        let (theirs, _) = popeye::solve(popeye, &set)?;
        let ours = (before[0] + before[1] + ours()? + ours()?) / 4.0;
        println!(
            "{task:>4} x {:<5} Keymove {ours:7.3} s   Popeye {theirs:7.2} s   {:.1} times as long",
            set.len(),
            theirs / ours
        );
    }
    Ok(())
}

fn read(folder: &Path, name: &str) -> Result<String> {
    fs::read_to_string(folder.join(name)).with_context(|| name.to_owned())
}

fn directmates(epd: &str) -> Vec<Problem> {
    let problem = |line: &str| {
        let (fen, rest) = line.split_once(" dm ")?;
        Some((fen.into(), format!("#{}", rest.split_once(';')?.0)))
    };
    epd.lines().filter_map(problem).collect()
}

fn is_finished(record: &Value) -> bool {
    record["solution"]["truncated"] == false
}

/// The command that solves `set`, and the file that it reads.
fn command(set: &[&Problem], flags: &str) -> Result<(Command, NamedTempFile)> {
    let input = NamedTempFile::with_suffix(".epd")?;
    let line = |(fen, task): &&Problem| format!("{fen} Stipulation \"{task}\";\n");
    fs::write(&input, set.iter().map(line).collect::<String>())?;
    let mut command = keymove("solve", input.path());
    command.args(flags.split(' '));
    Ok((command, input))
}

fn solve(set: &[&Problem], flags: &str) -> Result<(f64, Vec<Value>)> {
    let (mut command, _input) = command(set, flags)?;
    records(&mut command)
}
