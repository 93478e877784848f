//! The shape of the evaluation network, which its trainer shares.
//!
//! Each side sums one row of weights for each man, as it sees the board. The sums are clamped to
//! between 0 and 1 and squared, and one of several output layers, chosen by the number of men, weighs
//! them: the side to move's first.

use keymove_core::shakmaty::{Color, File, Piece, Square};

/// A man of either side on any square.
pub const FEATURES: usize = 2 * 6 * 64;
pub const WIDTH: usize = 256;
pub const PHASES: usize = 8;
/// What 1 is stored as: in the rows and their sums, and in the output layers.
pub const ROW_UNIT: i16 = 255;
pub const OUTPUT_UNIT: i16 = 64;
/// The centipawns of an output of 1.
pub const CENTIPAWNS: i32 = 600;

/// How one side sees the board: from its own first rank, with its king on the queen's side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    side: Color,
    flip: usize,
}

impl View {
    pub fn new(side: Color, king: Square) -> Self {
        Self { side, flip: side.fold_wb(0, 56) | if king.file() >= File::E { 7 } else { 0 } }
    }

    #[inline(always)]
    pub fn feature(self, square: Square, man: Piece) -> usize {
        let kind = 6 * usize::from(man.color != self.side) + man.role as usize - 1;
        64 * kind + (usize::from(square) ^ self.flip)
    }
}

/// The output layer for so many men. Endings get the finer steps.
pub fn phase(men: usize) -> usize {
    [4, 6, 8, 11, 15, 20, 26].partition_point(|&most| most < men)
}
