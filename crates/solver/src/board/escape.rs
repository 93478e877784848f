//! Ruling out most first moves of a mate in two together, by one defence.
//!
//! Suppose that the defender moved first. Its king then has flights, which a mate must all guard
//! after two moves of ours. Either one man makes both moves, or the second man checks and the first
//! guards what that leaves. So few first moves can matter, and the defence refutes all the rest.
//!
//! Our men never block each other here, so that opening a line needs no rule of its own.

use keymove_core::shakmaty::{
    Bitboard, Rank, Square,
    attacks::{
        between, bishop_attacks, king_attacks, knight_attacks, pawn_attacks, ray, rook_attacks,
    },
};

use super::{Board, Kind, Man, Move};
use crate::cpu;

/// For each of our men, by its square, the moves that are not yet refuted.
pub(crate) struct Unrefuted([Bitboard; 64]);

/// For each kind of man, some squares.
#[derive(Clone, Copy)]
struct Posts([Bitboard; 6]);

/// The position after the defence, with only their men as obstacles.
struct Escape<'a> {
    board: &'a Board,
    obstacles: Bitboard,
    /// What our men guard, and what two of them do.
    once: Bitboard,
    twice: Bitboard,
}

impl Unrefuted {
    pub const ALL: Self = Self([Bitboard::FULL; 64]);

    #[inline(always)]
    pub fn from(&self, square: Square) -> Bitboard {
        self.0[square.to_usize()]
    }
}

impl Posts {
    #[inline(always)]
    fn all(squares: Bitboard) -> Self {
        Self([squares; 6])
    }

    #[inline(always)]
    fn combine(self, other: Self, with: impl Fn(Bitboard, Bitboard) -> Bitboard) -> Self {
        Self(std::array::from_fn(|at| with(self.0[at], other.0[at])))
    }

    /// In the order king, pawn, knight, bishop, rook, queen.
    #[inline(always)]
    fn index(man: Man) -> usize {
        (man as usize).min(2 + man as usize / 4)
    }

    #[inline(always)]
    fn of(&self, man: Man) -> Bitboard {
        self.0[Self::index(man)]
    }
}

impl Escape<'_> {
    /// From where our men attack `square`.
    #[inline(always)]
    fn aiming_at(&self, square: Square) -> Posts {
        let (bishop, rook) =
            (bishop_attacks(square, self.obstacles), rook_attacks(square, self.obstacles));
        let pawn = pawn_attacks(!self.board.turn, square);
        Posts([king_attacks(square), pawn, knight_attacks(square), bishop, rook, bishop | rook])
    }

    /// From where one man guards what a check by `man` on `square` leaves to the king, the others
    /// guarding `guarded`, or else spoils its parries. There is none if it may mate as it is.
    #[inline(always)]
    fn supporting(&self, man: Man, square: Square, guarded: Bitboard) -> Option<Posts> {
        let Board { their_king, them, turn, .. } = *self.board;
        let reach = if man == Man::Pawn {
            pawn_attacks(turn, square)
        } else {
            man.reach(square, self.obstacles)
        };
        let mut flights = king_attacks(their_king) & !them.without(square) & !guarded & !reach;
        let Some(first) = flights.pop_front() else {
            return self.spoiling_parries(square).map(Posts::all);
        };
        let first = self.aiming_at(first);
        Some(
            flights
                .into_iter()
                .fold(first, |all, flight| all.combine(self.aiming_at(flight), |a, b| a & b)),
        )
    }

    /// Where a man must land to leave no parry to a check from `square`, if there is a sure one.
    #[inline(always)]
    fn spoiling_parries(&self, square: Square) -> Option<Bitboard> {
        let (board, king) = (self.board, self.board.their_king);
        let (mut spoiling, mut men) = (None, board.them.without(square));
        for to in std::iter::once(square).chain(between(king, square)) {
            for from in board.attackers(to, !board.turn, men, board.occupied()) {
                // A parry is sure unless its man is captured, cut off or pinned.
                let line = ray(king, from);
                let pinners = if Man::Rook.lines(king).contains(from) {
                    board.straight
                } else {
                    board.diagonal
                };
                if !(line & pinners).intersects(board.us) {
                    *spoiling.get_or_insert(Bitboard::FULL) &= between(from, to).with(from) | line;
                }
            }
            if spoiling.is_some() {
                break;
            }
            men &= !board.pawns;
        }
        spoiling
    }

    /// From where a piece, the others guarding `guarded`, may mate with one more move.
    #[inline(always)]
    fn springboards(&self, man: Man, checks: Bitboard, guarded: Bitboard) -> Bitboard {
        let beside = king_attacks(self.board.their_king);
        let mut mates = checks & (guarded | !beside);
        for flight in beside & !self.board.them & !guarded {
            mates &= man.reach(flight, self.obstacles);
        }
        // The piece goes on to mate, so on its way it can spoil a parry only by a capture.
        let from = |mate| {
            man.reach(mate, self.obstacles)
                & self.spoiling_parries(mate).map_or(Bitboard::FULL, |it| it & self.board.them)
        };
        mates.into_iter().fold(Bitboard::EMPTY, |all, mate| all | from(mate))
    }
}

impl Board {
    /// Strikes off moves after which `defence` is legal and leaves no mate in one. `after` is the
    /// position if we pass and the defence is played. Tells whether any could be struck off.
    #[inline(always)]
    pub fn strike_off(&self, defence: Move, after: &Self, unrefuted: &mut Unrefuted) -> bool {
        cpu::tuned(
            #[inline(always)]
            || self.try_to_strike_off(defence, after, unrefuted),
        )
    }

    #[inline(always)]
    fn try_to_strike_off(&self, defence: Move, after: &Self, unrefuted: &mut Unrefuted) -> bool {
        if defence.kind == Kind::DoubleStep || (self.castling & self.us).any() {
            return false;
        }
        let (king, turn) = (after.their_king, self.turn);
        let mut escape = Escape {
            board: after,
            obstacles: after.them.without(king),
            once: king_attacks(self.our_king),
            // A pawn's guard counts as another man's, even where that pawn is the one to move.
            twice: Self::pawn_reach(after.us & after.pawns, turn),
        };
        let pieces = (after.us & !after.pawns).without(self.our_king);
        let mut on_our_lines = Bitboard::EMPTY;
        let mut reaches = arrayvec::ArrayVec::<(Square, Man, Bitboard), 64>::new();
        for from in pieces {
            let man = after.man_on(from);
            let reach = man.reach(from, escape.obstacles);
            escape.twice |= escape.once & reach;
            escape.once |= reach;
            on_our_lines |= if man == Man::Knight { Bitboard::EMPTY } else { reach };
            reaches.push((from, man, reach));
        }
        // A battery gives too many checks to follow.
        if on_our_lines.contains(king) {
            return false;
        }

        // A first move that attacks the king's square may make the defence illegal.
        let checks = escape.aiming_at(king);
        let mut posts = checks;
        let has_two_queens = (pieces & after.diagonal & after.straight).more_than_one();
        let mut add_support = |man: Man, square: Square, guarded: Bitboard, is_the_queen: bool| {
            let Some(mut support) = escape.supporting(man, square, guarded) else { return false };
            if is_the_queen {
                support.0[Posts::index(Man::Queen)] = Bitboard::EMPTY;
            }
            posts = posts.combine(support, |a, b| a | b);
            true
        };
        for &(_, man, reach) in &reaches {
            let guarded = escape.twice | escape.once & !reach;
            for square in reach & checks.of(man) {
                if !add_support(man, square, guarded, man == Man::Queen && !has_two_queens) {
                    return false;
                }
            }
        }
        let (pawns, guarded) = (after.us & after.pawns, escape.once | escape.twice);
        let step = Self::forward(pawns, turn) & !after.them;
        let pawn_moves = step
            | Self::forward(step & turn.relative_rank(Rank::Third), turn)
            | Self::pawn_reach(pawns, turn) & after.them;
        let promotions = pawn_moves & Bitboard::BACKRANKS;
        for (man, squares) in
            [(Man::Pawn, pawn_moves), (Man::Queen, promotions), (Man::Knight, promotions)]
        {
            if !(squares & checks.of(man))
                .into_iter()
                .all(|square| add_support(man, square, guarded, false))
            {
                return false;
            }
        }

        // A capture may open a line to the king or its field, once the capturer has gone on.
        let mut always = between(defence.from, defence.to).with(defence.from).with(defence.to);
        for victim in on_our_lines & after.them {
            let lines = Man::Queen.reach(victim, escape.obstacles);
            if lines.intersects(king_attacks(king).with(king)) {
                always.add(victim);
            }
        }
        let mut keep =
            |from: Square, squares: Bitboard| unrefuted.0[from.to_usize()] &= squares | always;
        for &(from, man, reach) in &reaches {
            let guarded = escape.twice | escape.once & !reach;
            keep(from, posts.of(man) | escape.springboards(man, checks.of(man), guarded));
        }
        let pawn_checks = checks.of(Man::Pawn) & !Bitboard::BACKRANKS;
        let pawn_springboards = Self::forward(pawn_checks, !turn)
            | Self::pawn_reach(pawn_checks & after.them, !turn)
            | turn.relative_rank(Rank::Seventh)
            | Bitboard::BACKRANKS;
        pawns.for_each(|from| keep(from, posts.of(Man::Pawn) | pawn_springboards));
        keep(self.our_king, posts.of(Man::King));
        true
    }
}
