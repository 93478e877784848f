//! The tactician's work for pupils and authors: answers, marking, and the book standard.

use keymove_core::{Aside, Budget, Puzzle, Stipulation, notation, parse_moves, shakmaty::Move};
use keymove_formats::Record;
use keymove_report::{Answer, BookVerdict, Check, Fault, Mark, MomentKind, Verification};
use keymove_tactics::{
    Analyst, EngineError, Lesson, answer_problem, answer_tactic, check, verify_book,
    verify_book_problem,
};

use super::{Tactician, engines::Glance};

/// What a line must come up to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Standard {
    /// Each of the solver's moves is the only one that wins
    #[default]
    Lichess,
    /// The line is right, nothing else is as good, and the defence is the best
    Book,
}

impl Tactician {
    pub(super) fn analyst(
        &self,
        puzzle: &Puzzle,
        budget: Budget,
    ) -> Result<Option<Analyst<'_>>, EngineError> {
        let engine = self.engine.as_ref().map(|choice| choice.engine_for(puzzle.position()));
        engine.map(|engine| Analyst::within(engine, budget)).transpose()
    }

    /// There is none for a puzzle with no line, or for a tactic with no engine.
    pub(super) fn answer(
        &self,
        record: &mut Record,
        budget: Budget,
    ) -> Result<Option<Answer>, EngineError> {
        let Some(puzzle) = record.puzzle().filter(|it| !it.line().is_empty()).cloned() else {
            return Ok(None);
        };
        let report = &record.report;
        let tries = report.solution.iter().flat_map(|found| found.tries.iter().flatten());
        let tried = tries.take(2).filter_map(|it| it.attack.played.to_move(puzzle.position()));
        let tried: Vec<Move> = tried.collect();
        let (asides, mut lesson) = (record.asides(), Lesson::new(&puzzle));
        (lesson.asides, lesson.tried) = (&asides, &tried);
        lesson.instinct = Some(&Glance);
        lesson.is_save = report.origin.as_ref().is_some_and(|it| it.kind == Some(MomentKind::Save));
        lesson.in_the_game = report.origin.as_ref().and_then(|origin| {
            let (at, played) =
                origin.left_with.map_or((0, origin.played), |it| (origin.followed, Some(it)));
            Some((at, played?.to_move(puzzle.positions().get(at)?)?))
        });
        if let Some(task) = puzzle.stipulation {
            return Ok(Some(answer_problem(&lesson, task, &budget)));
        }
        let Some(mut analyst) = self.analyst(&puzzle, budget)? else { return Ok(None) };
        record.report.engine = Some(analyst.engine.name().into());
        answer_tactic(&mut analyst, &lesson, self.effort).map(Some)
    }

    /// The engine is started only if the line and the exact solver do not settle it, or if tables
    /// may refute a study's line.
    pub(super) fn mark(
        &self,
        record: &mut Record,
        attempt: &str,
        budget: Budget,
    ) -> Result<Option<Check>, EngineError> {
        let Some(puzzle) = record.puzzle().cloned() else { return Ok(None) };
        let answer = record.report.answer.as_ref();
        let quick = check(&puzzle, answer, attempt, None, &budget)?;
        let is_study = puzzle.study().is_some();
        let has_tables = self.engine.as_ref().is_some_and(|it| it.tables().is_some());
        let is_settled = quick.verdict != Mark::Unknown && !(is_study && has_tables);
        if (puzzle.stipulation.is_some() && !is_study) || is_settled {
            return Ok(Some(quick));
        }
        let Some(mut analyst) = self.analyst(&puzzle, budget.clone())? else {
            return Ok(Some(quick));
        };
        let effort = if is_study { self.study_effort.times(0.25) } else { self.effort };
        let found = match check(&puzzle, answer, attempt, Some((&mut analyst, effort)), &budget) {
            Err(EngineError::OutOfBudget | EngineError::TooManyCaptures) => quick,
            other => other?,
        };
        record.report.engine = Some(analyst.engine.name().into());
        Ok(Some(found))
    }

    /// Of the author's side lines, only the solver's moves that fail are held against it.
    pub(super) fn by_the_book(
        &self,
        puzzle: &Puzzle,
        asides: &[Aside],
        budget: Budget,
    ) -> Result<Verification, EngineError> {
        const MOST_SIDE_LINES: usize = 8;
        let mut found = self.one_line(puzzle, budget.clone())?;
        let (positions, is_refuted) =
            (puzzle.positions(), found.verdict == Some(BookVerdict::Refuted));
        for aside in asides.iter().filter(|it| !it.is_try && !is_refuted).take(MOST_SIDE_LINES) {
            let Some(position) = positions.get(aside.after) else { continue };
            let fault = match parse_moves(position, aside.moves.iter().map(String::as_str)) {
                Err(error) => Some(format!("In a side line, {} {}.", error.text, error.cause)),
                Ok(moves) if moves.len() < 2 => None,
                Ok(moves) => {
                    let mut other = puzzle.clone();
                    // Its moves have just been played through.
                    _ = other.set_line([&puzzle.line()[..aside.after], &moves].concat());
                    let faults = self.one_line(&other, budget.clone())?.faults;
                    let failure = faults
                        .into_iter()
                        .find(|it| it.kind == BookVerdict::Refuted && it.ply > aside.after);
                    failure.map(|it| {
                        format!(
                            "In the side line with {}, {}",
                            notation::numbered(position, moves[0]),
                            it.text
                        )
                    })
                }
            };
            if let Some(text) = fault {
                found.faults.insert(0, Fault::new(BookVerdict::Refuted, aside.after + 1, text));
                found.verdict = Some(BookVerdict::Refuted);
            }
        }
        Ok(found)
    }

    /// A directmate that is too long for the exact solver is left to the engine.
    fn one_line(&self, puzzle: &Puzzle, budget: Budget) -> Result<Verification, EngineError> {
        let mut unknown = Verification::default();
        (unknown.verdict, unknown.defences) = (Some(BookVerdict::Unknown), Some(Vec::new()));
        let exact = puzzle.stipulation.map(|task| verify_book_problem(puzzle, task, &budget));
        let found = exact.unwrap_or(unknown);
        let is_direct = puzzle.stipulation.is_none_or(Stipulation::is_directmate);
        if found.verdict != Some(BookVerdict::Unknown) || !is_direct || puzzle.line().is_empty() {
            return Ok(found);
        }
        let Some(mut analyst) = self.analyst(puzzle, budget)? else { return Ok(found) };
        match verify_book(&mut analyst, puzzle, self.effort) {
            // An engine that does not see a long mate has not refuted it.
            Ok(opinion) if puzzle.stipulation.is_some() && !opinion.wins => Ok(found),
            other => other,
        }
    }
}
