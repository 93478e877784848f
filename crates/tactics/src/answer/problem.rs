//! A problem's answer, all of it proved by the exact solver.

use keymove_core::{
    Budget, Play, Stipulation, Theme, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_report::{Answer, Defence, Step};

use super::{Lesson, Story, outcome::Conclusion};
use crate::{
    exact::Prover,
    refutation::{self, in_uci},
    survey::MOST_PLIES,
    themes::{self, Finding, Reading},
};

/// How many guessed mistakes, and defences, are given: for the key, and for each later move.
const MISTAKES: [usize; 2] = [3, 1];
const DEFENCES: [usize; 2] = [6, 2];

/// The answer to a problem whose stipulation is `task`. What `budget` cannot prove is left out.
pub fn answer_problem(lesson: &Lesson, task: Stipulation, budget: &Budget) -> Answer {
    let (puzzle, prover) = (lesson.puzzle, Prover::thorough(budget));
    if puzzle.line().is_empty() {
        return Answer::default();
    }
    let (reading, is_help) = (Reading::new(puzzle, &[]), task.play() == Play::Help);
    let (mut findings, mut steps, mut failure) = (themes::find(puzzle, &[]), Vec::new(), None);
    for ply in reading.own() {
        let mut step = Step::new(ply.played.into());
        let left = task.after(ply.index).filter(|_| failure.is_none() && ply.index < MOST_PLIES);
        match left.and_then(|left| Some((left, prover.works(ply.before, left, ply.played)?))) {
            Some((left, false)) => {
                failure =
                    refutation::of_try(&prover, ply.before, left, ply.played).map(|it| it.text)
            }
            Some((left, true)) => {
                let reply = puzzle.line().get(ply.index + 1);
                failure = reply.and_then(|&it| refutation::of_reply(&prover, ply.after, left, it));
                let keys = prover.keys(ply.before, left).unwrap_or_default();
                step.accepted.extend(in_uci(&keys).into_iter().filter(|&key| key != step.played));
                if !is_help {
                    let right = [&keys[..], &[ply.played]].concat();
                    let suspects = lesson.temptations(
                        ply.before,
                        ply.index,
                        &right,
                        MISTAKES[ply.index.min(1)],
                    );
                    let fails = |&m: &Move| prover.works(ply.before, left, m) == Some(false);
                    let refuted = |m| refutation::of_try(&prover, ply.before, left, m);
                    step.mistakes =
                        suspects.into_iter().filter(fails).filter_map(refuted).collect();
                    step.defences = defences(lesson, &prover, ply.after, ply.index + 1, left);
                    findings.extend(
                        threat(&prover, ply.after, left)
                            .map(|it| Finding { index: ply.index, ..it }.by(ply.to)),
                    );
                }
            }
            None => {}
        }
        steps.push(step);
    }
    let conclusion = match failure {
        Some(why) => Conclusion::failed(puzzle, &why),
        None => Conclusion::of_problem(&reading, task.into(), &mut findings),
    };
    Story { reading, findings, steps, conclusion }.into_answer(lesson)
}

/// The likely replies, and then the others that need an answer of their own.
fn defences(
    lesson: &Lesson,
    prover: &Prover,
    position: &Chess,
    index: usize,
    task: Stipulation,
) -> Vec<Defence> {
    let Some(rest) = task.after(2).filter(|_| has_a_choice(position, task)) else {
        return Vec::new();
    };
    let numbering = lesson.puzzle.numbering();
    let (line, most) = (lesson.puzzle.line(), DEFENCES[(index - 1).min(1)]);
    let main = line.get(index).copied();
    let likely = lesson.defences(position, index, (main, None), most.min(3));
    // Each reply is a search of its own, which only a short problem can afford.
    let others = position
        .legal_moves()
        .into_iter()
        .filter(|m| rest.moves() <= 2 && Some(*m) != main && !likely.contains(m));
    let threatened = threat(prover, position, task).and_then(|it| it.line.first().copied());
    let mut answers = Vec::from_iter(
        line.get(index + 1).copied().into_iter().chain(threatened).map(notation::squares),
    );
    let mut found = Vec::new();
    for reply in likely.iter().copied().chain(others) {
        let after = notation::after(position, reply);
        let Some(play) = prover.line(&after, rest, &[]).filter(|play| !play.is_empty()) else {
            continue;
        };
        let answer = notation::squares(play[0]);
        if likely.contains(&reply) || !answers.contains(&answer) && found.len() < most {
            answers.push(answer);
            let text = format!(
                "If {}, {}.",
                numbering.numbered(position, reply),
                numbering.line(&after, &play)
            );
            found.push(Defence::new(reply.into(), in_uci(&play), text));
        }
    }
    found
}

/// Whether the defender may play on, and is neither stalemated nor bound to end the game.
fn has_a_choice(position: &Chess, task: Stipulation) -> bool {
    !position.legal_moves().is_empty() && task.obligatory_moves(position, true).is_empty()
}

/// The threat after a move towards `task`, or that there is none and the defender must spoil things.
fn threat(prover: &Prover, position: &Chess, task: Stipulation) -> Option<Finding> {
    let passed = notation::passed(position).filter(|_| has_a_choice(position, task))?;
    let line = prover.line(&passed, task.after(2)?, &[])?;
    let theme = if line.is_empty() { Theme::Zugzwang } else { Theme::Threat };
    Some(Finding::new(theme, 0).with_line(line).telling(true))
}
