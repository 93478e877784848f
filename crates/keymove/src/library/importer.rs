//! Making records ready for a library, on the threads that read them.

use keymove_core::{Budget, Puzzle};
use keymove_formats::{Entry, Record};
use keymove_report::{Holding, Report};
use keymove_solver::Limits;
use keymove_store::{
    Accession, Library, Shelving, StoreError, Writing, stated_rating, stated_themes,
};
use keymove_tactics::themes;

use super::marks::{self, Glimpse};
use crate::analysis::{Analyzer, Process, Selection};

/// A record, with its puzzle unless it is bad or not selected.
#[derive(Debug)]
pub(crate) struct Imported {
    pub record: Record,
    pub accession: Option<Accession>,
}

impl AsRef<Record> for Imported {
    fn as_ref(&self) -> &Record {
        &self.record
    }
}

#[derive(Debug)]
pub(crate) struct Importer {
    analyzer: Analyzer,
    selection: Selection,
    /// Whether a file's own ratings are taken to be on Lichess's scale.
    trusts_ratings: bool,
    glimpse: Glimpse,
}

impl Default for Importer {
    fn default() -> Self {
        Self::new(Analyzer::new(), Selection::default(), true)
    }
}

impl Importer {
    pub fn new(analyzer: Analyzer, selection: Selection, trusts_ratings: bool) -> Self {
        Self { analyzer, selection, trusts_ratings, glimpse: Glimpse::new(Glimpse::NODES) }
    }

    /// Puts records that have been analysed into a collection, and says how many it lacked.
    pub fn shelve(
        library: &Library,
        collection: &str,
        records: Vec<Record>,
    ) -> Result<usize, StoreError> {
        let imported = Self::default().process(records);
        let puzzles = Vec::from_iter(imported.into_iter().filter_map(|it| it.accession));
        let shelved = library.shelve(Some(collection), &puzzles)?;
        Ok(shelved
            .iter()
            .filter(|it| matches!(it.how, Shelving::New | Shelving::NewSource))
            .count())
    }

    /// Takes what the file states for what a library knows, so that selecting needs no network.
    fn take_stated(&self, report: &mut Report) {
        let mut stated = Holding::default();
        stated.rating = stated_rating(&report.meta).filter(|_| self.trusts_ratings);
        stated.themes = stated_themes(&report.meta);
        report.library = Some(stated);
    }

    /// `stated` is the puzzle before any analysis found its line, and so as it will come again.
    fn accession(&self, stated: &Puzzle, record: &Record, budget: &Budget) -> Option<Accession> {
        let puzzle = record.puzzle().filter(|_| self.selection.accepts(&record.report))?;
        let writing = Writing {
            notes: record.notes(),
            columns: record.columns(),
            is_numbered: record.is_numbered(),
        };
        let mut accession = Accession::new(stated, &record.report, writing);
        if let Some(whole) = self.glimpse.whole(puzzle, budget) {
            accession.set_marks(marks::all(&whole));
            if !accession.has_themes() {
                let themes = themes::of(&whole).into_iter().filter_map(|it| it.on_lichess());
                accession.set_themes(&Vec::from_iter(themes));
            }
        }
        Some(accession)
    }
}

impl Process for Importer {
    type Output = Imported;

    fn batch_size(&self, first: &Entry) -> usize {
        const PLAIN_BATCH: usize = 64;
        let is_plain = self.analyzer.sections() == Default::default();
        if is_plain { PLAIN_BATCH } else { self.analyzer.batch_size(first) }
    }

    fn process(&self, records: Vec<Record>) -> Vec<Imported> {
        self.process_within(records, &Budget::unlimited())
    }

    fn process_within(&self, mut records: Vec<Record>, budget: &Budget) -> Vec<Imported> {
        let stated = Vec::from_iter(records.iter().map(|record| record.puzzle().cloned()));
        records.iter_mut().for_each(|record| self.take_stated(&mut record.report));
        let import = |(record, stated): (Record, Option<Puzzle>)| Imported {
            accession: stated.and_then(|stated| self.accession(&stated, &record, budget)),
            record,
        };
        let analysed = self.analyzer.process_within(records, budget).into_iter().zip(stated);
        crate::analysis::while_in_budget(analysed, budget, import)
    }

    fn reading_limits(&self) -> Limits {
        self.analyzer.reading_limits()
    }

    fn stop(&self) {
        self.analyzer.stop();
    }
}
