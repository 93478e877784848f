//! `check`, on right and wrong attempts.

use anyhow::Result;
use keymove::{
    chess::notation,
    tactics::{Effort, Score, Wanted},
};
use serde_json::{Value, json};

use crate::{Bench, list, puzzle, refereed, share, support::text};

const SAMPLE: usize = 300;

fn attempted(record: &Value, attempt: &str) -> String {
    format!("{}\n", json!({ "fen": record["fen"], "moves": record["moves"], "attempt": attempt }))
}

impl Bench {
    pub fn check(&self, csv: &str) -> Result<()> {
        let (_, puzzles) = self.run("rate", csv, &["--model", "fast"])?;
        let line =
            |record: &Value| Vec::from_iter(list(&record["moves"]).iter().map(text)).join(" ");
        let right: Vec<String> = puzzles.iter().map(|it| attempted(it, &line(it))).collect();
        let (_, marked) = self.run("check", &right.concat(), &[])?;
        let correct = marked.iter().filter(|it| it["check"]["verdict"] == "correct").count();
        println!("the true line is correct: {}", share(correct, puzzles.len()));

        let seconds = refereed(&puzzles[..SAMPLE.min(puzzles.len())], |referee, record| {
            let puzzle = puzzle(record)?;
            let moves = referee.moves(puzzle.position(), Wanted::Best(2), Effort::depth(18))?;
            let second = moves.into_iter().find(|it| it.played != puzzle.line()[0]);
            let failing = second.filter(|it| it.score < Score::WINNING);
            Ok(failing.map(|it| attempted(record, &notation::uci(it.played).to_string())))
        })?;
        let wrong: Vec<String> = seconds.into_iter().flatten().collect();
        let (_, marked) = self.run("check", &wrong.concat(), &[])?;
        let accepted = marked.iter().filter(|it| it["check"]["verdict"] != "wrong").count();
        println!(
            "a second-best move that does not win is accepted: {}",
            share(accepted, wrong.len())
        );

        for (kind, attempts) in
            [("true lines", &right[..SAMPLE.min(right.len())]), ("wrong moves", &wrong)]
        {
            let (seconds, _) = self.run("check", &attempts.concat(), &["--threads", "1"])?;
            let alone = attempts.iter().take(100).map(|it| Ok(self.run("check", it, &[])?.0));
            let mut alone = alone.collect::<Result<Vec<f64>>>()?;
            alone.sort_by(f64::total_cmp);
            println!(
                "{kind}: a median of {:.0} ms each from a cold start; a mean of {:.1} ms in a file, on one thread",
                1000.0 * alone[alone.len() / 2],
                1000.0 * seconds / attempts.len() as f64
            );
        }
        Ok(())
    }
}
