//! The commands.

mod evaluate;
mod puzzles;

use anyhow::Result;
use clap::Subcommand;

use self::{evaluate::EvaluateArgs, puzzles::PuzzleArgs};
use crate::job::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Everything that Keymove can say about each puzzle
    Analyze(PuzzleArgs),
    /// Predict each puzzle's rating, its themes and its hardest move
    Rate(PuzzleArgs),
    /// Measure the predictions against puzzles whose ratings are known
    Evaluate(EvaluateArgs),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Analyze(args) | Self::Rate(args) => args.run(),
            Self::Evaluate(args) => args.run(),
        }
    }
}
