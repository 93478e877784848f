//! A run as the terminal shows it: its progress bar, its messages and its exit status.

use std::time::Duration;

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use keymove::{
    Process, Record, Report,
    chess::text::counted,
    formats::Input,
    ops::{Harvest, Notice, Pass, RunError, Step, Steps},
};

use crate::{
    args::InputArgs,
    console,
    destination::Fate,
    interrupt::{self, Listener},
    searches::Searches,
};

/// A run that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    AllDone,
    SomeBad,
    NothingDone,
    Interrupted,
}

impl Outcome {
    pub fn status(self) -> u8 {
        [0, 1, 2, interrupt::STATUS][self as usize]
    }

    /// A run whose results are not where they were asked for has not done all.
    pub fn after(self, output: Fate) -> Self {
        if self == Self::AllDone && output == Fate::Beside { Self::SomeBad } else { self }
    }
}

/// Gives a run's outputs in order, having shown its other steps.
pub struct Job<S> {
    pub steps: S,
    bar: ProgressBar,
    /// The solver's searches, of which a long one is shown.
    pub searches: Searches,
    input_names: String,
    /// The records that the command has found bad, besides those that the run has.
    rejected: usize,
    last_words: Vec<Notice>,
    failure: Option<RunError>,
    listener: Option<Listener>,
}

impl<T: AsRef<Record> + Send + 'static> Job<Pass<T>> {
    pub fn start(args: &InputArgs, process: impl Process<Output = T>) -> Result<Self> {
        Self::show(args.inputs()?, |inputs| {
            Ok(Pass::start(inputs, process, args.stream_options())?)
        })
    }
}

impl<S: Steps> Job<S> {
    /// Shows the run that `start` makes of `inputs`.
    pub fn show(inputs: Vec<Input>, start: impl FnOnce(Vec<Input>) -> Result<S>) -> Result<Self> {
        Ok(Self {
            bar: progress_bar(&inputs)?,
            input_names: inputs.iter().map(Input::name).collect::<Vec<_>>().join(", "),
            steps: start(inputs)?,
            searches: Searches::default(),
            rejected: 0,
            last_words: Vec::new(),
            failure: None,
            listener: Some(Listener::new()),
        })
    }

    /// Runs `write` with the bar out of its way.
    pub fn without_bar<R>(&self, write: impl FnOnce() -> R) -> R {
        if self.bar.elapsed() < BAR_DELAY { write() } else { self.bar.suspend(write) }
    }

    /// Counts a record as bad, and says why.
    pub fn reject(&mut self, report: &Report, cause: &str) {
        self.rejected += 1;
        self.without_bar(|| console::error(&located(report, cause)));
    }

    /// Says a record's warnings, for an output that has no place for them.
    pub fn repeat_warnings(&self, report: &Report) {
        for warning in &report.warnings {
            self.without_bar(|| console::warning(&located(report, warning)));
        }
    }

    /// Whether every input was read to its end, and nothing cut the work short.
    pub fn is_whole(&self) -> bool {
        let tally = self.steps.tally();
        tally.broken_inputs == 0 && !tally.is_cut_short() && !interrupt::has_come()
    }

    /// Fails if the run has.
    pub fn check(&mut self) -> Result<(), RunError> {
        self.failure.take().inspect(|_| self.bar.finish_and_clear()).map_or(Ok(()), Err)
    }

    /// The next output, or `Some(None)` if there is none yet.
    pub fn poll(&mut self) -> Option<Option<S::Output>> {
        self.show_progress();
        match self.steps.step()? {
            Step::Done(output) => {
                self.searches.forget();
                return Some(Some(output));
            }
            Step::Bad(record) => {
                let cause = record.report.located_error().unwrap_or_default();
                self.without_bar(|| console::error(&cause));
            }
            Step::Unreadable(error) => self.without_bar(|| console::error(&error.to_string())),
            Step::Notice(notice) if notice.is_final() => self.last_words.push(notice),
            Step::Notice(notice) => self.without_bar(|| console::warning(&notice.to_string())),
            Step::Failed(error) => self.failure = Some(error),
            Step::Waiting => {}
        }
        Some(None)
    }

    /// Says how it ended. From here on Ctrl-C ends the process, unless another listens.
    pub fn finish(&mut self) -> Outcome {
        self.listener = None;
        self.steps.finish();
        while let Some(step) = self.steps.step() {
            if let Step::Notice(notice) = step {
                self.last_words.push(notice);
            }
        }
        self.bar.finish_and_clear();
        let tally = self.steps.tally();
        let (records, bad) = (counted(tally.records, tally.noun), tally.bad + self.rejected);
        let outcome = match (tally.records.saturating_sub(bad), bad + tally.broken_inputs) {
            _ if interrupt::has_come() => Outcome::Interrupted,
            (0, 0) if tally.is_preselected => Outcome::AllDone,
            _ if tally.records == 0 && self.input_names.is_empty() => Outcome::NothingDone,
            (_, 0) if tally.is_out_of_time => Outcome::AllDone,
            (0, _) => Outcome::NothingDone,
            (_, 0) => Outcome::AllDone,
            _ => Outcome::SomeBad,
        };
        let is_empty = tally.records + tally.broken_inputs == 0 && !tally.is_out_of_time;
        if outcome == Outcome::Interrupted || tally.is_out_of_time {
            self.searches.tell_where_it_stopped();
        }
        if outcome == Outcome::Interrupted {
            console::note(&format!("interrupted after {records}"));
        } else if is_empty && tally.is_preselected {
            console::note("the selection matches no puzzle of the library");
        } else if is_empty {
            console::error(&format!("{}: no puzzles were found", self.input_names));
        } else if bad > 0 && tally.records > 1 {
            console::note(&format!("{bad} of {records} could not be processed"));
        }
        for notice in self.last_words.drain(..) {
            match notice {
                Notice::Mined(harvest) => tell_harvest(&harvest),
                Notice::OrderUnmet(cause) if outcome == Outcome::NothingDone => {
                    console::error(&cause)
                }
                Notice::OrderUnmet(cause) => console::warning(&cause),
                other => console::note(&other.to_string()),
            }
        }
        outcome
    }

    fn show_progress(&mut self) {
        self.searches.look();
        if self.bar.is_hidden() {
            self.searches.log();
        } else if self.bar.elapsed() >= BAR_DELAY {
            let tally = self.steps.tally();
            self.bar.set_position(tally.bytes_read);
            self.bar.set_message(format!("{} {}s", HumanCount(tally.records as u64), tally.noun));
            self.bar.set_prefix(self.searches.rows());
        }
    }
}

impl<S: Steps> Iterator for Job<S> {
    type Item = S::Output;

    fn next(&mut self) -> Option<S::Output> {
        loop {
            if let Some(output) = self.poll()? {
                return Some(output);
            }
        }
    }
}

fn tell_harvest(harvest: &Harvest) {
    let mut rejected: Vec<_> = harvest.rejected.iter().collect();
    rejected.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let total: u64 = harvest.rejected.values().sum();
    console::note(&format!(
        "{} in {}; {} rejected",
        counted(harvest.puzzles, "puzzle"),
        counted(harvest.games, "game"),
        counted(total as usize, "candidate")
    ));
    for (reason, count) in rejected {
        console::detail(&format!("{count:>9}  {reason}"));
    }
}

fn located(report: &Report, message: &str) -> String {
    report.source.as_ref().map_or(message.into(), |source| format!("{source}: {message}"))
}

/// A bar over the inputs' bytes if their size is known, else a spinner. Only a terminal shows it.
fn progress_bar(inputs: &[Input]) -> Result<ProgressBar> {
    let size = |input: &Input| match input {
        Input::File(path) => {
            path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
        }
        _ => None,
    };
    // Reading runs ahead of the work, so a small file's bar would be full from the start.
    const SMALLEST: u64 = 1 << 18;
    let total = inputs.iter().map(size).sum::<Option<u64>>().filter(|&total| total >= SMALLEST);
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{bar:32.cyan/blue} {percent}%  {msg}, {eta} left{prefix}")
        }
        None => (ProgressBar::new_spinner(), "{spinner} {msg} in {elapsed}{prefix}"),
    };
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

/// Says on a terminal that some work is going on, until it is finished.
pub fn spinner(message: &str) -> Result<ProgressBar> {
    let bar = progress_bar(&[])?.with_message(message.to_owned());
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    Ok(bar)
}
