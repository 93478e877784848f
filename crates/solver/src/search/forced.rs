//! Stalemates, self play and reflex play.

use super::{Memory, Search, level, ordering::FORCED};
use crate::{
    Limited,
    board::{Board, Ending, Move, MoveList},
    cpu,
    genre::Duty,
};

impl Search<'_> {
    /// Whether the side to move forces the ending in `moves` or fewer, which must be at least one.
    pub(super) fn forces(
        &mut self,
        board: &Board,
        (ending, duty): (Ending, Duty),
        moves: u16,
    ) -> Limited<bool> {
        let cannot_be_mated =
            ending == Ending::Mate && duty != Duty::Direct && board.faces_a_bare_king();
        if cannot_be_mated || self.must_end_the_game(board) {
            self.budget.spend(1);
            return Ok(false);
        } else if moves == 1 {
            return Ok(self.forces_at_once(board, (ending, duty)));
        }
        self.deepen(board, moves, |search, length| match length {
            1 => Ok(search.forces_at_once(board, (ending, duty))),
            _ => search.any_attack(board, length, |search, after, attack| {
                search.is_forced(after, attack, (ending, duty), length - 1)
            }),
        })
    }

    fn forces_at_once(&mut self, board: &Board, (ending, duty): (Ending, Duty)) -> bool {
        self.budget.spend(1);
        let wins = |attack| self.is_forced_at_once(&board.play(attack), (ending, duty));
        cpu::tuned(
            #[inline(always)]
            || match (duty, ending) {
                (Duty::Direct, _) => board.last_move(ending).is_some(),
                (Duty::SelfPlay, Ending::Mate) => board.any_forcing_move(wins),
                (Duty::SelfPlay, Ending::Stalemate) | (Duty::Reflex | Duty::SemiReflex, _) => {
                    board.any_move(wins)
                }
            },
        )
    }

    /// Whether the ending is there, or the defender, to move, must reach it now.
    #[inline(always)]
    fn is_forced_at_once(&mut self, board: &Board, (ending, duty): (Ending, Duty)) -> bool {
        self.budget.spend(1);
        match duty {
            Duty::Direct => board.has_ended_in(ending),
            Duty::Reflex | Duty::SemiReflex => board.last_move(ending).is_some(),
            Duty::SelfPlay => {
                let mut has_move = false;
                let escapes = board.any_move(|defence| {
                    has_move = true;
                    !board.play(defence).has_ended_in(ending)
                });
                has_move && !escapes
            }
        }
    }

    /// Whether the defender, to move, cannot avoid the ending while the attacker has `moves` left.
    pub(super) fn is_forced(
        &mut self,
        board: &Board,
        attack: Move,
        (ending, duty): (Ending, Duty),
        moves: u16,
    ) -> Limited<bool> {
        if moves == 0 {
            return Ok(self.is_forced_at_once(board, (ending, duty)));
        } else if duty != Duty::SelfPlay && self.is_forced_at_once(board, (ending, duty)) {
            return Ok(true);
        }
        if moves > 1 {
            return Ok(self.defeats_every_defence(board, attack, moves, &FORCED)? == Some(true));
        }
        // With one move left, ranking the defences costs more than trying them.
        let answer = self.memory.answers[1][Memory::slot(attack)];
        for defence in [answer, self.memory.refutations[level(1)][0]] {
            if let Some(after) = board.try_play(defence)
                && self.refutes(&after, attack, defence, 1)?
            {
                return Ok(false);
            }
        }
        let mut defences = MoveList::new();
        board.add_moves(&mut defences);
        for &defence in &defences {
            if self.refutes(&board.play(defence), attack, defence, 1)? {
                return Ok(false);
            }
        }
        Ok(!defences.is_empty())
    }
}
