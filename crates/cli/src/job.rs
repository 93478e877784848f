//! A run over the inputs: its progress bar, its messages and its exit status.

use std::{
    collections::{BTreeMap, HashSet},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use keymove::{
    Process, Record, Report, Stream, StreamOptions, chess::text::counted, formats::Input,
};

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

impl Outcome {
    pub fn status(self) -> u8 {
        [0, 1, 2, INTERRUPTED_STATUS][self as usize]
    }
}

/// From now on Ctrl-C asks the run to end, and a second one ends the process.
pub fn catch_interrupts() {
    // This fails if an earlier job has set it. Without it, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
    });
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Gives the analysed records in order, having reported whatever went wrong with each.
pub struct Job<T = Record> {
    stream: Stream<T>,
    /// What the records are, in messages.
    noun: &'static str,
    deadline: Option<Instant>,
    is_out_of_time: bool,
    bar: ProgressBar,
    input_names: String,
    notices: HashSet<String>,
    records: usize,
    bad_records: usize,
    /// How many records of each kind were set aside.
    skipped: BTreeMap<&'static str, usize>,
    broken_inputs: usize,
}

impl<T: AsRef<Record> + Send + 'static> Job<T> {
    pub fn start(args: &InputArgs, process: impl Process<Output = T>) -> Result<Self> {
        Self::start_on(args.inputs()?, args.stream_options(), process)
    }

    pub fn start_on(
        inputs: Vec<Input>,
        options: StreamOptions,
        process: impl Process<Output = T>,
    ) -> Result<Self> {
        catch_interrupts();
        Ok(Self {
            bar: progress_bar(&inputs)?,
            input_names: inputs.iter().map(Input::name).collect::<Vec<_>>().join(", "),
            records: options.skip,
            stream: Stream::start(inputs, process, options)?,
            noun: "record",
            deadline: None,
            is_out_of_time: false,
            notices: HashSet::new(),
            bad_records: 0,
            skipped: BTreeMap::new(),
            broken_inputs: 0,
        })
    }
}

impl<T: AsRef<Record>> Job<T> {
    /// Ends the job at `deadline`, which is no failure.
    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    pub fn counting(self, noun: &'static str) -> Self {
        Self { noun, ..self }
    }

    /// Whether the next record can be had without waiting.
    pub fn is_ready(&mut self) -> bool {
        self.stream.wait(Duration::ZERO)
    }

    /// Runs `write` with the bar out of its way.
    pub fn without_bar<R>(&self, write: impl FnOnce() -> R) -> R {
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
        self.broken_inputs == 0 && !is_interrupted()
    }

    /// Whether it was interrupted, or ran out of time.
    pub fn is_cut_short(&self) -> bool {
        self.is_out_of_time || is_interrupted()
    }

    /// How many records have been read, of any kind.
    pub fn records(&self) -> usize {
        self.records
    }

    pub fn finish(self) -> Outcome {
        self.bar.finish_and_clear();
        let records = counted(self.records, self.noun);
        if is_interrupted() {
            console::note(&format!("interrupted after {records}"));
            return Outcome::Interrupted;
        }
        for (kind, count) in &self.skipped {
            console::note(&format!("skipped {count} of {records}: {kind}"));
        }
        if self.is_out_of_time {
            console::note(&format!("the time ended after {records}"));
        }
        if self.records == 0 && self.is_out_of_time {
            return Outcome::AllDone;
        } else if self.records == 0 && self.broken_inputs == 0 {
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
            self.bar.set_message(format!("{} {}s", HumanCount(self.records as u64), self.noun));
        }
    }
}

impl<T: AsRef<Record>> Iterator for Job<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while !is_interrupted() {
            self.is_out_of_time = self.deadline.is_some_and(|end| Instant::now() >= end);
            if self.is_out_of_time {
                break;
            }
            self.show_progress();
            if !self.stream.wait(TICK) {
                continue;
            }
            match self.stream.next()? {
                // Ctrl-C reaches an engine too, so this one may have been spoilt by it.
                Ok(_) if is_interrupted() => break,
                Ok(output) => {
                    let record = output.as_ref();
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
                    return Some(output);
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
