//! The problemists' convention, for files that give no rights.

use keymove_core::{
    Diagram, color_name, notation,
    shakmaty::{Bitboard, Setup, Square, attacks},
};

use crate::{USUAL_DEPTH, history::Inquiry};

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
    let with = |castling_rights| Setup { castling_rights, ep_square: None, ..setup.clone() };
    let obstacle = |setup: &Setup, is_en_passant_stated| {
        Inquiry::new().obstacle(setup, USUAL_DEPTH, is_en_passant_stated)
    };
    let bare = with(Bitboard::EMPTY);
    let is_double_step =
        |last: &crate::Retraction| crate::history::allows_en_passant(&bare, last.played);
    let has_neighbours = (crate::mobility::beside(setup.board.by_piece(setup.turn.pawn()))
        & setup.board.by_piece((!setup.turn).pawn()))
    .any();
    // A diagram with no past at all proves nothing about its rights.
    if (castling.is_empty() && !has_neighbours) || obstacle(&bare, false).is_some() {
        return rights;
    }
    for rook in castling {
        if let Some(found) = obstacle(&with(rook.into()), false) {
            rights.castling.discard(rook);
            let side = color_name(setup.board.color_at(rook).unwrap_or(setup.turn));
            rights.reasons.push(format!("{side} may not castle with the rook on {rook}: if neither it nor the king had moved, {found}"));
        }
    }
    if has_neighbours && obstacle(&bare, true).is_some() {
        let steps = crate::retractions(&bare).into_iter().filter(is_double_step);
        let possible: Vec<_> =
            steps.filter(|last| obstacle(&last.before, false).is_none()).collect();
        if let [only] = &possible[..] {
            let (from, to) = notation::squares(only.played);
            rights.en_passant = attacks::between(from, to).first();
            rights
                .reasons
                .push(format!("en passant is allowed: the last move must have been {from}-{to}"));
        }
    }
    rights
}
