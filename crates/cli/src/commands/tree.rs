//! `keymove tree`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use keymove::{Plan, render::tree_svg};

use super::puzzles::PuzzleArgs;
use crate::{args::TreeArgs, destination::Destination, job::Outcome};

#[derive(Args)]
pub struct TreeCommand {
    /// Also draw the first puzzle's tree in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
    #[command(flatten)]
    tree: TreeArgs,
}

impl TreeCommand {
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::tree();
        self.tree.apply(&mut plan)?;
        Ok(plan)
    }

    pub fn run(mut self) -> Result<Outcome> {
        let plan = self.plan()?;
        let Some(path) = self.svg.take().or_else(|| self.puzzles.output.take_picture()) else {
            return self.puzzles.run(plan, self.tree.path());
        };
        let destination = Destination::open(Some(&path), &self.puzzles.sources(self.tree.path()))?;
        let mut picture = None;
        let outcome = self.puzzles.run_watching(plan, self.tree.path(), |record| {
            if let (None, Some(puzzle), Some(tree)) =
                (&picture, record.puzzle(), &record.report.tree)
            {
                picture = Some(tree_svg(puzzle.position(), tree));
            }
        })?;
        match picture {
            Some(svg) => destination.deliver(&svg, true)?,
            None if outcome == Outcome::AllDone => bail!("there is no tree to draw"),
            None => {}
        }
        Ok(outcome)
    }
}
