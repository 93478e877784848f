//! One record's questions to an engine.

use std::{sync::LazyLock, time::Instant};

use keymove_core::{
    Play, Puzzle, Stipulation, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};

use crate::{Effort, Engine, EngineError, Query, Score, ScoredMove, Session, Wanted};

static EXACT: LazyLock<Solver> = LazyLock::new(|| {
    let mut options = SolveOptions::default();
    options.detail = Detail::Keys;
    Solver::new(options)
});

/// Asks an engine within one record's limits, and corrects it where the exact solver knows better.
pub struct Analyst<'a> {
    /// The engine.
    pub engine: &'a dyn Engine,
    session: Box<dyn Session + 'a>,
    nodes_left: Option<u64>,
    deadline: Option<Instant>,
}

impl<'a> Analyst<'a> {
    /// Starts on a record.
    pub fn new(engine: &'a dyn Engine, limits: Limits) -> Result<Self, EngineError> {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Ok(Self { engine, session: engine.session()?, nodes_left: limits.nodes, deadline })
    }

    /// The wanted moves, the best first. There is none only if the game is over.
    pub fn moves(
        &mut self,
        position: &Chess,
        wanted: Wanted,
        effort: Effort,
    ) -> Result<Vec<ScoredMove>, EngineError> {
        let mut moves = self.unchecked_moves(position, wanted, effort)?;
        // Engines prune, and so miss some quiet mates in two.
        for (length, key) in short_mates(position) {
            moves.retain(|other| other.played != key);
            moves.push(ScoredMove::new(key, Score::mate_in(length)));
        }
        moves.sort_by_key(|found| -found.score);
        Ok(wanted.select(moves))
    }

    /// [`Self::moves`] on the engine's word alone.
    pub fn unchecked_moves(
        &mut self,
        position: &Chess,
        wanted: Wanted,
        mut effort: Effort,
    ) -> Result<Vec<ScoredMove>, EngineError> {
        if position.legal_moves().is_empty() {
            return Ok(Vec::new());
        }
        let is_late = |deadline: Option<Instant>| deadline.is_some_and(|end| Instant::now() >= end);
        if self.nodes_left == Some(0) || is_late(self.deadline) {
            return Err(EngineError::OutOfBudget);
        }
        effort.nodes = effort.nodes.into_iter().chain(self.nodes_left).min();
        let answer =
            self.session.search(&Query { position, wanted, effort, deadline: self.deadline })?;
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(answer.nodes));
        if self.nodes_left == Some(0) || is_late(self.deadline) {
            Err(EngineError::OutOfBudget)
        } else {
            Ok(answer.moves)
        }
    }

    /// The best move, unless the game is over.
    pub fn best(
        &mut self,
        position: &Chess,
        effort: Effort,
    ) -> Result<Option<ScoredMove>, EngineError> {
        Ok(self.moves(position, Wanted::Best(1), effort)?.pop())
    }

    /// The score of one move, and the best reply to it.
    pub fn try_move(
        &mut self,
        position: &Chess,
        played: Move,
        effort: Effort,
    ) -> Result<(Score, Option<Move>), EngineError> {
        let after = notation::after(position, played);
        Ok(match self.best(&after, effort)? {
            Some(reply) => (reply.score.one_ply_earlier(), Some(reply.played)),
            None if after.is_check() => (Score::mate_in(1), None),
            None => (Score::centipawns(0), None),
        })
    }
}

/// Every move that mates in one or two, with its length.
fn short_mates(position: &Chess) -> Vec<(i32, Move)> {
    let mut problem = Puzzle::new(position.clone());
    problem.stipulation = Stipulation::new(Play::Direct, 2).ok();
    let keys =
        EXACT.solve(&problem).solution.keys.into_iter().filter_map(|key| key.to_move(position));
    keys.map(|key| (if notation::after(position, key).is_checkmate() { 1 } else { 2 }, key))
        .collect()
}
