//! The commands.

mod analyze;
mod beauty;
mod evaluate;
mod legal;
mod mine;
mod percentiles;
mod positions;
mod puzzles;
mod solve;
mod study;
mod survey;
mod tree;

use anyhow::Result;
use clap::Subcommand;
use keymove::Plan;

use crate::job::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Everything that Keymove can say about each puzzle
    Analyze(analyze::AnalyzeArgs),
    /// Predict each puzzle's rating, its themes and its hardest move
    Rate(puzzles::PuzzleArgs),
    /// Solve directmates, helpmates and selfmates exactly, and say whether they are sound
    Solve(solve::SolveArgs),
    /// Score the beauty of problems, of puzzles, and of the mates that end whole games
    Beauty(beauty::BeautyArgs),
    /// Grow each puzzle's meaningful tree, and say why it is hard
    Tree(tree::TreeCommand),
    /// Check with an engine that each of the solver's moves is the only one that wins
    Verify(puzzles::PuzzleArgs),
    /// Say whether each position could arise in a game, and whether it looks as if it could
    Legal(legal::LegalArgs),
    /// Find the puzzles in games, and rate, tag and explain them
    Mine(mine::MineArgs),
    /// Measure the predictions against puzzles whose ratings are known
    Evaluate(evaluate::EvaluateArgs),
    /// Tabulate a collection's scores, for others to be ranked against
    Percentiles(percentiles::PercentilesArgs),
    /// Fit, count and sample sensible positions
    #[command(subcommand)]
    Positions(positions::Positions),
    /// Repeat a paper's experiment on your own files
    #[command(subcommand)]
    Study(study::Study),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Analyze(args) => args.run(),
            Self::Rate(args) => args.run(Plan::rate(), None),
            Self::Solve(args) => args.run(),
            Self::Beauty(args) => args.run(),
            Self::Tree(args) => args.run(),
            Self::Verify(args) => args.run(Plan::verify(), None),
            Self::Legal(args) => args.run(),
            Self::Positions(command) => command.run(),
            Self::Mine(args) => args.run(),
            Self::Evaluate(args) => args.run(),
            Self::Percentiles(args) => args.run(),
            Self::Study(study) => study.run(),
        }
    }
}
