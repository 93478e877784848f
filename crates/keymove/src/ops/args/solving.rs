//! How problems are solved, and how long any search may take.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum};
use keymove_report::Percentiles;
use keymove_solver::{Detail, Limits, solvability::Clock};

use super::{RequestError, read_file};
use crate::analysis::Plan;

/// How much of a solution is wanted.
#[derive(Debug, Clone, Default, Args)]
pub struct DetailArgs {
    /// Find the tries of longer problems too; up to three moves they are found anyway
    #[arg(long)]
    tries: bool,

    /// Give only the status and the keys, or the solutions in help play
    #[arg(long)]
    keys_only: bool,

    /// Stop at one proved key; the status is then unknown, unless that settles it
    #[arg(long)]
    first_key: bool,
}

impl DetailArgs {
    pub(in crate::ops) fn apply(&self, plan: &mut Plan) {
        plan.solve.tries |= self.tries;
        if self.first_key || self.keys_only {
            plan.solve.detail = if self.first_key { Detail::FirstKey } else { Detail::Keys };
            plan.sections.solvability = false;
        }
    }
}

/// Whether legality is to be proved.
#[derive(Debug, Clone, Default, Args)]
pub struct ProofArgs {
    /// Search for a game that reaches each position
    #[arg(long)]
    prove: bool,
}

impl ProofArgs {
    pub(in crate::ops) fn apply(&self, plan: &mut Plan) {
        plan.arbiter.proves |= self.prove;
    }
}

/// The limits of each record.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Examine at most N positions in each search of a record; the result is then the same on every machine
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,

    /// Work at most this long on each record; `none` lifts the default budget
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,

    /// The most memory for the solver's tables, for each problem in progress
    #[arg(long, value_name = "MB", default_value_t = 128, value_parser = clap::value_parser!(u32).range(1..=65_536))]
    hash: u32,

    /// Add the nodes and the time that each record took
    #[arg(long)]
    stats: bool,
}

impl LimitArgs {
    /// Gives `plan` these limits.
    pub fn apply(&self, plan: &mut Plan) {
        if self.node_limit.is_some() || self.time_limit.is_some() {
            plan.limit(Limits::new(self.node_limit, self.time_limit));
        }
        plan.solve.table_bytes = (self.hash as usize).saturating_mul(1 << 20);
        plan.solve.stats = self.stats;
    }
}

/// Reads seconds, or `none` for no limit.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or((text == "none").then_some(Duration::MAX))
        .ok_or("give seconds, such as 10 or 0.5, or none".into())
}

/// How solvability is measured and classed.
#[derive(Args)]
#[command(next_help_heading = "Solvability")]
pub struct SolvabilityArgs {
    /// How the engine's solving time is measured
    #[arg(long, default_value = "nodes")]
    clock: ClockArg,

    /// Class the scores against a table from `keymove percentiles`, not the built-in one
    #[arg(long, value_name = "FILE")]
    percentiles: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ClockArg {
    /// The nodes of a frozen search: the same on every machine
    Nodes,
    /// Real time, best of five, as in the paper
    Wall,
}

impl SolvabilityArgs {
    /// The clock.
    pub fn clock(&self) -> Clock {
        match self.clock {
            ClockArg::Nodes => Clock::Nodes,
            ClockArg::Wall => Clock::Wall,
        }
    }

    /// Gives `plan` the clock and the table.
    pub fn apply(&self, plan: &mut Plan) -> Result<(), RequestError> {
        plan.solve.solvability = Some(self.clock());
        let read = |path| read_percentiles(path, &self.clock().measure());
        plan.solve.percentiles = self.percentiles.as_deref().map(read).transpose()?;
        Ok(())
    }

    /// The argument that is a file, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        self.percentiles.as_deref()
    }
}

pub(in crate::ops) fn read_percentiles(
    path: &Path,
    measure: &str,
) -> Result<Percentiles, RequestError> {
    let table = read_file(path, Percentiles::from_json)?;
    let is_of_studies =
        measure == Clock::Nodes.measure() && table.measure() == keymove_tactics::endgame::MEASURE;
    if table.measure() != measure && !is_of_studies {
        let cause = format!("it measures {}, and this run {measure}", table.measure());
        return Err(RequestError::file(path)(cause));
    }
    Ok(table)
}
