//! Which men have never moved, and where the others can have been.

use keymove_core::shakmaty::{Bitboard, Board, Color, Piece, Rank, Role, Setup, Square, attacks};

use crate::{Obstacle, material::pieces};

const NOT_A_FILE: Bitboard = Bitboard(!0x0101_0101_0101_0101);
const NOT_H_FILE: Bitboard = Bitboard(!0x8080_8080_8080_8080);
pub(crate) const HOME: Board = Board::new();
/// The roles of [`pieces`].
pub(crate) const ROLES: [Role; 5] =
    [Role::Queen, Role::Rook, Role::Knight, Role::Bishop, Role::Bishop];

pub(crate) fn beside(squares: Bitboard) -> Bitboard {
    (squares & NOT_A_FILE).shift(-1) | (squares & NOT_H_FILE).shift(1)
}

pub(crate) fn forward(squares: Bitboard, side: Color) -> Bitboard {
    squares.shift(side.fold_wb(8, -8))
}

/// The squares that are one smallest move of `man` away from any of `squares`.
pub(crate) fn steps(man: Piece, squares: Bitboard) -> Bitboard {
    let up_or_down =
        |squares: Bitboard, ranks: i32| squares.shift(8 * ranks) | squares.shift(-8 * ranks);
    let (sideways, far) = (
        beside(squares),
        ((squares & NOT_A_FILE).shift(-1) & NOT_A_FILE).shift(-1)
            | ((squares & NOT_H_FILE).shift(1) & NOT_H_FILE).shift(1),
    );
    match man.role {
        Role::Pawn => forward(squares | sideways, man.color),
        Role::Knight => up_or_down(sideways, 2) | up_or_down(far, 1),
        Role::Bishop => up_or_down(sideways, 1),
        Role::Rook => up_or_down(squares, 1) | sideways,
        Role::Queen | Role::King => up_or_down(squares | sideways, 1) | sideways,
    }
}

/// The squares from which `man` attacks `king` in a way that nothing can block.
pub(crate) fn contact(man: Piece, king: Square) -> Bitboard {
    attacks::attacks(king, man.role.of(!man.color), Bitboard::FULL)
}

/// All that `man` can reach from `start` through `open`, going on only from `passable` squares.
pub(crate) fn flood(man: Piece, start: Bitboard, open: Bitboard, passable: Bitboard) -> Bitboard {
    let mut reached = start;
    loop {
        let mut more = reached | steps(man, reached & passable) & open;
        // A long move passes over a square on which the man could not have stopped.
        if more == reached && matches!(man.role, Role::Queen | Role::Rook | Role::Bishop) {
            for from in steps(man, reached & !passable) & reached & passable {
                more |= attacks::attacks(from, man, !open) & open;
            }
        }
        if more == reached {
            return reached;
        }
        reached = more;
    }
}

/// The kings and rooks that have a castling right.
pub(crate) fn unmoved(setup: &Setup) -> Bitboard {
    let king = |side: Color| {
        if (setup.castling_rights & side.backrank()).any() {
            setup.board.by_piece(side.king())
        } else {
            Bitboard::EMPTY
        }
    };
    setup.castling_rights | king(Color::White) | king(Color::Black)
}

/// A position with the men that have never moved.
pub(crate) struct Field<'a> {
    pub board: &'a Board,
    pub steady: Bitboard,
}

/// What a side's pieces allow, in the kinds of [`pieces`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Supply {
    /// The original pieces that are free to be captured by a pawn or to survive.
    pub free: [u8; 5],
    /// Those that a pawn can capture, and that cannot be any piece on the board.
    pub doomed: u8,
    /// The pieces on the board that the free ones or promotions have to account for.
    pub wanted: [u8; 5],
    /// The home squares of the missing pieces that no pawn can capture.
    pub shut_in: Bitboard,
    /// The squares on which a pawn can promote.
    pub promotions: Bitboard,
    /// Those from which the new piece can be one that is on the board.
    pub lasting_promotions: Bitboard,
}

impl<'a> Field<'a> {
    /// A man is steady if every square that it could have come from holds a steady man.
    pub fn new(setup: &'a Setup) -> Result<Self, Obstacle> {
        let (board, fixed) = (&setup.board, unmoved(setup));
        let mut steady = board.occupied();
        let arrivals = |man: Piece, open: Bitboard| {
            let by_pawns = steps(man.color.pawn(), open & !Bitboard::BACKRANKS);
            match man.role {
                Role::Pawn => by_pawns,
                Role::King => steps(man, open),
                _ => steps(man, open) | by_pawns & Bitboard::BACKRANKS,
            }
        };
        loop {
            let men = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side)));
            let loose = men.fold(Bitboard::EMPTY, |loose, man| {
                loose | board.by_piece(man) & arrivals(man, !steady)
            });
            if (loose & steady & !fixed).is_empty() {
                break;
            }
            steady &= !loose | fixed;
        }
        let stranger = steady
            .into_iter()
            .filter_map(|square| Some((board.piece_at(square)?, square)))
            .find(|&(man, square)| HOME.piece_at(square) != Some(man));
        stranger.map_or(Ok(Self { board, steady }), |(man, square)| {
            Err(Obstacle::Unreachable(man, square))
        })
    }

    /// The squares that `man` may enter, and those that it may leave again.
    pub fn limits(&self, man: Piece) -> (Bitboard, Bitboard) {
        let enemy = !man.color;
        // A man that checks an unmoved king from beside it is captured at once.
        let steady_king = (self.board.by_piece(enemy.king()) & self.steady).first();
        let fatal = steady_king.map_or(Bitboard::EMPTY, |king| contact(man, king));
        if man.role == Role::King {
            let guarded = forward(beside(self.board.by_piece(enemy.pawn()) & self.steady), enemy);
            return (!(self.steady | guarded | fatal), Bitboard::FULL);
        }
        (!self.steady, !fatal)
    }

    /// Every square on which a `man` from one of `start` can have stood.
    pub fn region(&self, man: Piece, start: Bitboard) -> Bitboard {
        let (open, passable) = self.limits(man);
        flood(man, start, open, passable)
    }

    /// Fails if some man of `side` cannot have reached its square.
    pub fn supply(&self, side: Color) -> Result<Supply, Obstacle> {
        let pawn_region =
            |side: Color| self.region(side.pawn(), HOME.by_piece(side.pawn()) & !self.steady);
        let check = |man: Piece, region: Bitboard, men: Bitboard| {
            (men & !self.steady & !region)
                .first()
                .map_or(Ok(()), |square| Err(Obstacle::Unreachable(man, square)))
        };
        let own_pawns = pawn_region(side);
        check(side.pawn(), own_pawns, self.board.by_piece(side.pawn()))?;
        check(
            side.king(),
            self.region(side.king(), HOME.by_piece(side.king())),
            self.board.by_piece(side.king()),
        )?;

        let captures = forward(beside(pawn_region(!side) & self.limits((!side).pawn()).1), !side);
        let mut supply =
            Supply { promotions: own_pawns & Bitboard::BACKRANKS, ..Supply::default() };
        for (kind, (homes, men)) in
            pieces(&HOME, side).into_iter().zip(pieces(self.board, side)).enumerate()
        {
            let (man, men) = (ROLES[kind].of(side), men & !self.steady);
            let (mut reached, mut accounted) = (Bitboard::EMPTY, 0);
            for home in homes & !self.steady {
                let region = self.region(man, home.into());
                reached |= region;
                match ((region & men).any(), (region & captures).any()) {
                    (true, true) => supply.free[kind] += 1,
                    (true, false) => accounted += 1,
                    (false, true) => supply.doomed += 1,
                    (false, false) => supply.shut_in.add(home),
                }
            }
            supply.wanted[kind] = (men.count() as u8).saturating_sub(accounted);
            if !men.is_subset(reached) {
                check(man, reached | self.region(man, supply.promotions), men)?;
            }
        }
        supply.lasting_promotions = supply.promotions;
        // On an open board every promoted piece gets anywhere.
        if self.steady.count() >= 16 {
            supply.lasting_promotions = supply
                .promotions
                .into_iter()
                .filter(|&square| self.can_last(side, square, own_pawns))
                .collect();
        }
        Ok(supply)
    }

    /// Whether a pawn that promotes on `square`, coming through `pawn_region`, can be a piece on the board.
    fn can_last(&self, side: Color, square: Square, pawn_region: Bitboard) -> bool {
        let approaches = |to: Square, side: Color| steps((!side).pawn(), to.into()) & !self.steady;
        let seventh = approaches(square, side) & pawn_region;
        // An enemy pawn that made way with its only move stays where it went.
        let enemies = self.board.by_piece((!side).pawn()) & (!side).relative_rank(Rank::Third);
        let stoppers: Bitboard = enemies
            .into_iter()
            .filter(|&pawn| seventh.count() == 1 && approaches(pawn, !side) == seventh)
            .collect();
        ROLES[..4].iter().map(|role| role.of(side)).any(|man| {
            let (open, passable) = self.limits(man);
            (flood(man, square.into(), open & !stoppers, passable)
                & self.board.by_piece(man)
                & !self.steady)
                .any()
        })
    }
}
