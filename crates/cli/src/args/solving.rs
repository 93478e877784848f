//! How problems are solved, and how long any search may take.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use keymove::{
    Plan,
    report::Percentiles,
    solver::{Limits, solvability::Clock},
};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Search at most N positions for each record; the result is then the same on every machine
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,

    /// Search at most this long for each record; `none` lifts the default budget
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
    pub fn apply(&self, plan: &mut Plan) {
        if self.node_limit.is_some() || self.time_limit.is_some() {
            plan.limit(Limits::new(self.node_limit, self.time_limit));
        }
        plan.solve.table_bytes = (self.hash as usize).saturating_mul(1 << 20);
        plan.solve.stats = self.stats;
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or((text == "none").then_some(Duration::MAX))
        .ok_or("give seconds, such as 10 or 0.5, or none".into())
}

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
    pub fn clock(&self) -> Clock {
        match self.clock {
            ClockArg::Nodes => Clock::Nodes,
            ClockArg::Wall => Clock::Wall,
        }
    }

    pub fn apply(&self, plan: &mut Plan) -> Result<()> {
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

pub fn read_percentiles(path: &Path, measure: &str) -> Result<Percentiles> {
    let read = || -> Result<_> {
        let table = Percentiles::from_json(&fs::read_to_string(path)?)?;
        ensure!(
            table.measure() == measure,
            "it measures {}, and this run {measure}",
            table.measure()
        );
        Ok(table)
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}
