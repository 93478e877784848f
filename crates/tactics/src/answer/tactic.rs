//! Searching a tactic for its answer.

use keymove_core::{
    Goal, Theme, motif, notation,
    shakmaty::{Move, Position, Role},
};
use keymove_report::{Answer, Defence, Step};

use super::{Lesson, Story, outcome::Conclusion, summary::is_an_idea};
use crate::{
    Analyst, Effort, EngineError, Score,
    book::why_it_fails,
    exact::{Prover, mate_in},
    marking::{self, CLEAR_WIN},
    material::balance,
    refutation::{self, LONGEST_SHOWN, in_uci},
    survey::{MOST_PLIES, Survey},
    themes::{self, Finding, Reading},
};

/// How many guessed mistakes, and defences, are looked at: for the first move, and for each later one.
const MISTAKES: [usize; 2] = [3, 1];
const DEFENCES: [usize; 2] = [3, 2];
/// Zugzwang as Lichess tags it: with so few replies, a pass would be worth so much in winning chances.
const ZUGZWANG: (usize, f64) = (15, 0.3);

/// The answer to a tactic. Its many searches take a few times `effort` together.
pub fn answer_tactic(
    analyst: &mut Analyst,
    lesson: &Lesson,
    effort: Effort,
) -> Result<Answer, EngineError> {
    let (puzzle, prover) = (lesson.puzzle, Prover::quick(analyst.budget()));
    if puzzle.line().is_empty() {
        return Ok(Answer::default());
    }
    let effort = effort.times(0.4);
    let mut survey = Survey::of(analyst, &prover, puzzle, effort)?;
    survey.is_sure |= lesson.is_save;
    let reading = Reading::new(puzzle, survey.ending.sequel());
    let mut findings = themes::find(puzzle, &survey.ending.play);
    let conclusion = match survey.failure() {
        Some(index) => Conclusion::failed(puzzle, &why_it_fails(analyst, &survey, index, effort)?),
        None => Conclusion::of_tactic(&reading, &survey, &mut findings),
    };
    let mut search = Search { analyst, lesson, prover, survey: &survey, findings, effort };
    if conclusion.goal == Some(Goal::Draw) {
        search.danger()?;
    }
    let mut steps = Vec::new();
    for (index, &played) in puzzle.line().iter().enumerate().step_by(2) {
        let mut step = Step::new(played.into());
        if index < MOST_PLIES && conclusion.outcome.is_some() {
            search.other_moves(index, &mut step)?;
            search.other_defences(index, reading.moves.get(index + 1).copied(), &mut step)?;
            // A way out of check is not what a move has prepared.
            let next = reading.ply(index + 2).filter(|next| !next.before.is_check());
            search.preparation(index, next.map(|next| next.played), &step)?;
            search.threat(index)?;
        }
        steps.push(step);
    }
    Ok(Story { reading, findings: search.findings, steps, conclusion }.into_answer(lesson))
}

/// A move that takes a piece, or promotes, needs no threat to explain it.
fn speaks_for_itself(played: Move) -> bool {
    played.capture() > Some(Role::Pawn) || played.is_promotion()
}

struct Search<'a, 'b> {
    analyst: &'a mut Analyst<'b>,
    lesson: &'a Lesson<'a>,
    prover: Prover,
    survey: &'a Survey,
    findings: Vec<Finding>,
    effort: Effort,
}

impl Search<'_, '_> {
    /// The search that a side line gets.
    fn glance(&self) -> Effort {
        self.effort.times(0.5)
    }

    fn has_an_idea(&self) -> bool {
        self.findings.iter().any(|it| it.is_telling && is_an_idea(it.theme))
    }

    fn other_moves(&mut self, index: usize, step: &mut Step) -> Result<(), EngineError> {
        let (look, position) = (&self.survey.looks[index], &self.survey.positions[index]);
        let (own, glance) = (&look.own, self.glance());
        let mut right = vec![own.played];
        let length = own.score.moves_to_mate().and_then(|moves| mate_in(moves.try_into().ok()?));
        right.extend(length.and_then(|task| self.prover.keys(position, task)).unwrap_or_default());
        if own.score != Score::mate_in(1) {
            let second = look.second.as_ref();
            let others = marking::also_right(
                self.analyst,
                &self.survey.positions[..=index],
                own,
                second,
                self.effort,
            )?;
            right.extend(others.iter().map(|other| other.played));
        }
        let most = MISTAKES[index.min(1)];
        for suspect in self.lesson.temptations(position, index, &right, most) {
            let mut tried = self.analyst.follow(position, suspect, glance)?;
            let was_played = self.lesson.in_the_game == Some((index, suspect));
            if tried.score > Score::centipawns(50) || was_played {
                let larger = self.effort.times(if was_played { 4.0 } else { 2.0 });
                tried = self.analyst.follow(position, suspect, larger)?;
            }
            let misses_mate = own.score == Score::mate_in(1) && index == 0;
            if marking::goes_back(&self.survey.positions[..=index], suspect) && !was_played {
                continue;
            } else if marking::is_nearly_as_good(own.score, tried.score) {
                right.push(suspect);
            } else if tried.score < CLEAR_WIN || misses_mate || was_played {
                step.mistakes.push(refutation::of_move(
                    self.analyst,
                    position,
                    &tried,
                    own.score,
                    glance,
                )?);
            }
        }
        for played in right {
            step.accepted.extend(Some(played.into()).filter(|it| !step.accepted.contains(it)));
        }
        Ok(())
    }

    fn other_defences(
        &mut self,
        index: usize,
        main: Option<Move>,
        step: &mut Step,
    ) -> Result<(), EngineError> {
        let (start, position) = (&self.survey.positions[0], &self.survey.positions[index + 1]);
        let moved = notation::squares(self.lesson.puzzle.line()[index]).1;
        let look = self.survey.looks.get(index + 1);
        let better = look.filter(|it| it.is_bettered).and_then(|it| it.second.as_ref());
        let hinted = look.and_then(|it| it.second.as_ref()).filter(|_| index == 0).or(better);
        let choice = (main, hinted.map(|it| it.played));
        for reply in self.lesson.defences(position, index + 1, choice, DEFENCES[index.min(1)]) {
            let takes_it = reply.is_capture() && reply.to() == moved;
            // After the last move, the one question is why that man cannot be taken.
            if look.is_none() && !takes_it {
                continue;
            }
            let (after, glance) = (notation::after(position, reply), self.glance());
            let Some(found) = refutation::of_defence(self.analyst, (start, &after), glance)? else {
                continue;
            };
            // The survey has found no reply that holds, so a glance that finds no win is wrong.
            if found.score < Score::WINNING && self.survey.ending.score >= Score::WINNING {
                continue;
            }
            let costs = balance(position, start.turn()) - balance(start, start.turn())
                <= found.gain
                || found.score.is_winning_mate();
            let own = self.lesson.puzzle.line()[index];
            let is_offered = own.capture().map_or(0, motif::worth) < motif::worth(own.role())
                && reply.from().is_some_and(|from| motif::is_threat(position.board(), from, moved));
            if takes_it
                && is_offered
                && costs
                && found.is_shown
                && found.line.len() < LONGEST_SHOWN - 1
            {
                let line = [&[reply], &found.line[..]].concat();
                self.findings.push(
                    Finding::new(Theme::Immunity, index).by(moved).with_line(line).telling(true),
                );
            }
            // The best defence often avoids the very thing that the move was played for.
            if index == 0 && found.is_shown && !self.has_an_idea() {
                let side_line = [&[own, reply], &found.line[..]].concat();
                self.findings.extend(themes::of_side_line(self.lesson.puzzle, side_line));
            }
            let is_sure = found.score >= Score::WINNING;
            let words =
                if is_sure { found.words } else { notation::numbered_line(&after, &found.line) };
            let text = format!("If {}, {words}.", notation::numbered(position, reply));
            step.defences.push(Defence::new(reply.into(), in_uci(&found.line), text));
        }
        Ok(())
    }

    /// Where nothing else says why a move is played: that the `next` one would fail without it.
    fn preparation(
        &mut self,
        index: usize,
        next: Option<Move>,
        step: &Step,
    ) -> Result<(), EngineError> {
        let (position, own) = (&self.survey.positions[index], &self.survey.looks[index].own);
        let is_in_the_line = index + 2 < self.lesson.puzzle.line().len();
        let hunts = own.score.is_winning_mate() && self.survey.positions[index + 1].is_check();
        let needs_words = !self.has_an_idea() && !hunts && !speaks_for_itself(own.played);
        let is_at_hand = |next: &Move| {
            needs_words && position.is_legal(*next) && (is_in_the_line || next.is_capture())
        };
        let Some(next) = next.filter(is_at_hand).filter(|_| own.score >= Score::WINNING) else {
            return Ok(());
        };
        let glance = self.glance();
        let mut hasty = self.analyst.follow(position, next, glance)?;
        // The key must not refute one move in two ways.
        let known = step.mistakes.iter().find(|it| it.played == next.into());
        let known =
            known.and_then(|it| it.refutation.first()?.to_move(&notation::after(position, next)));
        hasty.continuation = known.map_or(hasty.continuation, |reply| vec![reply]);
        // Nobody thinks of a move that only puts a man where it is taken.
        let is_instructive = |reply: &Move| next.is_capture() || reply.to() != next.to();
        if hasty.score < Score::centipawns(100)
            && hasty.continuation.first().is_some_and(is_instructive)
        {
            let found = Finding::new(Theme::Preparation, index).by(notation::squares(own.played).1);
            self.findings.push(found.with_line(hasty.line()[..2].to_vec()).telling(true));
        }
        Ok(())
    }

    /// What the opponent threatens in the diagram, which is why a save is needed.
    fn danger(&mut self) -> Result<(), EngineError> {
        let (start, own) = (&self.survey.positions[0], &self.survey.looks[0].own);
        let is_known = self.findings.iter().any(|it| it.theme == Theme::Parry && it.index == 0);
        let is_calm = !self.survey.positions[1].is_check() && !speaks_for_itself(own.played);
        let Some(passed) = notation::passed(start).filter(|_| is_calm && !is_known) else {
            return Ok(());
        };
        let glance = self.glance();
        let found = refutation::of_defence(self.analyst, (start, &passed), glance)?;
        if let Some(found) = found.filter(|it| it.is_shown && it.line.len() <= 5) {
            let parry = Finding::new(Theme::Parry, 0).by(notation::squares(own.played).1);
            self.findings.push(parry.with_line(found.line).telling(true));
        }
        Ok(())
    }

    /// What a move that is no check would do if the defender passed: win something, or nothing.
    fn threat(&mut self, index: usize) -> Result<(), EngineError> {
        let (position, own) = (&self.survey.positions[index + 1], &self.survey.looks[index].own);
        let is_told = self
            .findings
            .iter()
            .any(|it| it.index == index && it.is_telling && is_an_idea(it.theme));
        let is_cramped = (1..=ZUGZWANG.0).contains(&position.legal_moves().len());
        let wants_words = !is_told
            && !speaks_for_itself(own.played)
            && (index == 0 || !own.played.is_capture() && !self.has_an_idea());
        let Some(passed) = notation::passed(position).filter(|_| is_cramped || wants_words) else {
            return Ok(());
        };
        let glance = self.glance();
        let Some(found) = refutation::of_defence(self.analyst, (position, &passed), glance)? else {
            return Ok(());
        };
        let moved = notation::squares(own.played).1;
        if is_cramped && own.score.chances() - found.score.chances() > ZUGZWANG.1 {
            let again = self.analyst.best(&passed, self.effort.times(3.0))?;
            if again.is_some_and(|it| own.score.chances() - it.score.chances() > ZUGZWANG.1) {
                self.findings.push(Finding::new(Theme::Zugzwang, index).by(moved).telling(true));
            }
        } else if wants_words && found.is_shown && found.line.len() <= 5 {
            self.findings.push(
                Finding::new(Theme::Threat, index).by(moved).with_line(found.line).telling(true),
            );
        }
        Ok(())
    }
}
