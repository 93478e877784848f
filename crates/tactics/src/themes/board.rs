//! What the rules ask about one man. As in Lichess's tagger, a pinned man still attacks and guards.

use keymove_core::{
    motif::{Lineup, worth},
    notation,
    shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square},
};

pub(super) fn worth_on(board: &Board, square: Square) -> u8 {
    board.role_at(square).map_or(0, worth)
}

pub(super) fn attackers(board: &Board, square: Square, side: Color) -> Bitboard {
    board.attacks_to(square, side, board.occupied())
}

/// The enemy men that the man on `square` attacks.
pub(super) fn attacked(board: &Board, square: Square) -> Bitboard {
    let enemies = board.color_at(square).map_or(Bitboard::EMPTY, |side| board.by_color(!side));
    board.attacks_from(square) & enemies
}

/// The men that guard the man on `square`, directly or through one of its attackers.
pub(super) fn guards(board: &Board, square: Square) -> Bitboard {
    let Some(side) = board.color_at(square) else { return Bitboard::EMPTY };
    let through = |attacker| board.attacks_to(square, side, board.occupied().without(attacker));
    let sliders = attackers(board, square, !side) & board.sliders();
    sliders.into_iter().map(through).fold(attackers(board, square, side), |all, more| all | more)
}

pub(super) fn hangs(board: &Board, square: Square) -> bool {
    guards(board, square).is_empty()
}

/// Whether the man is attacked, and hangs or is attacked by a cheaper one.
pub(super) fn is_loose(board: &Board, square: Square) -> bool {
    let Some(man) = board.piece_at(square) else { return false };
    let enemies = attackers(board, square, !man.color);
    let is_cheaper = |enemy| worth_on(board, enemy) < worth(man.role);
    enemies.any() && (hangs(board, square) || enemies.into_iter().any(is_cheaper))
}

/// The men of `side` that are pinned to their king.
pub(super) fn pins(board: &Board, side: Color) -> impl Iterator<Item = Lineup> {
    let king = board.king_of(side);
    let lineups = Lineup::all(board, board.by_color(!side));
    lineups.into_iter().filter(move |lineup| Some(lineup.rear) == king)
}

/// Whether a loose piece of the side to move has no safe square and no even trade.
pub(super) fn is_trapped(position: &Chess, square: Square) -> bool {
    let board = position.board();
    let is_way_out = |m: Move| {
        m.capture().is_some_and(|victim| worth(victim) >= worth_on(board, square))
            || !is_loose(notation::after(position, m).board(), m.to())
    };
    !position.is_check()
        && !matches!(board.role_at(square), None | Some(Role::Pawn | Role::King))
        && is_loose(board, square)
        && pins(board, position.turn()).all(|pin| pin.front != square)
        && !position.legal_moves().into_iter().any(|m| m.from() == Some(square) && is_way_out(m))
}

/// The men by falling worth.
pub(super) fn dearest_first(board: &Board, men: Bitboard) -> Vec<Square> {
    let mut men: Vec<Square> = men.into_iter().collect();
    men.sort_by_key(|&square| std::cmp::Reverse(worth_on(board, square)));
    men
}
