//! The one loop over a run's inputs: it counts, sets aside, and minds the time.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    io,
    time::{Duration, Instant},
};

use keymove_core::Budget;
use keymove_formats::{Input, ReadError, Record};

use super::{Notice, RunError};
use crate::{
    analysis::{Process, Stream, StreamOptions},
    library::Reading,
};

/// The longest that a run is silent, and so how soon its caller can give up.
pub(super) const TICK: Duration = Duration::from_millis(50);
/// How long past the deadline the workers are given to hand in what they have done.
const GRACE: Duration = Duration::from_millis(200);

/// What a run has next.
#[derive(Debug)]
pub enum Step<T> {
    /// What became of a record.
    Done(T),
    /// A record that could not be processed. Its report says why.
    Bad(Box<Record>),
    /// An input, or the rest of one, cannot be read.
    Unreadable(ReadError),
    /// Something to tell the user.
    Notice(Notice),
    /// The run ends here, unfinished.
    Failed(RunError),
    /// Nothing yet.
    Waiting,
}

impl<T> Step<T> {
    /// The output if it has one, or else the same step for any kind of output.
    pub(super) fn into_done<U>(self) -> Result<T, Step<U>> {
        Err(match self {
            Self::Done(output) => return Ok(output),
            Self::Bad(record) => Step::Bad(record),
            Self::Unreadable(error) => Step::Unreadable(error),
            Self::Notice(notice) => Step::Notice(notice),
            Self::Failed(error) => Step::Failed(error),
            Self::Waiting => Step::Waiting,
        })
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Step<U> {
        self.into_done().map_or_else(|other| other, |output| Step::Done(change(output)))
    }
}

/// How far a run is.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Tally {
    /// What the records are, in messages: "record", "game" or "problem".
    pub noun: &'static str,
    /// The records that are done, of any kind.
    pub records: usize,
    /// Those that could not be processed.
    pub bad: usize,
    /// The inputs that could not be read to their end.
    pub broken_inputs: usize,
    /// The bytes read, as they are stored.
    pub bytes_read: u64,
    /// Whether the time ended before the work did.
    pub is_out_of_time: bool,
    /// Whether it was cancelled, or failed.
    pub is_interrupted: bool,
    /// Whether the records are what a query has found in a library, and so may well be none.
    pub is_preselected: bool,
}

impl Tally {
    /// Whether it ended with work left to do.
    pub fn is_cut_short(&self) -> bool {
        self.is_out_of_time || self.is_interrupted
    }
}

/// A run, as whoever shows it sees it.
pub trait Steps {
    /// What it gives.
    type Output;

    /// The next step, within a moment, or `None` at the end.
    fn step(&mut self) -> Option<Step<Self::Output>>;

    /// Whether the next step can be had without waiting.
    fn is_ready(&mut self) -> bool;

    /// How far it is.
    fn tally(&self) -> &Tally;

    /// Ends it early, since no more is wanted. Its last steps are still to come.
    fn finish(&mut self);
}

/// The outputs of a [`Process`] on some inputs. That of a bad record follows its [`Step::Bad`], and
/// that of one which was set aside is dropped. Dropping the pass stops the work.
pub struct Pass<T> {
    pub(super) stream: Stream<T>,
    budget: Budget,
    /// A deadline that the workers do not know of.
    pub(super) end: Option<Instant>,
    ready: VecDeque<Step<T>>,
    tally: Tally,
    assumed: HashSet<String>,
    skipped: BTreeMap<&'static str, usize>,
    stale: usize,
    is_over: bool,
}

impl<T: AsRef<Record> + Send + 'static> Pass<T> {
    /// Starts the work.
    pub fn start(
        inputs: Vec<Input>,
        process: impl Process<Output = T>,
        options: StreamOptions,
    ) -> io::Result<Self> {
        let inputs = inputs.into_iter().map(Reading::whole).collect();
        Ok(Self {
            budget: options.budget.clone(),
            tally: Tally { noun: "record", records: options.skip, ..Tally::default() },
            stream: Stream::start(inputs, process, options)?,
            end: None,
            ready: VecDeque::new(),
            assumed: HashSet::new(),
            skipped: BTreeMap::new(),
            stale: 0,
            is_over: false,
        })
    }
}

impl<T: AsRef<Record>> Pass<T> {
    /// Calls the records games.
    #[must_use]
    pub fn of_games(mut self) -> Self {
        self.tally.noun = "game";
        self
    }

    /// Ends the pass if it was cancelled or its time is long past, and says whether it is over.
    pub(super) fn gives_up(&mut self, has_waited: bool) -> bool {
        let is_past = |end: Option<Instant>, by| {
            end.is_some_and(|end| Instant::now().checked_duration_since(end) >= Some(by))
        };
        let is_late = is_past(self.end, Duration::ZERO)
            || has_waited && is_past(self.budget.deadline(), GRACE);
        if is_late || self.budget.is_cancelled() {
            self.cut_short();
        }
        self.is_over
    }

    fn cut_short(&mut self) {
        if !self.is_over {
            self.tally.is_interrupted = self.budget.is_cancelled();
            self.tally.is_out_of_time = !self.tally.is_interrupted;
            self.finish();
        }
    }

    fn advance(&mut self) {
        let is_ready = self.stream.wait(TICK);
        self.tally.bytes_read = self.stream.bytes_read();
        // Ctrl-C reaches an engine too, and may have spoilt what has just come.
        if self.gives_up(!is_ready) || !is_ready {
            return;
        }
        match self.stream.next() {
            Some(Ok(output)) => self.count(output),
            Some(Err(error)) => {
                self.tally.broken_inputs += 1;
                self.ready.push_back(Step::Unreadable(error));
            }
            None if self.stream.is_cut_short() => self.cut_short(),
            None => self.finish(),
        }
    }

    fn count(&mut self, output: T) {
        let record = output.as_ref();
        self.tally.records += 1;
        self.stale += usize::from(record.had_stale_results());
        if let Some(notice) = record.notice().filter(|&it| self.assumed.insert(it.into())) {
            self.ready.push_back(Step::Notice(Notice::Assumed(notice.into())));
        }
        if let Some(kind) = record.skipped() {
            *self.skipped.entry(kind).or_default() += 1;
            return;
        }
        if record.report.error.is_some() {
            self.tally.bad += 1;
            self.ready.push_back(Step::Bad(record.clone().into()));
        }
        self.ready.push_back(Step::Done(output));
    }

    /// Whether every record that it has counted has been given.
    pub(super) fn is_settled(&self) -> bool {
        self.ready.iter().all(|step| !matches!(step, Step::Done(_)))
    }
}

impl<T: AsRef<Record>> Steps for Pass<T> {
    type Output = T;

    fn step(&mut self) -> Option<Step<T>> {
        if self.ready.is_empty() && !self.is_over {
            self.advance();
        }
        self.ready.pop_front().or((!self.is_over).then_some(Step::Waiting))
    }

    fn is_ready(&mut self) -> bool {
        !self.ready.is_empty() || self.is_over || self.stream.wait(Duration::ZERO)
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn finish(&mut self) {
        if std::mem::replace(&mut self.is_over, true) {
            return;
        }
        self.stream.cancel();
        let Tally { records, noun, is_out_of_time, is_interrupted, .. } = self.tally;
        for (&kind, &count) in self.skipped.iter().filter(|_| !is_interrupted) {
            self.ready.push_back(Step::Notice(Notice::Skipped { kind, count, records, noun }));
        }
        if self.stale > 0 {
            self.ready.push_back(Step::Notice(Notice::StaleResults(self.stale)));
        }
        if is_out_of_time {
            self.ready.push_back(Step::Notice(Notice::TimeEnded { records, noun }));
        }
    }
}
