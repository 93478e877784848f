//! The ideas of the endgame: passed pawns, the king's march, the opposition, and trading down.

use keymove_core::{
    Theme,
    shakmaty::{Board, Color, Position, Role, Square},
};

use super::{Finding, Reading, reading::Ply};

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let mut found = Vec::from_iter(simplification(reading));
    found.extend(reading.own().find_map(|ply| passed_pawn(reading, ply)));
    found.extend(reading.own().find_map(opposition));
    found.extend(reading.own().find_map(|ply| king_march(reading, ply)));
    found
}

fn has_only_pawns(board: &Board) -> bool {
    board.occupied() == board.kings() | board.pawns()
}

fn is_passed(board: &Board, pawn: Square, side: Color) -> bool {
    let bars = |enemy: Square| {
        enemy.file().distance(pawn.file()) <= 1
            && side.relative_rank(enemy.rank()) > side.relative_rank(pawn.rank())
    };
    board.piece_at(pawn) == Some(side.pawn())
        && !board.by_piece((!side).pawn()).into_iter().any(bars)
}

/// The later moves of the man that stands on `square` after the move at `index`.
fn journey<'a>(
    reading: &'a Reading,
    mut square: Square,
    index: usize,
) -> impl Iterator<Item = Ply<'a>> {
    const FARTHEST: usize = 20;
    let later = (index + 1..).map_while(|at| reading.ply(at)).take(FARTHEST);
    let steps = later.map_while(move |ply| {
        let is_its_own = ply.from == square;
        let is_taken = ply.to == square;
        square = if is_its_own { ply.to } else { square };
        (!is_taken).then_some(is_its_own.then_some(ply))
    });
    steps.flatten()
}

/// A pawn's move that passes or advances a pawn, which then promotes or costs a piece.
fn passed_pawn(reading: &Reading, ply: Ply) -> Option<Finding> {
    let (board, side) = (ply.board(), reading.solver());
    let promotes = |pawn| journey(reading, pawn, ply.index).any(|step| step.played.is_promotion());
    if ply.role() != Role::Pawn {
        return None;
    }
    let is_endgame = (board.occupied() & !board.pawns()).count() <= 6;
    let runner =
        if is_passed(board, ply.to, side) && (is_endgame && !ply.checks() || promotes(ply.to)) {
            ply.to
        } else {
            // A breakthrough: this pawn is given up for another.
            reading
                .capture_of(ply.to, ply.index, 1)
                .filter(|_| has_only_pawns(board) && !ply.played.is_capture())?;
            board.by_piece(side.pawn()).without(ply.to).into_iter().find(|&pawn| promotes(pawn))?
        };
    Some(Finding::new(Theme::PassedPawn, ply.index).by(runner).telling(true))
}

fn opposition(ply: Ply) -> Option<Finding> {
    let other = ply.board().king_of(ply.after.turn())?;
    let faces = ply.to.distance(other) == 2
        && (ply.to.file() == other.file() || ply.to.rank() == other.rank());
    (ply.role() == Role::King && faces && has_only_pawns(ply.board()) && !ply.played.is_capture())
        .then(|| Finding::new(Theme::Opposition, ply.index).by(ply.to).on([other]).telling(true))
}

/// A step of the king towards a man that it takes where that stands now.
fn king_march(reading: &Reading, ply: Ply) -> Option<Finding> {
    if ply.role() != Role::King || ply.played.is_capture() {
        return None;
    }
    let capture = journey(reading, ply.to, ply.index).find(|step| step.played.is_capture())?;
    let has_stayed = journey(reading, capture.to, ply.index).next().is_none();
    let is_nearer = ply.to.distance(capture.to) < ply.from.distance(capture.to);
    (ply.after.us().contains(capture.to) && has_stayed && is_nearer).then(|| {
        Finding::new(Theme::KingMarch, ply.index).by(ply.to).on([capture.to]).telling(true)
    })
}

/// The move that starts the trade of the last pieces.
fn simplification(reading: &Reading) -> Option<Finding> {
    let bare = reading.positions.iter().position(|position| has_only_pawns(position.board()))?;
    let is_capture = |index: &usize| reading.moves[*index].is_capture();
    let trade = (0..bare).rev().take_while(is_capture).last().filter(|&first| first + 2 <= bare)?;
    let ply = reading.ply(trade - trade % 2)?;
    let has_pawns = reading.positions[bare].board().pawns().any();
    has_pawns.then(|| Finding::new(Theme::Simplification, ply.index).by(ply.to).telling(true))
}
