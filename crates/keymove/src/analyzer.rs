//! The analyses that a run makes, in the order in which they depend on each other.

use keymove_core::Puzzle;
use keymove_formats::{Record, Sections};
use keymove_report::Report;
use keymove_solver::Solver;

use crate::{Rater, Solving};

/// Fills in reports. It does nothing until it is given analyses, and can be shared by threads.
#[derive(Debug, Default)]
pub struct Analyzer {
    solver: Option<(Solver, Solving)>,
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
        Self { rater: Some(rater), ..self }
    }

    /// Adds `solution`, and `solvability` if the solver has a clock. Solved problems get a line.
    #[must_use]
    pub fn with_solver(self, solver: Solver, solving: Solving) -> Self {
        Self { solver: Some((solver, solving)), ..self }
    }

    /// The sections that it fills in.
    pub fn sections(&self) -> Sections {
        let mut sections = Sections::default();
        sections.rating = self.rater.is_some();
        if let Some((solver, Solving::Everything | Solving::Mates)) = &self.solver {
            sections.solution = true;
            sections.solvability = solver.options().solvability.is_some();
        }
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
        if let Some((solver, solving)) = &self.solver {
            for record in records.iter_mut() {
                solving.apply(solver, record);
            }
        }
        if let Some(rater) = &self.rater {
            rater.rate(records);
            records.iter_mut().for_each(|record| self.explain_missing_rating(record));
        }
    }

    /// A record with no line is bad only if a rating is all that was asked for.
    fn explain_missing_rating(&self, record: &mut Record) {
        if record.puzzle().is_some_and(|puzzle| puzzle.line().is_empty()) {
            if self.sections().solution {
                record.report.warn("it is not rated, since no line was given or found");
            } else {
                record.fail("it has no moves to rate, and none were found: give its solution, as with --moves");
            }
        }
    }

    /// How many records a thread should take at once. Problems differ too much to go in batches.
    pub(crate) fn batch_size(&self) -> usize {
        if self.sections().solution { 1 } else { 16 }
    }
}
