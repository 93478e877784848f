//! Helpmates. Lengths here count both sides' moves, and are exact: a line ends at its mate.

use super::Search;
use crate::{
    Limited,
    board::{Board, Move, MoveList},
    table::Bounds,
};

impl Search<'_> {
    /// Adds to `lines`, until it holds `most`, each way to continue `line` to mate in `plies`.
    pub fn list_helpmates(
        &mut self,
        board: &Board,
        plies: u16,
        line: &mut Vec<Move>,
        lines: &mut Vec<Vec<Move>>,
        most: usize,
    ) -> Limited<()> {
        if lines.len() >= most || !self.has_helpmate(board, plies)? {
            return Ok(());
        }
        if plies == 0 {
            lines.push(line.clone());
            return Ok(());
        }
        for m in board.sorted_moves() {
            line.push(m);
            let listed = self.list_helpmates(&board.play(m), plies - 1, line, lines, most);
            line.pop();
            listed?;
        }
        Ok(())
    }

    /// Whether some line of exactly `plies` moves ends in mate.
    pub fn has_helpmate(&mut self, board: &Board, plies: u16) -> Limited<bool> {
        self.budget.spend(1);
        match plies {
            0 => return Ok(board.has_ended_in(self.genre.ending())),
            1 => return Ok(board.last_move(self.genre.ending()).is_some()),
            _ => self.check_budget()?,
        }
        // A shorter or longer helpmate says nothing of this length, so each has its own entry.
        let key = board.key() ^ u64::from(plies).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if let Some(known) = self.table.get(key).verdict(plies) {
            return Ok(known);
        }
        let mut moves = MoveList::new();
        board.add_moves(&mut moves);
        let mut found = false;
        for &m in &moves {
            found = if plies == 2 {
                self.budget.spend(1);
                board.play(m).last_move(self.genre.ending()).is_some()
            } else {
                self.has_helpmate(&board.play(m), plies - 1)?
            };
            if found {
                break;
            }
        }
        self.table.set(key, Bounds::UNKNOWN.with(plies, found));
        Ok(found)
    }
}
