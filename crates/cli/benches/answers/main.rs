//! How true the lines, the marks, the themes and the book standard are.
//!
//! `cargo bench --bench answers -- MEASURE FILE [FLAGS...]`, where the flags go to Keymove. The
//! referee is Stockfish, which must be installed.
//!
//! - `lines PUZZLES.csv`: the first 1,000, given as bare FENs.
//! - `check PUZZLES.csv`: every true line, and the referee's second-best move in the first 300.
//! - `themes PUZZLES.csv`: against the file's own tags.
//! - `mates PROBLEMS.epd`: the book standard on an even sample of 100.
//! - `faults PUZZLES.csv`: the book standard on 200 with a planted fault, and on 200 without.

mod book;
mod marks;
#[path = "../support/mod.rs"]
mod support;

use std::{collections::BTreeMap, io::Write, sync::Mutex};

use anyhow::{Context, Result, bail};
use keymove::{
    Puzzle, Record,
    tactics::{Analyst, Uci},
};
use serde_json::Value;
use support::{arguments, from_root, keymove, read_text, records, text};

struct Bench {
    flags: Vec<String>,
}

fn main() -> Result<()> {
    let mut arguments = arguments();
    let (Some(measure), Some(file)) = (arguments.next(), arguments.next().map(from_root)) else {
        println!("skipped: name a measure and a file");
        return Ok(());
    };
    let (bench, file) = (Bench { flags: arguments.collect() }, read_text(&file)?);
    match measure.as_str() {
        "lines" => bench.lines(&file),
        "check" => bench.check(&file),
        "themes" => bench.themes(&file),
        "mates" => bench.mates(&file),
        "faults" => bench.faults(&file),
        other => bail!("there is no measure called {other}"),
    }
}

fn share(count: usize, all: usize) -> String {
    format!("{count} of {all} ({:.1}%)", 100.0 * count as f64 / all as f64)
}

fn puzzle(record: &Value) -> Result<Puzzle> {
    let record = Record::from_report(serde_json::from_value(record.clone())?);
    record.puzzle().cloned().context("a record is bad")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// What `judge` makes of each item with Stockfish, on all cores and in order.
fn refereed<I: Sync, T: Send>(
    items: &[I],
    judge: impl Fn(&mut Analyst, &I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let engine = Uci::start(Uci::find_stockfish().context("no Stockfish")?, Uci::USUAL_TIMEOUT)?;
    let (waiting, done) = (Mutex::new(items.iter().enumerate()), Mutex::new(BTreeMap::new()));
    let next = || waiting.lock().unwrap().next();
    let work = || {
        while let Some((at, item)) = next() {
            let found = judge(&mut Analyst::new(&engine, Default::default()).unwrap(), item);
            done.lock().unwrap().insert(at, found);
        }
    };
    let threads = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    done.into_inner().unwrap().into_values().collect()
}

impl Bench {
    fn run(&self, command: &str, input: &str, flags: &[&str]) -> Result<(f64, Vec<Value>)> {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(input.as_bytes())?;
        records(keymove(command, file.path()).args(flags).args(&self.flags))
    }

    fn lines(&self, csv: &str) -> Result<()> {
        let (_, known) = self.run("rate", csv, &["--top", "1000"])?;
        let fens: String = known.iter().map(|it| format!("{}\n", text(&it["fen"]))).collect();
        let (seconds, found) = self.run("rate", &fens, &[])?;
        let pairs = || known.iter().zip(&found);
        let count = |holds: fn(&[Value], &[Value]) -> bool| {
            share(
                pairs().filter(|(a, b)| holds(list(&a["moves"]), list(&b["moves"]))).count(),
                known.len(),
            )
        };
        println!(
            "begins with Lichess's, at most two moves longer: {}",
            count(|known, own| own.starts_with(known) && own.len() <= known.len() + 4)
        );
        println!("the same line: {}", count(|known, own| known == own));
        println!("the same first move: {}", count(|known, own| known.first() == own.first()));
        let errors = pairs().filter_map(|(known, own)| {
            let truth: f64 = text(&known["meta"]["Rating"]).parse().ok()?;
            let error = |record: &Value| Some((record["rating"]["value"].as_f64()? - truth).abs());
            error(own).zip(error(known))
        });
        let (own, given): (Vec<f64>, Vec<f64>) = errors.unzip();
        let mean = |errors: &[f64]| errors.iter().sum::<f64>() / errors.len() as f64;
        println!(
            "mean error of the {} ratings: {:.0}, and {:.0} with Lichess's lines; {seconds:.0} s on all cores",
            own.len(),
            mean(&own),
            mean(&given)
        );
        Ok(())
    }

    fn themes(&self, csv: &str) -> Result<()> {
        // The tags are renamed, so that none is copied.
        let (_, rated) =
            self.run("rate", &csv.replacen("Themes", "Tags", 1), &["--model", "fast"])?;
        // How many have the tag, how many get the theme, and how many both.
        let mut counts: BTreeMap<&str, [f64; 3]> = BTreeMap::new();
        for record in &rated {
            let tags: Vec<&str> = text(&record["meta"]["Tags"]).split_whitespace().collect();
            tags.iter().for_each(|tag| counts.entry(tag).or_default()[0] += 1.0);
            for theme in list(&record["themes"]).iter().map(text) {
                let count = counts.entry(theme).or_default();
                (count[1], count[2]) =
                    (count[1] + 1.0, count[2] + f64::from(tags.contains(&theme)));
            }
        }
        println!("{:<20}{:>7}{:>11}{:>8}{:>7}", "theme", "tagged", "precision", "recall", "F1");
        for (theme, [tagged, given, both]) in counts {
            let (precision, recall) = (both / given.max(1.0), both / tagged.max(1.0));
            println!(
                "{theme:<20}{tagged:>7}{precision:>11.3}{recall:>8.3}{:>7.3}",
                2.0 * both / (tagged + given)
            );
        }
        Ok(())
    }
}
