//! The themes of a whole puzzle: its length, its phase, and where the king stands.

use keymove_core::{
    Theme,
    shakmaty::{Bitboard, Board, Color, File, Position, Rank, Role, Square, attacks},
};

use super::{Finding, Reading, reading::Ply};

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    const LENGTHS: [Theme; 4] = [Theme::OneMove, Theme::Short, Theme::Long, Theme::VeryLong];
    let last = reading.length() - 1;
    let of_start = [Some(phase(reading.positions[0].board())), kind_of_endgame(reading)];
    let mut found = Vec::from_iter(of_start.into_iter().flatten().map(|it| Finding::new(it, 0)));
    found.push(Finding::new(LENGTHS[(last / 2).min(3)], last));
    found.extend(exposed_king(reading));
    found
}

/// As Lichess divides a game, but for one position.
pub fn phase(board: &Board) -> Theme {
    let pieces = (board.occupied() & !board.kings() & !board.pawns()).count();
    let has_left_home = |side: Color| (board.by_color(side) & side.backrank()).count() < 4;
    if pieces <= 6 {
        Theme::Endgame
    } else if pieces <= 10 || Color::ALL.into_iter().any(has_left_home) || mixedness(board) > 150 {
        Theme::Middlegame
    } else {
        Theme::Opening
    }
}

/// How far the armies have advanced into each other, summed over every block of two by two squares.
fn mixedness(board: &Board) -> i32 {
    let of_block = |file: i32, rank: i32| {
        let block = Bitboard(0x0303 << (file + 8 * (rank - 1)));
        match ((board.white() & block).count(), (board.black() & block).count()) {
            (1, 0) => 9 - rank,
            (2, 0) if rank > 2 => rank,
            (3 | 4, 0) if rank > 1 => rank + 2,
            (0, 1) => 1 + rank,
            (1, 1) => 5 + (3 - rank).abs(),
            (2, 1) => 4 + rank,
            (3, 1) => 5 + rank,
            (0, 2) if rank < 6 => 8 - rank,
            (1, 2) => 10 - rank,
            (2, 2) => 7,
            (0, 3 | 4) if rank < 7 => 10 - rank,
            (1, 3) => 11 - rank,
            _ => 0,
        }
    };
    (1..=7).flat_map(|rank| (0..7).map(move |file| of_block(file, rank))).sum()
}

fn kind_of_endgame(reading: &Reading) -> Option<Theme> {
    let kind = |board: &Board| {
        let has = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|it| board.by_role(it));
        match has.map(Bitboard::count) {
            [0, 0, 0, 0] if board.pawns().any() => Some(Theme::PawnEndgame),
            [(1..), 0, 0, 0] => Some(Theme::KnightEndgame),
            [0, (1..), 0, 0] => Some(Theme::BishopEndgame),
            [0, 0, (1..), 0] => Some(Theme::RookEndgame),
            [0, 0, 0, (1..)] => Some(Theme::QueenEndgame),
            [0, 0, (1..), 1] => Some(Theme::QueenRookEndgame),
            _ => None,
        }
    };
    kind(reading.positions[0].board()).filter(|&it| Some(it) == kind(reading.positions[1].board()))
}

fn exposed_king(reading: &Reading) -> Option<Finding> {
    let (board, side) = (reading.positions[0].board(), !reading.solver());
    let king = board.king_of(side)?;
    let rank = |square: Square| side.relative_rank(square.rank());
    let pawns = attacks::king_attacks(king) & board.by_piece(side.pawn());
    let check = reading.own().skip(1).find(|&ply| ply.checks() && !reading.is_last(ply))?;
    (rank(king) <= Rank::Third && pawns.into_iter().all(|pawn| rank(pawn) < rank(king)))
        .then(|| Finding::new(Theme::ExposedKing, check.index).on(check.board().king_of(side)))
}

pub(super) fn wing_attack(reading: &Reading) -> Option<Finding> {
    let (board, side) = (reading.positions[0].board(), !reading.solver());
    let king = board.king_of(side).filter(|king| king.rank() == side.backrank())?;
    let (theme, edge, least_men) = match king.file() {
        File::G | File::H => (Theme::KingsideAttack, File::H, 20),
        File::A | File::B | File::C => (Theme::QueensideAttack, File::A, 18),
        _ => return None,
    };
    let points = |ply: Ply| {
        let distance = ply.to.distance(Square::from_coords(edge, king.rank()));
        i32::from(ply.checks()) + i32::from(ply.played.is_capture() && distance <= 3)
            - i32::from(distance >= 5)
    };
    let check = reading.own().find(Ply::checks)?;
    (board.occupied().count() >= least_men && reading.own().map(points).sum::<i32>() >= 2)
        .then(|| Finding::new(theme, check.index).on(check.board().king_of(side)))
}
