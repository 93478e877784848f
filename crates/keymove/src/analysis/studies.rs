//! The tactician's work on studies: their line, their test, their answer and their solvability.

use keymove_core::{Budget, Puzzle, shakmaty::Position};
use keymove_formats::Record;
use keymove_report::{Percentiles, Section, SectionSet};
use keymove_solver::solvability::Clock;
use keymove_tactics::{
    Analyst, EngineError, Lesson, answer_study,
    endgame::{self, Depth},
};

use super::{
    RecordBudget, Tactician, engines::Glance, messages::Warning, settings_hash,
    tactician::unless_failed,
};

/// A bare position of so few men, in which one move alone wins or draws, is taken for a study.
const MOST_MEN_OF_A_BARE_STUDY: usize = 5;

#[derive(Debug, Clone)]
pub(super) struct StudyStage {
    pub tactician: Tactician,
    pub wanted: SectionSet,
    /// How far a study is taken where only its `solution` is wanted.
    pub depth: Depth,
    pub clock: Clock,
    /// The user's own table of solvabilities.
    pub percentiles: Option<Percentiles>,
}

impl StudyStage {
    pub fn new(tactician: Tactician, wanted: SectionSet) -> Self {
        Self { tactician, wanted, depth: Depth::Test, clock: Clock::Nodes, percentiles: None }
    }

    /// Fills in those of the wanted sections that `is_due` says a study lacks.
    pub fn apply(
        &self,
        record: &mut Record,
        budget: &RecordBudget,
        is_due: impl Fn(Section, &Record) -> bool,
    ) {
        let budget = || budget.stage(self.tactician.limits);
        let posed = self.pose(record, budget());
        unless_failed(posed, record);
        if record.puzzle().and_then(Puzzle::study).is_none() {
            return;
        }
        let due: SectionSet =
            self.wanted.iter().filter(|&section| is_due(section, record)).collect();
        let inquired = self.inquire(record, due, budget());
        unless_failed(inquired, record);
        let lacks_solvability =
            self.wanted.has(Section::Solvability) && record.report.solvability.is_none();
        let fails = record.report.solution.as_ref().is_some_and(|it| it.failure.is_some());
        let is_due = !fails && (due.has(Section::Solvability) || lacks_solvability);
        if let Some(puzzle) = record.puzzle().filter(|_| is_due) {
            let found =
                endgame::solvability(puzzle, self.clock, self.percentiles.as_ref(), &budget());
            record.report.solvability = unless_failed(found, record).flatten();
            let table = self.percentiles.as_ref().map(Percentiles::to_json);
            record.stamp(Section::Solvability, settings_hash((self.clock, table)));
        }
    }

    /// Gives a bare position its task, if it has very few men or a composer, and no mate was found in it.
    fn pose(&self, record: &mut Record, budget: Budget) -> Result<(), EngineError> {
        let is_bare =
            |it: &&Puzzle| it.stipulation.is_none() && it.line().is_empty() && it.setup().is_none();
        let Some(puzzle) = record.puzzle().filter(is_bare) else { return Ok(()) };
        let is_composed = record.has_author();
        if !is_composed && puzzle.position().board().occupied().count() > MOST_MEN_OF_A_BARE_STUDY {
            return Ok(());
        }
        let Some(mut analyst) = self.tactician.analyst(puzzle, budget)? else { return Ok(()) };
        if let Some(task) = endgame::task_of(
            &mut analyst,
            puzzle.position(),
            is_composed,
            self.tactician.study_effort,
        )? {
            record.pose_as(task);
            record.report.warn_of(Warning::TakenForStudy(task));
        }
        Ok(())
    }

    fn inquire(
        &self,
        record: &mut Record,
        due: SectionSet,
        budget: Budget,
    ) -> Result<(), EngineError> {
        let Some(puzzle) = record.puzzle().cloned() else { return Ok(()) };
        let needs_test = due.has(Section::Answer) || due.has(Section::Verification);
        let gives_solution =
            due.has(Section::Answer) || (due.has(Section::Solution) && self.depth != Depth::Line);
        let depth = match () {
            () if needs_test => Depth::Test,
            () if gives_solution => self.depth,
            () if puzzle.line().is_empty() => Depth::Line,
            () => return Ok(()),
        };
        let Some(mut analyst) = self.tactician.analyst(&puzzle, budget)? else { return Ok(()) };
        let (asides, effort) = (record.asides(), self.tactician.study_effort);
        let inquiry = endgame::inquire(&mut analyst, &puzzle, &asides, depth, effort)?;
        if let Err(error) = record.extend_line(&inquiry.line()[puzzle.line().len()..]) {
            record.fail_with(error);
            return Ok(());
        }
        record.report.engine = Some(analyst.engine.name().into());
        let solution = inquiry.solution();
        if inquiry.line().is_empty() && !gives_solution {
            record.report.warn_of(Warning::NoStudyLine(solution.status));
        }
        if gives_solution {
            record.report.solution = Some(solution);
            self.tactician.stamp(Section::Solution, record);
        }
        if due.has(Section::Verification) {
            record.report.verification = Some(inquiry.verification());
            self.tactician.stamp(Section::Verification, record);
        }
        if due.has(Section::Answer) {
            record.report.answer = self.answer(&mut analyst, record, &inquiry)?;
            self.tactician.stamp(Section::Answer, record);
        }
        Ok(())
    }

    fn answer(
        &self,
        analyst: &mut Analyst,
        record: &Record,
        inquiry: &endgame::Inquiry,
    ) -> Result<Option<keymove_report::Answer>, EngineError> {
        let Some(puzzle) = record.puzzle().filter(|it| !it.line().is_empty()) else {
            return Ok(None);
        };
        let (asides, mut lesson) = (record.asides(), Lesson::new(puzzle));
        lesson.asides = &asides;
        lesson.instinct = Some(&Glance);
        answer_study(analyst, &lesson, inquiry, self.tactician.study_effort).map(Some)
    }
}
