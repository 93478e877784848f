//! The analyses that a run makes, in the order in which they depend on each other.

use keymove_core::{Puzzle, Stipulation};
use keymove_formats::{Entry, Record, Sections};
use keymove_report::Report;
use keymove_solver::Solver;

use crate::{Finishes, Judge, Rater, Solving};

/// Fills in reports. It does nothing until it is given analyses, and can be shared by threads.
/// A [`Plan`](crate::Plan) builds the ones that the commands use.
#[derive(Debug, Default)]
pub struct Analyzer {
    finishes: Option<Finishes>,
    only: Option<Stipulation>,
    solver: Option<(Solver, Solving)>,
    judge: Option<Judge>,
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

    /// Adds `beauty`. For a problem's mean, the solver must list full-length lines.
    #[must_use]
    pub fn with_judge(self, judge: Judge) -> Self {
        Self { judge: Some(judge), ..self }
    }

    /// Takes each whole game's final mate as its puzzle. Otherwise a whole game is a bad record.
    #[must_use]
    pub fn with_finishes(self, finishes: Finishes) -> Self {
        Self { finishes: Some(finishes), ..self }
    }

    /// Skips the problems that have another stipulation.
    #[must_use]
    pub fn only_for(self, task: Stipulation) -> Self {
        Self { only: Some(task), ..self }
    }

    /// The sections that it fills in.
    pub fn sections(&self) -> Sections {
        let mut sections = Sections::default();
        sections.rating = self.rater.is_some();
        sections.beauty = self.judge.is_some();
        if let Some((solver, _)) =
            self.solver.as_ref().filter(|(_, solving)| *solving != Solving::MissingLines)
        {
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
        for record in records.iter_mut() {
            self.choose_puzzle(record);
            let solved =
                self.solver.as_ref().and_then(|(solver, solving)| solving.apply(solver, record));
            if let Some(judge) = &self.judge {
                judge.score(record, solved.as_ref());
            }
        }
        if let Some(rater) = &self.rater {
            rater.rate(records);
            records.iter_mut().for_each(|record| self.explain_missing_rating(record));
        }
    }

    fn choose_puzzle(&self, record: &mut Record) {
        match &self.finishes {
            Some(finishes) => {
                finishes.apply(self.solver.as_ref().map(|(solver, _)| solver), record)
            }
            None if record.game().is_some_and(|game| game.puzzle_starts_after.is_none()) => {
                record.fail("it has no FEN tag: this is a whole game, not a puzzle");
            }
            None => {}
        }
        if self.only.zip(record.report.stipulation).is_some_and(|(wanted, task)| wanted != task) {
            record.skip("problems with another stipulation");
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

    /// How many records a thread should take, starting with `first`. Problems differ too much in
    /// their time to go in batches.
    pub(crate) fn batch_size(&self, first: Option<&Entry>) -> usize {
        if self.sections().solution && !first.is_some_and(Entry::is_game) { 1 } else { 16 }
    }
}
