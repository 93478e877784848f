//! The solver's own position: small enough to copy, and always seen from the side to move.

mod checks;
mod ending;
mod escape;
mod forcing;
mod mate;
mod moves;
#[cfg(test)]
mod tests;

pub(crate) use ending::Ending;
pub(crate) use escape::Unrefuted;
use keymove_core::shakmaty::{
    self, Bitboard, Chess, Color, EnPassantMode, Position, Role, Square,
    attacks::{between, bishop_attacks, king_attacks, knight_attacks, pawn_attacks, rook_attacks},
    uci::UciMove,
};
use keymove_report::Uci;
pub(crate) use moves::{MOST_MOVES, MoveList};

/// A kind of man. Bit 0 is for pawns, 1 for knights, 2 for diagonal and 3 for straight movers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Man {
    King = 0,
    Pawn = 1,
    Knight = 2,
    Bishop = 4,
    Rook = 8,
    Queen = 12,
}

impl Man {
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    pub fn role(self) -> Role {
        match self {
            Self::King => Role::King,
            Self::Pawn => Role::Pawn,
            Self::Knight => Role::Knight,
            Self::Bishop => Role::Bishop,
            Self::Rook => Role::Rook,
            Self::Queen => Role::Queen,
        }
    }

    /// The squares that a man other than a pawn attacks.
    #[inline(always)]
    pub fn reach(self, from: Square, occupied: Bitboard) -> Bitboard {
        // Looking up both kinds of line is quicker than a jump that the processor cannot foresee.
        self.lines(from)
            & (bishop_attacks(from, occupied) | rook_attacks(from, occupied) | knight_attacks(from))
    }

    /// The same on an empty board.
    #[inline(always)]
    pub fn lines(self, from: Square) -> Bitboard {
        static LINES: [[Bitboard; 64]; 13] = {
            let (mut lines, mut at) = ([[Bitboard::EMPTY; 64]; 13], 0);
            while at < 64 {
                let from = Square::ALL[at];
                let diagonal = bishop_attacks(from, Bitboard::EMPTY);
                let straight = rook_attacks(from, Bitboard::EMPTY);
                lines[Man::King as usize][at] = king_attacks(from);
                lines[Man::Knight as usize][at] = knight_attacks(from);
                lines[Man::Bishop as usize][at] = diagonal;
                lines[Man::Rook as usize][at] = straight;
                lines[Man::Queen as usize][at] = diagonal.with_const(straight);
                at += 1;
            }
            lines
        };
        LINES[self as usize][from.to_usize()]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Plain,
    DoubleStep,
    Promotion,
    EnPassant,
    Castling,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub(crate) struct Move {
    pub from: Square,
    pub to: Square,
    /// The man that lands on `to`: after a promotion, the new one.
    pub man: Man,
    pub kind: Kind,
}

impl Move {
    /// Legal in no position.
    pub const NONE: Self = Self::new(Square::A1, Square::A1, Man::King, Kind::Plain);

    pub const fn new(from: Square, to: Square, man: Man, kind: Kind) -> Self {
        Self { from, to, man, kind }
    }

    /// Whether it is castling or en passant.
    pub fn is_special(self) -> bool {
        matches!(self.kind, Kind::EnPassant | Kind::Castling)
    }

    /// The rook's move, if this is castling.
    #[inline(always)]
    pub fn rooks_part(self) -> Option<Self> {
        (self.kind == Kind::Castling).then(|| {
            let corner = self.from.to_u32() & 56 | if self.to > self.from { 7 } else { 0 };
            Self::new(Square::new(corner), self.passed(), Man::Rook, Kind::Plain)
        })
    }

    /// Where the man stands that this captures, if it does.
    #[inline(always)]
    pub fn victims_square(self) -> Square {
        let is_in_passing = self.kind == Kind::EnPassant;
        if is_in_passing { Square::from_coords(self.to.file(), self.from.rank()) } else { self.to }
    }

    /// The square that a double step or a castling king crosses.
    #[inline(always)]
    fn passed(self) -> Square {
        Square::new((self.from.to_u32() + self.to.to_u32()) / 2)
    }

    pub fn uci(self) -> Uci {
        let promotion = (self.kind == Kind::Promotion).then(|| self.man.role());
        UciMove::Normal { from: self.from, to: self.to, promotion }.into()
    }

    /// A number for the move that is the same when the colours are swapped.
    fn rank_for(self, side: Color) -> u32 {
        let relative = |square: Square| side.fold_wb(square, square.flip_vertical()).to_u32();
        relative(self.from) << 10 | relative(self.to) << 4 | (Man::Queen as u32 - self.man as u32)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board {
    us: Bitboard,
    them: Bitboard,
    pawns: Bitboard,
    knights: Bitboard,
    /// Bishops and queens.
    diagonal: Bitboard,
    /// Rooks and queens.
    straight: Bitboard,
    /// The rooks that may still castle.
    castling: Bitboard,
    our_king: Square,
    their_king: Square,
    /// Set only if one of our pawns attacks the square.
    en_passant: Option<Square>,
    turn: Color,
}

impl std::hash::Hash for Board {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl From<&Chess> for Board {
    fn from(position: &Chess) -> Self {
        let (board, turn): (&shakmaty::Board, _) = (position.board(), position.turn());
        let king = |color| board.king_of(color).expect("a valid position has both kings");
        Self {
            us: position.us(),
            them: position.them(),
            pawns: board.pawns(),
            knights: board.knights(),
            diagonal: board.bishops_and_queens(),
            straight: board.rooks_and_queens(),
            castling: position.castles().castling_rights(),
            our_king: king(turn),
            their_king: king(!turn),
            en_passant: position.ep_square(EnPassantMode::PseudoLegal),
            turn,
        }
    }
}

impl Board {
    /// A 64-bit hash. Computing it afresh is cheaper than updating one in every move, since most
    /// positions are never looked up.
    #[inline]
    pub fn key(&self) -> u64 {
        /// Hexadecimal digits of pi, so that no input word is zero or near it.
        const SALT: [u64; 8] = [
            0x243f_6a88_85a3_08d3,
            0x1319_8a2e_0370_7344,
            0xa409_3822_299f_31d0,
            0x082e_fa98_ec4e_6c89,
            0x4528_21e6_38d0_1377,
            0xbe54_66cf_34e9_0c6c,
            0xc0ac_29b7_c97c_50dd,
            0x3f84_d5b5_b547_0917,
        ];
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        // The pawns never stand on the back ranks, which leaves their word room for the rights.
        let state = self.castling.0
            | (self.turn as u64) << 1
            | self.en_passant.map_or(0, |square| 8 + u64::from(square.file().to_u32())) << 2;
        let sides = fold(self.us.0 ^ SALT[0], self.them.0 ^ SALT[1]);
        let steppers = fold((self.pawns.0 | state) ^ SALT[2], self.knights.0 ^ SALT[3]);
        let sliders = fold(self.diagonal.0 ^ SALT[4], self.straight.0 ^ SALT[5]);
        fold(fold(sides ^ SALT[6], steppers ^ SALT[7]), sliders ^ SALT[0]) ^ sides.rotate_left(29)
    }

    /// A hash for what holds of one length alone.
    #[inline(always)]
    pub fn key_at(&self, plies: u16) -> u64 {
        self.key() ^ u64::from(plies).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.us | self.them
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    pub fn men_of(&self, color: Color) -> Bitboard {
        if color == self.turn { self.us } else { self.them }
    }

    pub fn king_of(&self, color: Color) -> Square {
        if color == self.turn { self.our_king } else { self.their_king }
    }

    #[inline(always)]
    pub fn pawns(&self) -> Bitboard {
        self.pawns
    }

    pub fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    pub fn allows_en_passant(&self) -> bool {
        self.en_passant.is_some()
    }

    /// Whether the side that has just moved has nothing but its king.
    #[inline(always)]
    pub fn faces_a_bare_king(&self) -> bool {
        !self.them.more_than_one()
    }

    /// The man on an occupied square.
    #[inline(always)]
    pub fn man_on(&self, square: Square) -> Man {
        const BY_BITS: [Man; 16] = {
            let mut men = [Man::King; 16];
            (men[1], men[2], men[4]) = (Man::Pawn, Man::Knight, Man::Bishop);
            (men[8], men[12]) = (Man::Rook, Man::Queen);
            men
        };
        let bit = |set: Bitboard| (set.0 >> square.to_u32()) as usize & 1;
        BY_BITS[bit(self.pawns)
            | bit(self.knights) << 1
            | bit(self.diagonal) << 2
            | bit(self.straight) << 3]
    }

    /// The man that `m` captures.
    #[inline(always)]
    pub fn victim(&self, m: Move) -> Option<Man> {
        match m.kind {
            Kind::EnPassant => Some(Man::Pawn),
            Kind::Plain | Kind::DoubleStep | Kind::Promotion | Kind::Castling => {
                self.them.contains(m.to).then(|| self.man_on(m.to))
            }
        }
    }

    /// The position after `m`, which may leave the mover in check.
    #[inline(always)]
    pub fn play(&self, m: Move) -> Self {
        let to = Bitboard::from_square(m.to);
        let untouched = !(to | m.from);
        let with_man = |set: Bitboard, bit: u8| {
            set & untouched | Bitboard(u64::from(m.man as u8 >> bit & 1) << m.to.to_u32())
        };
        let is_king = m.man == Man::King;
        let mut next = Self {
            us: self.them & untouched,
            them: self.us & untouched | to,
            pawns: with_man(self.pawns, 0),
            knights: with_man(self.knights, 1),
            diagonal: with_man(self.diagonal, 2),
            straight: with_man(self.straight, 3),
            castling: self.castling & if is_king { !self.us } else { untouched } & untouched,
            our_king: self.their_king,
            their_king: if is_king { m.to } else { self.our_king },
            en_passant: None,
            turn: !self.turn,
        };
        if m.kind != Kind::Plain {
            next.finish_special(m);
        }
        next
    }

    #[inline(always)]
    fn finish_special(&mut self, m: Move) {
        match m.kind {
            Kind::Plain | Kind::Promotion => {}
            Kind::DoubleStep => {
                let takers = pawn_attacks(!self.turn, m.passed()) & self.pawns & self.us;
                self.en_passant = takers.any().then_some(m.passed());
            }
            Kind::EnPassant => {
                self.us.discard(m.victims_square());
                self.pawns.discard(m.victims_square());
            }
            Kind::Castling => {
                if let Some(rook) = m.rooks_part() {
                    self.them ^= Bitboard::from_square(rook.from) | rook.to;
                    self.straight ^= Bitboard::from_square(rook.from) | rook.to;
                }
            }
        }
    }

    /// The same position with the other side to move. The side to move must not be in check.
    #[inline(always)]
    pub fn pass(&self) -> Self {
        Self {
            us: self.them,
            them: self.us,
            our_king: self.their_king,
            their_king: self.our_king,
            en_passant: None,
            turn: !self.turn,
            ..*self
        }
    }

    /// Which of `men`, who are of `color`, attack `square`. Kings are left to the caller.
    #[inline(always)]
    pub fn attackers(
        &self,
        square: Square,
        color: Color,
        men: Bitboard,
        occupied: Bitboard,
    ) -> Bitboard {
        men & (pawn_attacks(!color, square) & self.pawns
            | knight_attacks(square) & self.knights
            | bishop_attacks(square, occupied) & self.diagonal
            | rook_attacks(square, occupied) & self.straight)
    }

    #[inline(always)]
    fn checkers(&self) -> Bitboard {
        self.attackers(self.our_king, !self.turn, self.them, self.occupied())
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the move that led here was illegal.
    #[inline(always)]
    pub fn can_take_king(&self) -> bool {
        let attackers = self.attackers(self.their_king, self.turn, self.us, self.occupied());
        (attackers | king_attacks(self.our_king) & self.their_king).any()
    }

    /// The sliders of either side that would attack `square` on an empty board.
    #[inline(always)]
    fn sliders_in_line_with(&self, square: Square) -> Bitboard {
        Man::Bishop.lines(square) & self.diagonal | Man::Rook.lines(square) & self.straight
    }

    /// The men of either side that alone stand between `king` and a slider among `men`.
    #[inline(always)]
    fn screens(&self, king: Square, men: Bitboard) -> Bitboard {
        let mut screens = Bitboard::EMPTY;
        for slider in self.sliders_in_line_with(king) & men {
            let in_the_way = between(king, slider) & self.occupied();
            if !in_the_way.more_than_one() {
                screens |= in_the_way;
            }
        }
        screens
    }

    #[inline(always)]
    pub fn pawn_reach(pawns: Bitboard, color: Color) -> Bitboard {
        const NOT_A_FILE: u64 = !0x0101_0101_0101_0101;
        const NOT_H_FILE: u64 = NOT_A_FILE.rotate_right(1);
        let sideways = (pawns.0 & NOT_A_FILE) >> 1 | (pawns.0 & NOT_H_FILE) << 1;
        Self::forward(Bitboard(sideways), color)
    }

    /// The squares one rank on. None may be on the last rank.
    #[inline(always)]
    pub fn forward(squares: Bitboard, color: Color) -> Bitboard {
        Bitboard(squares.0.rotate_left(color.fold_wb(8, 56)))
    }

    /// Every square that they attack, looking through our king.
    #[inline(always)]
    pub fn danger(&self) -> Bitboard {
        let occupied = self.occupied().without(self.our_king);
        let mut danger =
            king_attacks(self.their_king) | Self::pawn_reach(self.them & self.pawns, !self.turn);
        (self.them & self.knights).for_each(|from| danger |= knight_attacks(from));
        (self.them & self.diagonal).for_each(|from| danger |= bishop_attacks(from, occupied));
        (self.them & self.straight).for_each(|from| danger |= rook_attacks(from, occupied));
        danger
    }

    /// The squares to which our king can step.
    #[inline(always)]
    pub fn flights(&self) -> Bitboard {
        king_attacks(self.our_king) & !self.us & !self.danger()
    }
}
