//! A position of a game that may hold a puzzle, and the walk along its best play.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move},
};

use crate::{
    Analyst, Effort, EngineError, Score, ScoredMove, Tactic,
    finding::as_a_person_would,
    only_move::{self, Choice, Rung},
};

/// A position of a game that may hold a puzzle, and how it is to be searched.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Prospect<'a> {
    /// The position, with the solver to move.
    pub position: &'a Chess,
    /// The one before the opponent's move, if that is known.
    pub before: Option<&'a Chess>,
    /// What the game suggests that it is worth, by its evaluation or by what was played.
    pub hoped: Option<Score>,
    /// Whether the line must mate. By default it must if the engine sees a mate.
    pub must_mate: Option<bool>,
    /// For teaching: a move that is not wanted as a whole line unless it mates, such as the one that was played.
    pub too_easy: Option<Move>,
    /// The search of a move that is neither plain nor borderline.
    pub effort: Effort,
    /// What is added to the lead, in winning chances, that the solver's moves need.
    pub caution: f64,
}

impl<'a> Prospect<'a> {
    /// A position of which nothing else is known.
    pub fn new(position: &'a Chess, effort: Effort, caution: f64) -> Self {
        Self {
            position,
            before: None,
            hoped: None,
            must_mate: None,

            too_easy: None,
            effort,
            caution,
        }
    }
}

/// A line that is being built.
pub(crate) struct Walk<'a> {
    prospect: &'a Prospect<'a>,
    rungs: &'a [Rung],
    /// The start, and the position after each move.
    pub positions: Vec<Chess>,
    pub tactic: Tactic,
}

impl<'a> Walk<'a> {
    pub fn new(prospect: &'a Prospect<'a>, rungs: &'a [Rung]) -> Self {
        let tactic = Tactic::new(Vec::new(), Vec::new());
        Self { prospect, rungs, positions: vec![prospect.position.clone()], tactic }
    }

    pub fn end(&self) -> &Chess {
        &self.positions[self.tactic.line.len()]
    }

    /// How many moves the solver has made.
    pub fn moves(&self) -> usize {
        self.tactic.scores.len()
    }

    pub fn has_repeated(&self) -> bool {
        self.positions[..self.tactic.line.len()].contains(self.end())
    }

    /// The solver's best move here. See [`only_move::choose`].
    pub fn choose(
        &self,
        analyst: &mut Analyst,
        margin: impl Fn(Score, Score) -> f64,
    ) -> Result<Option<Choice>, EngineError> {
        let hoped = self.tactic.scores.last().copied().or(self.prospect.hoped);
        only_move::choose(analyst, self.end(), (self.prospect.effort, self.rungs), hoped, margin)
    }

    /// Makes the solver's move.
    pub fn play(&mut self, best: &ScoredMove) {
        self.tactic.scores.push(best.score);
        self.push(best.played);
    }

    /// Makes the best reply, and says whether there is one.
    pub fn reply(&mut self, analyst: &mut Analyst) -> Result<bool, EngineError> {
        let effort = self.prospect.effort.times(self.rungs[0].size);
        let Some(best) = analyst.best(self.end(), effort)? else { return Ok(false) };
        self.push(as_a_person_would(self.end(), &best));
        Ok(true)
    }

    pub fn push(&mut self, played: Move) {
        self.positions.push(notation::after(self.end(), played));
        self.tactic.line.push(played);
    }

    /// The line up to the solver's move of this number.
    pub fn cut(mut self, moves: usize) -> Tactic {
        self.tactic.line.truncate((2 * moves).saturating_sub(1));
        self.tactic.scores.truncate(moves);
        self.tactic
    }
}
