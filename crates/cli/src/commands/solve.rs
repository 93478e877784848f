//! `keymove solve`.

use anyhow::Result;
use clap::Args;
use keymove::{Plan, solver::Detail};

use super::puzzles::PuzzleArgs;
use crate::{args::SolvabilityArgs, job::Outcome};

#[derive(Args)]
pub struct SolveArgs {
    /// Find the tries of longer problems too; up to three moves they are found anyway
    #[arg(long)]
    tries: bool,

    /// Give only the status and the keys, or a helpmate's solutions
    #[arg(long)]
    keys_only: bool,

    /// Stop at one proved key; the status is then unknown, unless that settles it
    #[arg(long, conflicts_with_all = ["tries", "sound"])]
    first_key: bool,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
    #[command(flatten)]
    solvability: SolvabilityArgs,
}

impl SolveArgs {
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::solve();
        self.solvability.apply(&mut plan)?;
        plan.solve.tries = self.tries;
        if self.first_key || self.keys_only {
            plan.solve.detail = if self.first_key { Detail::FirstKey } else { Detail::Keys };
            plan.sections.solvability = false;
        }
        Ok(plan)
    }

    pub fn run(self) -> Result<Outcome> {
        let plan = self.plan()?;
        self.puzzles.run(plan, self.solvability.path())
    }
}
