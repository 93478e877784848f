//! How fast and how well the composer works.
//!
//! - `cargo bench --bench composer -- compose MOVES COUNT [POPEYE]`, on two threads.
//! - `cargo bench --bench composer -- repair popeye-directmates.tsv`: its cooked #2 and #3.

mod support;

use std::{fs, path::Path};

use anyhow::{Result, bail, ensure};
use serde_json::Value;
use support::{arguments, from_root, keymove, popeye, records, text};

fn main() -> Result<()> {
    let arguments: Vec<String> = arguments().collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["compose", moves, count] => compose(moves, count).map(drop),
        ["compose", moves, count, program] => {
            confirm(&from_root(program), moves.parse()?, &compose(moves, count)?)
        }
        ["repair", table] => repair(&fs::read_to_string(from_root(table))?),
        [] => {
            println!("skipped: name a measure");
            Ok(())
        }
        _ => bail!("give compose MOVES COUNT [POPEYE], or repair TABLE"),
    }
}

fn compose(moves: &str, count: &str) -> Result<Vec<Value>> {
    let (seconds, problems) =
        records(keymove("compose", "--threads=2").args(["--mate", moves, "--count", count]))?;
    let beauty: f64 = problems.iter().filter_map(|it| it["beauty"]["score"].as_f64()).sum();
    let found = problems.len() as f64;
    println!(
        "{found} mates in {moves} in {seconds:.0} s: {:.1} a minute, of mean beauty {:.3}",
        60.0 * found / seconds,
        beauty / found
    );
    Ok(problems)
}

/// Popeye must find the same key and no other, and nothing in a move less.
fn confirm(program: &Path, moves: u8, problems: &[Value]) -> Result<()> {
    let keys = |moves: u8| -> Result<Vec<Vec<String>>> {
        let set: Vec<_> =
            problems.iter().map(|it| (text(&it["fen"]).into(), format!("#{moves}"))).collect();
        let (_, solutions) = popeye::solve(program, &set.iter().collect::<Vec<_>>())?;
        let is_key = |line: &&str| line.trim().starts_with("1.") && line.contains('!');
        Ok(solutions.iter().map(|it| it.lines().filter(is_key).map(Into::into).collect()).collect())
    };
    for ((problem, keys), shorter) in problems.iter().zip(keys(moves)?).zip(keys(moves - 1)?) {
        let (from, to) = text(&problem["moves"][0]).split_at(2);
        let agrees = matches!(&keys[..], [key] if key.contains(&format!("{from}-{to}")));
        ensure!(agrees && shorter.is_empty(), "{}: {keys:?} {shorter:?}", problem["fen"]);
    }
    println!("Popeye confirms all {}", problems.len());
    Ok(())
}

fn repair(table: &str) -> Result<()> {
    let (mut cooked, mut mended, mut changes, mut slowest) = (0, 0, 0, 0.0_f64);
    for row in table.lines() {
        let cells: Vec<&str> = row.split('\t').collect();
        let [_, fen, task @ ("#2" | "#3"), keys, ..] = cells[..] else { continue };
        if !keys.contains(' ') {
            continue;
        }
        let (seconds, versions) = records(
            keymove("compose", fen)
                .args(["--repair", "--count=1", "--time-limit=9.5", "--threads=1"])
                .args(["--stipulation", task]),
        )?;
        let is_mended = |it: &&Value| it["solution"]["status"] == "sound" && seconds <= 10.0;
        cooked += 1;
        if let Some(version) = versions.iter().find(is_mended) {
            changes += version["repair"]["changes"].as_array().map_or(0, Vec::len);
            (mended, slowest) = (mended + 1, slowest.max(seconds));
        }
    }
    println!("{mended} of {cooked} mended, with {changes} changes; the slowest in {slowest:.1} s");
    Ok(())
}
