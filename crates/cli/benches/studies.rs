//! Studies, on a JSON Lines file with `fen`, `stipulation` and `main_line`.
//!
//! `cargo bench --bench studies -- all|keys|faults FILE [FLAGS OF SOLVE]`
//!
//! `faults` needs Stockfish, which chooses the moves that fail.

mod support;

use std::{collections::BTreeMap, fmt::Write, path::Path};

use anyhow::{Context, Result, bail};
use keymove::{
    Puzzle, Record,
    chess::{Goal, notation, shakmaty::Move},
    formats::{Input, ReadOptions, Reader},
    tactics::{Analyst, Effort, Score, Uci, Wanted},
};
use serde_json::{Value, json};
use support::{from_root, keymove, records, text};

const PLANTED: usize = 200;
/// The rule for which move is blamed was chosen on sample 0, so the measure starts later.
const SAMPLE: usize = 2;

fn main() -> Result<()> {
    let arguments: Vec<String> = support::arguments().collect();
    let [what, file, flags @ ..] = &arguments[..] else {
        bail!("give all, keys or faults, and a file")
    };
    let path = from_root(file);
    match what.as_str() {
        "all" => all(&path, flags),
        "keys" => keys(&studies(&path)?, flags),
        "faults" => faults(&studies(&path)?, flags),
        other => bail!("there is no benchmark called {other}"),
    }
}

/// Those that have a line.
fn studies(path: &Path) -> Result<Vec<Puzzle>> {
    let entries = Reader::open(Input::File(path.into()))?.collect::<Result<Vec<_>, _>>()?;
    let read =
        Vec::from_iter(entries.into_iter().map(|entry| entry.check(&ReadOptions::default())));
    Ok(read.iter().filter_map(Record::puzzle).filter(|it| !it.line().is_empty()).cloned().collect())
}

fn solve(
    studies: impl Iterator<Item = (Puzzle, Vec<Move>)>,
    flags: &[String],
) -> Result<(f64, Vec<Value>)> {
    let mut lines = String::new();
    for (study, line) in studies {
        let (fen, moves) = (notation::fen(study.position()), notation::uci_line(&line));
        let task = study.task().to_string();
        writeln!(
            lines,
            "{}",
            json!({ "fen": fen, "stipulation": task, "moves": moves, "KeymoveFirstMove": "solution" })
        )?;
    }
    let file = tempfile::Builder::new().suffix(".jsonl").tempfile()?;
    std::fs::write(&file, lines)?;
    records(keymove("solve", file.path()).args(flags))
}

fn all(path: &Path, flags: &[String]) -> Result<()> {
    let (seconds, found) = records(keymove("solve", path).arg("--keys-only").args(flags))?;
    let mut counts = BTreeMap::<_, usize>::new();
    for solution in found.iter().map(|record| &record["solution"]) {
        let has_failure = if solution["failure"].is_object() { ", the line fails" } else { "" };
        *counts
            .entry(format!(
                "{}{has_failure} ({})",
                text(&solution["status"]),
                text(&solution["basis"])
            ))
            .or_default() += 1;
    }
    println!("{} studies in {seconds:.0} s: {counts:#?}", found.len());
    Ok(())
}

fn keys(studies: &[Puzzle], flags: &[String]) -> Result<()> {
    let flags = [flags, &["--first-key".into()]].concat();
    let (seconds, found) = solve(studies.iter().map(|study| (study.clone(), Vec::new())), &flags)?;
    let is_found = |(study, record): &(&Puzzle, &Value)| {
        record["solution"]["keys"][0] == notation::uci_line(&study.line()[..1])
    };
    let right = studies.iter().zip(&found).filter(is_found).count();
    let share = 100.0 * right as f64 / studies.len() as f64;
    println!("the author's key in {right} of {}, {share:.1}%, in {seconds:.0} s", studies.len());
    Ok(())
}

fn faults(studies: &[Puzzle], flags: &[String]) -> Result<()> {
    let stockfish =
        Uci::start(Uci::find_stockfish().context("Stockfish is not found")?, Uci::USUAL_TIMEOUT)?;
    let mut planted = Vec::new();
    let step = studies.len().div_ceil(PLANTED + PLANTED / 3);
    let samples = (SAMPLE..step).flat_map(|sample| studies.iter().skip(sample).step_by(step));
    for (number, study) in samples.enumerate() {
        let index = 2 * (number % study.solver_moves());
        if planted.len() < PLANTED
            && let Some(wrong) =
                failing_move(&mut Analyst::new(&stockfish, Default::default())?, study, index)?
        {
            planted.push((study, index, spoilt_line(study, index, wrong)));
        }
    }
    let flags = [flags, &["--keys-only".into()]].concat();
    let (seconds, found) =
        solve(planted.iter().map(|(study, _, line)| ((*study).clone(), line.clone())), &flags)?;
    let mut counts = BTreeMap::<_, usize>::new();
    for ((_, index, _), record) in planted.iter().zip(&found) {
        let outcome = match record["solution"]["failure"]["ply"].as_u64() {
            Some(ply) if ply as usize == index + 1 => "caught at that move",
            Some(_) => "blamed on another move",
            None => text(&record["solution"]["status"]),
        };
        if outcome != "caught at that move" {
            println!(
                "{outcome}, ply {}: {} {} {}",
                index + 1,
                record["fen"],
                record["stipulation"],
                record["moves"]
            );
        }
        *counts.entry(outcome).or_default() += 1;
    }
    println!("{} planted faults in {seconds:.0} s: {counts:#?}", planted.len());
    Ok(())
}

/// Of Stockfish's best other moves, the first that a search of a million nodes finds to fail.
fn failing_move(judge: &mut Analyst, study: &Puzzle, index: usize) -> Result<Option<Move>> {
    let position = &study.positions()[index];
    let bar = Score::centipawns(if study.study() == Some(Goal::Win) { 30 } else { -700 });
    for other in judge.moves(position, Wanted::Best(5), Effort::nodes(300_000))? {
        let is_suspect = other.played != study.line()[index] && other.score <= bar;
        if is_suspect
            && judge.follow(position, other.played, Effort::nodes(1_000_000))?.score <= bar
        {
            return Ok(Some(other.played));
        }
    }
    Ok(None)
}

/// The line with `wrong` at `index`, and then the author's moves for as long as they can be played.
fn spoilt_line(study: &Puzzle, index: usize, wrong: Move) -> Vec<Move> {
    let mut spoilt = study.clone();
    let mut line = [&study.line()[..index], &[wrong], &study.line()[index + 1..]].concat();
    while spoilt.set_line(line.clone()).is_err() {
        line.pop();
    }
    line
}
