//! Trying first the defences that are likely to refute.

use arrayvec::ArrayVec;
use keymove_core::material_value;

use super::{Memory, Search, level, remember};
use crate::{
    Limited,
    board::{Board, Kind, MOST_MOVES, Man, Move, MoveList},
    cpu,
};

/// What speaks for a defence. The values were tuned for the fewest nodes on other problems than
/// the benchmark's.
pub(super) struct Weights {
    check: i32,
    last_refutation: i32,
    earlier_refutation: i32,
    answered_this_attack: i32,
    holds_at_all: i32,
    pawn_captured: i32,
    pawn_gained_by_promotion: i32,
    kings_move: i32,
    flight: i32,
    attackers_move: i32,
    attackers_check: i32,
    own_move: i32,
    /// For each of the first three checks that the defender then has in hand.
    own_check: i32,
}

pub(super) const DIRECTMATE: Weights = Weights {
    check: 200,
    last_refutation: 15,
    earlier_refutation: 10,
    answered_this_attack: 20,
    holds_at_all: 10,
    pawn_captured: 1,
    pawn_gained_by_promotion: 5,
    kings_move: -15,
    flight: 8,
    attackers_move: -4,
    attackers_check: -4,
    own_move: 1,
    own_check: 38,
};

/// Tuned on selfmates, and used for the rest.
pub(super) const FORCED: Weights = Weights {
    last_refutation: 30,
    pawn_gained_by_promotion: 0,
    kings_move: -20,
    attackers_check: 0,
    own_check: 15,
    ..DIRECTMATE
};

/// Defences, each with its promise.
pub(super) type Ranked = ArrayVec<(i32, Move), MOST_MOVES>;

/// What a capture or a promotion is worth, in pawns.
#[inline(always)]
pub(super) fn pawns_worth(man: Option<Man>) -> i32 {
    man.map_or(0, |man| material_value(man.role()).into())
}

impl Weights {
    #[inline(always)]
    fn of_position(&self, board: &Board, defence: Move, after: &Board) -> i32 {
        let ((attacks, checks), passed) = (after.activity(), after.pass());
        let (own_moves, own_checks) = passed.activity();
        let promoted = (defence.kind == Kind::Promotion).then_some(defence.man);
        self.check * i32::from(after.in_check())
            + self.pawn_captured * pawns_worth(board.victim(defence))
            + self.pawn_gained_by_promotion * pawns_worth(promoted)
            + self.kings_move * i32::from(defence.man == Man::King)
            + self.flight * passed.flights().count() as i32
            + self.attackers_move * attacks as i32
            + self.attackers_check * checks as i32
            + self.own_move * own_moves as i32
            + self.own_check * own_checks.min(3) as i32
    }
}

impl Search<'_> {
    /// Whether every reply to `attack` loses within `moves`. There is no verdict if there is none.
    pub(super) fn defeats_every_defence(
        &mut self,
        board: &Board,
        attack: Move,
        moves: u16,
        weights: &Weights,
    ) -> Limited<Option<bool>> {
        let mut defences = MoveList::new();
        board.add_moves(&mut defences);
        self.budget.spend(defences.len() as u64);
        let mut ranked = Ranked::new();
        let is_refuted = cpu::tuned(
            #[inline(always)]
            || {
                let recent = self.memory.refutations[level(moves)];
                let answer = self.memory.answers[1][Memory::slot(attack)];
                let mut keys = ArrayVec::<u64, MOST_MOVES>::new();
                keys.extend(defences.iter().map(|&defence| board.play(defence).key()));
                for (&defence, known) in defences.iter().zip(self.table.get_each(&keys)) {
                    let after = board.play(defence);
                    match known.verdict(moves) {
                        _ if self.is_ended_by_defence(&after) => {}
                        Some(true) => {}
                        Some(false) => return true,
                        None => {
                            let promise = weights.of_position(board, defence, &after)
                                + weights.last_refutation * i32::from(defence == recent[0])
                                + weights.earlier_refutation * i32::from(defence == recent[1])
                                + weights.answered_this_attack * i32::from(defence == answer)
                                + weights.holds_at_all * i32::from(known.fails_in > 1);
                            ranked.push((promise, defence));
                        }
                    }
                }
                false
            },
        );
        let is_refuted = is_refuted || self.any_refutes(board, attack, moves, &mut ranked)?;
        Ok((!defences.is_empty()).then_some(!is_refuted))
    }

    /// Whether one of the defences, tried from the most promising on, holds for `moves`.
    #[inline(always)]
    pub(super) fn any_refutes(
        &mut self,
        board: &Board,
        attack: Move,
        moves: u16,
        ranked: &mut Ranked,
    ) -> Limited<bool> {
        while let Some(best) = (0..ranked.len()).max_by_key(|&at| ranked[at].0) {
            let (_, defence) = ranked.swap_remove(best);
            if self.refutes(&board.play(defence), attack, defence, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `defence`, which led to `after`, holds for `moves`. If so, it is remembered.
    #[inline(always)]
    pub(super) fn refutes(
        &mut self,
        after: &Board,
        attack: Move,
        defence: Move,
        moves: u16,
    ) -> Limited<bool> {
        let refutes = !self.defence_fails(after, moves)?;
        if refutes {
            remember(&mut self.memory.refutations[level(moves)], defence);
            self.memory.answers[1][Memory::slot(attack)] = defence;
        }
        Ok(refutes)
    }
}
