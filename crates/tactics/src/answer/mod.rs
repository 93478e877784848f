//! The `answer` section: what wins, why, and why the other moves fail.
//!
//! A tactic or a study is searched by an engine, and a problem by the exact solver. Each ends as a [`Story`],
//! from which alone the words are made.

mod clauses;
mod outcome;
mod picture;
mod problem;
mod study;
mod summary;
mod suspects;
mod tactic;

use keymove_core::{
    Aside, Puzzle, Theme, parse_moves,
    shakmaty::{Move, Square},
    text::printable,
};
use keymove_report::{Answer, Fact, SideLine, Step};

use self::outcome::Conclusion;
pub use self::{problem::answer_problem, study::answer_study, tactic::answer_tactic};
use crate::{
    Guide,
    refutation::in_uci,
    themes::{Finding, Reading},
};

/// A puzzle with its line, and what is known of how people go about it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Lesson<'a> {
    /// The puzzle. Its line must not be empty.
    pub puzzle: &'a Puzzle,
    /// The author's side lines.
    pub asides: &'a [Aside],
    /// First moves that people are known to try.
    pub tried: &'a [Move],
    /// The move with which a player left the line in a game, after so many of its plies.
    pub in_the_game: Option<(usize, Move)>,
    /// Whether a larger search has found that the line only saves the game.
    pub is_save: bool,
    /// What a player would think of first.
    pub instinct: Option<&'a dyn Guide>,
}

impl<'a> Lesson<'a> {
    /// The puzzle alone.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, asides: &[], tried: &[], in_the_game: None, is_save: false, instinct: None }
    }

    /// Those of the author's lines that can be played, each with the index of its first move.
    fn side_lines(&self) -> Vec<(usize, Vec<Move>, &'a Aside)> {
        let positions = self.puzzle.positions();
        let read = |aside: &'a Aside| {
            let moves = aside.moves.iter().map(String::as_str);
            let line = parse_moves(positions.get(aside.after)?, moves).ok()?;
            (!line.is_empty()).then_some((aside.after, line, aside))
        };
        self.asides.iter().filter_map(read).collect()
    }
}

/// All that has been found out about a line.
struct Story<'a> {
    /// The line, and its play to the end of the exchanges.
    reading: Reading<'a>,
    findings: Vec<Finding>,
    steps: Vec<Step>,
    conclusion: Conclusion,
}

impl Story<'_> {
    fn into_answer(mut self, lesson: &Lesson) -> Answer {
        self.findings.sort_by_key(|finding| finding.index);
        let told =
            if lesson.puzzle.study().is_some() { study::told(&self) } else { summary::told(&self) };
        let mut answer = Answer::default();
        let sentences = told.iter().map(|(_, sentence)| sentence.clone());
        answer.summary =
            Vec::from_iter(sentences.chain(self.conclusion.sentence.clone())).join(" ");
        answer.hint = summary::hint(&self, &told);
        let fact = |(at, finding): (usize, &Finding)| {
            let mut fact = Fact::default();
            let name = |square: Square| square.to_string();
            (fact.kind, fact.ply) = (Theme::tag(finding.theme).into(), finding.index + 1);
            (fact.by, fact.square) = (finding.by.map(name), finding.square.map(name));
            fact.targets = finding.targets.iter().copied().map(name).collect();
            fact.line = in_uci(&finding.line);
            fact.text = told.iter().find(|(told, _)| *told == at).map(|(_, text)| text.clone());
            fact
        };
        answer.facts = self.findings.iter().enumerate().map(fact).collect();
        let side_line = |(index, line, aside): (usize, Vec<Move>, &Aside)| {
            let mut side_line = SideLine::default();
            (side_line.ply, side_line.line) = (index + 1, in_uci(&line));
            (side_line.comment, side_line.is_try) = (printable(&aside.comment), aside.is_try);
            side_line
        };
        answer.side_lines = lesson.side_lines().into_iter().map(side_line).collect();
        let Conclusion { goal, task, outcome, .. } = self.conclusion;
        (answer.goal, answer.task, answer.outcome, answer.steps) =
            (goal, task, outcome, self.steps);
        answer
    }
}
