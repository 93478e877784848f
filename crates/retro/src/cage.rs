//! Whether the men on a side's first three ranks can be untangled.
//!
//! Their moves are taken back in any order, with the rest of the board ignored and a man gone once
//! it leaves. A real game's past is one such order, so if none gets every piece home or out, there
//! is no such game.

use keymove_core::shakmaty::{Bitboard, Board, Color, Move, Piece, Role, Setup};
use rustc_hash::FxHashSet;

use crate::{
    Obstacle,
    mobility::{HOME, contact, flood, steps, unmoved},
    retraction::{castlings, moves_to, undo},
};

/// A tangle with more arrangements than this is taken to come apart.
const MOST_ARRANGEMENTS: usize = 2000;

struct Cage {
    zone: Bitboard,
    fixed: Bitboard,
}

pub(crate) fn tangle(setup: &Setup) -> Option<Obstacle> {
    [Bitboard(0x00ff_ffff), Bitboard(0x00ff_ffff << 40)]
        .into_iter()
        .find_map(|zone| Cage { zone, fixed: unmoved(setup) }.tangle(&setup.board))
}

fn is_touched(board: &Board, side: Color) -> bool {
    board.king_of(side).is_some_and(|king| board.attacks_to(king, !side, Bitboard::FULL).any())
}

/// The pieces that are not on a square where one like them starts.
fn strays(board: &Board) -> Bitboard {
    let same_role = Role::ALL
        .into_iter()
        .fold(Bitboard::EMPTY, |same, role| same | board.by_role(role) & HOME.by_role(role));
    board.occupied() & !board.pawns() & !(same_role & !(board.white() ^ HOME.white()))
}

impl Cage {
    fn tangle(&self, whole: &Board) -> Option<Obstacle> {
        let mut board = whole.clone();
        (board.occupied() & !self.zone).for_each(|square| board.discard_piece_at(square));
        self.release(&mut board);
        let stuck = Some(strays(&board)).filter(|stuck| stuck.any())?;
        let (mut seen, mut open) = (FxHashSet::from_iter([board.clone()]), vec![board]);
        while let Some(board) = open.pop() {
            let mut earlier = self.earlier(&board);
            earlier.retain(|board| seen.insert(board.clone()));
            if earlier.iter().any(|board| strays(board).is_empty())
                || seen.len() > MOST_ARRANGEMENTS
            {
                return None;
            }
            earlier.sort_by_cached_key(|board| std::cmp::Reverse(strays(board).count()));
            open.extend(earlier);
        }
        Some(Obstacle::Cage(stuck))
    }

    /// Takes off the pieces that can leave while the others stand still. Taking any man off only
    /// makes the rest easier, so this loses no proof that matters and risks no wrong one.
    fn release(&self, board: &mut Board) {
        loop {
            let before = board.occupied();
            for square in before & !board.pawns() & !self.fixed {
                if board
                    .piece_at(square)
                    .is_some_and(|man| self.can_leave(board, man, square.into()))
                {
                    board.discard_piece_at(square);
                }
            }
            if board.occupied() == before || strays(board).is_empty() {
                return;
            }
        }
    }

    fn can_leave(&self, board: &Board, man: Piece, square: Bitboard) -> bool {
        let touching = match man.role {
            Role::King => {
                let enemies = board.iter().filter(|(_, other)| other.color != man.color);
                enemies.fold(Bitboard::EMPTY, |all, (from, other)| {
                    all | contact(other.role.of(man.color), from)
                })
            }
            _ => board.king_of(!man.color).map_or(Bitboard::EMPTY, |king| contact(man, king)),
        };
        let open = !board.occupied() & !touching;
        (square & touching).is_empty()
            && (steps(man, flood(man, square, open & self.zone, Bitboard::FULL)) & !self.zone).any()
    }

    /// Each arrangement that one move can have led from.
    fn earlier(&self, board: &Board) -> Vec<Board> {
        let mut found = Vec::new();
        // A side's move leaves its own king out of check, and finds the other's so.
        for side in Color::ALL.into_iter().filter(|&side| !is_touched(board, side)) {
            let movable = board.by_color(side) & !self.fixed;
            let mut moves: Vec<Move> = castlings(board, side, movable).collect();
            for (to, man) in board.iter().filter(|&(square, _)| movable.contains(square)) {
                // Any victim will do for a pawn's capture, since it is taken off again below.
                let captures =
                    moves_to(board, man, to, Some(Role::Knight)).filter(|m| m.role() == Role::Pawn);
                moves.extend(moves_to(board, man, to, None).chain(captures));
            }
            for played in moves {
                let mut before = board.clone();
                undo(&mut before, side, played);
                let gone = before.occupied() & !self.zone
                    | if played.is_capture() { played.to().into() } else { Bitboard::EMPTY };
                gone.for_each(|square| before.discard_piece_at(square));
                if !is_touched(&before, !side) {
                    self.release(&mut before);
                    found.push(before);
                }
            }
        }
        found
    }
}
