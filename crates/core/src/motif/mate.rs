//! Pure, model and ideal mates.

use shakmaty::{Bitboard, Board, Chess, Position, Square, attacks};

use super::{Lineup, bare};

/// How economical a mate is. Each kind is also those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MateKind {
    /// Each square round the king is denied it for one reason only.
    Pure,
    /// Every man of the mating side takes part, but perhaps the king and pawns.
    Model,
    /// Every man of both sides takes part.
    Ideal,
}

impl MateKind {
    /// "pure", "model" or "ideal".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pure => "pure",
            Self::Model => "model",
            Self::Ideal => "ideal",
        }
    }
}

/// Whether the man on `from` could capture `checker` or step in its way, pins apart.
fn could_answer(board: &Board, from: Square, king: Square, checker: Square) -> bool {
    (bare::reach(board, from) & attacks::between(king, checker).with(checker)).any()
}

/// The pins without which the side to move would not be mated.
pub(super) fn needed_pins(position: &Chess) -> Vec<Lineup> {
    let board = position.board();
    let (Some(king), Some(checker)) =
        (board.king_of(position.turn()), position.checkers().single_square())
    else {
        return Vec::new();
    };
    let mut pins = Lineup::all(board, position.them());
    pins.retain(|pin| pin.rear == king && could_answer(board, pin.front, king, checker));
    pins
}

/// The best kind that a mate is, if it is pure at all.
///
/// By custom a man beside the king may be attacked if it has to be pinned, and a double check is
/// pure if either check alone could be answered.
pub fn mate_kind(position: &Chess) -> Option<MateKind> {
    let (board, mated) = (position.board(), position.turn());
    let king = board.king_of(mated).filter(|_| position.is_checkmate())?;
    let (checkers, pins) = (position.checkers(), needed_pins(position));
    let defenders = position.us().without(king);
    let can_be_answered =
        |checker| defenders.into_iter().any(|from| could_answer(board, from, king, checker));
    if checkers.more_than_one() && !checkers.into_iter().all(can_be_answered) {
        return None;
    }
    let mut working: Bitboard = pins.iter().flat_map(|pin| [pin.attacker, pin.front]).collect();
    working |= checkers.with(king);
    for square in attacks::king_attacks(king) {
        let mut guards = board.attacks_to(square, !mated, board.occupied().without(king));
        pins.iter().filter(|pin| pin.front == square).for_each(|pin| guards.discard(pin.attacker));
        working |= (guards | defenders & square).single_square()?;
    }
    let idle = board.occupied() & !working;
    Some(match idle {
        Bitboard::EMPTY => MateKind::Ideal,
        _ if (idle & position.them() & !board.pawns() & !board.kings()).is_empty() => {
            MateKind::Model
        }
        _ => MateKind::Pure,
    })
}
