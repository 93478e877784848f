//! The analyses that a run makes, in the order in which they depend on each other.

use keymove_core::Puzzle;
use keymove_formats::{Record, Sections};
use keymove_report::Report;

use crate::Rater;

/// Fills in reports. It does nothing until it is given analyses, and can be shared by threads.
#[derive(Debug, Default)]
pub struct Analyzer {
    rater: Option<Rater>,
}

impl Analyzer {
    /// An analyzer with no analyses.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `rating` and `themes`.
    #[must_use]
    pub fn with_rater(self, rater: Rater) -> Self {
        Self { rater: Some(rater) }
    }

    /// The sections that it fills in.
    pub fn sections(&self) -> Sections {
        let mut sections = Sections::default();
        sections.rating = self.rater.is_some();
        sections
    }

    /// Analyses one puzzle.
    pub fn report(&self, puzzle: Puzzle) -> Report {
        let mut records = [Record::from(puzzle)];
        self.analyze(&mut records);
        let [record] = records;
        record.report
    }

    /// Analyses a batch. No record's result depends on the others.
    pub fn analyze(&self, records: &mut [Record]) {
        if let Some(rater) = &self.rater {
            rater.rate(records);
            for record in records {
                if record.puzzle().is_some_and(|puzzle| puzzle.line().is_empty()) {
                    record.fail("it has no moves to rate: give its solution, as with --moves");
                }
            }
        }
    }

    /// How many records a thread should take at once.
    pub(crate) fn batch_size(&self) -> usize {
        16
    }
}
