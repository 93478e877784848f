//! The ideas of studies that a small exact search shows: domination, perpetual check, and Réti's
//! king with two aims.

use keymove_core::{
    Theme, motif, notation,
    shakmaty::{Chess, Move, Position, Rank, Role, Square},
};

use crate::themes::{Finding, Ply, Reading};

/// A piece with fewer moves is merely trapped.
const FEWEST_SQUARES: usize = 4;
/// On a fuller board it is hemmed in, and not dominated.
const MOST_MEN: usize = 12;
/// The checks, and the positions, within which a perpetual check must come round.
const MOST_CHECKS: usize = 8;
const MOST_POSITIONS: usize = 20_000;

/// A piece that has many moves and is lost after each, and that the play then wins.
pub(crate) fn domination(reading: &Reading, ply: Ply) -> Option<Finding> {
    let (position, board) = (ply.after, ply.board());
    let pieces = position.us() & !board.pawns() & !board.kings();
    let is_dominated = |&piece: &Square| {
        let mut moves = position.legal_moves();
        moves.retain(|m| m.from() == Some(piece));
        let is_lost = |&m: &Move| can_win(&notation::after(position, m), m.to(), true);
        moves.len() >= FEWEST_SQUARES
            && moves.iter().all(is_lost)
            && reading.capture_of(piece, ply.index, 6).is_some()
    };
    // Where mate is threatened, the piece is not what is at stake.
    let mates =
        |it: &Chess| it.legal_moves().iter().any(|&m| notation::after(it, m).is_checkmate());
    if notation::passed(position).is_some_and(|it| mates(&it)) {
        return None;
    }
    let piece = pieces
        .into_iter()
        .filter(|_| !position.is_check() && board.occupied().count() <= MOST_MEN)
        .find(is_dominated)?;
    Some(Finding::new(Theme::Domination, ply.index).by(ply.to).on([piece]).telling(true))
}

/// Whether the side to move wins the piece on `square`, or mates: at once, or if it `may_check`,
/// after one check.
fn can_win(position: &Chess, square: Square, may_check: bool) -> bool {
    position.legal_moves().into_iter().any(|m| {
        let after = notation::after(position, m);
        let replies = after.legal_moves();
        if let Some(victim) = m.capture().filter(|_| m.to() == square) {
            let is_free = replies.iter().all(|reply| reply.to() != square);
            return !after.is_stalemate()
                && (is_free || motif::worth(m.role()) < motif::worth(victim));
        }
        let still_falls = |&reply: &Move| {
            let square = if reply.from() == Some(square) { reply.to() } else { square };
            may_check && can_win(&notation::after(&after, reply), square, false)
        };
        after.is_check() && replies.iter().all(still_falls)
    })
}

/// Whether the side that has just given check can go on until the position repeats, or until the
/// checking man is taken with stalemate.
pub(crate) fn is_perpetual(checked: &Chess) -> bool {
    let holds_within =
        |checks| Checks { path: Vec::new(), positions_left: MOST_POSITIONS }.go_on(checked, checks);
    checked.is_check() && !checked.is_checkmate() && (2..=MOST_CHECKS).step_by(3).any(holds_within)
}

struct Checks {
    path: Vec<Chess>,
    positions_left: usize,
}

impl Checks {
    fn go_on(&mut self, checked: &Chess, checks_left: usize) -> bool {
        if self.path.iter().any(|earlier| earlier.board() == checked.board()) {
            return true;
        } else if checks_left == 0 || self.positions_left == 0 {
            return false;
        }
        self.positions_left -= 1;
        self.path.push(checked.clone());
        let holds = checked.legal_moves().into_iter().all(|reply| {
            let position = notation::after(checked, reply);
            let mut checks = position
                .legal_moves()
                .into_iter()
                .map(|m| notation::after(&position, m))
                .filter(Chess::is_check);
            position.is_stalemate() || checks.any(|next| self.go_on(&next, checks_left - 1))
        });
        self.path.pop();
        holds
    }
}

/// A diagonal step of a king that is too far from a runaway pawn to catch it, towards both that pawn
/// and its own.
pub(crate) fn two_aims(ply: Ply) -> Option<Finding> {
    let (board, side) = (ply.board(), ply.before.turn());
    let is_diagonal = ply.from.file() != ply.to.file() && ply.from.rank() != ply.to.rank();
    let runner = board.by_piece((!side).pawn()).single_square()?;
    let queening = Square::from_coords(runner.file(), side.relative_rank(Rank::First));
    let is_out_of_reach = ply.to.distance(queening) > runner.distance(queening);
    let nears = |aim: Square| ply.to.distance(aim) < ply.from.distance(aim);
    let own = board
        .by_piece(side.pawn())
        .into_iter()
        .find(|&pawn| nears(pawn) && pawn.file().distance(runner.file()) > 2)?;
    let has_no_defending_piece = (ply.after.us() & !board.pawns()).count() == 1;
    (ply.role() == Role::King
        && is_diagonal
        && is_out_of_reach
        && nears(queening)
        && has_no_defending_piece)
        .then(|| {
            Finding::new(Theme::RetiManoeuvre, ply.index).by(ply.to).on([runner, own]).telling(true)
        })
}
