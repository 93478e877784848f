//! `keymove positions`.

use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use indicatif::HumanCount;
use keymove::{
    Process, Record, StreamOptions,
    chess::shakmaty::{Position, fen::Fen},
    formats::{Entry, Input},
    ops::Pass,
    retro::{
        Closure,
        census::{self, Census, Estimate, Material},
    },
    words::Figures,
};

use crate::{
    args::{ClosureArgs, SummaryArgs},
    console,
    destination::Destination,
    interrupt,
    job::{Job, Outcome},
};

#[derive(Subcommand)]
pub enum Positions {
    /// Fit the bounds of a sensible position on real games, or on random ones
    Fit(FitArgs),
    /// Estimate how many sensible positions there are
    Count(CountArgs),
    /// Draw sensible positions uniformly, as FENs
    Sample(SampleArgs),
}

#[derive(Args)]
pub struct FitArgs {
    /// Files of games, or - for standard input
    #[arg(value_name = "GAMES", required_unless_present = "random")]
    inputs: Vec<PathBuf>,

    /// Play N random games that end within 100 plies, as Mount did
    #[arg(long, value_name = "N", conflicts_with = "inputs", num_args = 0..=1, default_missing_value = "10000",
        value_parser = value_parser!(u64).range(1..))]
    random: Option<u64>,

    /// The seed of the random games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Write the closure to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub struct CensusArgs {
    #[command(flatten)]
    closure: ClosureArgs,

    /// Only positions with these men, such as KQRvKBP
    #[arg(long, value_name = "MEN")]
    material: Option<Material>,

    /// Only positions that have a legal last move
    #[arg(long)]
    last_move: bool,

    /// Only positions in which at most N men give check
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(0..=2))]
    max_checks: u8,

    /// The same seed gives the same result on any number of threads
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct CountArgs {
    /// Which estimator to use
    #[arg(long, default_value = "both")]
    estimator: Estimator,

    /// About how many boards each estimator draws
    #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = value_parser!(u64).range(2..=1 << 40))]
    draws: u64,

    #[command(flatten)]
    census: CensusArgs,
    #[command(flatten)]
    output: SummaryArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Estimator {
    /// Exact totals for each number of promotions, times the share that passes
    Stratified,
    /// Two armies at random, as Mount describes it
    Mount,
    Both,
}

#[derive(Args)]
pub struct SampleArgs {
    /// How many positions
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,

    #[command(flatten)]
    census: CensusArgs,

    /// Write to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Positions {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Fit(args) => args.run(),
            Self::Count(args) => args.run(),
            Self::Sample(args) => args.run(),
        }
    }
}

/// Passes records on as they are read.
struct Reading;

impl Process for Reading {
    type Output = Record;

    fn batch_size(&self, _: &Entry) -> usize {
        16
    }

    fn process(&self, records: Vec<Record>) -> Vec<Record> {
        records
    }
}

impl FitArgs {
    fn run(self) -> Result<Outcome> {
        let destination = Destination::open(
            self.output.as_deref(),
            &self.inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>(),
        )?;
        let (closure, outcome, is_whole) = match self.random {
            Some(games) => (census::fit_random_games(games, self.seed), Outcome::AllDone, true),
            None => self.fit_files()?,
        };
        if closure.games > 0 {
            destination.deliver(closure.to_json(), is_whole)?;
            console::note(&format!(
                "the largest statistics in {} games are {:?}",
                HumanCount(closure.games),
                closure.bounds().0
            ));
        }
        Ok(outcome)
    }

    fn fit_files(&self) -> Result<(Closure, Outcome, bool)> {
        let name =
            |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut closure = Closure::new(self.inputs.iter().map(name).collect::<Vec<_>>().join(", "));
        let inputs = self.inputs.iter().map(|path| {
            if path == Path::new("-") { Input::Stdin } else { Input::File(path.clone()) }
        });
        let mut options = StreamOptions::default();
        options.budget = options.budget.cancelled_by(interrupt::host().cancel);
        let start = |inputs| Ok(Pass::start(inputs, Reading, options)?.of_games());
        let mut job = Job::show(inputs.collect(), start)?;
        for positions in job.by_ref().filter_map(|record| Some(record.puzzle()?.positions())) {
            closure.add_game(positions.iter().map(Position::board));
        }
        let is_whole = job.is_whole();
        Ok((closure, job.finish(), is_whole))
    }
}

impl CensusArgs {
    fn census(&self) -> Result<Census> {
        let mut census = Census::new(self.closure.closure()?);
        (census.material, census.needs_last_move, census.most_checks) =
            (self.material, self.last_move, self.max_checks.into());
        (census.seed, census.threads) =
            (self.seed, self.threads.unwrap_or(StreamOptions::default().threads));
        Ok(census)
    }
}

/// The closure goes with the figures, since another fit moves them far more than another seed.
#[derive(serde::Serialize)]
struct Count {
    armies: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    stratified: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mount: Option<Estimate>,
    seed: u64,
    closure: Closure,
}

impl CountArgs {
    fn run(self) -> Result<Outcome> {
        let (destination, census) =
            (self.output.open(&[self.census.closure.path()])?, self.census.census()?);
        let count = Count {
            armies: census::army_count(),
            stratified: (self.estimator != Estimator::Mount).then(|| census.count(self.draws)),
            mount: (self.estimator != Estimator::Stratified)
                .then(|| census.count_as_mount(self.draws)),
            seed: census.seed,
            closure: census.closure,
        };
        destination.deliver(self.output.render(&count, count_text)?, true)?;
        Ok(Outcome::AllDone)
    }
}

fn count_text(count: &Count) -> String {
    let mut table = Figures::new([
        "Estimator",
        "Positions",
        "Standard error",
        "Effective sample",
        "Accepted",
        "Drawn",
    ]);
    for (name, found) in [("stratified", count.stratified), ("Mount's", count.mount)] {
        let Some(Estimate {
            positions,
            standard_error,
            effective_sample_size,
            accepted,
            draws,
            ..
        }) = found
        else {
            continue;
        };
        let error =
            format!("{standard_error:.1e} ({:.2}%)", 100.0 * standard_error / positions.max(1.0));
        let counts = [effective_sample_size.round() as u64, accepted, draws]
            .map(|count| HumanCount(count).to_string());
        table.row([name.into(), format!("{positions:.3e}"), error].into_iter().chain(counts));
    }
    let source = keymove::chess::text::printable(&count.closure.source);
    format!(
        "{} armies a side; the closure is that of {source}\n\n{table}",
        HumanCount(count.armies as u64)
    )
}

impl SampleArgs {
    fn run(self) -> Result<Outcome> {
        let (mut destination, census) = (
            Destination::open(self.output.as_deref(), &[self.census.closure.path()])?,
            self.census.census()?,
        );
        let mut written = 0;
        for fen in
            census.sample().filter_map(|setup| Fen::try_from_setup(setup).ok()).take(self.count)
        {
            writeln!(destination, "{fen}")?;
            written += 1;
        }
        ensure!(
            written == self.count,
            "next to no such position is sensible; --closure none leaves only the base rules"
        );
        destination.close(true)?;
        Ok(Outcome::AllDone)
    }
}
