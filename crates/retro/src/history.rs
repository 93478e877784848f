//! Whether a position has a past.

use keymove_core::shakmaty::{Color, Setup};

use crate::{material::promotions, retraction::any_retraction};

/// Whether `depth` moves can be taken back, each leaving men that a game could have.
pub(crate) fn has_past(setup: &Setup, depth: usize) -> bool {
    let board = &setup.board;
    let has_men = |side: Color| board.by_piece(side.pawn()).count() + promotions(board, side) <= 8;
    Color::ALL.into_iter().all(has_men)
        && (depth == 0 || any_retraction(setup, |last| has_past(&last.before, depth - 1)))
}
