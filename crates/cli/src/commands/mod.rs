//! The commands.

mod analyze;
mod beauty;
mod calibrate;
mod compose;
mod encode;
mod evaluate;
mod legal;
mod manual;
mod mine;
mod percentiles;
mod positions;
mod print;
mod puzzles;
mod serve;
mod solve;
mod study;
mod survey;
mod tree;

use anyhow::{Result, bail};
use clap::Subcommand;
use keymove::{Plan, Run, formats::Input};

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
    /// Compose directmates to order, or repair cooked ones
    Compose(compose::ComposeArgs),
    /// Print a worksheet, as PDF or HTML
    Sheet(print::SheetArgs),
    /// Draw positions, as SVG or PNG
    Diagram(print::DiagramArgs),
    /// Run the web app and the HTTP API
    Serve(serve::ServeArgs),
    /// Fit the ratings to your own scale, or to your players' attempts
    Calibrate(calibrate::CalibrateArgs),
    /// Write puzzles as the tensors that the trainer reads
    Encode(encode::EncodeArgs),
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
    /// Print a shell's script for completing Keymove's commands
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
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
            Self::Compose(args) => args.run(),
            Self::Sheet(args) => args.run(),
            Self::Diagram(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Calibrate(args) => args.run(),
            Self::Encode(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }

    pub fn start(self, inputs: Vec<Input>) -> Result<Run> {
        match self {
            Self::Analyze(args) => args.puzzles.start(args.plan()?, inputs),
            Self::Rate(args) => args.start(Plan::rate(), inputs),
            Self::Solve(args) => args.puzzles.start(args.plan()?, inputs),
            Self::Beauty(args) => args.puzzles.start(args.plan()?, inputs),
            Self::Tree(args) => args.puzzles.start(args.plan()?, inputs),
            Self::Verify(args) => args.start(Plan::verify(), inputs),
            Self::Legal(args) => args.puzzles.start(args.plan()?, inputs),
            Self::Mine(args) => args.start(inputs),
            Self::Compose(args) => args.start(inputs),
            _ => bail!("this command gives no puzzles"),
        }
    }
}
