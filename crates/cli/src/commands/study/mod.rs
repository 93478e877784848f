//! `keymove study`.

mod beauty;
mod cold_start;
mod mistakes;
mod solvability;
mod trees;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use keymove::render::Plot;

use crate::{args::SummaryArgs, destination::Destination, job::Outcome};

#[derive(Subcommand)]
pub enum Study {
    /// Group means with ANOVA, the drift of the class limits, and agreement with known ratings
    Solvability(solvability::SolvabilityStudyArgs),
    /// The ends of games against compositions: means, Welch's t, AUC and each term
    Beauty(beauty::BeautyStudyArgs),
    /// How well meaningful trees tell easy, medium and hard apart, and whether the explanations hold
    Trees(Box<trees::TreeStudyArgs>),
    /// Whether players go wrong in their games at the moves that are rated harder
    Mistakes(Box<mistakes::MistakeStudyArgs>),
    /// How many attempts the network's estimate saves a new puzzle, with simulated players
    ColdStart(cold_start::ColdStartArgs),
}

impl Study {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Solvability(args) => args.run(),
            Self::Trees(args) => args.run(),
            Self::Beauty(args) => args.run(),
            Self::Mistakes(args) => args.run(),
            Self::ColdStart(args) => args.run(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
struct FindingsArgs {
    #[command(flatten)]
    summary: SummaryArgs,

    /// Draw the study's plot in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

/// Opened before the work, so that a bad path does not cost a run.
struct FindingsOutput<'a> {
    args: &'a SummaryArgs,
    summary: Destination,
    plot: Option<Destination>,
}

impl FindingsArgs {
    fn open(&self, sources: &[&Path]) -> Result<FindingsOutput<'_>> {
        let open_plot = |path: &Path| {
            ensure!(
                path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")),
                "--plot writes SVG: name a .svg file"
            );
            Destination::open(Some(path), sources)
        };
        let plot = self.plot.as_deref().map(open_plot).transpose()?;
        Ok(FindingsOutput { args: &self.summary, summary: self.summary.open(sources)?, plot })
    }
}

impl FindingsOutput<'_> {
    fn deliver<T: serde::Serialize>(
        self,
        findings: &T,
        text: fn(&T) -> String,
        plot: &Plot,
        is_whole: bool,
    ) -> Result<()> {
        if let Some(destination) = self.plot {
            destination.deliver(plot.svg()?, is_whole)?;
        }
        self.summary.deliver(self.args.render(findings, text)?, is_whole).map(drop)
    }
}

/// "p = 0.031", or "p < 0.0001".
fn p_value(p: f64) -> String {
    if p < 1e-4 { "p < 0.0001".into() } else { format!("p = {p:.4}") }
}
