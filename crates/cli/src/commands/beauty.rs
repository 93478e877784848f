//! `keymove beauty`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use keymove::{Plan, beauty::MEASURE};

use super::puzzles::PuzzleArgs;
use crate::{args::read_percentiles, job::Outcome};

#[derive(Args)]
pub struct BeautyArgs {
    #[command(flatten)]
    finishes: FinishArgs,

    /// Also rank each score in a table from `keymove percentiles --measure beauty`
    #[arg(long, value_name = "FILE")]
    percentiles: Option<PathBuf>,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Whole games")]
pub struct FinishArgs {
    /// Take the winner's last N moves [default: 3 of a game, and all of a puzzle's line]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=250))]
    length: Option<u16>,

    /// Also take the games that were resigned at most N moves before a forced mate
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "3",
        value_parser = value_parser!(u16).range(1..=20))]
    resigned: Option<u16>,

    /// Write each whole game back as PGN, with the commentary in place
    #[arg(long)]
    pub annotate: bool,
}

impl FinishArgs {
    pub fn apply(&self, plan: &mut Plan) {
        let finishes = plan.finishes.get_or_insert_default();
        (finishes.length, finishes.resigned_within) = (self.length, self.resigned);
    }
}

impl BeautyArgs {
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::beauty();
        self.finishes.apply(&mut plan);
        plan.judge.collection =
            self.percentiles.as_deref().map(|path| read_percentiles(path, MEASURE)).transpose()?;
        Ok(plan)
    }

    pub fn run(mut self) -> Result<Outcome> {
        let plan = self.plan()?;
        self.puzzles.output.whole_games = self.finishes.annotate;
        self.puzzles.run(plan, self.percentiles.as_deref())
    }
}
