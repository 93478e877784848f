//! Mate in one, found without playing the moves that cannot be it. Most of a search is spent here.

use keymove_core::shakmaty::{
    Bitboard, Rank, Square,
    attacks::{
        between, bishop_attacks, king_attacks, knight_attacks, pawn_attacks, ray, rook_attacks,
    },
};

use super::{Board, Kind, Man, Move};
use crate::cpu;

/// How we guard the squares round their king.
struct Net {
    /// The squares next to the king that its own men do not block.
    field: Bitboard,
    once: Bitboard,
    twice: Bitboard,
    /// What our diagonal and our straight movers attack.
    diagonal: Bitboard,
    straight: Bitboard,
}

impl Net {
    #[inline(always)]
    fn add(&mut self, reach: Bitboard) {
        self.twice |= self.once & reach;
        self.once |= reach;
    }

    /// At least all that the others guard once the man on `from`, which guards `reach`, has left.
    ///
    /// Its leaving can add to their guard only by opening a line through `from`, and its arrival
    /// can only close lines.
    #[inline(always)]
    fn guarded_without(&self, from: Square, reach: Bitboard, occupied: Bitboard) -> Bitboard {
        let only_if = |set: Bitboard, lines: Bitboard| {
            if set.contains(from) { lines } else { Bitboard::EMPTY }
        };
        self.twice
            | self.once & !reach
            | only_if(self.diagonal, bishop_attacks(from, occupied))
            | only_if(self.straight, rook_attacks(from, occupied))
    }
}

impl Board {
    /// Whether the side to move is mated.
    #[inline(always)]
    pub fn is_mated(&self) -> bool {
        cpu::tuned(
            #[inline(always)]
            || {
                let checkers = self.checkers();
                checkers.any() && !self.can_answer(checkers)
            },
        )
    }

    #[inline(always)]
    fn can_answer(&self, checkers: Bitboard) -> bool {
        let (king, occupied) = (self.our_king, self.occupied());
        if let Some(checker) = checkers.single_square() {
            // A pinned man cannot answer a check, which never comes along the line of its pin.
            let free = self.us & !self.screens(king, self.them);
            if self.attackers(checker, self.turn, free, occupied).any() {
                return true;
            }
            let gap = between(king, checker);
            let step = Self::forward(free & self.pawns, self.turn) & !occupied;
            let double_step = Self::forward(step & self.turn.relative_rank(Rank::Third), self.turn);
            let can_reach =
                |square| self.attackers(square, self.turn, free & !self.pawns, occupied).any();
            if ((step | double_step) & gap).any() || gap.into_iter().any(can_reach) {
                return true;
            }
        }
        let through_king = occupied.without(king);
        let steps = king_attacks(king) & !self.us & !king_attacks(self.their_king);
        steps
            .into_iter()
            .any(|to| self.attackers(to, !self.turn, self.them, through_king).is_empty())
            || (self.en_passant.is_some() && !self.special_moves(Bitboard::FULL).is_empty())
    }

    /// Whether `m`, which may leave us in check, is legal and mates.
    #[inline(always)]
    fn mates_with(&self, m: Move) -> bool {
        let next = self.play(m);
        next.is_mated() && !next.can_take_king()
    }

    /// A move that mates, if there is one.
    ///
    /// A mating move checks, and leaves the king no flight. So a direct check is played out only
    /// if, from its new square, the man guards all of the king's field that the others may not.
    /// Discovered checks, promotions, castling and en passant are rare, and are all played out.
    #[inline(always)]
    pub fn mate_in_one(&self) -> Option<Move> {
        cpu::tuned(
            #[inline(always)]
            || self.find_mate_in_one(),
        )
    }

    #[inline(always)]
    fn find_mate_in_one(&self) -> Option<Move> {
        let (king, occupied) = (self.their_king, self.occupied());
        let beside_king = king_attacks(king);
        let through_king = occupied.without(king);
        let (on_diagonal, on_straight) =
            (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        let our_pawns = self.us & self.pawns;
        let mut net = Net {
            field: beside_king & !self.them,
            once: king_attacks(self.our_king),
            // A pawn's guard counts as another man's, even where that pawn is the one to move.
            twice: Self::pawn_reach(our_pawns, self.turn),
            diagonal: Bitboard::EMPTY,
            straight: Bitboard::EMPTY,
        };
        let mut checking = Bitboard::EMPTY;
        let (to_diagonal, to_straight) = (on_diagonal & !self.us, on_straight & !self.us);
        let to_knight = knight_attacks(king) & !self.us;
        let mut note =
            |from: Square, checks: Bitboard| checking.0 |= u64::from(checks.any()) << from.to_u32();
        for from in self.us & self.knights {
            let reach = knight_attacks(from);
            net.add(reach);
            note(from, reach & to_knight);
        }
        // A queen is met in both loops, but its two sets of lines never share a square.
        let as_queen = |from, lines| {
            if (self.diagonal & self.straight).contains(from) { lines } else { Bitboard::EMPTY }
        };
        for from in self.us & self.diagonal {
            let reach = bishop_attacks(from, occupied);
            net.add(reach);
            net.diagonal |= reach;
            note(from, reach & (to_diagonal | as_queen(from, to_straight)));
        }
        for from in self.us & self.straight {
            let reach = rook_attacks(from, occupied);
            net.add(reach);
            net.straight |= reach;
            note(from, reach & (to_straight | as_queen(from, to_diagonal)));
        }

        for from in checking {
            let man = self.man_on(from);
            let reach = man.reach(from, occupied);
            let guarded = net.guarded_without(from, reach, through_king);
            let unguarded = net.field & !guarded;
            // Next to the king it must be protected, whatever it captures there.
            let checks = man.lines(king) & (to_diagonal | to_straight | to_knight);
            let targets = reach & checks & (guarded | !beside_king) & self.guarding(man, unguarded);
            for to in targets {
                let m = Move::new(from, to, man, Kind::Plain);
                if unguarded.is_subset(man.reach(to, through_king.without(from)))
                    && self.mates_with(m)
                {
                    return Some(m);
                }
            }
        }

        let screens = self.us & (on_diagonal & net.diagonal | on_straight & net.straight);
        let checking_squares = pawn_attacks(!self.turn, king);
        let behind = Self::forward(checking_squares & !Bitboard::BACKRANKS, !self.turn);
        let may_check = behind
            | Self::forward(behind, !self.turn) & self.turn.relative_rank(Rank::Second)
            | Self::pawn_reach(checking_squares & self.them & !Bitboard::BACKRANKS, !self.turn)
            | self.turn.relative_rank(Rank::Seventh);
        if (screens | our_pawns & may_check).is_empty() && !self.has_special_rights() {
            return None;
        }
        self.rare_mate(&net, screens, our_pawns & may_check)
    }

    /// A mate by a pawn among `pawns`, by a discovery of one of `screens`, or by a special move.
    fn rare_mate(&self, net: &Net, screens: Bitboard, pawns: Bitboard) -> Option<Move> {
        let (king, occupied) = (self.their_king, self.occupied());
        let through_king = occupied.without(king);
        let screens = if screens.any() { screens & self.screens(king, self.us) } else { screens };
        let mut found = None;
        for from in screens | pawns {
            let man = self.man_on(from);
            let reach = man.reach(from, occupied);
            let mut unguarded = net.field & !net.guarded_without(from, reach, through_king);
            let mut targets =
                if man == Man::Pawn { self.pawn_targets(from) } else { reach & !self.us };
            if screens.contains(from) {
                unguarded &= !ray(from, king);
            } else {
                targets &= pawn_attacks(!self.turn, king) | Bitboard::BACKRANKS;
            }
            targets &= self.guarding(man, unguarded);
            let mut mates = |m: Move| {
                let guards = match m.man {
                    Man::Pawn => pawn_attacks(self.turn, m.to),
                    Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                        m.man.reach(m.to, through_king.without(from))
                    }
                };
                found = Some(m).filter(|&m| unguarded.is_subset(guards) && self.mates_with(m));
                found.is_some()
            };
            let mates_on = |to| match man {
                Man::Pawn => Self::any_pawn_move(from, to, &mut mates),
                Man::King | Man::Knight | Man::Bishop | Man::Rook | Man::Queen => {
                    mates(Move::new(from, to, man, Kind::Plain))
                }
            };
            if targets.into_iter().any(mates_on) {
                return found;
            }
        }
        let special = self.has_special_rights().then(|| self.special_moves(self.danger()));
        special?.into_iter().find(|&m| self.mates_with(m))
    }
}
