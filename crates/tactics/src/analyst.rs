//! One record's questions to an engine.

use std::sync::LazyLock;

use keymove_core::{
    Budget, Play, Puzzle, Stipulation, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};

use crate::{
    Answer, Effort, Engine, EngineError, Query, Rules, Score, ScoredMove, Session, Wanted,
};

static EXACT: LazyLock<Solver> = LazyLock::new(|| {
    let mut options = SolveOptions::default();
    options.detail = Detail::Keys;
    Solver::new(options)
});

/// A score swings if it fell by so much in winning chances, within so many plies of depth.
const SWING: (f64, usize) = (0.35, 5);
/// How much larger the search is that follows.
const SEARCH_ON: f64 = 16.0;

/// Asks an engine within one record's limits, and corrects it where the exact solver knows better.
pub struct Analyst<'a> {
    /// The engine.
    pub engine: &'a dyn Engine,
    /// Whether the fifty-move rule holds in its questions.
    pub(crate) rules: Rules,
    session: Box<dyn Session + 'a>,
    budget: Budget,
    /// How far the last search's score fell in its last iterations, in winning chances.
    fall: f64,
    swings: usize,
}

impl<'a> Analyst<'a> {
    /// Starts on a record.
    pub fn new(engine: &'a dyn Engine, limits: Limits) -> Result<Self, EngineError> {
        Self::within(engine, Budget::new(limits.nodes, limits.time))
    }

    /// Starts on a record, with `budget` for all its questions.
    pub fn within(engine: &'a dyn Engine, budget: Budget) -> Result<Self, EngineError> {
        Ok(Self {
            engine,
            rules: Rules::Game,
            session: engine.session()?,
            budget,
            fall: 0.0,
            swings: 0,
        })
    }

    /// What is left, of which a second analyst of the same record can take a share.
    pub fn budget(&self) -> &Budget {
        &self.budget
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
        for (length, key) in short_mates(position, &self.budget)? {
            let score = Score::mate_in(length);
            let known = moves.extract_if(.., |other| other.played == key).last();
            moves.push(known.filter(|it| it.score == score).unwrap_or(ScoredMove::new(key, score)));
        }
        moves.sort_by_key(|found| -found.score);
        Ok(wanted.select(moves))
    }

    /// [`Self::moves`], searched on if the score swings. A score that has just fallen shows that
    /// the engine is finding resources for the other side, and there may be more.
    pub fn steady_moves(
        &mut self,
        position: &Chess,
        wanted: Wanted,
        effort: Effort,
    ) -> Result<Vec<ScoredMove>, EngineError> {
        let moves = self.moves(position, wanted, effort)?;
        let is_open = |best: &ScoredMove| (-300..600).contains(&best.score.as_centipawns());
        if self.fall < SWING.0 || !moves.first().is_some_and(is_open) {
            return Ok(moves);
        }
        self.swings += 1;
        self.moves(position, wanted, self.affordable(effort.times(SEARCH_ON), effort))
    }

    /// How many times a score has swung.
    pub fn swings(&self) -> usize {
        self.swings
    }

    /// As much of `wanted` as leaves half the budget for the rest of the record, and at least `usual`.
    pub(crate) fn affordable(&self, wanted: Effort, usual: Effort) -> Effort {
        match self.budget.nodes_left() {
            Some(left) => {
                let nodes = wanted.nodes.unwrap_or(u64::MAX).min(left / 2);
                Effort { nodes: Some(nodes).max(usual.nodes), ..wanted }
            }
            None => wanted,
        }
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
        if self.budget.is_spent() {
            return Err(EngineError::OutOfBudget);
        }
        effort.nodes = effort.nodes.into_iter().chain(self.budget.nodes_left()).min();
        let budget = &self.budget;
        let (deadline, rules) = (budget.deadline(), self.rules);
        let query = Query { position, wanted, effort, deadline, budget, rules };
        let answer = self.session.search(&query);
        self.budget.spend(match &answer {
            Ok(answer) => answer.nodes,
            // Or each later question would spend the same nodes again.
            Err(EngineError::OutOfBudget) => self.budget.nodes_left().unwrap_or(0),
            Err(_) => 0,
        });
        let Answer { moves, history, .. } = answer?;
        let peak = history.iter().rev().take(SWING.1).max();
        self.fall = peak.zip(moves.first()).map_or(0.0, |(a, b)| a.chances() - b.score.chances());
        if self.budget.is_spent() { Err(EngineError::OutOfBudget) } else { Ok(moves) }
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
        let followed = self.follow(position, played, effort)?;
        Ok((followed.score, followed.continuation.first().copied()))
    }

    /// One move, with its score and the best play after it.
    pub fn follow(
        &mut self,
        position: &Chess,
        played: Move,
        effort: Effort,
    ) -> Result<ScoredMove, EngineError> {
        let after = notation::after(position, played);
        Ok(match self.best(&after, effort)? {
            Some(reply) => ScoredMove::before(played, &reply),
            None if after.is_check() => ScoredMove::new(played, Score::mate_in(1)),
            None => ScoredMove::new(played, Score::centipawns(0)),
        })
    }
}

/// Every move that mates in one or two, with its length. The engine's nodes do not pay for it.
fn short_mates(position: &Chess, budget: &Budget) -> Result<Vec<(i32, Move)>, EngineError> {
    let mut problem = Puzzle::new(position.clone());
    problem.stipulation = Stipulation::new(Play::Direct, 2).ok();
    let solution = EXACT.solve_within(&problem, &budget.without_node_limit()).solution;
    if solution.truncated {
        return Err(EngineError::OutOfBudget);
    }
    let keys = solution.keys.into_iter().filter_map(|key| key.to_move(position));
    let length = |key| if notation::after(position, key).is_checkmate() { 1 } else { 2 };
    Ok(keys.map(|key| (length(key), key)).collect())
}
