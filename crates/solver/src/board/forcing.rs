//! The few moves that may leave the other side no move, or none but mates.
//!
//! The move must guard every flight that nothing else could. And a man that cannot be pinned keeps
//! a step to a neighbouring square through any quiet move, unless it is captured or is a pawn and
//! is blocked, so two such men rule out every quiet move.

use keymove_core::shakmaty::{
    Bitboard, Square,
    attacks::{between, bishop_attacks, king_attacks, pawn_attacks, rook_attacks},
};

use super::{Board, Man, Move};

impl Board {
    /// [`Self::any_move`] among at least the moves that stalemate.
    #[inline(always)]
    pub(super) fn any_paralysing_move(&self, accept: impl FnMut(Move) -> bool) -> bool {
        let targets = self.squares_that_stop(self.unpinnable(), |_| Bitboard::FULL);
        if targets.is_empty() && !self.has_special_rights() {
            return false;
        }
        let flights = self.sure_flights();
        self.any_move_to(|_, man| targets & self.guarding(man, flights), accept)
    }

    /// [`Self::any_move`] among at least the moves to which every reply is check.
    #[inline(always)]
    pub fn any_forcing_move(&self, accept: impl FnMut(Move) -> bool) -> bool {
        let may_discover = self.on_lines_to(self.our_king, self.them);
        let quiet = self.squares_that_stop(self.unpinnable() & !may_discover, |man| match man {
            Man::Pawn => !pawn_attacks(self.turn, self.our_king) & !Bitboard::BACKRANKS,
            Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                !man.lines(self.our_king)
            }
        });
        // Their king's flight is a check only if it opens a line, perhaps to our king's new square.
        let (king, checks, flights) = (self.their_king, self.checks(), self.sure_flights());
        let behind = bishop_attacks(king, self.them) & self.diagonal
            | rook_attacks(king, self.them) & self.straight;
        let unless = |may_check: bool| if may_check { Bitboard::EMPTY } else { flights };
        let targets = |from, man| match man {
            Man::King => self.guarding(man, unless(behind.intersects(self.them))),
            Man::Pawn | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                let promotions =
                    if man == Man::Pawn { Bitboard::BACKRANKS } else { Bitboard::EMPTY };
                let forcing = match checks.screens.contains(from) {
                    true => Bitboard::FULL,
                    false => quiet | checks.by(man) | promotions,
                };
                forcing & self.guarding(man, unless(may_discover.contains(king)))
            }
        };
        self.any_move_to(targets, accept)
    }

    /// Their king's flights that stay so whichever of our men gets out of the way of the others.
    #[inline(always)]
    fn sure_flights(&self) -> Bitboard {
        let obstacles = self.them.without(self.their_king);
        let mut guarded = Self::pawn_reach(self.us & self.pawns, self.turn);
        (self.us & !self.pawns)
            .for_each(|from| guarded |= self.man_on(from).reach(from, obstacles));
        king_attacks(self.their_king) & !self.them & !guarded
    }

    /// At least the squares from which our `man`, or what it promotes to, guards all of `flights`.
    #[inline(always)]
    pub(super) fn guarding(&self, man: Man, flights: Bitboard) -> Bitboard {
        let aiming_at = |flight: Option<Square>| match flight {
            None => Bitboard::FULL,
            Some(flight) if man == Man::Pawn => {
                pawn_attacks(!self.turn, flight) | Bitboard::BACKRANKS
            }
            Some(flight) => man.lines(flight),
        };
        aiming_at(flights.first()) & aiming_at(flights.last())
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
        let sliders = self.sliders_in_line_with(king) & men;
        sliders.into_iter().fold(Bitboard::EMPTY, |all, from| all | between(king, from))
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
