//! A whole operation as one iterator.

use std::{collections::VecDeque, io, sync::Mutex, task::Poll, time::Instant};

use keymove_core::Budget;
use keymove_formats::{Input, ReadError, Record};

use super::{
    Keeping, KeptJournal, Notice, Pass, RequestError, RunError, Step, Steps, Tally, memory::Memory,
    mining::Mining, pass::TICK,
};
use crate::{
    analysis::{Analyzer, Process, Selection, Selector, StreamOptions},
    compose::{Compositions, Repaired, Repairer},
    games::Miner,
};

/// What a [`Run`] has to say next.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A puzzle that the selection wants.
    Puzzle(Box<Record>),
    /// A record that could not be processed. Its report says why.
    Bad(Box<Record>),
    /// An input, or the rest of one, cannot be read.
    Unreadable(ReadError),
    /// Something to tell the user about the whole job.
    Note(String),
    /// Nothing yet. It comes at least ten times a second, so that the caller can give up.
    Waiting,
}

enum Source {
    Puzzles(Pass<Record>),
    Games(Box<Mining>),
    Repairs(Pass<Repaired>),
    Compositions(Box<Compositions>, Budget),
}

/// Reads, analyses and selects. Dropping it stops the work.
///
/// As an iterator it gives [`Event`]s. As [`Steps`] it gives the same with the notes as types.
///
/// ```
/// use keymove::{Event, Plan, Rater, Run, formats::Input, rating::Shipped};
///
/// let analyzer = Plan::rate().build(|| Rater::shipped(Shipped::Fast))?;
/// let input = Input::text("a.epd", "6k1/5ppp/8/8/8/8/8/3RK3 w - - pv Rd8#;");
/// for event in Run::analyze(vec![input], analyzer, Default::default())? {
///     match event {
///         Event::Puzzle(record) => assert!(record.report.rating.is_some()),
///         Event::Unreadable(error) => return Err(error.into()),
///         _ => {}
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Run {
    source: Source,
    selector: Selector,
    ready: VecDeque<Step<Record>>,
    tally: Tally,
    shortfall: Option<String>,
    last_step: Instant,
    offered: usize,
    lists_bad: bool,
    most_excess: usize,
    /// It is never locked: the mutex only lets a run be shared, as a connection cannot be.
    memory: Mutex<Memory>,
    is_over: bool,
}

impl Run {
    fn of(source: Source) -> Self {
        let mut run = Self {
            source,
            selector: Selector::new(Selection::default()),
            ready: VecDeque::new(),
            tally: Tally { noun: "problem", ..Tally::default() },
            shortfall: None,
            last_step: Instant::now(),
            offered: 0,
            lists_bad: false,
            most_excess: usize::MAX,
            memory: Mutex::default(),
            is_over: false,
        };
        run.update_tally();
        run
    }

    /// The puzzles of `inputs`.
    pub fn analyze(inputs: Vec<Input>, with: Analyzer, options: StreamOptions) -> io::Result<Self> {
        Self::process(inputs, with, options)
    }

    pub(super) fn process(
        inputs: Vec<Input>,
        with: impl Process<Output = Record>,
        options: StreamOptions,
    ) -> io::Result<Self> {
        Ok(Self::of(Source::Puzzles(Pass::start(inputs, with, options)?)))
    }

    /// What it gives to libraries.
    pub(super) fn memory(&mut self) -> &mut Memory {
        self.memory.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// The puzzles in the games of `inputs`, each once.
    pub fn mine(inputs: Vec<Input>, with: Miner, options: StreamOptions) -> io::Result<Self> {
        Ok(Self::of(Source::Games(Mining::start(inputs, with, options)?.into())))
    }

    /// [`Self::mine`], with a journal. What that holds of an earlier run is given first.
    pub fn mine_keeping(
        inputs: Vec<Input>,
        with: Miner,
        options: StreamOptions,
        keeping: Keeping,
    ) -> Result<Self, RequestError> {
        Ok(Self::of(Source::Games(Mining::start_keeping(inputs, with, options, keeping)?.into())))
    }

    /// The sound versions of the problems of `inputs`.
    pub fn repair(inputs: Vec<Input>, with: Repairer, options: StreamOptions) -> io::Result<Self> {
        Ok(Self::of(Source::Repairs(Pass::start(inputs, with, options)?)))
    }

    /// New problems.
    pub fn compose(compositions: Compositions) -> Self {
        let budget = compositions.budget().clone();
        Self::of(Source::Compositions(compositions.into(), budget))
    }

    /// Gives only what `selection` wants. The analyses must [provide](crate::Plan::provide_for) for it.
    #[must_use]
    pub fn selecting(self, selection: Selection) -> Self {
        Self { selector: Selector::new(selection), ..self }
    }

    /// Ends at `deadline`, with a note. A deadline in [`StreamOptions::budget`] also gives the
    /// records that were done by then and not yet taken.
    #[must_use]
    pub fn until(mut self, deadline: Option<Instant>) -> Self {
        match &mut self.source {
            Source::Puzzles(pass) => pass.end = deadline,
            Source::Games(mining) => mining.pass.end = deadline,
            Source::Repairs(pass) => pass.end = deadline,
            Source::Compositions(_, budget) => *budget = budget.clone().until(deadline),
        }
        self
    }

    /// Also gives each bad puzzle as [`Step::Done`], in its place, unless the selection filters.
    #[must_use]
    pub fn listing_bad(self) -> Self {
        Self { lists_bad: true, ..self }
    }

    /// Fails if the records that it holds to sort are larger than ordinary ones by `bytes`.
    #[must_use]
    pub fn holding_at_most(self, bytes: usize) -> Self {
        Self { most_excess: bytes, ..self }
    }

    /// How many records of the inputs are done.
    pub fn records(&self) -> usize {
        self.tally.records
    }

    /// Once it has ended: why the work is not all done, if the time ran out. It is a note too.
    pub fn shortfall(&self) -> Option<String> {
        self.shortfall.clone()
    }

    /// Once it has ended: its journal, if it has one and has given all that this held.
    pub fn take_journal(&mut self) -> Option<KeptJournal> {
        match &mut self.source {
            Source::Games(mining) => mining.take_journal(),
            Source::Puzzles(_) | Source::Repairs(_) | Source::Compositions(..) => None,
        }
    }

    /// Stops the work, as dropping it does, and waits until every search has ended.
    pub fn stop(self) {
        match self.source {
            Source::Puzzles(pass) => pass.stream.stop(),
            Source::Games(mining) => mining.pass.stream.stop(),
            Source::Repairs(pass) => pass.stream.stop(),
            Source::Compositions(compositions, _) => compositions.stop(),
        }
    }

    fn update_tally(&mut self) {
        match &self.source {
            Source::Puzzles(pass) => self.tally.clone_from(pass.tally()),
            Source::Games(mining) => self.tally.clone_from(mining.tally()),
            Source::Repairs(pass) => self.tally.clone_from(pass.tally()),
            Source::Compositions(compositions, _) => self.tally.records = compositions.found(),
        }
        self.tally.is_preselected = self.memory().is_preselected;
    }

    fn advance(&mut self) {
        let next = match &mut self.source {
            Source::Puzzles(pass) => pass.step().map(|step| step.map(|record| vec![record])),
            Source::Games(mining) => mining.step().map(|step| step.map(|record| vec![record])),
            Source::Repairs(pass) => pass.step().map(|step| step.map(Repaired::into_records)),
            Source::Compositions(..) => self.compose_next(),
        };
        self.update_tally();
        match next.map(Step::into_done) {
            Some(Ok(records)) => records.into_iter().for_each(|record| self.offer(record)),
            Some(Err(Step::Waiting)) => {}
            Some(Err(Step::Failed(error))) => self.fail(error),
            Some(Err(step)) => {
                if let Step::Notice(end @ (Notice::TimeEnded { .. } | Notice::OrderUnmet(_))) =
                    &step
                {
                    self.shortfall = Some(end.to_string());
                }
                // A run's last words come after the records that were held back.
                if matches!(&step, Step::Notice(notice) if notice.is_final()) {
                    self.release_held();
                }
                self.ready.push_back(step);
            }
            None => {
                self.release_held();
                let last_words = self.memory().close();
                self.ready.extend(last_words.into_iter().map(Step::Notice));
                self.is_over = true;
            }
        }
    }

    fn compose_next(&mut self) -> Option<Step<Vec<Record>>> {
        let Source::Compositions(compositions, budget) = &mut self.source else { return None };
        self.tally.is_interrupted = budget.is_cancelled();
        if self.tally.is_cut_short() || self.selector.is_full() {
            return None;
        } else if budget.is_interrupted() {
            compositions.cancel();
        }
        match compositions.poll(TICK) {
            Poll::Ready(Some(problem)) => Some(Step::Done(vec![problem])),
            Poll::Pending => Some(Step::Waiting),
            Poll::Ready(None) if budget.is_cancelled() => Some(Step::Waiting),
            Poll::Ready(None) => {
                let shortfall = compositions.shortfall()?;
                self.tally.is_out_of_time = true;
                Some(Step::Notice(Notice::OrderUnmet(shortfall)))
            }
        }
    }

    fn offer(&mut self, mut record: Record) {
        let is_selected = self.selector.accepts(&record);
        match self.memory().see(&mut record, is_selected) {
            Ok(notice) => self.ready.extend(notice.map(Step::Notice)),
            Err(error) => return self.fail(error.into()),
        }
        if record.report.error.is_none() {
            self.offered += 1;
        } else if !self.lists_bad {
            return;
        }
        self.ready.extend(self.selector.offer(record).map(Step::Done));
        if self.selector.excess_bytes() > self.most_excess {
            self.fail(RunError::TooMuchToSort(self.most_excess));
        } else if self.selector.is_full() {
            self.finish();
        }
    }

    fn release_held(&mut self) {
        self.ready.extend(self.selector.take_held().into_iter().map(Step::Done));
    }

    fn fail(&mut self, error: RunError) {
        self.finish();
        self.tally.is_interrupted = true;
        self.is_over = true;
        self.ready.push_back(Step::Failed(error));
    }

    /// How many records have passed the selection's filters, before any `top`.
    pub fn accepted(&self) -> usize {
        self.selector.accepted()
    }

    /// How many good records the selection has been offered.
    pub fn offered(&self) -> usize {
        self.offered
    }
}

impl Steps for Run {
    type Output = Record;

    fn step(&mut self) -> Option<Step<Record>> {
        while self.ready.is_empty() && !self.is_over {
            self.advance();
            if self.ready.is_empty() && !self.is_over && self.last_step.elapsed() >= TICK {
                self.ready.push_back(Step::Waiting);
            }
        }
        self.last_step = Instant::now();
        self.ready.pop_front()
    }

    fn is_ready(&mut self) -> bool {
        !self.ready.is_empty()
            || match &mut self.source {
                Source::Puzzles(pass) => pass.is_ready(),
                Source::Games(mining) => mining.is_ready(),
                Source::Repairs(pass) => pass.is_ready(),
                Source::Compositions(..) => false,
            }
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn finish(&mut self) {
        match &mut self.source {
            Source::Puzzles(pass) => pass.finish(),
            Source::Games(mining) => mining.finish(),
            Source::Repairs(pass) => pass.finish(),
            Source::Compositions(compositions, _) => compositions.cancel(),
        }
    }
}

impl Iterator for Run {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        Some(match self.step()? {
            Step::Done(record) => Event::Puzzle(record.into()),
            Step::Bad(record) => Event::Bad(record),
            Step::Unreadable(error) => Event::Unreadable(error),
            Step::Notice(notice) => Event::Note(notice.to_string()),
            Step::Failed(error) => Event::Note(error.to_string()),
            Step::Waiting => Event::Waiting,
        })
    }
}
