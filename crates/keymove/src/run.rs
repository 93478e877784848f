//! A whole job as one iterator, for front ends that have no terminal.

use std::{
    collections::{HashSet, VecDeque},
    io,
    task::Poll,
    time::{Duration, Instant},
};

use keymove_core::text::counted;
use keymove_formats::{Input, ReadError, Record};

use crate::{
    Analyzer, Selection, Selector, Stream, StreamOptions,
    compose::{Compositions, Repaired, Repairer},
    mine::{self, Mined, Miner, Rejections},
};

const TICK: Duration = Duration::from_millis(100);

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
    /// Nothing yet. It comes about ten times a second, so that the caller can give up.
    Waiting,
}

enum Source {
    Puzzles(Stream),
    Games(Stream<Mined>),
    Repairs(Stream<Repaired>),
    Compositions(Box<Compositions>),
}

/// Reads, analyses and selects. Dropping it stops the work.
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
    source: Option<Source>,
    selector: Selector,
    ready: VecDeque<Event>,
    deadline: Option<Instant>,
    last_event: Instant,
    /// The notices that have been given, and the puzzles that have been mined.
    seen: HashSet<String>,
    records: usize,
    mined: usize,
    skipped: Rejections,
    rejected: Rejections,
    shortfall: Option<String>,
}

impl Run {
    fn of(source: Source) -> Self {
        Self {
            source: Some(source),
            selector: Selector::new(Selection::default()),
            ready: VecDeque::new(),
            deadline: None,
            last_event: Instant::now(),
            seen: HashSet::new(),
            records: 0,
            mined: 0,
            skipped: Rejections::new(),
            rejected: Rejections::new(),
            shortfall: None,
        }
    }

    /// The puzzles of `inputs`.
    pub fn analyze(inputs: Vec<Input>, with: Analyzer, options: StreamOptions) -> io::Result<Self> {
        Ok(Self::of(Source::Puzzles(Stream::start(inputs, with, options)?)))
    }

    /// The puzzles in the games of `inputs`, each once.
    pub fn mine(inputs: Vec<Input>, with: Miner, options: StreamOptions) -> io::Result<Self> {
        Ok(Self::of(Source::Games(Stream::start(inputs, with, options)?)))
    }

    /// The sound versions of the problems of `inputs`.
    pub fn repair(inputs: Vec<Input>, with: Repairer, options: StreamOptions) -> io::Result<Self> {
        Ok(Self::of(Source::Repairs(Stream::start(inputs, with, options)?)))
    }

    /// New problems.
    pub fn compose(compositions: Compositions) -> Self {
        Self::of(Source::Compositions(compositions.into()))
    }

    /// Gives only what `selection` wants. The analyses must [provide](crate::Plan::provide_for) for it.
    #[must_use]
    pub fn selecting(self, selection: Selection) -> Self {
        Self { selector: Selector::new(selection), ..self }
    }

    /// Ends at `deadline`, with a note.
    #[must_use]
    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// How many records of the inputs are done.
    pub fn records(&self) -> usize {
        self.records
    }

    /// Once it has ended: why the work is not all done, if the time ran out. It is the last note too.
    pub fn shortfall(&self) -> Option<String> {
        self.shortfall.clone()
    }

    /// Takes what comes within a tick, and says whether there may be more.
    fn advance(&mut self) -> bool {
        fn poll<T>(stream: &mut Stream<T>) -> Poll<Option<Result<T, ReadError>>> {
            if stream.wait(TICK) { Poll::Ready(stream.next()) } else { Poll::Pending }
        }
        let next = match &mut self.source {
            None => return false,
            Some(Source::Puzzles(stream)) => poll(stream).map_ok(|record| vec![record]),
            Some(Source::Repairs(stream)) => poll(stream).map_ok(Repaired::into_records),
            Some(Source::Games(stream)) => poll(stream).map_ok(|mined| self.new_puzzles(mined)),
            Some(Source::Compositions(new)) => new.poll(TICK).map(|one| Some(Ok(vec![one?]))),
        };
        match next {
            Poll::Pending => {}
            Poll::Ready(None) => return false,
            Poll::Ready(Some(Err(error))) => self.ready.push_back(Event::Unreadable(error)),
            Poll::Ready(Some(Ok(records))) => {
                self.records += 1;
                records.into_iter().for_each(|record| self.take(record));
            }
        }
        !self.selector.is_full()
    }

    fn new_puzzles(&mut self, Mined { game, mut puzzles, rejected }: Mined) -> Vec<Record> {
        let all = puzzles.len();
        puzzles.retain(|puzzle| self.seen.insert(puzzle.report.id.clone()));
        self.mined += puzzles.len();
        let repeated = (mine::REPEATED.into(), (all - puzzles.len()) as u64);
        for (reason, count) in rejected.into_iter().chain([repeated]).filter(|&(_, n)| n > 0) {
            *self.rejected.entry(reason).or_default() += count;
        }
        puzzles.extend(game.puzzle().is_none().then_some(game));
        puzzles
    }

    fn take(&mut self, record: Record) {
        let notice = record.notice().filter(|&notice| self.seen.insert(notice.into()));
        self.ready.extend(notice.map(|notice| Event::Note(notice.into())));
        match record.skipped() {
            Some(kind) => *self.skipped.entry(kind.into()).or_default() += 1,
            None if record.report.error.is_some() => {
                self.ready.push_back(Event::Bad(record.into()))
            }
            None => self.ready.extend(self.selector.offer(record).map(Box::new).map(Event::Puzzle)),
        }
    }

    fn finish(&mut self, is_late: bool) {
        let is_full = self.selector.is_full();
        let selector = std::mem::replace(&mut self.selector, Selector::new(Selection::default()));
        self.ready.extend(selector.finish().into_iter().map(Box::new).map(Event::Puzzle));
        let (source, records) = (self.source.take(), counted(self.records, "record"));
        let skipped =
            self.skipped.iter().map(|(kind, n)| format!("skipped {n} of {records}: {kind}"));
        let mut notes: Vec<String> = skipped.collect();
        self.shortfall = is_late.then(|| format!("the time ended after {records}"));
        match source {
            Some(Source::Compositions(new)) if !is_full => self.shortfall = new.shortfall(),
            Some(Source::Games(_)) => {
                let (puzzles, games) =
                    (counted(self.mined, "puzzle"), counted(self.records, "game"));
                let reasons =
                    self.rejected.iter().map(|(reason, n)| format!("; {n} rejected: {reason}"));
                notes.push(format!("{puzzles} in {games}{}", reasons.collect::<String>()));
            }
            _ => {}
        }
        self.ready.extend(notes.into_iter().chain(self.shortfall.clone()).map(Event::Note));
    }
}

impl Iterator for Run {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while self.ready.is_empty() && self.source.is_some() {
            let is_late = self.deadline.is_some_and(|end| Instant::now() >= end);
            if is_late || !self.advance() {
                self.finish(is_late);
            } else if self.ready.is_empty() && self.last_event.elapsed() >= TICK {
                self.ready.push_back(Event::Waiting);
            }
        }
        self.last_event = Instant::now();
        self.ready.pop_front()
    }
}
