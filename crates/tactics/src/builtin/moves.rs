//! Legal moves, a kind at a time, so that a node that is cut off early generates few.

use keymove_core::shakmaty::{
    Bitboard, CastlingSide, Chess, Move, MoveList, Position, Rank, Role, Square, attacks,
};

/// A move in 15 bits: its two squares and its promotion. No move is zero.
#[inline(always)]
pub(super) fn code(m: Move) -> u16 {
    m.from().map_or(0, u16::from) << 9 | u16::from(m.to()) << 3 | m.promotion().map_or(0, u16::from)
}

/// Whether a move neither captures nor makes a queen.
#[inline(always)]
pub(super) fn is_quiet(m: Move) -> bool {
    !m.is_capture() && m.promotion() != Some(Role::Queen)
}

/// What legal moves must respect in one position.
pub(super) struct Generator<'a> {
    position: &'a Chess,
    king: Square,
    pinned: Bitboard,
    /// Where any man but the king may go: everywhere, or onto a check's line.
    allowed: Bitboard,
}

impl<'a> Generator<'a> {
    pub fn new(position: &'a Chess, checkers: Bitboard) -> Self {
        let board = position.board();
        let king = board.king_of(position.turn()).unwrap_or(Square::A1);
        let snipers = (attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens())
            | (attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens());
        let shields = (snipers & position.them()).into_iter();
        let shields = shields.map(|sniper| attacks::between(king, sniper) & board.occupied());
        let pinned = shields.filter(|men| !men.more_than_one()).fold(Bitboard::EMPTY, |a, b| a | b);
        let allowed = match checkers.single_square() {
            Some(checker) => attacks::between(king, checker).with(checker),
            None if checkers.any() => Bitboard::EMPTY,
            None => Bitboard::FULL,
        };
        Self { position, king, pinned, allowed }
    }

    /// The squares among `wanted` that the man on `from` may move to, castling and en passant apart.
    #[inline(always)]
    fn targets(&self, from: Square, role: Role, wanted: Bitboard) -> Bitboard {
        let (position, occupied) = (self.position, self.position.board().occupied());
        let reach = match role {
            Role::King => {
                let (steps, behind) =
                    (attacks::king_attacks(from) & wanted & !position.us(), occupied.without(from));
                let is_safe =
                    |&to: &Square| position.king_attackers(to, !position.turn(), behind).is_empty();
                return steps.into_iter().filter(is_safe).collect();
            }
            Role::Pawn => {
                let forward = position.turn().fold_wb(8, -8);
                let step = Bitboard::from(from).shift(forward) & !occupied;
                let leap =
                    (step & position.turn().relative_rank(Rank::Third)).shift(forward) & !occupied;
                step | leap | (attacks::pawn_attacks(position.turn(), from) & position.them())
            }
            _ => attacks::attacks(from, role.of(position.turn()), occupied) & !position.us(),
        };
        let line =
            if self.pinned.contains(from) { attacks::ray(self.king, from) } else { Bitboard::FULL };
        reach & wanted & self.allowed & line
    }

    /// Gives `add` each move onto `wanted`, or for a pawn onto `for_pawns`, with its promotion left out.
    #[inline(always)]
    fn each(
        &self,
        wanted: Bitboard,
        for_pawns: Bitboard,
        mut add: impl FnMut(Role, Square, Square),
    ) {
        for role in Role::ALL {
            for from in self.position.our(role) {
                let wanted = if role == Role::Pawn { for_pawns } else { wanted };
                self.targets(from, role, wanted).for_each(|to| add(role, from, to));
            }
        }
    }

    /// The moves that are not [quiet](is_quiet).
    pub fn captures(&self, mut add: impl FnMut(Move)) {
        let (board, them) = (self.position.board(), self.position.them());
        self.each(them, them | Bitboard::BACKRANKS, |role, from, to| {
            let capture = board.role_at(to);
            let promotions: &[_] = match role {
                Role::Pawn if Bitboard::BACKRANKS.contains(to) && capture.is_some() => &PROMOTIONS,
                Role::Pawn if Bitboard::BACKRANKS.contains(to) => &PROMOTIONS[..1],
                _ => &[None],
            };
            for &promotion in promotions {
                add(Move::Normal { role, from, capture, to, promotion });
            }
        });
        self.en_passant().for_each(add);
    }

    pub fn quiet_moves(&self, mut add: impl FnMut(Move)) {
        let empty = !self.position.board().occupied();
        self.each(empty, empty, |role, from, to| {
            let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
            for &promotion in if promotes { &PROMOTIONS[1..] } else { &[None] } {
                add(Move::Normal { role, from, capture: None, to, promotion });
            }
        });
        self.castling().for_each(add);
    }

    /// The move with this [`code`], if it is legal here.
    pub fn decode(&self, wanted: u16) -> Option<Move> {
        let (from, to) =
            (Square::new(u32::from(wanted) >> 9 & 63), Square::new(u32::from(wanted) >> 3 & 63));
        let board = self.position.board();
        let role = board.role_at(from).filter(|_| self.position.us().contains(from))?;
        if self.targets(from, role, to.into()).is_empty() {
            let is_special = |m: &Move| code(*m) == wanted;
            return match role {
                Role::Pawn => self.en_passant().find(is_special),
                Role::King if self.position.us().contains(to) => self.castling().find(is_special),
                _ => None,
            };
        }
        let promotion = Role::try_from(wanted & 7).ok();
        let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
        (promotes == promotion.is_some()).then(|| Move::Normal {
            role,
            from,
            capture: board.role_at(to),
            to,
            promotion,
        })
    }

    /// Whether there is a legal move. Castling never is the only one.
    pub fn can_move(&self) -> bool {
        let moves = |role| {
            self.position
                .our(role)
                .into_iter()
                .any(|from| self.targets(from, role, Bitboard::FULL).any())
        };
        Role::ALL.into_iter().any(moves) || self.en_passant().next().is_some()
    }

    fn en_passant(&self) -> impl Iterator<Item = Move> {
        self.special(self.position.maybe_ep_square().is_some(), Chess::en_passant_moves)
    }

    fn castling(&self) -> impl Iterator<Item = Move> {
        CastlingSide::ALL.into_iter().flat_map(|side| {
            let may = self.allowed == Bitboard::FULL
                && self.position.castles().has(self.position.turn(), side);
            self.special(may, move |position| position.castling_moves(side))
        })
    }

    /// At most two moves of shakmaty's, without carrying its long list around.
    #[inline(always)]
    fn special<F: FnOnce(&Chess) -> MoveList>(
        &self,
        may: bool,
        list: F,
    ) -> impl Iterator<Item = Move> + use<F> {
        let mut found = [None; 2];
        if may {
            let moves = list(self.position);
            found = [moves.first().copied(), moves.get(1).copied()];
        }
        found.into_iter().flatten()
    }
}

const PROMOTIONS: [Option<Role>; 4] =
    [Some(Role::Queen), Some(Role::Knight), Some(Role::Rook), Some(Role::Bishop)];
