//! A run over the inputs: its progress bar, its messages and its exit status.

use std::{
    collections::{BTreeMap, HashSet},
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use keymove::{Analyzer, Record, Report, Stream, chess::text::counted, formats::Input};

use crate::{args::InputArgs, console};

/// How often the bar moves, and how soon Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(100);
/// A run that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    AllDone,
    SomeBad,
    NothingDone,
    Interrupted,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(match outcome {
            Outcome::AllDone => 0,
            Outcome::SomeBad => 1,
            Outcome::NothingDone => 2,
            Outcome::Interrupted => INTERRUPTED_STATUS,
        })
    }
}

/// Gives the analysed records in order, having reported whatever went wrong with each.
pub struct Job {
    stream: Stream,
    bar: ProgressBar,
    input_names: String,
    notices: HashSet<String>,
    records: usize,
    bad_records: usize,
    /// How many records of each kind were set aside.
    skipped: BTreeMap<&'static str, usize>,
    broken_inputs: usize,
}

impl Job {
    pub fn start(args: &InputArgs, analyzer: Analyzer) -> Result<Self> {
        Self::start_on(args.inputs()?, args, analyzer)
    }

    /// Reads `inputs` in place of those that `args` names.
    pub fn start_on(inputs: Vec<Input>, args: &InputArgs, analyzer: Analyzer) -> Result<Self> {
        // This fails if an earlier job has set it. Without it, Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_STATUS.into());
            }
        });
        Ok(Self {
            bar: progress_bar(&inputs)?,
            input_names: inputs.iter().map(Input::name).collect::<Vec<_>>().join(", "),
            stream: Stream::start(inputs, analyzer, args.stream_options())?,
            notices: HashSet::new(),
            records: 0,
            bad_records: 0,
            skipped: BTreeMap::new(),
            broken_inputs: 0,
        })
    }

    /// Whether the next record can be had without waiting.
    pub fn is_ready(&mut self) -> bool {
        self.stream.wait(Duration::ZERO)
    }

    /// Runs `write` with the bar out of its way.
    pub fn without_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.bar.elapsed() < BAR_DELAY { write() } else { self.bar.suspend(write) }
    }

    /// Counts a record as bad, and says why.
    pub fn reject(&mut self, report: &Report, cause: &str) {
        self.bad_records += 1;
        self.without_bar(|| console::error(&located(report, cause)));
    }

    /// Says a record's warnings, for an output that has no place for them.
    pub fn repeat_warnings(&self, report: &Report) {
        for warning in &report.warnings {
            self.without_bar(|| console::warning(&located(report, warning)));
        }
    }

    /// Whether every input was read to its end.
    pub fn is_whole(&self) -> bool {
        self.broken_inputs == 0 && !INTERRUPTED.load(Ordering::Relaxed)
    }

    pub fn good_records(&self) -> usize {
        self.records - self.bad_records - self.skipped.values().sum::<usize>()
    }

    pub fn finish(self) -> Outcome {
        self.bar.finish_and_clear();
        let records = counted(self.records, "record");
        if INTERRUPTED.load(Ordering::Relaxed) {
            console::note(&format!("interrupted after {records}"));
            return Outcome::Interrupted;
        }
        for (kind, count) in &self.skipped {
            console::note(&format!("skipped {count} of {records}: {kind}"));
        }
        if self.records == 0 && self.broken_inputs == 0 {
            console::error(&format!("{}: no puzzles were found", self.input_names));
        } else if self.bad_records > 0 && self.records > 1 {
            console::note(&format!("{} of {records} could not be processed", self.bad_records));
        }
        match (self.records - self.bad_records, self.bad_records + self.broken_inputs) {
            (0, _) => Outcome::NothingDone,
            (_, 0) => Outcome::AllDone,
            _ => Outcome::SomeBad,
        }
    }

    fn show_progress(&self) {
        if !self.bar.is_hidden() && self.bar.elapsed() >= BAR_DELAY {
            self.bar.set_position(self.stream.bytes_read());
            self.bar.set_message(format!("{} records", HumanCount(self.records as u64)));
        }
    }
}

impl Iterator for Job {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while !INTERRUPTED.load(Ordering::Relaxed) {
            self.show_progress();
            if !self.stream.wait(TICK) {
                continue;
            }
            match self.stream.next()? {
                Ok(record) => {
                    self.records += 1;
                    if let Some(notice) = record.notice().filter(|&n| self.notices.insert(n.into()))
                    {
                        self.without_bar(|| console::warning(notice));
                    }
                    if let Some(kind) = record.skipped() {
                        *self.skipped.entry(kind).or_default() += 1;
                        continue;
                    }
                    if let Some(cause) = &record.report.error {
                        self.reject(&record.report, cause);
                    }
                    return Some(record);
                }
                Err(error) => {
                    self.broken_inputs += 1;
                    self.without_bar(|| console::error(&error.to_string()));
                }
            }
        }
        None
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
            (ProgressBar::new(total), "{bar:32.cyan/blue} {percent}%  {msg}, {eta} left")
        }
        None => (ProgressBar::new_spinner(), "{spinner} {msg} in {elapsed}"),
    };
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}
