//! The problemists' convention, for files that give no rights.

use keymove_core::{
    Diagram, color_name,
    shakmaty::{Bitboard, Move, Role, Setup, Square, attacks},
};

use crate::{history::has_past, retractions};

/// How many moves are taken back before a right is granted.
const DEPTH: usize = 3;

/// The rights that a diagram has by convention.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rights {
    /// The rooks that may castle: those at home, unless the right is provably lost.
    pub castling: Bitboard,
    /// The en passant square, if the double step is provably the last move.
    pub en_passant: Option<Square>,
    /// What was proved, in words.
    pub reasons: Vec<String>,
}

/// The rights of the men and the side to move in `setup`. Only the rooks among `rooks` may castle.
///
/// ```
/// use keymove_core::{Diagram, shakmaty::Bitboard};
///
/// // Black's last move was with the king or the rook.
/// let diagram = Diagram::from_fen("r3k3/p1p5/Q3K3/8/8/8/8/8 w")?;
/// assert!(keymove_retro::conventional_rights(&diagram.setup, Bitboard::FULL).castling.is_empty());
/// # Ok::<(), keymove_core::PositionError>(())
/// ```
pub fn conventional_rights(setup: &Setup, rooks: Bitboard) -> Rights {
    let castling = Diagram::rooks_at_home(&setup.board) & rooks;
    let mut rights = Rights { castling, en_passant: None, reasons: Vec::new() };
    let bare = Setup { castling_rights: Bitboard::EMPTY, ep_square: None, ..setup.clone() };
    // A diagram with no past at all proves nothing about its rights.
    if !has_past(&bare, DEPTH) {
        return rights;
    }
    for rook in castling {
        if !has_past(&Setup { castling_rights: rook.into(), ..bare.clone() }, DEPTH) {
            rights.castling.discard(rook);
            let side = color_name(setup.board.color_at(rook).unwrap_or(setup.turn));
            rights.reasons.push(format!(
                "{side} may not castle with the rook on {rook}: it or the king must have moved"
            ));
        }
    }
    let mut last_moves =
        retractions(&bare).into_iter().filter(|last| has_past(&last.before, DEPTH - 1));
    if let (Some(only), None) = (last_moves.next(), last_moves.next())
        && let Move::Normal { role: Role::Pawn, from, to, .. } = only.played
        && let Some(passed) = attacks::between(from, to).first()
        && (attacks::pawn_attacks(!setup.turn, passed) & setup.board.by_piece(setup.turn.pawn()))
            .any()
    {
        rights.en_passant = Some(passed);
        rights.reasons.push(format!(
            "en passant is allowed on {passed}: the last move must have been {from}-{to}"
        ));
    }
    rights
}
