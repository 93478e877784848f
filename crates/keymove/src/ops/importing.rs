//! Records on their way into a library, a batch at a time.

use std::{
    mem,
    path::Path,
    time::{Duration, Instant},
};

use keymove_core::text::counted;
use keymove_store::{Accession, Library, Shelving, StoreError, has_unread_rating};
use serde::Serialize;

use super::{Pass, Reply, RunError, Step, Steps, Tally};
use crate::library::Imported;

/// A batch is one transaction. A large one is quicker, and keeps other writers waiting longer.
const MOST_BYTES: usize = 32 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// The collection of puzzles that come from no file.
const UNNAMED: &str = "unsorted";

/// What an import has done for one collection.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImportCount {
    /// The collection.
    pub collection: String,
    /// The puzzles that no collection had.
    pub added: usize,
    /// Those that were there from elsewhere, and now have one more source.
    pub duplicates: usize,
    /// Those that were there from the same place, and have new fields or analyses.
    pub updated: usize,
    /// Those that were there just so.
    pub unchanged: usize,
    /// How many puzzles the collection has now.
    pub puzzles: usize,
}

/// An import in progress. What is stored stays, however it ends.
pub struct Importing {
    pass: Pass<Imported>,
    library: Library,
    /// Without one, each file goes into the collection of its own name.
    collection: Option<String>,
    /// How many more are wanted.
    room: usize,
    batch: Vec<Accession>,
    batch_file: String,
    batch_bytes: usize,
    batch_start: Instant,
    counts: Vec<ImportCount>,
    /// How many records have a field for their rating, with something else in it.
    unread_ratings: usize,
    has_failed: bool,
}

/// A file's name without its folder and its extensions.
pub(super) fn collection_for(file: &str) -> String {
    let name = Path::new(file.trim_end_matches(".zst").trim_end_matches(".gz")).file_stem();
    let name = name.map(|name| name.to_string_lossy().into_owned()).unwrap_or_default();
    let is_no_file = ["-", "argument", "request"].contains(&name.as_str());
    if is_no_file || Library::check_name(&name).is_err() { UNNAMED.into() } else { name }
}

impl Importing {
    pub(super) fn new(
        pass: Pass<Imported>,
        library: Library,
        collection: Option<String>,
        most: Option<usize>,
    ) -> Self {
        Self {
            pass,
            library,
            collection,
            room: most.unwrap_or(usize::MAX),
            batch: Vec::new(),
            batch_file: String::new(),
            batch_bytes: 0,
            batch_start: Instant::now(),
            counts: Vec::new(),
            unread_ratings: 0,
            has_failed: false,
        }
    }

    /// What has been stored so far, and where.
    pub fn reply(&self) -> Result<Reply, StoreError> {
        let (collections, mut counts) = (self.library.collections()?, self.counts.clone());
        let mut lines = Vec::new();
        for count in &mut counts {
            let is_it = |name: &str| Library::is_same_name(name, &count.collection);
            if let Some(found) = collections.iter().find(|it| is_it(&it.name)) {
                (count.collection, count.puzzles) = (found.name.clone(), found.puzzles);
            }
            let others = [
                (count.duplicates, "found twice and stored once"),
                (count.updated, "updated"),
                (count.unchanged, "there already"),
            ];
            let others =
                others.iter().filter(|it| it.0 > 0).map(|(n, what)| format!(", {n} {what}"));
            lines.push(
                keymove_core::text::printable(&format!(
                    "{}: {}{}; the collection now has {}",
                    count.collection,
                    counted(count.added, "new puzzle"),
                    String::from_iter(others),
                    count.puzzles
                )) + "\n",
            );
        }
        if self.unread_ratings > 0 {
            lines.push(format!(
                "The Rating of {} is no number from 100 to 4000, so the network's is used instead.\n",
                counted(self.unread_ratings, "puzzle")
            ));
        }
        Ok(Reply::new(
            counts,
            if lines.is_empty() { "Nothing was imported.".into() } else { lines.concat() },
        ))
    }

    /// What has been stored so far.
    pub(super) fn counts(&self) -> &[ImportCount] {
        &self.counts
    }

    /// The library's file.
    pub fn path(&self) -> &Path {
        self.library.path()
    }

    fn take(&mut self, Imported { record, accession }: Imported) -> Result<(), StoreError> {
        let Some(accession) = accession.filter(|_| self.room > 0) else { return Ok(()) };
        let file = record.report.source.as_ref().map_or("", |source| &source.file);
        if self.collection.is_none() && file != self.batch_file {
            self.store()?;
            self.batch_file = file.into();
        }
        self.unread_ratings += usize::from(has_unread_rating(&record.report.meta));
        self.batch_bytes += accession.size();
        self.batch.push(accession);
        self.room -= 1;
        if self.room == 0 {
            self.pass.finish();
        }
        Ok(())
    }

    fn store(&mut self) -> Result<(), StoreError> {
        let batch = mem::take(&mut self.batch);
        if !batch.is_empty() {
            let name = self.collection.clone().unwrap_or_else(|| collection_for(&self.batch_file));
            let shelved = self.library.shelve(Some(&name), &batch)?;
            let at = self.counts.iter().position(|count| count.collection == name);
            let count = match at {
                Some(at) => &mut self.counts[at],
                None => {
                    self.counts.push_mut(ImportCount { collection: name, ..Default::default() })
                }
            };
            for puzzle in shelved {
                *match puzzle.how {
                    Shelving::New => &mut count.added,
                    Shelving::NewSource => &mut count.duplicates,
                    Shelving::Updated => &mut count.updated,
                    Shelving::Unchanged => &mut count.unchanged,
                } += 1;
            }
        }
        (self.batch_bytes, self.batch_start) = (0, Instant::now());
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Step<()>>, StoreError> {
        let step = match self.pass.step().map(Step::into_done) {
            Some(Ok(imported)) => self.take(imported).map(|()| Some(Step::Done(())))?,
            Some(Err(other)) => Some(other),
            None => None,
        };
        let is_due = self.batch_bytes >= MOST_BYTES || self.batch_start.elapsed() >= LONGEST_WAIT;
        if step.is_none() || is_due {
            self.store()?;
        }
        Ok(step)
    }
}

impl Steps for Importing {
    type Output = ();

    fn step(&mut self) -> Option<Step<()>> {
        if self.has_failed {
            return None;
        }
        self.advance().unwrap_or_else(|error| {
            self.has_failed = true;
            self.pass.finish();
            Some(Step::Failed(RunError::Library(error.into())))
        })
    }

    fn is_ready(&mut self) -> bool {
        self.has_failed || self.pass.is_ready()
    }

    fn tally(&self) -> &Tally {
        self.pass.tally()
    }

    fn finish(&mut self) {
        self.pass.finish();
    }
}
