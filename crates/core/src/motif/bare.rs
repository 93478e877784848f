//! The rules on a bare board, which may lack a king or have the wrong side in check.
//!
//! Castling and en passant are left out.

use shakmaty::{Bitboard, Board, Color, Rank, Role, Square, attacks};

/// The men that check the king of `side`.
pub fn checkers(board: &Board, side: Color) -> Bitboard {
    board
        .king_of(side)
        .map_or(Bitboard::EMPTY, |king| board.attacks_to(king, !side, board.occupied()))
}

/// Where the man on `from` could go if its own king did not matter. A king is never captured.
pub fn reach(board: &Board, from: Square) -> Bitboard {
    let Some(man) = board.piece_at(from) else { return Bitboard::EMPTY };
    let attacked = board.attacks_from(from) & !board.by_color(man.color) & !board.kings();
    if man.role != Role::Pawn {
        return attacked;
    }
    let forward = |squares: Bitboard| squares.shift(man.color.fold_wb(8, -8)) & !board.occupied();
    let step = forward(from.into());
    step | forward(step & man.color.relative_rank(Rank::Third)) | attacked & board.occupied()
}

/// Whether going from `from` to `to` leaves the mover's king out of check.
pub fn is_safe(board: &Board, from: Square, to: Square) -> bool {
    let Some(side) = board.color_at(from) else { return false };
    let Some(king) = board.king_of(side) else { return true };
    let occupied = board.occupied().without(from).with(to);
    board.attacks_to(if king == from { to } else { king }, !side, occupied).without(to).is_empty()
}

/// Where the man on `from` may go.
pub fn destinations(board: &Board, from: Square) -> impl Iterator<Item = Square> {
    reach(board, from).into_iter().filter(move |&to| is_safe(board, from, to))
}

/// The board after the man on `from` has gone to `to`. A pawn that promotes becomes a queen.
pub fn moved(board: &Board, from: Square, to: Square) -> Board {
    let mut next = board.clone();
    if let Some(man) = next.remove_piece_at(from) {
        let promotes = man.role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
        next.set_piece_at(to, if promotes { man.color.queen() } else { man });
    }
    next
}

/// Whether `side` is in check and has no move.
pub fn is_mated(board: &Board, side: Color) -> bool {
    let (Some(king), checkers) = (board.king_of(side), checkers(board, side)) else { return false };
    let Some(checker) = checkers.first() else { return false };
    let answers = attacks::between(king, checker).with(checker);
    let can_answer =
        |from| (reach(board, from) & answers).into_iter().any(|to| is_safe(board, from, to));
    destinations(board, king).next().is_none()
        && !board.by_color(side).without(king).into_iter().any(can_answer)
}
