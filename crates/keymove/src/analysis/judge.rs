//! The beauty model, filling in reports.

use keymove_core::ContentHash;
use keymove_formats::Record;
use keymove_report::{Percentiles, Status};
use keymove_solver::Solved;

use super::{messages::Warning, settings_hash};

/// Fills in `beauty`.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Judge {
    /// The user's own collection, to rank against as well as the built-in ones.
    pub collection: Option<Percentiles>,
}

impl Judge {
    /// How many of a problem's lines the solver should list. More hardly move their mean.
    pub const MOST_LINES: usize = 2000;

    pub(super) fn settings(&self) -> ContentHash {
        settings_hash(self.collection.as_ref().map(Percentiles::to_json))
    }

    pub(super) fn score(&self, record: &mut Record, solved: Option<&Solved>) {
        let Some(puzzle) = record.puzzle() else { return };
        let problem = solved.filter(|_| puzzle.stipulation.is_some() && puzzle.study().is_none());
        let mean = problem.and_then(|found| {
            keymove_beauty::of_problem(puzzle, &found.solution, &found.lines, found.line_count)
        });
        let is_one_line_of_many = mean.is_none()
            && problem.is_some_and(|found| found.solution.status != Status::NoSolution);
        let mut beauty = mean.or_else(|| keymove_beauty::of_line(puzzle));
        if let Some(beauty) = &mut beauty {
            self.collection.iter().for_each(|table| beauty.rank_among("your collection", table));
            if is_one_line_of_many {
                record.report.warn_of(Warning::BeautyOfOneLine);
            }
        }
        record.report.beauty = beauty;
    }
}
