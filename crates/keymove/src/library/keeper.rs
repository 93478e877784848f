//! Giving a library the analyses that have been made of its puzzles.

use std::time::{Duration, Instant};

use keymove_formats::Record;
use keymove_report::Report;
use keymove_store::{Library, Mark, StoreError};

use super::marks;

/// Analyses are stored together, but never wait longer than this while more come.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const MOST_WAITING: usize = 500;

/// Dropping it stores what is still waiting.
#[derive(Debug)]
pub(crate) struct Keeper {
    library: Library,
    waiting: Vec<(Report, Vec<Mark>)>,
    last_stored: Instant,
}

impl Keeper {
    pub fn new(library: Library) -> Self {
        Self { library, waiting: Vec::new(), last_stored: Instant::now() }
    }

    /// Takes the record's analyses, if it is from this library and they are new.
    pub fn see(&mut self, record: &Record) -> Result<(), StoreError> {
        self.waiting.extend(Self::news(&self.library, record)?);
        if self.waiting.len() >= MOST_WAITING || self.last_stored.elapsed() >= LONGEST_WAIT {
            self.store()?;
        }
        Ok(())
    }

    pub fn store(&mut self) -> Result<(), StoreError> {
        self.last_stored = Instant::now();
        self.library.keep_analyses(&std::mem::take(&mut self.waiting))
    }

    /// Stores the analyses of some records at once.
    pub fn keep<'a>(
        library: &Library,
        records: impl IntoIterator<Item = &'a Record>,
    ) -> Result<(), StoreError> {
        let news = records.into_iter().filter_map(|it| Self::news(library, it).transpose());
        library.keep_analyses(&news.collect::<Result<Vec<_>, _>>()?)
    }

    fn news(library: &Library, record: &Record) -> Result<Option<(Report, Vec<Mark>)>, StoreError> {
        let Some(puzzle) = record.puzzle() else { return Ok(None) };
        let is_new = library.lacks_analyses_of(&record.report)?;
        Ok(is_new.then(|| (record.report.clone(), marks::all(puzzle))))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // What cannot be stored is only computed again.
        _ = self.store();
    }
}
