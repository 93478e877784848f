//! What the men on the board say about promotions.

use keymove_core::shakmaty::{Bitboard, Board, Color};

/// The men that `side` has beyond its original ones, with each colour of bishop counted apart.
pub(crate) fn promotions(board: &Board, side: Color) -> usize {
    let beyond =
        |men: Bitboard, original| (men & board.by_color(side)).count().saturating_sub(original);
    beyond(board.queens(), 1)
        + beyond(board.rooks(), 2)
        + beyond(board.knights(), 2)
        + beyond(board.bishops() & Bitboard::LIGHT_SQUARES, 1)
        + beyond(board.bishops() & Bitboard::DARK_SQUARES, 1)
}
