//! How well and how fast the engines mine puzzles.
//!
//! `cargo bench --bench tactics -- MEASURE FILE [FLAGS...]`, where the flags go to Keymove:
//!
//! - `rediscovery PUZZLES_WITH_GAMES.ndjson`: Lichess's puzzles, each with its game.
//! - `upheld GAMES.pgn`: the first 200 puzzles mined, checked by Stockfish at depth 18.
//! - `verified GAMES.pgn`: all that is mined, checked by `verify` as it comes, and the one-movers.
//! - `speed GAMES.pgn`: the first 100 games with no evaluations, on one thread. If `KEYMOVE_PEER`
//!   names another build of Keymove, that does the same.

mod support;

use std::{collections::HashSet, env, fs, path::Path, process::Command};

use anyhow::{Result, bail};
use serde_json::Value;
use support::{arguments, from_root, keymove, read_text, records, text};

struct Bench {
    flags: Vec<String>,
    folder: tempfile::TempDir,
}

fn main() -> Result<()> {
    let mut arguments = arguments();
    let (Some(measure), Some(file)) = (arguments.next(), arguments.next().map(from_root)) else {
        println!("skipped: name a measure and a file");
        return Ok(());
    };
    let bench = Bench { flags: arguments.collect(), folder: tempfile::tempdir()? };
    match measure.as_str() {
        "rediscovery" => bench.rediscovery(&read_text(&file)?),
        "upheld" => bench.upheld(&file),
        "verified" => bench.verified(&file),
        "speed" => bench.speed(&read_text(&file)?),
        other => bail!("there is no measure called {other}"),
    }
}

fn run(command: &str, input: &Path, flags: &[&str]) -> Result<(f64, Vec<Value>)> {
    records(keymove(command, input).args(flags).args(["--model", "fast"]))
}

impl Bench {
    fn run_on(&self, command: &str, input: &str, flags: &[&str]) -> Result<(f64, Vec<Value>)> {
        let path = self.folder.path().join("input");
        fs::write(&path, input)?;
        run(command, &path, flags)
    }

    fn flags<'a>(&'a self, more: &[&'a str]) -> Vec<&'a str> {
        self.flags.iter().map(String::as_str).chain(more.iter().copied()).collect()
    }

    fn rediscovery(&self, ndjson: &str) -> Result<()> {
        let rows = ndjson.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
        let (_, mined) = self.run_on(
            "mine",
            &rows.iter().map(|row| with_evaluations(&row["game"])).collect::<String>(),
            &self.flags(&[]),
        )?;
        let board = |fen: &Value| text(fen).split(' ').next().unwrap_or("").to_owned();
        let start = |puzzle: &Value| {
            format!(
                "{} {} {}",
                board(&puzzle["setup"]["fen"]),
                text(&puzzle["setup"]["move"]),
                text(&puzzle["moves"][0])
            )
        };
        let starts: HashSet<String> = mined.iter().map(start).collect();
        let is_found = |row: &&Value| {
            let moves: Vec<&str> = text(&row["puzzle"]["Moves"]).split(' ').take(2).collect();
            starts.contains(&format!("{} {}", board(&row["puzzle"]["FEN"]), moves.join(" ")))
        };
        println!(
            "{} of {} found again, with the same first move, among {} mined",
            rows.iter().filter(is_found).count(),
            rows.len(),
            mined.len()
        );
        Ok(())
    }

    fn upheld(&self, games: &Path) -> Result<()> {
        let (_, mined) = run("mine", games, &self.flags(&["--top", "200"]))?;
        let lines: String = mined.iter().map(|puzzle| format!("{puzzle}\n")).collect();
        let (_, checked) = self.run_on("verify", &lines, &["--engine", "auto", "--depth", "18"])?;
        let verdicts: Vec<&Value> = checked.iter().map(|puzzle| &puzzle["verification"]).collect();
        let whole = verdicts
            .iter()
            .filter(|found| found["unique"] == true && found["wins"] == true)
            .count();
        let first = verdicts.iter().filter(|found| found["alternatives"][0]["ply"] != 1).count();
        let (judge, games) = (
            verdicts.first().map_or("", |found| text(&found["engine"])),
            mined.last().map_or("", |last| text(&last["origin"]["game"])),
        );
        println!(
            "of {} puzzles from {games} games, {judge} upholds {whole} whole, and the first move of {first}",
            mined.len()
        );
        for puzzle in checked
            .iter()
            .filter(|it| it["verification"]["unique"] != true || it["verification"]["wins"] != true)
        {
            println!("  {} {}: {}", text(&puzzle["fen"]), puzzle["moves"], puzzle["verification"]);
        }
        Ok(())
    }

    fn verified(&self, games: &Path) -> Result<()> {
        let (_, mined) = run("mine", games, &self.flags(&[]))?;
        let lines: String = mined.iter().map(|puzzle| format!("{puzzle}\n")).collect();
        let (_, checked) = self.run_on("verify", &lines, &[])?;
        let unique = checked.iter().filter(|it| it["verification"]["unique"] == true).count();
        let has = |puzzle: &Value, theme: &str| {
            puzzle["themes"].as_array().is_some_and(|it| it.contains(&theme.into()))
        };
        let short = Vec::from_iter(mined.iter().filter(|puzzle| has(puzzle, "oneMove")));
        let mates = short.iter().filter(|puzzle| has(puzzle, "mateIn1")).count();
        println!(
            "of {} puzzles, {unique} pass; {} are one move long, {mates} of them mates",
            mined.len(),
            short.len()
        );
        Ok(())
    }

    fn speed(&self, pgn: &str) -> Result<()> {
        let games = pgn.split("[Event ").skip(1).filter(|game| !game.contains("[%eval"));
        let (games, path) = (Vec::from_iter(games.take(100)), self.folder.path().join("games.pgn"));
        fs::write(&path, format!("[Event {}", games.join("[Event ")))?;
        let own = ("this build", keymove("mine", &path));
        let peer = env::var_os("KEYMOVE_PEER").map(|program| {
            let mut peer = Command::new(from_root(program));
            peer.arg("mine").arg(&path);
            ("the peer", peer)
        });
        for (name, mut command) in [own].into_iter().chain(peer) {
            let (seconds, mined) = records(command.args(self.flags(&["--threads", "1"])))?;
            let (count, speed) = (games.len(), games.len() as f64 / seconds);
            println!("{name}: {speed:.1} games a second; {} puzzles in {count} games", mined.len());
        }
        Ok(())
    }
}

/// A game of Lichess's API as PGN, with the evaluations that it has.
fn with_evaluations(game: &Value) -> String {
    let annotated = text(&game["moves"]).split(' ').enumerate().map(|(ply, written)| {
        let score = &game["analysis"][ply];
        let score = score["eval"]
            .as_f64()
            .map(|centipawns| (centipawns / 100.0).to_string())
            .or(score["mate"].as_i64().map(|moves| format!("#{moves}")));
        format!(
            "{written} {}",
            score.map_or(String::new(), |score| format!("{{[%eval {score}]}} "))
        )
    });
    format!("[Event \"{}\"]\n\n{}*\n\n", text(&game["id"]), annotated.collect::<String>())
}
