//! What counting the men shows.

use keymove_core::{
    Diagram,
    motif::bare,
    shakmaty::{Bitboard, Board, Color, Setup},
};

use crate::Obstacle;

/// How many of each kind of piece a side starts with, in the order of [`pieces`].
pub(crate) const ORIGINAL: [u8; 5] = [1, 2, 2, 1, 1];
pub(crate) const LIGHT_BISHOPS: usize = 3;
pub(crate) const DARK_BISHOPS: usize = 4;

/// A side's queens, rooks, knights, light bishops and dark bishops.
pub(crate) fn pieces(board: &Board, side: Color) -> [Bitboard; 5] {
    let bishops =
        [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES].map(|squares| board.bishops() & squares);
    [board.queens(), board.rooks(), board.knights(), bishops[0], bishops[1]]
        .map(|men| men & board.by_color(side))
}

/// The pieces that `side` has beyond its original ones.
pub(crate) fn promotions(board: &Board, side: Color) -> usize {
    pieces(board, side)
        .iter()
        .zip(ORIGINAL)
        .map(|(men, original)| men.count().saturating_sub(original.into()))
        .sum()
}

pub(crate) fn missing(board: &Board, side: Color) -> usize {
    16_usize.saturating_sub(board.by_color(side).count())
}

/// The fewest captures that bring the pawns of `side` from eight files to their squares.
pub(crate) fn pawn_captures(board: &Board, side: Color) -> Option<usize> {
    let pawns = board.by_piece(side.pawn());
    // The least cost of using each set of home files for the pawns taken so far.
    let mut costs = vec![(0_u8, 0)];
    for pawn in pawns {
        let (file, advance) = (pawn.file().to_u32(), side.relative_rank(pawn.rank()).to_u32() - 1);
        let homes = file.saturating_sub(advance)..=(file + advance).min(7);
        let extend = |&(used, cost): &(u8, u32)| {
            homes
                .clone()
                .filter(move |home| used >> home & 1 == 0)
                .map(move |home| (used | 1 << home, cost + home.abs_diff(file)))
        };
        costs = costs.iter().flat_map(extend).collect();
        costs.sort_unstable();
        costs.dedup_by_key(|(used, _)| *used);
    }
    costs.into_iter().map(|(_, cost)| cost as usize).min()
}

/// What is wrong with the kings, the pawns' ranks, or a check on the side that is not to move.
pub(crate) fn unplayable(setup: &Setup) -> Option<Obstacle> {
    let board = &setup.board;
    let kings = |side: Color| {
        Some(board.by_piece(side.king()).count())
            .filter(|&count| count != 1)
            .map(|count| Obstacle::Kings(side, count))
    };
    kings(Color::White)
        .or_else(|| kings(Color::Black))
        .or_else(|| (board.pawns() & Bitboard::BACKRANKS).first().map(Obstacle::PawnOnEdge))
        .or_else(|| {
            bare::checkers(board, !setup.turn).any().then_some(Obstacle::OppositeCheck(!setup.turn))
        })
}

pub(crate) fn too_many_men(board: &Board, side: Color) -> Option<Obstacle> {
    let (pawns, promotions) = (board.by_piece(side.pawn()).count(), promotions(board, side));
    (pawns + promotions > 8).then_some(Obstacle::Material(side, pawns, promotions))
}

/// What is wrong with the numbers of men, the pawns' captures, or the castling rights.
pub(crate) fn miscounted(setup: &Setup) -> Option<Obstacle> {
    let board = &setup.board;
    let captures = |side: Color| {
        let pawns = board.by_piece(side.pawn());
        let files = pawns.into_iter().fold(0_u8, |files, pawn| files | 1 << pawn.file().to_u32());
        if files.count_ones() as usize == pawns.count() {
            return None;
        }
        match pawn_captures(board, side) {
            None => Some(Obstacle::Pawns(side)),
            Some(needed) => Some(missing(board, !side))
                .filter(|&lost| lost < needed)
                .map(|lost| Obstacle::Captures(side, needed, lost)),
        }
    };
    let sides = || [Color::White, Color::Black].into_iter();
    (sides().find_map(|side| too_many_men(board, side)))
        .or_else(|| sides().find_map(captures))
        .or_else(|| {
            (setup.castling_rights & !Diagram::rooks_at_home(board)).first().map(Obstacle::Castling)
        })
}
