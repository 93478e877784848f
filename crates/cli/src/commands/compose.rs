//! `keymove compose`.

use std::{
    num::NonZeroUsize,
    task::Poll,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, builder::NonEmptyStringValueParser, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use keymove::{
    Plan, Run, Selection,
    compose::{Composer, Compositions, Material, Order, Repairer},
    formats::Input,
};

use super::puzzles::PuzzleArgs;
use crate::{
    args::parse_seconds,
    console,
    job::{self, Job, Outcome},
};

#[derive(Args)]
#[command(
    mut_arg("inputs", |inputs| inputs.required(false).requires("repair").help("With --repair: a file of problems, - for standard input, or a FEN in quotes")),
    mut_arg("theme", |theme| theme.value_parser(NonEmptyStringValueParser::new()).help("Show this theme, such as sacrifice, zugzwang, battery or model-mates")),
    mut_arg("rating", |rating| rating.help("Aim for a predicted rating in this range: 2000..2400")),
    mut_arg("min_beauty", |beauty| beauty.help("Aim for a beauty of at least X")),
)]
pub struct ComposeArgs {
    /// White mates in N moves
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(2..=5))]
    mate: u16,

    /// How many problems [default: 10]; with --repair, how many versions of each [default: 3]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,

    /// The same seed gives the same problems, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Exactly these men, White's first: KQRNvKBP
    #[arg(long, value_name = "MEN")]
    material: Option<Material>,

    /// At most N men, kings included
    #[arg(long, value_name = "N")]
    max_men: Option<usize>,

    /// Let the key do this; by default it is quiet
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    allow: Vec<Liberty>,

    /// End the run after this long [default: when nothing new has come for some minutes]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Duration>,

    /// Mend the cooked problems of INPUT, keeping the key and the main line; of sound ones, name the spare men
    #[arg(long, requires = "inputs", conflicts_with_all = ["mate", "material", "max_men", "allow"])]
    repair: bool,

    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Liberty {
    Check,
    Capture,
    Promotion,
    FlightTaking,
}

impl ComposeArgs {
    fn deadline(&self) -> Option<Instant> {
        self.max_time.and_then(|time| Instant::now().checked_add(time))
    }

    fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::compose();
        self.puzzles.apply(&mut plan)?;
        (plan.tactics.engine, plan.solve.threads) = (None, NonZeroUsize::MIN);
        Ok(plan)
    }

    fn repairer(&self) -> Result<Repairer> {
        let versions = self.count.map_or(Repairer::USUAL_VERSIONS, NonZeroUsize::get);
        Repairer::new(versions, self.plan()?, || self.puzzles.rating.rater())
    }

    /// The composer, and what is left of the selection once the order has taken its filters.
    fn composer(&self) -> Result<(Composer, Selection)> {
        let (mut order, mut selection) = (Order::default(), self.puzzles.selection());
        (order.moves, order.seed, order.material) = (self.mate, self.seed, self.material);
        order.count = self.count.map_or(order.count, NonZeroUsize::get);
        order.max_men = self.max_men.unwrap_or(order.max_men);
        (order.rating, order.min_beauty) = (selection.rating.take(), selection.min_beauty.take());
        order.themes = std::mem::take(&mut selection.themes);
        let may = |liberty| self.allow.contains(&liberty);
        (order.key.checks, order.key.captures) = (may(Liberty::Check), may(Liberty::Capture));
        (order.key.promotes, order.key.takes_flights) =
            (may(Liberty::Promotion), may(Liberty::FlightTaking));
        Ok((Composer::new(order, self.plan()?, self.puzzles.rating.rater()?)?, selection))
    }

    fn begin(&self, composer: Composer) -> Result<Compositions> {
        Ok(composer.start(self.puzzles.input.stream_options().threads, self.deadline())?)
    }

    pub fn start(&self, inputs: Vec<Input>) -> Result<Run> {
        if self.repair {
            let run = Run::repair(inputs, self.repairer()?, self.puzzles.input.stream_options())?;
            return Ok(run.selecting(self.puzzles.selection()).until(self.deadline()));
        }
        let (composer, selection) = self.composer()?;
        Ok(Run::compose(self.begin(composer)?).selecting(selection))
    }

    pub fn run(mut self) -> Result<Outcome> {
        // A new position is no use without its diagram.
        self.puzzles.output.full = true;
        if self.repair { self.run_repairs() } else { self.run_order() }
    }

    fn run_repairs(&self) -> Result<Outcome> {
        let selection = self.puzzles.selection();
        ensure!(selection.themes.is_empty(), "--theme does not go with --repair");
        let repairer = self.repairer()?;
        let mut results =
            self.puzzles.open(repairer.sections(), &self.puzzles.sources(None), selection)?;
        let mut job = Job::start(&self.puzzles.input, repairer)?.until(self.deadline());
        while !results.is_full()
            && let Some(repaired) = job.next()
        {
            repaired
                .into_records()
                .into_iter()
                .try_for_each(|record| results.offer(&mut job, record))?;
        }
        let is_whole = job.is_whole();
        results.finish(job, is_whole)
    }

    fn run_order(&self) -> Result<Outcome> {
        let (composer, selection) = self.composer()?;
        let mut results =
            self.puzzles.open(composer.sections(), &self.puzzles.sources(None), selection)?;
        job::catch_interrupts();
        let mut problems = self.begin(composer)?;
        let bar = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{spinner} {pos} composed in {elapsed}")?);
        while !results.is_full() && !job::is_interrupted() {
            match problems.poll(Duration::from_millis(100)) {
                Poll::Ready(Some(problem)) => bar.suspend(|| results.offer_now(problem))?,
                Poll::Ready(None) => break,
                Poll::Pending => bar.set_position(problems.found() as u64),
            }
        }
        bar.finish_and_clear();
        let shortfall = problems.shortfall().filter(|_| !results.is_full());
        results.close(!job::is_interrupted() && problems.found() > 0)?;
        Ok(match shortfall {
            _ if job::is_interrupted() => Outcome::Interrupted,
            Some(cause) if problems.found() == 0 => {
                console::error(&cause);
                Outcome::NothingDone
            }
            _ => {
                shortfall.iter().for_each(|cause| console::warning(cause));
                Outcome::AllDone
            }
        })
    }
}
