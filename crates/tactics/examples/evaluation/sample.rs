//! A labelled position, as the file of samples holds it.

use keymove_core::shakmaty::{Bitboard, Chess, Color, Piece, Position, Role, Square};

/// Eight bytes of occupied squares, half a byte for each man on them, and two bytes of score.
/// The board is turned so that White is to move.
#[derive(Clone, Copy)]
pub struct Sample(pub [u8; Self::BYTES]);

impl Sample {
    pub const BYTES: usize = 26;

    /// `centipawns` are for the side to move.
    pub fn new(position: &Chess, centipawns: i16) -> Self {
        let mut board = position.board().clone();
        if position.turn() == Color::Black {
            board.mirror();
        }
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&board.occupied().0.to_le_bytes());
        for (at, (_, man)) in board.iter().enumerate() {
            bytes[8 + at / 2] |=
                (man.role as u8 | u8::from(man.color.is_black()) << 3) << (at % 2 * 4);
        }
        bytes[24..].copy_from_slice(&centipawns.to_le_bytes());
        Self(bytes)
    }

    pub fn men(&self) -> impl Iterator<Item = (Square, Piece)> {
        let occupied = Bitboard(u64::from_le_bytes(std::array::from_fn(|at| self.0[at])));
        occupied.into_iter().enumerate().map(|(at, square)| {
            let code = self.0[8 + at / 2] >> (at % 2 * 4);
            let role = Role::ALL[usize::from(code & 7) - 1];
            (square, role.of(Color::from_black(code & 8 != 0)))
        })
    }

    pub fn centipawns(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }
}
