//! A puzzle as the networks see it.

use keymove_core::{
    Puzzle, material_lead, material_value, notation,
    shakmaty::{Bitboard, Chess, Color, EnPassantMode, Move, Position, Role, Square, attacks},
};

/// The version of this encoding. A model file names the one it was trained on.
pub(crate) const ENCODER_VERSION: u32 = 1;

/// The bits of [`EncodedPosition::squares`]. Groups of men run P N B R Q K, the solver's first.
pub(crate) mod bit {
    pub const MAN: usize = 0;
    pub const ATTACKED_BY: usize = 12;
    pub const ATTACKED_TWICE: usize = 24;
    pub const PREVIOUS_FROM: usize = 26;
    pub const PREVIOUS_TO: usize = 27;
    pub const PREVIOUS_CAPTURED: usize = 28;
    pub const CASTLING_ROOK: usize = 29;
    pub const EN_PASSANT: usize = 30;
    pub const CHECKING_SQUARE: usize = 31;
}

/// Some of the places in [`EncodedPosition::scalars`].
pub(crate) mod scalar {
    pub const CHECKS: usize = 6;
    pub const CAPTURED: usize = 7;
    pub const ENDS_IN_MATE: usize = 13;
    pub const BALANCE: usize = 14;
    pub const FINAL_BALANCE: usize = 15;
}

/// Stands in [`EncodedPosition::line`] for a move past the end of the line.
const NO_SQUARE: u8 = 64;
/// Level material, in the two balance scalars.
pub(crate) const LEVEL_MATERIAL: u8 = 64;

/// The position before one of the solver's moves.
///
/// If Black solves, the ranks are flipped, so that the solver always plays up the board. Squares
/// run from a1 = 0 to h8 = 63. `docs/model-card.md` lists every bit and scalar.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct EncodedPosition {
    /// 32 features of each square.
    pub squares: [u32; 64],
    /// For each square, the squares that its man attacks or defends.
    pub attacks: [u64; 64],
    /// The distinct legal moves as `64 * from + to`, ascending.
    pub legal: Vec<u16>,
    /// From and to of this move, the reply and the solver's next move.
    pub line: [u8; 6],
    /// Counts and flags that describe the move and the line.
    pub scalars: [u8; 16],
}

impl EncodedPosition {
    /// How many of the solver's moves come before this one, and after it.
    pub(crate) fn place_in_line(&self) -> (usize, usize) {
        (self.scalars[0].into(), self.scalars[1].into())
    }

    pub(crate) fn has(&self, square: usize, bit: usize) -> bool {
        self.squares[square] >> bit & 1 == 1
    }
}

/// Encodes the position before each of the solver's moves.
///
/// A last reply with no move after it is left out: no training puzzle ends with one.
pub fn encode(puzzle: &Puzzle) -> Vec<EncodedPosition> {
    let Some(plies) = (2 * puzzle.solver_moves()).checked_sub(1) else { return Vec::new() };
    let (line, positions) = (&puzzle.line()[..plies], puzzle.positions());
    let view = View { solver: puzzle.solver() };
    let end = &positions[plies];
    let (ends_in_mate, final_balance) = (end.is_checkmate(), view.balance(end));

    let encode_at = |ply: usize| {
        let (position, after) = (&positions[ply], &positions[ply + 1]);
        let previous = match ply {
            0 => puzzle.setup().map(|setup| setup.played),
            _ => Some(line[ply - 1]),
        };
        let mut encoded = view.board(position, previous);
        let choices = view.add_legal_moves(position, &mut encoded);
        for (slot, &m) in encoded.line.chunks_exact_mut(2).zip(&line[ply..]) {
            slot.copy_from_slice(&view.ends(m).map(|square| square as u8));
        }
        let captured =
            |ply| line.get(ply).and_then(|m: &Move| m.capture()).map_or(0, material_value);
        let byte = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
        encoded.scalars = [
            byte(ply / 2),
            byte((plies - ply) / 2),
            byte(choices.legal),
            byte(choices.checks),
            byte(choices.captures),
            byte(choices.mates),
            after.is_check().into(),
            captured(ply),
            after.is_checkmate().into(),
            line[ply].promotion().map_or(0, |role| if role == Role::Queen { 1 } else { 2 }),
            byte(after.legal_moves().len()),
            captured(ply + 1),
            position.is_check().into(),
            ends_in_mate.into(),
            view.balance(position),
            final_balance,
        ];
        encoded
    };
    (0..plies).step_by(2).map(encode_at).collect()
}

/// A position with no line, and for each of its legal moves the place in [`EncodedPosition::legal`].
pub(crate) fn encode_bare(position: &Chess) -> (EncodedPosition, Vec<usize>) {
    let view = View { solver: position.turn() };
    let mut encoded = view.board(position, None);
    view.add_legal_moves(position, &mut encoded);
    let place = |m: Move| {
        let [from, to] = view.ends(m);
        encoded.legal.partition_point(|&code| usize::from(code) < 64 * from + to)
    };
    let places = position.legal_moves().into_iter().map(place).collect();
    (encoded, places)
}

/// The board as the solver sees it.
#[derive(Clone, Copy)]
struct View {
    solver: Color,
}

/// How many legal moves of each kind the solver has.
#[derive(Default)]
struct Choices {
    legal: usize,
    checks: usize,
    captures: usize,
    mates: usize,
}

impl View {
    fn index(self, square: Square) -> usize {
        self.solver.fold_wb(square, square.flip_vertical()).to_usize()
    }

    fn ends(self, m: Move) -> [usize; 2] {
        <[Square; 2]>::from(notation::squares(m)).map(|square| self.index(square))
    }

    fn mark(self, encoded: &mut EncodedPosition, squares: impl Into<Bitboard>, bit: usize) {
        for square in squares.into() {
            encoded.squares[self.index(square)] |= 1 << bit;
        }
    }

    fn board(self, position: &Chess, previous: Option<Move>) -> EncodedPosition {
        let mut encoded = EncodedPosition {
            squares: [0; 64],
            attacks: [0; 64],
            legal: Vec::new(),
            line: [NO_SQUARE; 6],
            scalars: [0; 16],
        };
        let board = position.board();
        let mut attacked = [Bitboard::EMPTY; 2];
        for (square, piece) in board {
            let side = usize::from(piece.color != self.solver);
            let man = 6 * side + piece.role as usize - 1;
            let reach = attacks::attacks(square, piece, board.occupied());
            self.mark(&mut encoded, square, bit::MAN + man);
            self.mark(&mut encoded, reach, bit::ATTACKED_BY + man);
            self.mark(&mut encoded, reach & attacked[side], bit::ATTACKED_TWICE + side);
            attacked[side] |= reach;
            encoded.attacks[self.index(square)] =
                self.solver.fold_wb(reach, reach.flip_vertical()).0;
        }
        if let Some(previous) = previous {
            let (from, to) = notation::squares(previous);
            self.mark(&mut encoded, from, bit::PREVIOUS_FROM);
            self.mark(&mut encoded, to, bit::PREVIOUS_TO);
            if previous.is_capture() {
                self.mark(&mut encoded, to, bit::PREVIOUS_CAPTURED);
            }
        }
        self.mark(&mut encoded, position.castles().castling_rights(), bit::CASTLING_ROOK);
        if let Some(target) = position.ep_square(EnPassantMode::Legal) {
            self.mark(&mut encoded, target, bit::EN_PASSANT);
        }
        encoded
    }

    fn add_legal_moves(self, position: &Chess, encoded: &mut EncodedPosition) -> Choices {
        let mut choices = Choices::default();
        for m in position.legal_moves() {
            let [from, to] = self.ends(m);
            encoded.legal.push((64 * from + to) as u16);
            choices.legal += 1;
            choices.captures += usize::from(m.is_capture());
            let after = notation::after(position, m);
            if after.is_check() {
                encoded.squares[to] |= 1 << bit::CHECKING_SQUARE;
                choices.checks += 1;
                choices.mates += usize::from(after.is_checkmate());
            }
        }
        // Sorting also makes sums over the moves the same for either colour, to the last bit.
        encoded.legal.sort_unstable();
        encoded.legal.dedup();
        choices
    }

    fn balance(self, position: &Chess) -> u8 {
        let lead = material_lead(position.board(), self.solver);
        (i32::from(LEVEL_MATERIAL) + lead).clamp(0, 127) as u8
    }
}
