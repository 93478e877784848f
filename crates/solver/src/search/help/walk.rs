//! The two searches of help play. Each leaves the line that it finds in `tail`.

use arrayvec::ArrayVec;

use super::{Search, View};
use crate::{
    Limited,
    board::{Board, MOST_MOVES, Move, MoveList},
    pictures::{Gallery, Identities, Prospect},
    table::Bounds,
};

/// With two plies left, and with three, longer lists of prospects cost more than they prune.
const LONGEST_USEFUL_LISTS: [usize; 2] = [30, 300];
/// Following so many prospects takes about as long as a node.
const PROSPECTS_A_NODE: usize = 8;

impl Search<'_> {
    /// Whether there is a line, by trying every move throughout.
    pub(super) fn undirected(&mut self, board: &Board, plies: u16) -> Limited<bool> {
        self.by_every_move(board, plies, Self::undirected)
    }

    /// Whether there is a line of two plies or more, asking `goes_on` after every move.
    #[inline(always)]
    pub(super) fn by_every_move(
        &mut self,
        board: &Board,
        plies: u16,
        goes_on: impl Fn(&mut Self, &Board, u16) -> Limited<bool>,
    ) -> Limited<bool> {
        self.budget.spend(1);
        self.check_budget()?;
        if self.is_known_to_fail(board, plies) {
            return Ok(false);
        }
        let mut moves = MoveList::new();
        board.add_moves(&mut moves);
        for &m in &moves {
            let after = board.play(m);
            let is_found = match plies {
                2 => self.ends_at_once(&after),
                _ => goes_on(self, &after, plies - 1)?,
            };
            if is_found {
                self.helping.tail.push(m);
                return Ok(true);
            }
        }
        self.record_failure(board, plies);
        Ok(false)
    }

    /// Whether a line of two plies or more leads to one of the view's prospects.
    pub(super) fn directed(&mut self, board: &Board, plies: u16, view: &View) -> Limited<bool> {
        if view.prospects.is_empty() || self.is_known_to_fail(board, plies) {
            return Ok(false);
        }
        self.towards(board, plies, &view.gallery, &view.identities, &view.prospects)
    }

    fn towards(
        &mut self,
        board: &Board,
        plies: u16,
        gallery: &Gallery,
        identities: &Identities,
        prospects: &[Prospect],
    ) -> Limited<bool> {
        let longest = LONGEST_USEFUL_LISTS.get(usize::from(plies) - 2);
        if longest.is_some_and(|&longest| prospects.len() > longest) {
            return self.undirected(board, plies);
        }
        self.budget.spend(1);
        let mut moves = MoveList::new();
        gallery.add_moves(board, identities, prospects, &mut moves);
        if plies > 2 {
            self.drop_known_failures(board, plies, &mut moves);
        }
        let (mut left, mut first) = (self.helping.lists.pop().unwrap_or_default(), None);
        for &m in &moves {
            self.check_budget()?;
            let is_found = if plies == 2 {
                self.ends_at_once(&board.play(m))
            } else {
                self.budget.spend((prospects.len() / PROSPECTS_A_NODE) as u64);
                gallery.follow(board, identities, m, prospects, &mut left);
                !left.is_empty()
                    && self.towards(
                        &board.play(m),
                        plies - 1,
                        gallery,
                        &identities.after(m),
                        &left,
                    )?
            };
            if is_found {
                first = Some(m);
                break;
            }
        }
        self.helping.lists.push(left);
        match first {
            Some(m) => self.helping.tail.push(m),
            None => self.record_failure(board, plies),
        }
        Ok(first.is_some())
    }

    #[inline(always)]
    fn drop_known_failures(&self, board: &Board, plies: u16, moves: &mut MoveList) {
        let key = |&m: &Move| board.play(m).key_at(plies - 1);
        let mut keys = ArrayVec::<u64, MOST_MOVES>::new();
        keys.extend(moves.iter().map(key));
        let mut known = self.table.get_each(&keys);
        moves.retain(|_| known.next() == Some(Bounds::UNKNOWN));
    }

    #[inline(always)]
    pub(super) fn ends_at_once(&mut self, board: &Board) -> bool {
        self.budget.spend(1);
        let last = board.last_move(self.genre.ending());
        self.helping.tail.extend(last);
        last.is_some()
    }

    #[inline(always)]
    fn is_known_to_fail(&self, board: &Board, plies: u16) -> bool {
        self.table.get(board.key_at(plies)).verdict(plies) == Some(false)
    }

    /// Successes are not kept: finding one again is quick, and gives its line.
    #[inline(always)]
    fn record_failure(&mut self, board: &Board, plies: u16) {
        self.store(board.key_at(plies), Bounds::UNKNOWN.with(plies, false));
    }
}
