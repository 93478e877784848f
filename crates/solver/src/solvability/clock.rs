//! The clock behind solvability's time term: version 1.
//!
//! **This search is frozen.** Stored scores and percentile tables depend on its node counts, so it
//! shares nothing with the real solver but the rules. A different search is a new clock, with a
//! new name, beside this one.
//!
//! It looks for the first key, one length after another. The attacker's moves go in order of
//! fewest replies; the defences in a fixed order, after the one that last refuted at that depth.
//! A node is a move played.

use keymove_core::{Budget, Stopped};
use rustc_hash::FxHashMap;

use crate::{
    Limited,
    board::{Board, Move},
};

pub(super) const NAME: &str = "nodes-1";
/// Set so that published three-movers average about the 0.078 s of the paper's example.
pub(super) const NODES_A_SECOND: f64 = 25_000.0;
/// The clock stops here.
pub(super) const MOST_NODES: u64 = 5_000_000;

struct Clock<'a> {
    nodes: u64,
    budget: &'a mut Budget,
    known: FxHashMap<(Board, u16), bool>,
    last_refutation: Vec<Option<Move>>,
}

/// The nodes until a mate in `moves` is found, or [`MOST_NODES`].
pub(super) fn nodes(board: &Board, moves: u16, budget: &mut Budget) -> Limited<u64> {
    let last_refutation = vec![None; usize::from(moves)];
    let mut clock = Clock { nodes: 0, budget, known: FxHashMap::default(), last_refutation };
    match clock.mates_within(board, moves) {
        Err(Stopped) if clock.nodes < MOST_NODES => Err(Stopped),
        _ => Ok(clock.nodes.min(MOST_NODES)),
    }
}

impl Clock<'_> {
    fn play(&mut self, board: &Board, played: Move) -> Limited<Board> {
        self.nodes += 1;
        self.budget.spend(1);
        self.budget.check(|| false)?;
        if self.nodes < MOST_NODES { Ok(board.play(played)) } else { Err(Stopped) }
    }

    fn mates_within(&mut self, board: &Board, moves: u16) -> Limited<bool> {
        if moves == 1 {
            return Ok(board.mate_in_one().is_some());
        }
        if let Some(&known) = self.known.get(&(*board, moves)) {
            return Ok(known);
        }
        let mates = self.mates_within(board, moves - 1)? || self.mates_in(board, moves)?;
        self.known.insert((*board, moves), mates);
        Ok(mates)
    }

    fn mates_in(&mut self, board: &Board, moves: u16) -> Limited<bool> {
        let attacks = board.sorted_moves().into_iter().map(|attack| self.play(board, attack));
        let mut afters = attacks.collect::<Limited<Vec<Board>>>()?;
        afters.sort_by_cached_key(|after| after.moves().len());
        for after in afters {
            if self.is_lost(&after, moves - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_lost(&mut self, board: &Board, left: u16) -> Limited<bool> {
        let defences = board.sorted_moves();
        let first = self.last_refutation[usize::from(left)].filter(|last| defences.contains(last));
        let others = defences.iter().copied().filter(|&defence| Some(defence) != first);
        for defence in first.into_iter().chain(others) {
            let next = self.play(board, defence)?;
            if !self.mates_within(&next, left)? {
                self.last_refutation[usize::from(left)] = Some(defence);
                return Ok(false);
            }
        }
        Ok(!defences.is_empty())
    }
}
