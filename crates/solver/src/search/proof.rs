//! Depth-first proof-number search (Nagai, 2002), for one key of a long directmate.
//!
//! It goes first where the defender has fewest answers, so it can prove a mate without refuting
//! the other moves. Its estimates only steer: a proof or disproof ends in exact search alone.

use keymove_core::material_value;

use super::{Search, level, remember};
use crate::{
    Limited,
    board::{Board, Man, Move},
    memory,
};

const INFINITE: u32 = u32::MAX / 2;
/// With so few plies left, depth-first search is cheaper than estimating.
const EXACT_PLIES: u16 = 4;

/// Estimates of the work left to show that the side to move gets its way, and that it does not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Work {
    win: u32,
    loss: u32,
}

impl Work {
    const WON: Self = Self { win: 0, loss: INFINITE };
    const LOST: Self = Self { win: INFINITE, loss: 0 };

    fn settled(mover_wins: bool) -> Self {
        if mover_wins { Self::WON } else { Self::LOST }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    work: Work,
}

#[derive(Clone, Copy)]
struct Child {
    played: Move,
    work: Work,
}

struct Prover<'s, 'a> {
    search: &'s mut Search<'a>,
    estimates: Vec<Entry>,
}

impl Search<'_> {
    /// A move that mates within `moves`, if there is one. The estimates take `bytes` of memory.
    pub fn find_key(&mut self, board: &Board, moves: u16, bytes: usize) -> Limited<Option<Move>> {
        let estimates = memory::cleared(bytes / size_of::<Entry>(), &self.budget);
        let mut prover = Prover { search: self, estimates };
        let unlimited = Work { win: INFINITE, loss: INFINITE };
        let (work, best) = prover.expand(board, 2 * moves - 1, unlimited)?;
        Ok((work.win == 0).then_some(best))
    }
}

impl Prover<'_, '_> {
    fn slot(&self, board: &Board, plies: u16) -> (usize, u64) {
        let key = board.key_at(plies);
        (((u128::from(key) * self.estimates.len() as u128) >> 64) as usize, key)
    }

    fn visit(&mut self, board: &Board, played: Move, plies: u16, limit: Work) -> Limited<Work> {
        let moves = plies.div_ceil(2);
        let is_attackers_turn = plies % 2 == 1;
        let work = if is_attackers_turn && plies <= EXACT_PLIES {
            Work::settled(self.search.mates_within(board, moves)?)
        } else if plies <= EXACT_PLIES {
            Work::settled(!self.search.is_lost(board, played, moves)?)
        } else if is_attackers_turn && self.search.mates_within(board, 2)? {
            Work::WON
        } else {
            self.expand(board, plies, limit)?.0
        };
        if is_attackers_turn && (work.win == 0 || work.loss == 0) {
            let key = board.key();
            let known = self.search.table.get(key);
            if known.verdict(moves).is_none() {
                self.search.store(key, known.with(moves, work.win == 0));
            }
        } else {
            let (slot, key) = self.slot(board, plies);
            self.estimates[slot] = Entry { key, work };
        }
        Ok(work)
    }

    /// Works below `board` until either estimate reaches its limit. Also gives the best move.
    fn expand(&mut self, board: &Board, plies: u16, limit: Work) -> Limited<(Work, Move)> {
        let mut children = Vec::with_capacity(48);
        for &played in &board.moves() {
            let work = self.estimate(board, played, plies - 1);
            if work.loss == 0 {
                return Ok((Work::WON, played));
            }
            children.push(Child { played, work });
        }
        self.search.budget.spend(children.len() as u64);
        if children.is_empty() {
            let is_stalemated_defender = plies.is_multiple_of(2) && !board.in_check();
            return Ok((Work::settled(is_stalemated_defender), Move::NONE));
        }
        loop {
            self.search.check_budget()?;
            let (mut best, mut second, mut total) = (0, INFINITE, 0_u64);
            for (at, child) in children.iter().enumerate() {
                total += u64::from(child.work.win);
                if child.work.loss < children[best].work.loss {
                    (second, best) = (children[best].work.loss, at);
                } else if at != best {
                    second = second.min(child.work.loss);
                }
            }
            let child = &mut children[best];
            if child.work.loss == 0 || total == 0 {
                if total != 0 && plies % 2 == 1 {
                    remember(
                        &mut self.search.memory.attacks[level(plies.div_ceil(2))],
                        child.played,
                    );
                }
                return Ok((Work::settled(total != 0), child.played));
            }
            let work =
                Work { win: child.work.loss, loss: total.min(u64::from(INFINITE - 1)) as u32 };
            if work.win >= limit.win || work.loss >= limit.loss {
                return Ok((work, child.played));
            }
            // Staying until the second best is half as good again saves returning to the same
            // child over and over (Pawlewicz and Lew's 1 + epsilon trick).
            let child_limit = Work {
                win: (limit.loss - work.loss).saturating_add(child.work.win).min(INFINITE),
                loss: limit.win.min((second + second / 2 + 1).min(INFINITE)),
            };
            child.work =
                self.visit(&board.play(child.played), child.played, plies - 1, child_limit)?;
        }
    }

    fn estimate(&self, before: &Board, played: Move, plies: u16) -> Work {
        let board = &before.play(played);
        let is_attackers_turn = plies % 2 == 1;
        if is_attackers_turn
            && let Some(wins) = self.search.table.get(board.key()).verdict(plies.div_ceil(2))
        {
            return Work::settled(wins);
        }
        let (slot, key) = self.slot(board, plies);
        if self.estimates[slot].key == key {
            return self.estimates[slot].work;
        }
        let captured = before.victim(played).map_or(0, |man| material_value(man.role()));
        if is_attackers_turn {
            guess_for_attacker(board, captured.into())
        } else {
            let worked_before = self.search.memory.attacks[level(plies / 2 + 1)].contains(&played);
            guess_for_defender(board, worked_before)
        }
    }
}

/// A first guess, in no unit. The attacker is harder to refute the more moves and checks it has,
/// and its mate is harder to prove for every flight and all that it has just lost.
fn guess_for_attacker(board: &Board, captured: u32) -> Work {
    if board.mate_in_one().is_some() {
        return Work::WON;
    }
    let (moves, checks) = board.activity();
    let flights = board.pass().flights().count() as u32;
    let choices = if board.in_check() { 10 } else { 20 + moves / 2 + 4 * checks };
    Work {
        win: 17 + 4 * flights + 2 * captured,
        loss: 1 + choices * 16 / (16 + captured + flights),
    }
}

/// The defender's loss is easier to prove the fewer moves it has, and the more forcing the attack.
fn guess_for_defender(board: &Board, worked_before: bool) -> Work {
    let (mut defences, mut flights) = (0, 0);
    board.any_move(|m| {
        defences += 1;
        flights += u32::from(m.man == Man::King);
        false
    });
    if defences == 0 {
        return Work::settled(!board.in_check());
    }
    let answers = if board.in_check() {
        4 + 12 * defences
    } else if board.pass().mate_in_one().is_some() {
        20 + defences
    } else {
        40 + 8 * defences
    };
    let loss = answers + 8 * flights;
    Work { win: 17, loss: 1 + if worked_before { loss * 2 / 3 } else { loss } }
}
