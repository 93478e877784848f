//! Seeded random positions for the property tests.

use keymove_core::{
    Diagram,
    shakmaty::{Bitboard, Chess, Color, EnPassantMode, Piece, Position, Setup, Square, attacks},
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Up to `men` men besides the kings, often with castling rights or an en passant capture.
pub fn position_with(
    men: std::ops::Range<usize>,
    letters: &str,
) -> impl Strategy<Value = Chess> + use<> {
    let pieces: Vec<Piece> = letters.chars().filter_map(Piece::from_char).collect();
    let square = || select(Square::ALL.to_vec());
    let men = proptest::collection::vec((square(), select(pieces)), men);
    let kings =
        (square(), prop_oneof![square(), Just(Square::E8), Just(Square::H8), Just(Square::A5)]);
    (men, kings, any::<[u8; 3]>()).prop_filter_map("invalid", |(men, kings, dice)| {
        let mut setup = Setup::empty();
        let mut put = |square, piece| setup.board.set_piece_at(square, piece);
        for (square, piece) in men {
            if piece.role != keymove_core::shakmaty::Role::Pawn
                || !Bitboard::BACKRANKS.contains(square)
            {
                put(square, piece);
            }
        }
        if dice[0] < 40 {
            put(Square::D5, Color::Black.pawn());
            put(Square::E5, Color::White.pawn());
        }
        if dice[1] < 40 {
            put([Square::A1, Square::H1][usize::from(dice[1] % 2)], Color::White.rook());
        }
        put(if dice[1] < 40 { Square::E1 } else { kings.0 }, Color::White.king());
        put(kings.1, Color::Black.king());
        (setup.castling_rights, setup.ep_square) = (Bitboard::CORNERS, Some(Square::D6));
        if dice[2] < 128 {
            setup.mirror();
        }
        Diagram::from(setup).into_position().ok().map(|(position, _)| position)
    })
}

/// The valid positions with one man taken off or moved a step, and a few with one put on. Every
/// other one has its colours swapped.
pub fn mutants(position: &Chess) -> Vec<Chess> {
    let (start, mut setups) = (position.to_setup(EnPassantMode::Legal), Vec::new());
    let mut change = |from: Option<Square>, to: Option<Square>, piece| {
        let mut setup = start.clone();
        if let Some(from) = from {
            setup.board.discard_piece_at(from);
        }
        if let Some(to) = to {
            setup.board.set_piece_at(to, piece);
        }
        if setups.len() % 2 == 1 {
            setup.mirror();
        }
        setups.push(setup);
    };
    let empty = !start.board.occupied();
    for (from, piece) in start.board.clone() {
        let steps = attacks::king_attacks(from) & empty;
        steps.into_iter().map(Some).chain([None]).for_each(|to| change(Some(from), to, piece));
    }
    let pieces = "PpNnBbRrp".chars().filter_map(Piece::from_char).cycle();
    for (to, piece) in empty.into_iter().step_by(3).zip(pieces) {
        change(None, Some(to), piece);
    }
    let valid = |setup| Diagram::from(setup).into_position().ok();
    setups.into_iter().filter_map(valid).map(|(position, _)| position).collect()
}

pub fn random_position() -> impl Strategy<Value = Chess> {
    position_with(2..24, "QRRBBNNPPPPqrrbbnnpppp")
}
