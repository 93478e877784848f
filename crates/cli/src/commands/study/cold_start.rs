//! `keymove study cold-start`.

use anyhow::{Context, Result};
use clap::Args;
use keymove::{
    Analyzer,
    evaluation::known_rating,
    study::cold_start::{Accuracy, Findings, NewPuzzle, Pairing, simulate},
    words::Figures,
};

use super::FindingsArgs;
use crate::{
    args::{InputArgs, RatingArgs},
    job::{Job, Outcome},
};

#[derive(Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false).help("Rated puzzles [default: imagined ones, like Lichess's]")))]
pub struct ColdStartArgs {
    /// How many puzzles to take
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(2..=10_000_000))]
    count: u32,

    /// The seed of the players
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The column, tag or key that holds the true rating
    #[arg(long, value_name = "NAME", default_value = "Rating")]
    rating_field: String,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: FindingsArgs,
    #[command(flatten)]
    rating: RatingArgs,
}

impl ColdStartArgs {
    pub fn run(self) -> Result<Outcome> {
        let output =
            self.output.open(&self.input.paths().chain(self.rating.paths()).collect::<Vec<_>>())?;
        let (puzzles, is_whole, outcome) = match self.input.paths().next() {
            None => (NewPuzzle::imagined(self.count as usize, self.seed), true, Outcome::AllDone),
            Some(_) => self.rated()?,
        };
        let findings =
            simulate(&puzzles, self.seed).context("the study needs puzzles with known ratings")?;
        output.deliver(&findings, text, &findings.plot(), is_whole)?;
        Ok(outcome)
    }

    fn rated(&self) -> Result<(Vec<NewPuzzle>, bool, Outcome)> {
        let mut job = Job::start(&self.input, Analyzer::new().with_rater(self.rating.rater()?))?;
        let mut puzzles = Vec::new();
        while puzzles.len() < self.count as usize
            && let Some(record) = job.next()
        {
            let Some(rating) = &record.report.rating else { continue };
            match known_rating(&record.report, &self.rating_field) {
                Ok(truth) => puzzles.push(NewPuzzle::new(
                    truth,
                    rating.value.into(),
                    rating.sd.map(f64::from),
                )),
                Err(error) => job.reject(&record.report, &error.to_string()),
            }
        }
        Ok((puzzles, job.is_whole(), job.finish()))
    }
}

fn text(findings: &Findings) -> String {
    let mut parts =
        vec![format!("{} puzzles, each tried by simulated players\n", findings.puzzles)];
    for course in &findings.courses {
        let who = if course.pairing == Pairing::Matched {
            "Players near its rating"
        } else {
            "Any players"
        };
        let mut table = Figures::new([
            "Attempts",
            "Error from the network",
            "from 1500",
            "its slope",
            "easiest",
            "hardest",
        ]);
        for attempts in [0, 5, 10, 20, 50, 100] {
            let Accuracy { rmse, slope, easiest_bias, hardest_bias, .. } =
                course.from_1500[attempts];
            let errors =
                [course.from_network[attempts].rmse, rmse].map(|error| format!("{error:.0}"));
            let biases = [easiest_bias, hardest_bias]
                .map(|bias| bias.map_or("-".into(), |bias| format!("{bias:+.0}")));
            table.row(
                [attempts.to_string()]
                    .into_iter()
                    .chain(errors)
                    .chain([format!("{slope:.2}")])
                    .chain(biases),
            );
        }
        let saved = course.attempts_saved.map_or("over 100".into(), |count| count.to_string());
        parts.push(format!("{who}: the estimate saves {saved} attempts\n{table}"));
    }
    parts.push("Errors are RMS. A slope below 1 is shrinkage; the last columns are the mean errors below 800 and above 2200.\n".into());
    parts.join("\n")
}
