//! Directmates.

use super::{Search, ordering::DIRECTMATE};
use crate::{
    Limited,
    board::{Board, Move},
};

impl Search<'_> {
    /// Whether the side to move mates in `moves` or fewer, which must be at least one.
    pub fn mates_within(&mut self, board: &Board, moves: u16) -> Limited<bool> {
        if moves == 1 {
            self.budget.spend(1);
            return Ok(board.mate_in_one().is_some());
        }
        self.deepen(board, moves, |search, length| match length {
            1 => Ok(board.mate_in_one().is_some()),
            2 => Ok(search.mates_in_two(board)),
            _ => search.any_attack(board, length, |search, after, attack| {
                search.is_lost(after, attack, length - 1)
            }),
        })
    }

    /// Whether the defender, to move after `attack`, is mated now or within `moves`.
    pub fn is_lost(&mut self, board: &Board, attack: Move, moves: u16) -> Limited<bool> {
        match moves {
            1 => Ok(self.is_mated_next(board, attack)),
            2 => self.is_lost_in_two(board, attack),
            _ => {
                let verdict = self.defeats_every_defence(board, attack, moves, &DIRECTMATE)?;
                Ok(verdict.unwrap_or_else(|| board.in_check()))
            }
        }
    }
}
