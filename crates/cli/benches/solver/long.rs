//! Long helpmates and the rarer tasks, beside the better of Popeye's two modes for each problem.
//!
//! Keymove's time for a group is that of one process from start to exit. Popeye's is the sum of
//! what its own clock says, and a problem that it does not finish counts as the limit.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result};
use keymove::{Puzzle, chess::shakmaty::Color};
use serde_json::Value;

use crate::{
    is_finished, read, solve,
    support::{
        popeye::{self, Problem},
        text,
    },
};

/// Seconds for each problem, for either program.
const LIMIT: f64 = 30.0;

pub fn helpmates(folder: &Path) -> Result<Vec<Problem>> {
    let problem = |line: &str| {
        let (fen, rest) = line.split_once(" id ")?;
        Some((fen.into(), rest.split_once("c0 \"")?.1.split_once('"')?.0.into()))
    };
    Ok(read(folder, "helpmates_long.epd")?.lines().filter_map(problem).collect())
}

/// All but the series movers.
pub fn other_stipulations(folder: &Path) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for line in read(folder, "other_stipulations.jsonl")?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let fields: Vec<_> = text(&row["fen"]).split(' ').take(4).collect();
        problems.push((fields.join(" "), text(&row["stipulation"]).to_owned()));
    }
    problems.retain(|(_, task)| !task.starts_with("ser-"));
    Ok(problems)
}

fn group(task: &str) -> String {
    match task.strip_prefix("h#").and_then(|moves| moves.parse::<f64>().ok()) {
        Some(..=3.0) => "h#2 and h#3".into(),
        Some(..=6.0) => "h#4 to h#6".into(),
        Some(..=9.0) => task.into(),
        Some(_) => "longer h#".into(),
        None if task.starts_with("s#") => "s#5 and longer".into(),
        None if task.starts_with("h=") => "h=".into(),
        None => "=, s=, r#, semi-r#".into(),
    }
}

pub fn compare(folder: &Path, popeye: &Path) -> Result<()> {
    let trivial = ("k7/8/1K6/8/8/8/8/7R w - -".into(), "#1".into());
    let mut least = f64::MAX;
    for _ in 0..10 {
        least = least.min(popeye::solve_within(popeye, &trivial, "", LIMIT)?.context("#1")?.0);
    }
    println!("Popeye takes {least} s for any problem; \"net\" leaves that out");
    for (name, problems) in [
        ("helpmates_long", helpmates(folder)?),
        ("other_stipulations", other_stipulations(folder)?),
    ] {
        for wanted in problems.iter().map(|(_, task)| group(task)).collect::<BTreeSet<_>>() {
            let set: Vec<_> = problems.iter().filter(|(_, task)| group(task) == wanted).collect();
            compare_set(&format!("{name}, {wanted}"), &set, popeye, least)?;
        }
    }
    Ok(())
}

fn compare_set(name: &str, set: &[&Problem], popeye: &Path, least: f64) -> Result<()> {
    let (ours, records) =
        solve(set, &format!("--keys-only --stats --threads 1 --time-limit {LIMIT}"))?;
    let (mut theirs, mut unfinished, mut differences) = (0.0, 0, 0);
    let (mut slowest, mut worst_ratio) = (0.0_f64, None);
    for (problem, record) in set.iter().zip(&records) {
        let own = record["solution"]["stats"]["seconds"].as_f64().context("no time is given")?;
        let best = by_better_mode(popeye, problem)?;
        let seconds = best.as_ref().map_or(LIMIT, |(seconds, _)| *seconds);
        (theirs, slowest) = (theirs + seconds, slowest.max(own));
        if own > 1.0 {
            worst_ratio = Some((own / seconds).max(worst_ratio.unwrap_or(0.0)));
        }
        let Some((_, printed)) = best else {
            unfinished += 1;
            continue;
        };
        let (found, given) = (own_solutions(record), popeyes_solutions(problem, &printed)?);
        if found != given {
            differences += 1;
            println!(
                "{problem:?}: only Keymove {:?}, only Popeye {:?}",
                &found - &given,
                &given - &found
            );
        }
    }
    let net = theirs - least * set.len() as f64;
    println!(
        "{name} x {}: Keymove {ours:.3} s (slowest {slowest:.2}, {} unfinished), Popeye {theirs:.2} s \
         ({unfinished} unfinished): {:.1} times as long, {:.1} net; {differences} differ{}",
        set.len(),
        records.iter().filter(|record| !is_finished(record)).count(),
        theirs / ours,
        net / ours,
        worst_ratio.map_or(String::new(), |ratio| format!(
            "; past a second, at worst {ratio:.2} of Popeye's time"
        )),
    );
    Ok(())
}

/// The plain mode gets only as long as the intelligent one took.
fn by_better_mode(popeye: &Path, problem: &Problem) -> Result<Option<(f64, String)>> {
    let is_help = problem.1.starts_with('h');
    let intelligent =
        if is_help { popeye::solve_within(popeye, problem, "Intelligent", LIMIT)? } else { None };
    let limit = intelligent.as_ref().map_or(LIMIT, |(seconds, _)| *seconds);
    let plain = popeye::solve_within(popeye, problem, "", limit)?;
    Ok(intelligent.into_iter().chain(plain).min_by(|a, b| a.0.total_cmp(&b.0)))
}

/// In UCI: the whole lines of help play, and otherwise the keys.
fn own_solutions(record: &Value) -> BTreeSet<String> {
    let all = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let joined = |line: &Value| all(line).iter().map(text).collect::<Vec<_>>().join(" ");
    match &all(&record["solution"]["lines"])[..] {
        [] => all(&record["solution"]["keys"]).iter().map(|key| text(key).into()).collect(),
        lines => lines.iter().map(joined).collect(),
    }
}

fn popeyes_solutions((fen, task): &Problem, printed: &str) -> Result<BTreeSet<String>> {
    let starter = Puzzle::from_text(fen, "")?.solver();
    let is_solution = |line: &&str| {
        line.trim_start().starts_with("1.") && (task.starts_with('h') || line.ends_with(" !"))
    };
    let solution = |line: &str| {
        let moves = line.split([' ', '.']).filter(|word| word.contains(['-', '*']));
        let sides = [starter, !starter].into_iter().cycle();
        moves.zip(sides).map(|(written, side)| uci(written, side)).collect::<Vec<_>>().join(" ")
    };
    Ok(printed.lines().filter(is_solution).map(solution).collect())
}

/// From `Rg6-g2`, `a7*b8=S` or `0-0`.
fn uci(written: &str, side: Color) -> String {
    let rank = side.fold_wb(1, 8);
    match written {
        "0-0" => format!("e{rank}g{rank}"),
        "0-0-0" => format!("e{rank}c{rank}"),
        _ => {
            let squares = written.trim_start_matches(char::is_uppercase).replace('S', "N");
            squares.replace(['-', '*', '='], "").to_lowercase()
        }
    }
}
