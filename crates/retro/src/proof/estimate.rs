//! How far a position looks from the opening one. It only steers, and proves nothing.

use keymove_core::{
    Budget,
    shakmaty::{Bitboard, Board, Color, Piece, Rank, Setup, Square, attacks},
};
use rustc_hash::FxHashMap;

use crate::{
    cage,
    kernel::Kernel,
    material::{missing, pawn_captures, pieces, too_many_men},
    mobility::{Field, HOME, beside, forward},
    parity,
};

/// The price of a move of each kind of piece. A pawn's step costs 1, so the pawns go home last,
/// when nothing needs their gaps any more.
const MOVE: [u32; 5] = [3, 3, 2, 3, 3];
const KING_MOVE: u32 = 2;
const PAWN_CAPTURE: u32 = 12;
const MISSING_MAN: u32 = 16;
/// More for a missing piece whose home is closed, since an enemy has to go there for it.
const SHUT_OUT: u32 = 14;
/// The rooks have to go home first, before the other men close the back rank.
const EMPTY_CORNER: u32 = 4;
const IN_A_ROOKS_WAY: u32 = 5;
const PROMOTION: u32 = 30;
const FAR: u8 = 12;
const KERNEL_NODES: u64 = 30_000;

/// The moves from each square to a target, past the [`walls`].
type Distances = [u8; 64];

/// To each square of a side's back rank, for the man that starts there.
struct Routes([Distances; 8]);

pub(super) struct Estimator {
    routes: FxHashMap<(Bitboard, Color), Routes>,
    /// By a side's pawns: the captures that they need.
    captures: FxHashMap<(Bitboard, Color), Option<u32>>,
    kernels: FxHashMap<Kernel, bool>,
    allows_detours: bool,
}

fn distances(man: Piece, target: Square, walls: Bitboard) -> Distances {
    let mut distances = [FAR; 64];
    let (mut front, mut reached) = (Bitboard::from(target), Bitboard::from(target) | walls);
    for moves in 0..FAR {
        front.for_each(|square| distances[usize::from(square)] = moves);
        front = front
            .into_iter()
            .fold(Bitboard::EMPTY, |all, from| all | attacks::attacks(from, man, walls))
            & !reached;
        reached |= front;
    }
    distances
}

/// A side's pawns on their first two ranks, and the bishops at home that they shut in.
fn walls(board: &Board, side: Color) -> Bitboard {
    let (pawns, home) = (board.by_piece(side.pawn()), HOME.by_piece(side.pawn()));
    let shut_in = board.by_piece(side.bishop())
        & HOME.by_piece(side.bishop())
        & !forward(beside(home & !pawns), !side);
    pawns & (home | forward(home, side)) | shut_in
}

impl Routes {
    fn new(walls: Bitboard, side: Color) -> Self {
        Self(std::array::from_fn(|file| {
            let home = Square::ALL[8 * side.backrank().to_usize() + file];
            distances(HOME.piece_at(home).unwrap_or(side.king()), home, walls)
        }))
    }

    fn moves(&self, home: Square, from: Square) -> u32 {
        self.0[home.file().to_usize()][usize::from(from)].into()
    }

    /// The cheapest way for each of `homes` to get one of `men`. The others must be promoted pawns.
    fn gather(&self, side: Color, price: u32, homes: Bitboard, men: Bitboard) -> u32 {
        let Some(home) = homes.first() else {
            let to_last_rank =
                |square: Square| price * (square.rank().distance((!side).backrank())).min(3);
            return men.into_iter().map(|square| PROMOTION + to_last_rank(square)).sum();
        };
        let rest = homes.without(home);
        let with = |square| {
            price * self.moves(home, square) + self.gather(side, price, rest, men.without(square))
        };
        let middle = if home.is_light() { Square::E4 } else { Square::D4 };
        let lost = || {
            MISSING_MAN
                + SHUT_OUT * u32::from(self.moves(home, middle) == u32::from(FAR))
                + self.gather(side, price, rest, men)
        };
        let best = men.into_iter().map(with).min().unwrap_or(u32::MAX);
        if men.count() < homes.count() { best.min(lost()) } else { best }
    }
}

impl Estimator {
    /// There is none for a target that is plainly illegal.
    pub fn new(target: &Setup) -> Option<Self> {
        let mut estimator = Self {
            routes: Default::default(),
            captures: Default::default(),
            kernels: Default::default(),
            allows_detours: false,
        };
        // Lines that need a pawn to promote and be captured are long, and are shunned if there are others.
        estimator.allows_detours = !estimator.is_promising(target);
        estimator.is_promising(target).then_some(estimator)
    }

    pub fn distance(&mut self, setup: &Setup, unexplained: Bitboard) -> Option<u32> {
        let board = &setup.board;
        let mut total = 0;
        for side in Color::ALL {
            let routes = self
                .routes
                .entry((walls(board, side), side))
                .or_insert_with_key(|&(walls, side)| Routes::new(walls, side));
            let pawns = board.by_piece(side.pawn());
            let captures = (*self
                .captures
                .entry((pawns, side))
                .or_insert_with(|| pawn_captures(board, side).map(|count| count as u32)))?;
            if captures as usize > missing(board, !side) || too_many_men(board, side).is_some() {
                return None;
            }
            let steps: u32 = pawns
                .into_iter()
                .map(|pawn| pawn.rank().distance(side.relative_rank(Rank::Second)))
                .sum();
            let enemies_behind = (1..6)
                .fold(Bitboard::EMPTY, |span, _| forward(span | pawns, !side) | span)
                & board.by_piece((!side).pawn());
            total += steps
                + PAWN_CAPTURE * captures
                + PAWN_CAPTURE / 2 * enemies_behind.count() as u32
                + MISSING_MAN * (8 - pawns.count() as u32);
            for (kind, (homes, men)) in
                pieces(&HOME, side).into_iter().zip(pieces(board, side)).enumerate()
            {
                total += routes.gather(side, MOVE[kind], homes, men);
            }
            let (king, home) = (board.king_of(side)?, HOME.king_of(side)?);
            total += KING_MOVE * routes.moves(home, king);
            let rooks = board.by_piece(side.rook()) & side.backrank();
            for (corner, wing) in [(0x01, 0x1e), (0x80, 0x70)]
                .map(|(corner, wing)| (Bitboard(corner), Bitboard(wing)))
            {
                let [corner, wing] =
                    [corner, wing].map(|squares| side.fold_wb(squares, squares.flip_vertical()));
                let in_the_way = (wing | corner) & board.by_color(side) & !rooks;
                total += if (rooks & corner).any() {
                    0
                } else {
                    EMPTY_CORNER + IN_A_ROOKS_WAY * in_the_way.count() as u32
                };
            }
            let at_home = if king == home { rooks & unexplained } else { Bitboard::EMPTY };
            total += 3 * MOVE[1] * at_home.count() as u32;
        }
        Some(total)
    }

    /// The dearer tests, for the few positions that enter the beam.
    pub fn is_promising(&mut self, setup: &Setup) -> bool {
        let Ok(field) = Field::new(setup) else { return false };
        let (Ok(black), Ok(white)) = (field.supply(Color::Black), field.supply(Color::White))
        else {
            return false;
        };
        let mut kernel = Kernel::new(&field, [black, white]);
        kernel.allows_detours = self.allows_detours;
        let mut nodes = KERNEL_NODES;
        *self.kernels.entry(kernel).or_insert_with_key(|kernel| {
            kernel.is_solvable(&mut nodes, &mut Budget::unlimited()).unwrap_or(true)
        }) && cage::tangle(setup).is_none()
            && (setup.board.occupied().count() < 32
                || parity::wrong_side_to_move(&field, setup.turn).is_none())
    }
}
