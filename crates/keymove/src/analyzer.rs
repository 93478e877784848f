//! The analyses that a run makes, in the order in which they depend on each other.

use keymove_core::{Puzzle, Stipulation};
use keymove_formats::{Entry, Record, Sections};
use keymove_report::Report;
use keymove_solver::Solver;

use crate::{Arbiter, Finishes, Judge, Judging, Process, Rater, Solving, Tactician};

/// Fills in reports. It does nothing until it is given analyses, and can be shared by threads.
/// A [`Plan`](crate::Plan) builds the ones that the commands use.
#[derive(Debug, Default)]
pub struct Analyzer {
    finishes: Option<Finishes>,
    only: Option<Stipulation>,
    solver: Option<(Solver, Solving)>,
    tactician: Option<(Tactician, Sections)>,
    judge: Option<Judge>,
    arbiter: Option<Arbiter>,
    rater: Option<Rater>,
    pub(crate) keeps_results: bool,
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

    /// Finds missing lines, and adds those of `verification`, `tree` and `explanation` that are `wanted`.
    #[must_use]
    pub fn with_tactician(self, tactician: Tactician, wanted: Sections) -> Self {
        Self { tactician: Some((tactician, wanted)), ..self }
    }

    /// Adds `legality`.
    #[must_use]
    pub fn with_arbiter(self, arbiter: Arbiter) -> Self {
        Self { arbiter: Some(arbiter), ..self }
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
        sections.legality = self.arbiter.is_some();
        sections.beauty = self.judge.is_some();
        if let Some((_, wanted)) = &self.tactician {
            (sections.tree, sections.explanation, sections.verification) =
                (wanted.tree, wanted.explanation, wanted.verification);
        }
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
        let is_due = |is_there: bool| !(self.keeps_results && is_there);
        let mut records: Vec<&mut Record> =
            records.iter_mut().filter(|record| record.other_task().is_none()).collect();
        for record in &mut records {
            self.choose_puzzle(record);
            let lacks_beauty = self.judge.is_some() && is_due(record.report.beauty.is_some());
            let has_line = record.puzzle().is_some_and(|puzzle| !puzzle.line().is_empty());
            let is_solved = has_line && record.report.solution.is_some();
            let solver = self.solver.as_ref().filter(|_| lacks_beauty || is_due(is_solved));
            let solved = solver.and_then(|(solver, solving)| solving.apply(solver, record));
            if let Some((tactician, wanted)) = &self.tactician {
                let (mut wanted, report) = (*wanted, &record.report);
                wanted.explanation &= is_due(report.explanation.is_some());
                wanted.verification &= is_due(report.verification.is_some());
                tactician.apply(wanted, record);
            }
            self.arbiter.iter().for_each(|arbiter| arbiter.apply(record));
            if let Some(judge) = self.judge.as_ref().filter(|_| lacks_beauty) {
                judge.score(record, solved.as_ref());
            }
        }
        if let Some(rater) = &self.rater {
            let unrated =
                records.iter_mut().filter(|record| is_due(record.report.rating.is_some()));
            rater.rate(unrated.map(|record| &mut **record));
            for record in records {
                if record.puzzle().is_some_and(|puzzle| puzzle.line().is_empty()) {
                    record.report.warn("it is not rated, since no line was given or found");
                }
                self.tactician
                    .iter()
                    .for_each(|(tactician, _)| tactician.add_solving_chance(&mut record.report));
            }
        }
    }

    fn choose_puzzle(&self, record: &mut Record) {
        let takes_any_board =
            self.arbiter.as_ref().is_some_and(|arbiter| arbiter.judging == Judging::AnyBoard);
        match &self.finishes {
            None if takes_any_board => {
                record
                    .game()
                    .map(|game| game.moves().len())
                    .into_iter()
                    .for_each(|plies| record.take_from_game(plies, &[]));
            }
            Some(finishes) => {
                finishes.apply(self.solver.as_ref().map(|(solver, _)| solver), record)
            }
            None => refuse_whole_game(record),
        }
        if self.only.zip(record.report.stipulation).is_some_and(|(wanted, task)| wanted != task) {
            record.skip("problems with another stipulation");
        }
    }
}

pub(crate) fn refuse_whole_game(record: &mut Record) {
    if record.game().is_some_and(|game| game.puzzle_starts_after.is_none()) {
        record.fail(
            "it has no FEN tag: this is a whole game, not a puzzle; `keymove mine` finds the \
             puzzles in games",
        );
    }
}

impl Process for Analyzer {
    type Output = Record;

    /// Searches differ too much in their time to go in batches.
    fn batch_size(&self, first: &Entry) -> usize {
        let Sections { solution, tree, explanation, verification, .. } = self.sections();
        let proves = self.arbiter.as_ref().is_some_and(|arbiter| arbiter.proves);
        if self.keeps_results {
            8
        } else if (solution && !first.is_game()) || proves || tree || explanation || verification {
            1
        } else {
            16
        }
    }

    fn process(&self, mut records: Vec<Record>) -> Vec<Record> {
        self.analyze(&mut records);
        records
    }

    fn stop(&self) {
        self.solver.iter().for_each(|(solver, _)| solver.stop());
        self.tactician
            .iter()
            .flat_map(|(tactician, _)| &tactician.engine)
            .for_each(|engine| engine.shut_down());
    }
}
