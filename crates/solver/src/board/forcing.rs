//! The few moves that may leave the other side no move, or none but mates.
//!
//! A man that cannot be pinned keeps a step to a neighbouring square through any quiet move,
//! unless it is captured or is a pawn and is blocked. Two such men rule out every quiet move.

use keymove_core::shakmaty::{
    Bitboard, Square,
    attacks::{between, bishop_attacks, knight_attacks, pawn_attacks, rook_attacks},
};

use super::{Board, Man, Move};

impl Board {
    /// [`Self::any_move`] among at least the moves that stalemate.
    #[inline(always)]
    pub(super) fn any_paralysing_move(&self, accept: impl FnMut(Move) -> bool) -> bool {
        let targets = self.squares_that_stop(self.unpinnable(), |_| Bitboard::FULL);
        (targets.any() || self.has_special_rights()) && self.any_move_to(|_, _| targets, accept)
    }

    /// [`Self::any_move`] among at least the moves to which every reply is check.
    #[inline(always)]
    pub fn any_forcing_move(&self, accept: impl FnMut(Move) -> bool) -> bool {
        let (king, occupied) = (self.their_king, self.occupied());
        let may_discover = self.on_lines_to(self.our_king, self.them);
        let quiet = self.squares_that_stop(self.unpinnable() & !may_discover, |man| match man {
            Man::Pawn => !pawn_attacks(self.turn, self.our_king) & !Bitboard::BACKRANKS,
            Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                !man.reach(self.our_king, Bitboard::EMPTY)
            }
        });
        let screens = self.screens(king, self.us);
        let targets = |from, man| match man {
            _ if screens.contains(from) => Bitboard::FULL,
            Man::King => Bitboard::FULL,
            Man::Pawn => quiet | pawn_attacks(!self.turn, king) | Bitboard::BACKRANKS,
            Man::Knight => quiet | knight_attacks(king),
            Man::Bishop | Man::Rook | Man::Queen => quiet | man.reach(king, occupied),
        };
        self.any_move_to(targets, accept)
    }

    /// Their men, but for the king, that no one move of ours can pin.
    #[inline(always)]
    fn unpinnable(&self) -> Bitboard {
        let king = self.their_king;
        // A man behind another of theirs stays shielded: a capturer would take the shield's place.
        let exposed = bishop_attacks(king, self.them) | rook_attacks(king, self.them);
        (self.them & !exposed).without(king)
    }

    /// The squares between `king` and the sliders among `men` that are in line with it.
    #[inline(always)]
    fn on_lines_to(&self, king: Square, men: Bitboard) -> Bitboard {
        let sliders = bishop_attacks(king, Bitboard::EMPTY) & self.diagonal
            | rook_attacks(king, Bitboard::EMPTY) & self.straight;
        (sliders & men).into_iter().fold(Bitboard::EMPTY, |all, from| all | between(king, from))
    }

    /// Where our move must land to leave none of `men` a step to a square that `counts`.
    #[inline(always)]
    fn squares_that_stop(&self, men: Bitboard, counts: impl Fn(Man) -> Bitboard) -> Bitboard {
        let mut targets = Bitboard::FULL;
        for from in men {
            let man = self.man_on(from);
            let (steps, blockable) = match man {
                Man::Pawn => {
                    let step = Self::forward(from.into(), !self.turn) & !self.occupied();
                    (step, step)
                }
                Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                    let steps = man.reach(from, Bitboard::FULL) & !self.them;
                    (steps.without(self.our_king), Bitboard::EMPTY)
                }
            };
            if (steps & counts(man)).any() {
                targets &= blockable.with(from);
                if targets.is_empty() {
                    break;
                }
            }
        }
        targets
    }
}
