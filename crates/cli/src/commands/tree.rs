//! `keymove tree`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use keymove::{
    ops::{Request, requests::Tree},
    render::tree_svg,
};

use super::puzzles::Puzzles;
use crate::{destination::Destination, job::Outcome};

#[derive(Args)]
pub struct TreeCommand {
    /// Also draw the first puzzle's tree in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    pub puzzles: Puzzles<Tree>,
}

impl TreeCommand {
    pub fn run(mut self) -> Result<Outcome> {
        let Some(path) = self.svg.take().or_else(|| self.puzzles.output.take_picture()) else {
            return self.puzzles.run();
        };
        let sources = self.puzzles.input.sources(self.puzzles.request.files());
        let (destination, mut picture) = (Destination::open(Some(&path), &sources)?, None);
        let outcome = self.puzzles.run_watching(|record| {
            if let (None, Some(puzzle), Some(tree)) =
                (&picture, record.puzzle(), &record.report.tree)
            {
                picture = Some(tree_svg(puzzle.position(), tree));
            }
        })?;
        match picture {
            Some(svg) => _ = destination.deliver(&svg, true)?,
            None if outcome == Outcome::AllDone => bail!("there is no tree to draw"),
            None => {}
        }
        Ok(outcome)
    }
}
