//! How many moves a man needs on an empty board. No board with men on it lets it be quicker.

use keymove_core::shakmaty::{Bitboard, Color, Rank, Square};

use crate::board::{Board, Man};

/// A pawn takes six moves at most to promote, and a knight six more to reach any square.
const RINGS: usize = 13;

/// The distance of a square that cannot be reached. Two of them and a budget fit an `i8`.
pub(super) const NEVER: i8 = 50;

/// For each number of moves, the squares that are no further than that from something.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rings([Bitboard; RINGS]);

impl Rings {
    /// `squares`, from `moves` on.
    pub fn of(squares: impl Into<Bitboard>, moves: i8) -> Self {
        let squares = squares.into();
        Self(std::array::from_fn(|at| if at as i8 >= moves { squares } else { Bitboard::EMPTY }))
    }

    #[inline(always)]
    pub fn within(&self, moves: i8) -> Bitboard {
        if moves < 0 { Bitboard::EMPTY } else { self.0[(moves as usize).min(RINGS - 1)] }
    }

    pub fn all(&self) -> Bitboard {
        self.0[RINGS - 1]
    }

    /// The distance of the nearest of `squares`.
    #[inline]
    pub fn distance(&self, squares: impl Into<Bitboard>) -> i8 {
        let squares = squares.into();
        self.0.iter().position(|ring| ring.intersects(squares)).map_or(NEVER, |at| at as i8)
    }

    /// The distance of every square.
    pub fn distances(&self) -> [i8; 64] {
        let (mut distances, mut nearer) = ([NEVER; 64], Bitboard::EMPTY);
        for (moves, &ring) in self.0.iter().enumerate() {
            (ring & !nearer).for_each(|square| distances[square.to_usize()] = moves as i8);
            nearer = ring;
        }
        distances
    }

    pub fn map(self, change: impl Fn(Bitboard) -> Bitboard) -> Self {
        Self(self.0.map(change))
    }

    pub fn union(self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    /// The squares on some way of `moves` or fewer from where these start to where `back` does.
    #[inline]
    pub fn on_the_way(&self, back: &Self, moves: i8) -> Bitboard {
        (0..=moves)
            .fold(Bitboard::EMPTY, |all, out| all | self.within(out) & back.within(moves - out))
    }

    /// The fewest moves from where these start to where `back` does.
    pub fn way_to(&self, back: &Self) -> i8 {
        let by = |(out, &ring): (usize, &Bitboard)| out as i8 + back.distance(ring);
        self.0.iter().enumerate().map(by).fold(NEVER, i8::min)
    }

    /// These, with all that repeating `step` leads to from them.
    fn grown(mut self, step: impl Fn(Bitboard) -> Bitboard) -> Self {
        let mut nearer = Bitboard::EMPTY;
        for at in 1..RINGS {
            let ring = self.0[at - 1];
            self.0[at] |= ring | step(ring & !nearer);
            nearer = ring;
        }
        self
    }

    /// Where a man other than a pawn gets from these squares, or from where it gets to them.
    pub fn walked_by(self, man: Man) -> Self {
        self.grown(|squares| sweep(man, squares))
    }

    /// What such a man attacks, if these are its own rings: all that is one move further.
    pub fn attacked_by_walker(self) -> Self {
        Self(std::array::from_fn(|at| {
            if self.0[at].any() { self.within(at as i8 + 1) } else { Bitboard::EMPTY }
        }))
    }

    /// Where a pawn that keeps to `files` gets from `home`, the squares of promotion included.
    pub fn of_pawn(home: Square, color: Color, files: Bitboard) -> Self {
        Self::of(home, 0).grown(|pawns| pawn_steps(pawns, color, Bitboard::FULL) & files)
    }

    /// From where a pawn that keeps to `files` gets to these squares.
    pub fn approached_by_pawn(self, color: Color, files: Bitboard) -> Self {
        self.grown(|squares| {
            let squares = squares & files & !Bitboard::from(color.backrank());
            let back = Board::forward(squares, !color);
            let double = Board::forward(back & color.relative_rank(Rank::Third), !color);
            (back | double | Board::pawn_reach(squares, !color)) & files & !Bitboard::BACKRANKS
        })
    }
}

/// What men of one kind, other than pawns, attack from `squares` of an empty board.
fn sweep(man: Man, squares: Bitboard) -> Bitboard {
    squares.into_iter().fold(Bitboard::EMPTY, |all, from| all | man.lines(from))
}

/// Where `pawns` get in one move, if there is something to capture on each of `victims`.
#[inline]
pub(super) fn pawn_steps(pawns: Bitboard, color: Color, victims: Bitboard) -> Bitboard {
    let pawns = pawns & !Bitboard::BACKRANKS;
    let step = Board::forward(pawns, color);
    let double = Board::forward(step & color.relative_rank(Rank::Third), color);
    step | double | Board::pawn_reach(pawns, color) & victims
}

/// The files that are at most `captures` from that of `square`.
pub(super) fn files_around(square: Square, captures: i8) -> Bitboard {
    let file = square.file() as i8;
    let (low, high) = ((file - captures).max(0), (file + captures).min(7));
    Bitboard(((2 << high) - (1 << low)) * 0x0101_0101_0101_0101)
}
