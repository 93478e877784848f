//! `keymove mine`.

use std::{
    collections::HashSet,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use keymove::{
    Plan, Record, Run,
    chess::text::counted,
    formats::Input,
    mine::{Journal, MineOptions, Miner, Profile, Progress, REPEATED},
};

use super::puzzles::PuzzleArgs;
use crate::{
    args::parse_seconds,
    console,
    job::{Job, Outcome},
    results::Results,
};

/// Games that give no puzzle are recorded together, this often.
const JOURNAL_EVERY: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct MineArgs {
    /// Only this player's chances; every word of NAME must be in the game's White or Black tag
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only the chances that were missed
    #[arg(long)]
    missed: bool,

    /// The chances that the player gave the opponent; with --missed, both kinds
    #[arg(long, requires = "player")]
    blunders: bool,

    /// Which positions are worth a puzzle
    #[arg(long, default_value = "lichess")]
    profile: ProfileArg,

    /// Only forced mates, found by the exact solver with no engine
    #[arg(long)]
    mates_only: bool,

    /// With --mates-only, the longest mate
    #[arg(long, value_name = "N", default_value_t = 3, requires = "mates_only", value_parser = value_parser!(u16).range(1..=14))]
    max_mate: u16,

    /// By how much, in winning chances, a line must clear Lichess's limits; less gives more puzzles, and more doubtful ones [default: 0.07; with the built-in engine, 0.22]
    #[arg(long, value_name = "X", value_parser = parse_caution, conflicts_with = "mates_only")]
    caution: Option<f64>,

    /// End the run after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Duration>,

    /// Go on with the interrupted run that had the same -o, inputs and settings
    #[arg(long, requires = "output")]
    resume: bool,

    #[command(flatten)]
    puzzles: PuzzleArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ProfileArg {
    /// Lichess's rules: the solver must not be ahead already
    Lichess,
    /// Also those where the solver was ahead
    Coach,
}

/// The whole run so far.
#[derive(Default)]
struct Tally {
    progress: Progress,
    seen: HashSet<String>,
}

fn parse_caution(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=0.5).contains(value)).ok_or("give 0 to 0.5")
}

impl MineArgs {
    fn options(&self) -> MineOptions {
        let mut options = MineOptions::default();
        options.profile = match self.profile {
            ProfileArg::Lichess => Profile::Lichess,
            ProfileArg::Coach => Profile::Coach,
        };
        options.mates_within = self.mates_only.then_some(self.max_mate);
        (options.player, options.missed, options.blunders) =
            (self.player.clone(), self.missed, self.blunders);
        options.effort = self.puzzles.engine.effort().unwrap_or(options.effort);
        options.caution = self.caution;
        options
    }

    fn deadline(&self) -> Option<Instant> {
        self.max_time.and_then(|time| Instant::now().checked_add(time))
    }

    fn miner(&self) -> Result<Miner> {
        let mut plan = Plan::mine();
        self.puzzles.apply(&mut plan)?;
        Miner::new(self.options(), plan, || self.puzzles.rating.rater())
    }

    pub fn start(&self, inputs: Vec<Input>) -> Result<Run> {
        let run = Run::mine(inputs, self.miner()?, self.puzzles.input.stream_options())?;
        Ok(run.selecting(self.puzzles.selection()).until(self.deadline()))
    }

    pub fn run(self) -> Result<Outcome> {
        let (deadline, miner) = (self.deadline(), self.miner()?);
        let mut results = self.puzzles.open(
            miner.sections(),
            &self.puzzles.sources(None),
            self.puzzles.selection(),
        )?;
        let mut tally = Tally::default();
        let mut journal = self.open_journal(&miner, &mut tally, &mut results)?;

        let mut stream = self.puzzles.input.stream_options();
        stream.skip = tally.progress.games;
        let mut job = Job::start_on(self.puzzles.input.inputs()?, stream, miner)?
            .until(deadline)
            .counting("game");
        let (mut step, mut last_step) = (Progress::default(), Instant::now());
        let mut record = |job: &Job<_>, step: &mut Progress, tally: &mut Tally| {
            step.games = job.records() - tally.progress.games;
            journal
                .iter_mut()
                .try_for_each(|journal| journal.append(step))
                .context("cannot record the progress")?;
            anyhow::Ok(tally.add(std::mem::take(step)))
        };
        while !results.is_full()
            && let Some(mined) = job.next()
        {
            step.reject(mined.rejected);
            let (new, repeated): (Vec<_>, Vec<_>) = mined
                .puzzles
                .into_iter()
                .partition(|puzzle| !tally.seen.contains(&puzzle.report.id));
            step.reject(
                repeated
                    .first()
                    .map(|_| (REPEATED.into(), repeated.len() as u64))
                    .into_iter()
                    .collect(),
            );
            step.puzzles = new.into_iter().map(|puzzle| puzzle.report).collect();
            if !step.puzzles.is_empty() || last_step.elapsed() > JOURNAL_EVERY {
                record(&job, &mut step, &mut tally)?
                    .into_iter()
                    .try_for_each(|puzzle| results.offer(&mut job, puzzle))?;
                last_step = Instant::now();
            }
        }
        record(&job, &mut step, &mut tally)?;

        // A resumed run holds all that the earlier one did, so it may replace its output.
        let (is_cut_short, is_whole) = (job.is_cut_short(), job.is_whole());
        let outcome = results.finish(job, is_whole || self.resume)?;
        tally.tell();
        match journal {
            Some(_) if is_cut_short => {
                console::note("the games are not all mined: the same command with --resume goes on")
            }
            Some(journal) => journal.remove()?,
            None => {}
        }
        Ok(outcome)
    }

    /// The journal beside the output file. What it already holds goes into `tally` and `results`.
    fn open_journal(
        &self,
        miner: &Miner,
        tally: &mut Tally,
        results: &mut Results,
    ) -> Result<Option<Journal>> {
        let Some(output) = self.puzzles.output.file() else {
            ensure!(!self.resume, "--resume needs -o to name a file");
            return Ok(None);
        };
        let path = PathBuf::from_iter([output]).with_added_extension("resume");
        let describe = |path: &std::path::Path| {
            format!("{} bytes", path.metadata().map_or(0, |file| file.len()))
        };
        let sizes: Vec<String> = self.puzzles.input.paths().map(describe).collect();
        let run = format!("inputs of {}; {}", sizes.join(", "), miner.settings());
        let journal = if self.resume && path.exists() {
            Journal::resume(&path, &run, |step| {
                tally.add(step).into_iter().try_for_each(|puzzle| results.offer_early(puzzle))
            })
        } else {
            if self.resume {
                console::note(&format!(
                    "there is no {} to go on from, so the run starts from the first game",
                    path.display()
                ));
            }
            Journal::create(&path, &run).map_err(Into::into)
        };
        journal.map(Some).with_context(|| format!("cannot use {}", path.display()))
    }
}

impl Tally {
    /// Counts a step, and gives its puzzles. They come the same way whether new or replayed.
    fn add(&mut self, step: Progress) -> Vec<Record> {
        self.progress.games += step.games;
        self.progress.reject(step.rejected);
        self.seen.extend(step.puzzles.iter().map(|report| report.id.clone()));
        step.puzzles.into_iter().map(Record::from_report).collect()
    }

    fn tell(&self) {
        let mut rejected: Vec<_> = self.progress.rejected.iter().collect();
        rejected.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let total: u64 = rejected.iter().map(|&(_, count)| count).sum();
        let (puzzles, games) =
            (counted(self.seen.len(), "puzzle"), counted(self.progress.games, "game"));
        console::note(&format!(
            "{puzzles} in {games}; {} rejected",
            counted(total as usize, "candidate")
        ));
        rejected
            .into_iter()
            .for_each(|(reason, count)| console::detail(&format!("{count:>9}  {reason}")));
    }
}
