//! `keymove analyze`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use keymove::Plan;

use super::{beauty::FinishArgs, puzzles::PuzzleArgs};
use crate::{
    args::{ClosureArgs, SolvabilityArgs, TreeArgs},
    job::Outcome,
};

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Find the tries of longer problems too; up to three moves they are found anyway
    #[arg(long)]
    tries: bool,

    /// Add a section that is too slow for the default
    #[arg(long, value_name = "SECTION")]
    with: Option<Extra>,

    #[command(flatten)]
    closure: ClosureArgs,
    #[command(flatten)]
    pub puzzles: PuzzleArgs,
    #[command(flatten)]
    solvability: SolvabilityArgs,
    #[command(flatten)]
    finishes: FinishArgs,
    #[command(flatten)]
    tree: TreeArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Extra {
    /// The meaningful tree
    Tree,
}

impl AnalyzeArgs {
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::analyze();
        self.solvability.apply(&mut plan)?;
        self.finishes.apply(&mut plan);
        plan.solve.tries = self.tries;
        plan.sections.tree = self.with == Some(Extra::Tree);
        plan.arbiter.closure = self.closure.closure()?;
        self.tree.apply(&mut plan)?;
        Ok(plan)
    }

    pub fn run(mut self) -> Result<Outcome> {
        let plan = self.plan()?;
        self.puzzles.output.whole_games = self.finishes.annotate;
        self.puzzles.run(
            plan,
            self.solvability
                .path()
                .into_iter()
                .chain(self.tree.path())
                .chain([self.closure.path()]),
        )
    }
}
