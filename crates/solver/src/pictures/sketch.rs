//! A part of the final position, and why it is not yet the ending.

use keymove_core::shakmaty::{
    Bitboard, Color, Rank, Square,
    attacks::{
        between, bishop_attacks, king_attacks, knight_attacks, pawn_attacks, ray, rook_attacks,
    },
};

use super::{LOSER, Side, WINNER};
use crate::board::{Board, Ending, Man};

/// Men that stand where they will at the end, on a board that is otherwise empty.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sketch {
    /// The loser's.
    pub king: Square,
    pub winner: Color,
    pub men: [Bitboard; 2],
    pawns: Bitboard,
    knights: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
    winners_king: Bitboard,
    /// The men that are meant to check.
    pub checkers: Bitboard,
    /// The squares between them and the king, which stay empty.
    pub check_lines: Bitboard,
}

/// Where one more man would mend a flaw.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cure {
    /// For any man of each side.
    any: [Bitboard; 2],
    /// For the winner's men of these kinds.
    king: Bitboard,
    pawn: Bitboard,
    knight: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
}

impl Cure {
    fn obstacle(squares: Bitboard) -> Self {
        Self { any: [squares; 2], ..Self::default() }
    }

    #[inline(always)]
    pub fn squares(&self, side: Side, man: Man) -> Bitboard {
        if side == LOSER {
            return self.any[LOSER];
        }
        self.any[WINNER]
            | match man {
                Man::King => self.king,
                Man::Pawn => self.pawn,
                Man::Knight => self.knight,
                Man::Bishop => self.diagonal,
                Man::Rook => self.straight,
                Man::Queen => self.diagonal | self.straight,
            }
    }

    /// Whether it has a square for any man of `side`.
    #[inline(always)]
    pub fn concerns(&self, side: Side) -> bool {
        let guards = self.king | self.pawn | self.knight | self.diagonal | self.straight;
        self.any[side].any() || (side == WINNER && guards.any())
    }
}

impl Sketch {
    pub fn new(king: Square, winner: Color) -> Self {
        let none = Bitboard::EMPTY;
        Self {
            king,
            winner,
            men: [none, king.into()],
            pawns: none,
            knights: none,
            diagonal: none,
            straight: none,
            winners_king: none,
            checkers: none,
            check_lines: none,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.men[WINNER] | self.men[LOSER]
    }

    /// The squares on which no further man may stand.
    #[inline(always)]
    pub fn taken(&self) -> Bitboard {
        self.occupied() | self.check_lines
    }

    #[inline(always)]
    pub fn put(&mut self, side: Side, man: Man, square: Square) {
        let only_if = |is_so: bool| Bitboard(u64::from(is_so) << square.to_u32());
        self.men[side].add(square);
        self.pawns |= only_if(man == Man::Pawn);
        self.knights |= only_if(man == Man::Knight);
        self.diagonal |= only_if(matches!(man, Man::Bishop | Man::Queen));
        self.straight |= only_if(matches!(man, Man::Rook | Man::Queen));
        self.winners_king |= only_if(man == Man::King);
    }

    /// Makes the man on `square` a checker.
    pub fn check_from(&mut self, square: Square) {
        self.checkers.add(square);
        self.check_lines |= between(self.king, square);
    }

    #[inline(always)]
    fn color(&self, side: Side) -> Color {
        if side == WINNER { self.winner } else { !self.winner }
    }

    /// From where a man of `side` attacks `square`.
    #[inline(always)]
    pub fn aims_at(&self, square: Square, side: Side, man: Man) -> Bitboard {
        match man {
            Man::Pawn => pawn_attacks(!self.color(side), square),
            Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                man.reach(square, self.occupied())
            }
        }
    }

    #[inline(always)]
    fn attackers(&self, square: Square, side: Side) -> Bitboard {
        let occupied = self.occupied();
        self.men[side]
            & (pawn_attacks(!self.color(side), square) & self.pawns
                | knight_attacks(square) & self.knights
                | bishop_attacks(square, occupied) & self.diagonal
                | rook_attacks(square, occupied) & self.straight)
    }

    /// Whether the winner's king may not stand on `square`.
    pub fn is_unsafe(&self, square: Square) -> bool {
        king_attacks(self.king).contains(square) || self.attackers(square, LOSER).any()
    }

    /// The squares to which the loser's king can step.
    #[inline(always)]
    pub fn flights(&self) -> Bitboard {
        let (men, occupied) = (self.men[WINNER], self.occupied().without(self.king));
        let mut guarded = Board::pawn_reach(men & self.pawns, self.winner);
        self.winners_king.for_each(|from| guarded |= king_attacks(from));
        (men & self.knights).for_each(|from| guarded |= knight_attacks(from));
        (men & self.diagonal).for_each(|from| guarded |= bishop_attacks(from, occupied));
        (men & self.straight).for_each(|from| guarded |= rook_attacks(from, occupied));
        king_attacks(self.king) & !self.men[LOSER] & !guarded
    }

    /// A block of `flight`, or a guard of it.
    #[inline(always)]
    pub fn cure_of_flight(&self, flight: Square) -> Cure {
        let occupied = self.occupied().without(self.king);
        Cure {
            any: [Bitboard::EMPTY, flight.into()],
            king: king_attacks(flight),
            pawn: pawn_attacks(!self.winner, flight),
            knight: knight_attacks(flight),
            diagonal: bishop_attacks(flight, occupied),
            straight: rook_attacks(flight, occupied),
        }
    }

    /// The cure of some flaw other than a flight: a check that must not be, or a move of the
    /// loser's. Every ending that holds these men has a man that the cure allows.
    #[inline(always)]
    pub fn flaw(&self, ending: Ending) -> Option<Cure> {
        if let Some(king) = self.winners_king.first()
            && let Some(attacker) = self.attackers(king, LOSER).first()
        {
            return Some(Cure::obstacle(between(king, attacker)));
        } else if self.checkers.more_than_one() {
            return None;
        } else if let Some(other) = (self.attackers(self.king, WINNER) & !self.checkers).first() {
            return Some(Cure::obstacle(between(self.king, other)));
        }
        match ending {
            Ending::Mate => self.parry(),
            Ending::Stalemate => self.loose_man(),
        }
    }

    /// The cure of a capture of the checker, or of a move onto its line.
    #[inline(always)]
    fn parry(&self) -> Option<Cure> {
        let men = self.men[LOSER].without(self.king);
        for from in men {
            let targets = self.targets(from) & (self.check_lines | self.checkers);
            let Some(to) = targets.into_iter().min_by_key(|&to| between(from, to).count()) else {
                continue;
            };
            // A pinned man cannot answer a check, which never comes along the line of its pin.
            let (is_pinned, pin) = self.pin_of(from);
            if !is_pinned {
                return Some(Cure { any: [between(from, to); 2], ..pin });
            }
        }
        None
    }

    /// The cure of any move, where there is no check. Only first steps need be stopped.
    #[inline(always)]
    fn loose_man(&self) -> Option<Cure> {
        for from in self.men[LOSER].without(self.king) {
            let is_pawn = self.pawns.contains(from);
            let near =
                if self.knights.contains(from) { Bitboard::FULL } else { king_attacks(from) };
            let steps = self.targets(from) & near;
            if steps.is_empty() {
                continue;
            }
            let (is_pinned, pin) = self.pin_of(from);
            let block = |to: Square| {
                let to = Bitboard::from(to) & !self.occupied();
                [if is_pawn { to } else { Bitboard::EMPTY }, to]
            };
            // No pin stops a move along its own line.
            if let Some(to) = (steps & ray(self.king, from)).first() {
                return Some(Cure { any: block(to), ..Cure::default() });
            } else if !is_pinned {
                let to = (steps & self.men[WINNER]).first().or(steps.first())?;
                return Some(Cure { any: block(to), ..pin });
            }
        }
        None
    }

    /// Where a man of the loser's can go, pins and en passant apart.
    #[inline(always)]
    fn targets(&self, from: Square) -> Bitboard {
        let (occupied, color) = (self.occupied(), !self.winner);
        if self.pawns.contains(from) {
            let step = Board::forward(from.into(), color) & !occupied;
            let double = Board::forward(step & color.relative_rank(Rank::Third), color) & !occupied;
            return step | double | pawn_attacks(color, from) & self.men[WINNER];
        }
        let only_if = |set: Bitboard, reach: Bitboard| {
            if set.contains(from) { reach } else { Bitboard::EMPTY }
        };
        (only_if(self.knights, knight_attacks(from))
            | only_if(self.diagonal, bishop_attacks(from, occupied))
            | only_if(self.straight, rook_attacks(from, occupied)))
            & !self.men[LOSER]
    }

    /// Whether the loser's man on `square` is pinned, and from where it could be.
    #[inline(always)]
    fn pin_of(&self, square: Square) -> (bool, Cure) {
        let (king, occupied) = (self.king, self.occupied());
        let through = occupied.without(square);
        let diagonal = bishop_attacks(king, through) & !bishop_attacks(king, occupied);
        let straight = rook_attacks(king, through) & !rook_attacks(king, occupied);
        let pinners = diagonal & self.diagonal | straight & self.straight;
        (pinners.intersects(self.men[WINNER]), Cure { diagonal, straight, ..Cure::default() })
    }

    /// The loser's men of `diagram` that would parry a single check from where they stand there.
    pub fn parrying(&self, diagram: &Board) -> Bitboard {
        if self.checkers.more_than_one() {
            return Bitboard::EMPTY;
        }
        let (color, occupied) = (!self.winner, self.occupied());
        let men = diagram.men_of(color);
        let pushing = Board::forward(self.check_lines & !Bitboard::from(color.backrank()), !color);
        let mut parrying = men & diagram.pawns() & pushing;
        for square in self.check_lines {
            parrying |= diagram.attackers(square, color, men & !diagram.pawns(), occupied);
        }
        for square in self.checkers {
            parrying |= diagram.attackers(square, color, men, occupied);
        }
        parrying
    }
}
