//! The speed of `keymove solve`, beside Popeye's.
//!
//! `cargo bench --bench solver -- PROBLEMS_FOLDER [POPEYE]`
//!
//! The folder holds yacpdb.epd, popeye-help-self.tsv and matetrack.epd. Each program solves each
//! set in one process, on one thread, with 128 MB, giving keys only; the time is from start to exit.

mod support;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use rand::{SeedableRng, seq::IndexedRandom};
use serde_json::Value;
use support::{
    arguments, from_root, keymove,
    popeye::{self, Problem},
    records,
};

fn main() -> Result<()> {
    let mut arguments = arguments();
    let Some(folder) = arguments.next().map(from_root) else {
        println!("skipped: name the folder of problems");
        return Ok(());
    };
    let popeye = arguments.next().map(from_root);
    let read = |name: &str| fs::read_to_string(folder.join(name)).with_context(|| name.to_owned());
    let mut problems = directmates(&read("yacpdb.epd")?);
    problems.extend(read("popeye-help-self.tsv")?.lines().filter_map(|row| {
        let mut cells = row.split('\t').skip(1);
        Some((cells.next()?.into(), cells.next()?.into()))
    }));
    let scratch = tempfile::tempdir()?;

    for task in ["#3", "#4", "#5", "h#3", "s#3"] {
        let set: Vec<&Problem> = problems.iter().filter(|(_, other)| other == task).collect();
        let (ours, records) = solve(
            &set,
            scratch.path(),
            &["--keys-only", "--time-limit", "none", "--threads", "1"],
        )?;
        ensure!(
            records.iter().all(|record| record["solution"]["truncated"] == false),
            "a search was cut short"
        );
        print!("{task:>4} x {:<5} Keymove {ours:7.3} s", set.len());
        if let Some(popeye) = &popeye {
            let (theirs, _) = popeye::solve(popeye, &set)?;
            print!("   Popeye {theirs:7.2} s   {:.1} times as long", theirs / ours);
        }
        println!();
    }

    let mut long = directmates(&read("matetrack.epd")?);
    long.retain(|(_, task)| ["#6", "#7", "#8"].contains(&task.as_str()));
    let sample: Vec<&Problem> =
        long.choose_multiple(&mut rand_pcg::Pcg64::seed_from_u64(1), 100).collect();
    let (seconds, records) =
        solve(&sample, scratch.path(), &["--first-key", "--time-limit", "10", "--threads", "1"])?;
    let solved = records.iter().filter(|record| record["solution"]["keys"][0].is_string()).count();
    println!(
        "first key within 10 s: {solved} of {} mates in 6 to 8, in {seconds:.0} s in all",
        sample.len()
    );

    let slowest = |set: &[&Problem]| -> Result<Problem> {
        let (_, records) =
            solve(set, scratch.path(), &["--keys-only", "--stats", "--threads", "1"])?;
        let nodes = |&at: &usize| records[at]["solution"]["stats"]["nodes"].as_u64();
        Ok(set[(0..set.len()).max_by_key(nodes).context("the set is empty")?].clone())
    };
    let (fen, _) = slowest(&problems.iter().filter(|(_, task)| task == "#5").collect::<Vec<_>>())?;
    let hard = (fen, "#6".into());
    let [one, two] = ["1", "2"].map(|threads| {
        solve(
            &[&hard],
            scratch.path(),
            &["--keys-only", "--time-limit", "none", "--threads", threads],
        )
    });
    let (one, two) = (one?.0, two?.0);
    println!(
        "the slowest #5, set as #6: {one:.2} s on one thread, {two:.2} s on two ({:.2}x)",
        one / two
    );
    Ok(())
}

fn directmates(epd: &str) -> Vec<Problem> {
    let problem = |line: &str| {
        let (fen, rest) = line.split_once(" dm ")?;
        Some((fen.into(), format!("#{}", rest.split_once(';')?.0)))
    };
    epd.lines().filter_map(problem).collect()
}

fn solve(set: &[&Problem], scratch: &Path, flags: &[&str]) -> Result<(f64, Vec<Value>)> {
    let input = scratch.join("set.epd");
    fs::write(
        &input,
        set.iter()
            .map(|(fen, task)| format!("{fen} Stipulation \"{task}\";\n"))
            .collect::<String>(),
    )?;
    records(keymove("solve", &input).args(flags))
}
