//! Directmates.

use arrayvec::ArrayVec;
use keymove_core::material_value;

use super::{Memory, Search, level, remember};
use crate::{
    Limited,
    board::{Board, Kind, MOST_MOVES, Man, Move, MoveList},
    table::Bounds,
};

/// What makes a defence likely to refute. These were tuned for the least time on mates in four
/// from other collections than the benchmark's.
mod weight {
    pub const CHECK: i32 = 200;
    pub const LAST_REFUTATION: i32 = 30;
    pub const EARLIER_REFUTATION: i32 = 10;
    pub const ANSWERED_THIS_ATTACK: i32 = 20;
    pub const HOLDS_ONE_MOVE_SHORTER: i32 = 20;
    pub const HOLDS_AT_ALL: i32 = 10;
    pub const PAWN_CAPTURED: i32 = 8;
    pub const PAWN_GAINED_BY_PROMOTION: i32 = 5;
    pub const FLIGHT: i32 = 8;
    pub const ATTACKERS_MOVE: i32 = -4;
    pub const ATTACKERS_CHECK: i32 = -4;
}

impl Search<'_> {
    /// Whether the side to move mates in `moves` or fewer, which must be at least one.
    pub fn mates_within(&mut self, board: &Board, moves: u16) -> Limited<bool> {
        if moves == 1 {
            self.budget.spend(1);
            return Ok(board.mate_in_one().is_some());
        }
        self.deepen(board, moves, |search, length| match length {
            1 => Ok(board.mate_in_one().is_some()),
            2 => search.any_attack(board, 2, |search, after, attack| {
                Ok(search.is_mated_next(after, attack))
            }),
            _ => search.any_attack(board, length, |search, after, attack| {
                search.is_lost(after, attack, length - 1)
            }),
        })
    }

    /// Whether the defender, to move after `attack`, is mated now or within `moves`.
    pub fn is_lost(&mut self, board: &Board, attack: Move, moves: u16) -> Limited<bool> {
        if moves == 1 {
            return Ok(self.is_mated_next(board, attack));
        }
        let recent = self.memory.refutations[level(moves)];
        let answer = self.memory.answers[1][Memory::slot(attack)];
        let mut defences = ArrayVec::<(i32, Move), MOST_MOVES>::new();
        let table = self.table;
        let mut has_move = false;
        let is_refuted = board.any_move(|defence| {
            has_move = true;
            let after = board.play(defence);
            // With two moves left, a look in the table costs more than it saves.
            let known = if moves == 2 { Bounds::UNKNOWN } else { table.get(after.key()) };
            if let Some(wins) = known.verdict(moves) {
                return !wins;
            }
            let promise = promise(board, defence, &after, moves)
                + weight::LAST_REFUTATION * i32::from(defence == recent[0])
                + weight::EARLIER_REFUTATION * i32::from(defence == recent[1])
                + weight::ANSWERED_THIS_ATTACK * i32::from(defence == answer)
                + weight::HOLDS_ONE_MOVE_SHORTER * i32::from(known.fails_in == moves - 1)
                + weight::HOLDS_AT_ALL * i32::from(known.fails_in > 1);
            defences.push((promise, defence));
            false
        });
        self.budget.spend(defences.len() as u64);
        if is_refuted || !has_move {
            return Ok(!is_refuted && board.in_check());
        }
        while let Some(best) = (0..defences.len()).max_by_key(|&at| defences[at].0) {
            let (_, defence) = defences.swap_remove(best);
            if !self.mates_within(&board.play(defence), moves)? {
                remember(&mut self.memory.refutations[level(moves)], defence);
                self.memory.answers[1][Memory::slot(attack)] = defence;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// [`Self::is_lost`] with one move left, where any refutation is as cheap as any other.
    #[inline(always)]
    fn is_mated_next(&mut self, board: &Board, attack: Move) -> bool {
        let answer = self.memory.answers[0][Memory::slot(attack)];
        let recent = self.memory.refutations[1][0];
        let budget = &mut self.budget;
        let mut refutes = |after: Board| {
            budget.spend(1);
            after.mate_in_one().is_none()
        };
        if board.try_play(answer).is_some_and(&mut refutes) {
            return false;
        }
        if recent != answer && board.try_play(recent).is_some_and(&mut refutes) {
            self.memory.answers[0][Memory::slot(attack)] = recent;
            return false;
        }
        let mut defences = MoveList::new();
        board.add_moves(&mut defences);
        let is_untried = |m: Move| (m != answer && m != recent) || m.is_special();
        let Some(&refutation) = defences.iter().find(|&&m| is_untried(m) && refutes(board.play(m)))
        else {
            return !defences.is_empty() || board.in_check();
        };
        self.memory.answers[0][Memory::slot(attack)] = refutation;
        // The answer to a check seldom meets anything else.
        if !board.in_check() {
            remember(&mut self.memory.refutations[1], refutation);
        }
        false
    }
}

#[inline(always)]
fn promise(board: &Board, defence: Move, after: &Board, moves: u16) -> i32 {
    let value = |man: Man| i32::from(material_value(man.role()));
    let mut promise = weight::PAWN_CAPTURED * board.victim(defence).map_or(0, value)
        + weight::CHECK * i32::from(after.in_check());
    // Nearer the leaves, this costs more than it saves.
    if moves > 2 {
        let (attacks, checks) = after.activity();
        promise += weight::ATTACKERS_MOVE * attacks as i32
            + weight::ATTACKERS_CHECK * checks as i32
            + weight::FLIGHT * after.pass().flights().count() as i32;
        if defence.kind == Kind::Promotion {
            promise += weight::PAWN_GAINED_BY_PROMOTION * value(defence.man);
        }
    }
    promise
}
