//! The speed and memory of `keymove rate`, beside a peer's speed.
//!
//! `cargo bench --bench rating -- PUZZLES.csv[.zst] [PEER COMMAND...]`
//!
//! The peer is run with each bare network's name as its last argument, and prints its puzzles a second
//! as its last word. It should rate the same first 2,000 rows.

mod support;

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};
use support::{arguments, from_root, keymove, peak_memory, read_text, timed};

const ROWS: usize = 2000;
const REPEATS: usize = 3;

fn main() -> Result<()> {
    let mut arguments = arguments();
    let source = from_root(arguments.next().unwrap_or("examples/puzzles.csv".into()));
    let peer: Vec<String> = arguments.collect();
    let csv = read_text(&source)?;
    let folder = tempfile::tempdir()?;
    let first_rows = |count: usize| -> Result<_> {
        let rows = csv.lines().take(1).chain(csv.lines().skip(1).cycle().take(count));
        let path = folder.path().join(format!("{count}.csv"));
        fs::write(&path, rows.collect::<Vec<_>>().join("\n"))?;
        Ok(path)
    };

    let sample = first_rows(ROWS)?;
    for model in ["default", "line-192-7-3", "fast", "line-96-3-1"] {
        let [one, two] = ["1", "2"].map(|threads| rate(&sample, model, threads));
        let (one, two) = (ROWS as f64 / best_seconds(one)?, ROWS as f64 / best_seconds(two)?);
        println!("{model}: {one:.0} puzzles/s on one thread, {two:.0} on two ({:.2}x)", two / one);
        if let [program, rest @ ..] = &peer[..]
            && model.starts_with("line")
        {
            let (_, printed) =
                timed(Command::new(program).args(rest).arg(model).current_dir(from_root("")))?;
            let theirs: f64 =
                printed.split_whitespace().last().context("the peer is silent")?.parse()?;
            println!("  the peer: {theirs:.0} puzzles/s; Keymove is {:.2}x that", one / theirs);
        }
    }
    let cold = best_seconds(rate(&first_rows(1)?, "default", "1"))?;
    println!("one puzzle from a cold start: {:.0} ms", 1000.0 * cold);
    for count in [10_000, 100_000] {
        println!(
            "peak memory for {count} rows: {}",
            peak_memory(&rate(&first_rows(count)?, "fast", "2"))
        );
    }
    Ok(())
}

fn rate(input: &Path, model: &str, threads: &str) -> Command {
    let mut command = keymove("rate", input);
    command.args(["--model", model, "--threads", threads, "--format", "jsonl"]);
    command
}

fn best_seconds(mut command: Command) -> Result<f64> {
    (0..REPEATS).try_fold(f64::MAX, |best, _| Ok(best.min(timed(&mut command)?.0)))
}
