//! Which moves check, told without playing them.

use keymove_core::shakmaty::{
    Bitboard, Square,
    attacks::{aligned, pawn_attacks},
};

use super::{Board, Man, Move};

/// The squares from which our men would check.
pub(crate) struct Checks {
    king: Square,
    /// Where a queen or a knight would check.
    in_sight: Bitboard,
    by_pawn: Bitboard,
    /// Our men that stand in front of our sliders.
    pub(super) screens: Bitboard,
}

impl Board {
    #[inline(always)]
    pub fn checks(&self) -> Checks {
        let king = self.their_king;
        Checks {
            king,
            in_sight: Man::Queen.reach(king, self.occupied()) | Man::Knight.lines(king),
            by_pawn: pawn_attacks(!self.turn, king),
            screens: self.screens(king, self.us),
        }
    }
}

impl Checks {
    /// Where `man` would itself give check.
    #[inline(always)]
    pub(super) fn by(&self, man: Man) -> Bitboard {
        if man == Man::Pawn { self.by_pawn } else { self.in_sight & man.lines(self.king) }
    }

    /// Good enough to order moves by: castling, en passant and a few promotions are missed.
    #[inline(always)]
    pub fn include(&self, m: Move) -> bool {
        self.by(m.man).contains(m.to)
            || (self.screens.contains(m.from) && !aligned(m.from, m.to, self.king))
    }
}
