//! Selfmates.

use super::{Search, level, remember};
use crate::{
    Limited,
    board::{Board, MoveList},
};

impl Search<'_> {
    /// Whether the side to move can make the other side mate it in `moves` or fewer.
    pub(super) fn forces_selfmate(&mut self, board: &Board, moves: u16) -> Limited<bool> {
        self.deepen(board, moves, |search, length| {
            search.any_attack(board, length, |search, after, _| search.must_mate(after, length - 1))
        })
    }

    /// Whether the defender, to move, has a move, and each one mates or loses within `moves`.
    pub(super) fn must_mate(&mut self, board: &Board, moves: u16) -> Limited<bool> {
        self.budget.spend(1);
        let recent = self.memory.refutations[level(moves)];
        for defence in recent {
            if let Some(after) = board.try_play(defence)
                && !self.defence_fails(&after, moves)?
            {
                return Ok(false);
            }
        }
        let mut defences = MoveList::new();
        if moves == 0 {
            let mut has_move = false;
            let refutation = &mut self.memory.refutations[0];
            let escapes = board.any_move(|defence| {
                has_move = true;
                let escapes = !board.play(defence).is_mated();
                if escapes {
                    remember(refutation, defence);
                }
                escapes
            });
            return Ok(has_move && !escapes);
        }
        board.add_moves(&mut defences);
        for &defence in &defences {
            if !self.defence_fails(&board.play(defence), moves)? {
                remember(&mut self.memory.refutations[level(moves)], defence);
                return Ok(false);
            }
        }
        Ok(!defences.is_empty())
    }
}
