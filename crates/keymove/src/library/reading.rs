//! A library as an input.

use std::{collections::VecDeque, path::PathBuf, sync::Arc};

use keymove_formats::{Entry, Input, ReadError, ReadOptions, Record, Store, StoredEntries};
use keymove_report::Message;
use keymove_store::{Held, Library, Listed, Query, StoreError};

use super::LibraryError;

/// So many puzzles are read at one moment. Between two pages, others may write.
const PAGE: usize = 256;
/// A collection is read in the order of its files, so many puzzles at a time.
const ORDERED: usize = 30_000;

/// Some puzzles of a library: `first`, and then all that each of `queries` finds.
#[derive(Debug, Clone)]
pub(crate) struct Reading {
    path: PathBuf,
    /// It says which source of each puzzle is shown.
    query: Query,
    first: VecDeque<Listed>,
    queries: VecDeque<Query>,
}

impl Reading {
    /// Those that `query` finds, and then those that it may find once they are rated.
    pub fn of(path: impl Into<PathBuf>, query: Query) -> Self {
        let mut reading = Self::of_numbers(path, query.clone(), Vec::new()).and_pending();
        reading.queries.push_front(query);
        reading
    }

    pub fn of_numbers(path: impl Into<PathBuf>, query: Query, numbers: Vec<i64>) -> Self {
        Self {
            path: path.into(),
            query,
            first: numbers.into_iter().map(Listed::from).collect(),
            queries: VecDeque::new(),
        }
    }

    pub fn and_pending(mut self) -> Self {
        let mut pending = self.query.clone();
        pending.is_pending = true;
        self.queries.push_back(pending);
        self
    }

    /// Any file that is a library, as the whole of it. Other inputs stay as they are.
    pub fn whole(input: Input) -> Input {
        match input {
            Input::File(path) if Library::is_at(&path) => Self::of(path, Query::default()).into(),
            other => other,
        }
    }

    /// The next puzzles, or none at the end. `last` is where the first query has got to.
    fn page(&mut self, library: &Library, last: &mut i64) -> Result<Option<Vec<Held>>, StoreError> {
        if self.first.is_empty() {
            let Some(query) = self.queries.front() else { return Ok(None) };
            let most = if query.collections.is_empty() { PAGE } else { ORDERED };
            let numbers = Vec::from_iter(
                library.search(query)?.after(*last, most)?.iter().map(|it| it.number),
            );
            *last = numbers.get(most - 1).copied().unwrap_or(0);
            self.first = match query.collections.is_empty() {
                true => numbers.into_iter().map(Listed::from).collect(),
                false => library.as_listed(&numbers, query)?.into(),
            };
            self.queries.pop_front_if(|_| *last == 0);
        }
        library.puzzles(self.first.drain(..self.first.len().min(PAGE)), &self.query).map(Some)
    }
}

impl From<Reading> for Input {
    fn from(reading: Reading) -> Self {
        Self::Stored(Arc::new(reading))
    }
}

impl Store for Reading {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn entries(&self) -> Result<StoredEntries, ReadError> {
        let unreadable = |error: StoreError| ReadError::Store(Message::of(&error));
        let library = Library::open_existing(&self.path).map_err(unreadable)?;
        let (mut rest, mut last) = (Some(self.clone()), 0);
        let pages = std::iter::from_fn(move || match rest.as_mut()?.page(&library, &mut last) {
            Ok(page) => Some(Vec::from_iter(page?.into_iter().map(entry_of).map(Ok))),
            Err(error) => {
                rest = None;
                Some(vec![Err(unreadable(error))])
            }
        });
        Ok(Box::new(pages.flatten()))
    }
}

fn entry_of(held: Held) -> Entry {
    Entry::stored(held.report, held.notes).with_columns(held.columns)
}

pub(crate) fn record_of(held: Held) -> Record {
    entry_of(held).check(&ReadOptions::default())
}

/// The number of the one puzzle that has this id in one of `collections`, or in any. `@12` is the
/// puzzle of that number.
pub(crate) fn find_puzzle(
    library: &Library,
    id: &str,
    collections: &[String],
) -> Result<i64, LibraryError> {
    const MOST_NAMED: usize = 20;
    let mut query = Query::default();
    query.collections = collections.to_vec();
    query.filter.ids = vec![id.trim().into()];
    let found = library.search(&query)?.first(MOST_NAMED)?;
    let mut numbers = Vec::from_iter(found.iter().map(|it| it.number));
    if numbers.is_empty() {
        numbers = match id.trim().strip_prefix('@').and_then(|number| number.parse().ok()) {
            Some(number) => vec![number],
            None => library.unshelved_with_id(id.trim())?,
        };
    }
    let place = |held: &Held| {
        let holding = held.report.library.clone().unwrap_or_default();
        let source = held.report.source.clone().unwrap_or_default();
        (holding.number, format!("@{} ({source})", holding.number))
    };
    match &Vec::from_iter(library.puzzles(numbers, &query)?.iter().map(place))[..] {
        [] => {
            query.filter.ids.clear();
            query.filter.text = Some(id.into());
            let found = library.search(&query)?.first(MOST_NAMED)?;
            let mut ids = library
                .puzzles(found.iter().map(|it| it.number), &query)?
                .into_iter()
                .map(|it| it.report.id);
            Err(LibraryError::NoPuzzle(
                id.into(),
                ids.find(|other| other.eq_ignore_ascii_case(id.trim())),
            ))
        }
        [(number, _)] => Ok(*number),
        all => Err(LibraryError::SeveralPuzzles(
            id.into(),
            all.iter().map(|it| it.1.clone()).collect(),
        )),
    }
}
