//! `keymove analyze`.

use anyhow::Result;
use clap::Args;
use keymove::Plan;

use super::{beauty::FinishArgs, puzzles::PuzzleArgs};
use crate::{args::SolvabilityArgs, job::Outcome};

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Find the tries of longer problems too; up to three moves they are found anyway
    #[arg(long)]
    tries: bool,

    #[command(flatten)]
    puzzles: PuzzleArgs,
    #[command(flatten)]
    solvability: SolvabilityArgs,
    #[command(flatten)]
    finishes: FinishArgs,
}

impl AnalyzeArgs {
    pub fn run(mut self) -> Result<Outcome> {
        let mut plan = Plan::analyze();
        self.solvability.apply(&mut plan)?;
        self.finishes.apply(&mut plan);
        self.puzzles.output.whole_games = self.finishes.annotate;
        plan.solve.tries = self.tries;
        self.puzzles.run(plan, self.solvability.path())
    }
}
