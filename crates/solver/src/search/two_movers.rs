//! The last two moves of a directmate, where most of its time goes.

use super::{
    Memory, Search, level,
    ordering::{Ranked, pawns_worth},
    remember,
};
use crate::{
    Limited,
    board::{Board, Kind, Man, Move, MoveList, Unrefuted},
    cpu,
};

/// A third defence seldom strikes off enough attacks to repay itself.
const MOST_STRIKES: usize = 2;

/// What makes a defence likely to hold for two moves. Looking at its position costs too much here.
mod weight {
    pub const CHECK: i32 = 200;
    pub const LAST_REFUTATION: i32 = 30;
    pub const EARLIER_REFUTATION: i32 = 10;
    pub const ANSWERED_THIS_ATTACK: i32 = 20;
    pub const PAWN_CAPTURED: i32 = 14;
    pub const KINGS_MOVE: i32 = 10;
}

impl Search<'_> {
    /// Whether the side to move, which cannot mate at once, mates in two.
    pub(super) fn mates_in_two(&mut self, board: &Board) -> bool {
        let mut attacks = MoveList::new();
        cpu::tuned(
            #[inline(always)]
            || {
                let mut unrefuted = Unrefuted::ALL;
                if !board.in_check() {
                    self.strike_off_attacks(board, &mut unrefuted);
                }
                board.add_moves_to(|from, _| unrefuted.from(from), &mut attacks);
            },
        );
        for recent in self.memory.attacks[level(2)].into_iter().rev() {
            if let Some(at) = attacks.iter().position(|&attack| attack == recent) {
                attacks[..=at].rotate_right(1);
            }
        }
        let key = attacks.iter().find(|&&attack| self.is_mated_next(&board.play(attack), attack));
        key.inspect(|&&key| remember(&mut self.memory.attacks[level(2)], key)).is_some()
    }

    /// Leaves the attacks that the king's flights, or else a recent refutation, may not meet.
    #[inline(always)]
    fn strike_off_attacks(&mut self, board: &Board, unrefuted: &mut Unrefuted) {
        let (passed, mut strikes) = (board.pass(), 0);
        for to in passed.flights() {
            let flight = Move::new(passed.king_of(passed.turn()), to, Man::King, Kind::Plain);
            self.budget.spend(1);
            strikes += usize::from(board.strike_off(flight, &passed.play(flight), unrefuted));
            if strikes == MOST_STRIKES {
                return;
            }
        }
        for defence in self.memory.refutations[1] {
            if strikes == 0
                && defence.man != Man::King
                && let Some(after) = passed.try_play(defence)
            {
                self.budget.spend(1);
                strikes += usize::from(board.strike_off(defence, &after, unrefuted));
            }
        }
    }

    /// [`Self::is_lost`] with two moves left.
    pub(super) fn is_lost_in_two(&mut self, board: &Board, attack: Move) -> Limited<bool> {
        let recent = self.memory.refutations[level(2)];
        let answer = self.memory.answers[1][Memory::slot(attack)];
        let checks = board.checks();
        // A check or a flight that has refuted before is quickly tried, and spares listing the rest.
        for defence in [answer, recent[0]] {
            if (checks.include(defence) || defence.man == Man::King)
                && let Some(after) = board.try_play(defence)
                && self.refutes(&after, attack, defence, 2)?
            {
                return Ok(false);
            }
        }
        let mut defences = MoveList::new();
        board.add_moves(&mut defences);
        self.budget.spend(1);
        let promise = |defence: Move| {
            weight::CHECK * i32::from(checks.include(defence))
                + weight::PAWN_CAPTURED * pawns_worth(board.victim(defence))
                + weight::KINGS_MOVE * i32::from(defence.man == Man::King)
                + weight::LAST_REFUTATION * i32::from(defence == recent[0])
                + weight::EARLIER_REFUTATION * i32::from(defence == recent[1])
                + weight::ANSWERED_THIS_ATTACK * i32::from(defence == answer)
        };
        let mut ranked = Ranked::new();
        ranked.extend(defences.iter().map(|&defence| (promise(defence), defence)));
        let is_refuted = self.any_refutes(board, attack, 2, &mut ranked)?;
        Ok(!is_refuted && (!defences.is_empty() || board.in_check()))
    }

    /// [`Self::is_lost`] with one move left, where any refutation is as cheap as any other.
    #[inline(always)]
    pub(super) fn is_mated_next(&mut self, board: &Board, attack: Move) -> bool {
        cpu::tuned(
            #[inline(always)]
            || self.has_no_refutation(board, attack),
        )
    }

    #[inline(always)]
    fn has_no_refutation(&mut self, board: &Board, attack: Move) -> bool {
        let answer = self.memory.answers[0][Memory::slot(attack)];
        let recent = self.memory.refutations[1][0];
        let (budget, mut mate) = (&mut self.budget, None);
        let mut refutes = |after: Board| {
            budget.spend(1);
            // Most defences leave the threat standing.
            if !mate.and_then(|mate| after.try_play(mate)).is_some_and(|end| end.is_mated()) {
                mate = after.mate_in_one();
            }
            mate.is_none()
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
