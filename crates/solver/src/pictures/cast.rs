//! The men of the diagram, and what each can become and reach. A man is known by its home, the
//! square that it has in the diagram.

use std::ops::Range;

use keymove_core::shakmaty::{Bitboard, Color, Rank, Square};

use super::{
    LOSER, Side, WINNER,
    rings::{Rings, files_around},
};
use crate::board::{Board, Man};

/// A man as one kind: a pawn has five parts, and any other man one.
pub(super) struct Part {
    pub home: Square,
    pub side: Side,
    pub man: Man,
    /// Where it can stand as that kind.
    pub reach: Rings,
    pub distances: [i8; 64],
}

pub(super) struct Actor {
    pub man: Man,
    /// The first is its own kind.
    pub parts: Range<usize>,
    /// Where it can stand, as any kind.
    pub reach: Rings,
    /// What it can attack from there.
    pub guards: Rings,
    /// Where castling would put it, and how many moves it is charged for that: one, for the king.
    pub castled: Rings,
}

pub(super) struct Cast {
    pub board: Board,
    pub colors: [Color; 2],
    pub homes: [Bitboard; 2],
    pub kings: [Square; 2],
    /// How many moves each side makes.
    pub moves: [i8; 2],
    pub parts: Vec<Part>,
    actors: Vec<Actor>,
    numbers: [u8; 64],
}

impl Cast {
    /// The side that makes the last of `plies` is the winner.
    pub fn new(board: &Board, plies: u16) -> Self {
        let winner = if plies % 2 == 1 { board.turn() } else { !board.turn() };
        let colors = [winner, !winner];
        let mut cast = Self {
            board: *board,
            colors,
            homes: colors.map(|color| board.men_of(color)),
            kings: colors.map(|color| board.king_of(color)),
            moves: [plies.div_ceil(2) as i8, (plies / 2) as i8],
            parts: Vec::new(),
            actors: Vec::new(),
            numbers: [0; 64],
        };
        for side in [WINNER, LOSER] {
            cast.homes[side].for_each(|home| cast.add(home, side));
        }
        cast
    }

    fn add(&mut self, home: Square, side: Side) {
        let (man, color, first) = (self.board.man_on(home), self.colors[side], self.parts.len());
        let castled = self.castled(home, side);
        let mut actor = Actor {
            man,
            parts: first..first,
            reach: Rings::default(),
            guards: Rings::default(),
            castled,
        };
        let (moves, victims) = (self.moves[side], self.homes[1 - side].count() as i8 - 1);
        let mut add_part = |man: Man, reach: Rings| {
            if reach.within(moves).is_empty() {
                return;
            }
            let guards = match man {
                Man::Pawn => reach.map(|pawns| Board::pawn_reach(pawns, color)),
                Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                    reach.attacked_by_walker()
                }
            };
            actor.reach = actor.reach.union(&reach);
            actor.guards = actor.guards.union(&guards);
            actor.parts.end += 1;
            self.parts.push(Part { home, side, man, reach, distances: reach.distances() });
        };
        if man == Man::Pawn {
            let march = Rings::of_pawn(home, color, files_around(home, victims));
            add_part(man, march.map(|squares| squares & !Bitboard::BACKRANKS));
            let promotions = march.map(|squares| squares & Bitboard::BACKRANKS);
            if promotions.within(moves).any() {
                for man in Man::PROMOTIONS {
                    add_part(man, promotions.walked_by(man));
                }
            }
        } else {
            add_part(man, Rings::of(home, 0).union(&castled).walked_by(man));
        }
        self.numbers[home.to_usize()] = self.actors.len() as u8;
        self.actors.push(actor);
    }

    fn castled(&self, home: Square, side: Side) -> Rings {
        let king = self.kings[side];
        let mut castled = Rings::default();
        for rook in self.board.castling_rooks() & self.homes[side] {
            let beside = |files: i32| king.offset(if rook > king { files } else { -files });
            if home == king {
                castled = castled.union(&Rings::of(Bitboard::from_iter(beside(2)), 1));
            } else if home == rook {
                castled = Rings::of(Bitboard::from_iter(beside(1)), 0);
            }
        }
        castled
    }

    #[inline(always)]
    pub fn actor(&self, home: Square) -> &Actor {
        &self.actors[usize::from(self.numbers[home.to_usize()])]
    }

    /// For each home, its man's place among all the men: the winner's come first.
    pub fn numbers(&self) -> [u8; 64] {
        self.numbers
    }

    pub fn len(&self) -> usize {
        self.actors.len()
    }

    /// The squares of `side`'s fifth rank, if it may ever capture a pawn there en passant.
    pub fn passing_squares(&self, side: Side) -> Bitboard {
        let (pawns, color) = (self.board.pawns(), self.colors[side]);
        let may_step = pawns & self.homes[1 - side] & color.relative_rank(Rank::Seventh);
        let is_possible =
            (pawns & self.homes[side]).any() && (may_step.any() || self.board.allows_en_passant());
        if is_possible { color.relative_rank(Rank::Fifth).into() } else { Bitboard::EMPTY }
    }
}
