//! A game's positions, and a quick score for each.

use std::collections::HashMap;

use keymove_core::{
    notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_formats::Record;
use keymove_tactics::{Analyst, Effort, EngineError, Score, ScoredMove, Wanted};

/// A game, played through.
pub(crate) struct Replay {
    /// The first position, and the one after each move.
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
}

/// What a position seems to be worth to the side to move.
#[derive(Clone)]
pub(super) struct Estimate {
    pub score: Score,
    /// Whether that is the game's own `[%eval]`, and not from the screening.
    pub is_given: bool,
    /// The screening's best move.
    pub best: Option<ScoredMove>,
}

impl Replay {
    pub fn of(game: &Record) -> Option<Self> {
        let (start, moves) = game.puzzle()?.from_start();
        Some(Self { positions: notation::positions(start, &moves), moves })
    }

    /// A score for every position that has none `given`, which are from White's side. The search
    /// goes backwards, so that it knows what came of each.
    pub(super) fn screen(
        &self,
        analyst: &mut Analyst,
        given: &HashMap<usize, &str>,
        effort: Effort,
    ) -> Result<Vec<Estimate>, EngineError> {
        let estimate = |(ply, position): (usize, &Chess)| -> Result<Estimate, EngineError> {
            if let Some(white) = given.get(&ply).and_then(|text| text.parse::<Score>().ok()) {
                let score = position.turn().fold_wb(white, -white);
                return Ok(Estimate { score, is_given: true, best: None });
            }
            let best = analyst.unchecked_moves(position, Wanted::Best(1), effort)?.pop();
            let at_the_end =
                if position.is_check() { Score::mate_in(0) } else { Score::centipawns(0) };
            let score = best.as_ref().map_or(at_the_end, |best| best.score);
            Ok(Estimate { score, is_given: false, best })
        };
        let mut estimates =
            self.positions.iter().enumerate().rev().map(estimate).collect::<Result<Vec<_>, _>>()?;
        estimates.reverse();
        Ok(estimates)
    }

    /// How many plies of `line` the game followed from `ply`.
    pub fn followed(&self, ply: usize, line: &[Move]) -> usize {
        self.moves[ply..].iter().zip(line).take_while(|(a, b)| a == b).count()
    }

    /// The move with which the player left `line`, after so many of its plies. A mate is never one.
    pub fn departure(&self, ply: usize, line: &[Move]) -> Option<(usize, Move)> {
        let followed = self.followed(ply, line);
        let is_players = followed.is_multiple_of(2) && followed < line.len();
        let played = *self.moves.get(ply + followed).filter(|_| is_players)?;
        (!self.positions[ply + followed + 1].is_checkmate()).then_some((followed, played))
    }
}
