//! What a picture asks of one man, as the moves that it still needs from each square.

use keymove_core::shakmaty::{Bitboard, Square};

use super::{cast::Cast, rings::Rings};
use crate::board::Man;

/// What becomes of a man.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    /// It ends anywhere, or is captured.
    Free,
    /// It is captured.
    Prey,
    /// It neither ends nor is captured on this square, its home.
    Leaves(Square),
    Stands {
        part: u8,
        square: Square,
        /// Whether it gets there by the last move of all.
        arrives_last: bool,
        /// As a pawn it keeps to these files, given as one rank of a bitboard.
        files: u8,
    },
}

pub(super) struct Route {
    /// The squares from which it is done in so many moves: for a pawn, and for any other man.
    pub near: [Rings; 2],
    /// The same, by square.
    pub distances: [[i8; 64]; 2],
    /// As what it ends, and where, if the picture says.
    pub end: Option<(Man, Square)>,
    pub is_prey: bool,
}

/// The index into a route's tables.
#[inline(always)]
pub(super) fn form(man: Man) -> usize {
    usize::from(man != Man::Pawn)
}

impl Route {
    pub fn new(fate: Fate, cast: &Cast) -> Self {
        let anywhere = Rings::of(Bitboard::FULL, 0);
        let (near, end) = match fate {
            Fate::Free | Fate::Prey => ([anywhere; 2], None),
            Fate::Leaves(home) => {
                let away = Rings::of(!Bitboard::from(home), 0);
                ([away.union(&Rings::of(home, 1)); 2], None)
            }
            Fate::Stands { part, square, arrives_last, files } => {
                let part = &cast.parts[usize::from(part)];
                let (actor, color) = (cast.actor(part.home), cast.colors[part.side]);
                let files = Bitboard(u64::from(files) * 0x0101_0101_0101_0101);
                let there = Rings::of(square, 0);
                let (mut as_pawn, mut as_piece) = (Rings::default(), Rings::default());
                if part.man == Man::Pawn {
                    as_pawn = there.approached_by_pawn(color, files);
                } else {
                    as_piece = there.walked_by(part.man);
                }
                if actor.man == Man::Pawn && part.man != Man::Pawn {
                    let promotions = as_piece.map(|near| near & files & (!color).backrank());
                    as_pawn = promotions.approached_by_pawn(color, files);
                }
                let by_castling = actor.castled.way_to(&as_piece);
                if arrives_last {
                    // A piece that is there too soon must go and come back, which a pawn cannot.
                    let elsewhere = |rings: Rings| rings.map(|near| near.without(square));
                    if part.man == Man::Pawn {
                        as_pawn = elsewhere(as_pawn);
                    } else {
                        as_piece = elsewhere(as_piece).union(&Rings::of(square, 2));
                    }
                }
                (
                    [as_pawn, as_piece.union(&Rings::of(part.home, by_castling))],
                    Some((part.man, square)),
                )
            }
        };
        Self {
            distances: near.map(|rings| rings.distances()),
            near,
            end,
            is_prey: fate == Fate::Prey,
        }
    }

    #[inline(always)]
    pub fn distance(&self, man: Man, square: Square) -> i8 {
        self.distances[form(man)][square.to_usize()]
    }
}
