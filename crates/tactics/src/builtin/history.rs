//! What the search has learnt about quiet moves, and about its evaluation's errors.

use keymove_core::shakmaty::{Chess, Move, Position};

use super::moves::code;

/// No single count passes this.
const LIMIT: i32 = 8192;
/// A man of either side on any square, and one more for no move.
const ARRIVALS: usize = 12 * 64 + 1;
const ARMIES: usize = 1 << 14;
/// Corrections are kept in these parts of a centipawn.
const GRAIN: i32 = 32;

/// The man that moved and its new square, as an index.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn of(position: &Chess, m: Move) -> Self {
        Self(1 + (6 * position.turn() as u16 + m.role() as u16 - 1) * 64 + u16::from(m.to()))
    }
}

/// The last two moves, the later first.
pub(super) type Context = [Arrival; 2];

pub(super) struct History {
    /// How often a move has refuted, against how often it was tried in vain: by side and squares,
    /// and by each of the moves before it.
    by_squares: Vec<i16>,
    by_context: Vec<i16>,
    /// By how much searches have differed from the evaluation, by side, pawns and pieces. This is
    /// how a fortress comes to be known.
    corrections: Vec<i16>,
}

impl History {
    pub fn new() -> Self {
        Self {
            by_squares: vec![0; 2 << 12],
            by_context: vec![0; ARRIVALS * ARRIVALS],
            corrections: vec![0; ARMIES],
        }
    }

    #[inline(always)]
    fn places(position: &Chess, m: Move, context: Context) -> (usize, [usize; 2]) {
        let own = usize::from(Arrival::of(position, m).0);
        let by_squares = (position.turn() as usize) << 12 | usize::from(code(m) >> 3);
        (by_squares, context.map(|earlier| usize::from(earlier.0) * ARRIVALS + own))
    }

    /// From about -24,000 to 24,000.
    #[inline(always)]
    pub fn get(&self, position: &Chess, m: Move, context: Context) -> i32 {
        let (first, [second, third]) = Self::places(position, m, context);
        i32::from(self.by_squares[first])
            + i32::from(self.by_context[second])
            + i32::from(self.by_context[third])
    }

    pub fn reward(&mut self, position: &Chess, m: Move, context: Context, bonus: i32) {
        let (first, others) = Self::places(position, m, context);
        nudge(&mut self.by_squares[first], bonus);
        for place in others {
            nudge(&mut self.by_context[place], bonus);
        }
    }

    #[inline(always)]
    fn army(position: &Chess) -> usize {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let board = position.board();
        let pieces = board.occupied() & !board.pawns();
        let counts = (pieces.count() << 8 | (pieces & position.us()).count() << 1) as u64
            | position.turn() as u64;
        let mix = |hash: u64, part: u64| (hash.rotate_left(23) ^ part).wrapping_mul(MIXER);
        let parts = [
            board.pawns().0,
            (board.pawns() & board.white()).0,
            counts,
            board.queens().count() as u64,
        ];
        (parts.into_iter().fold(0, mix) >> 40) as usize % ARMIES
    }

    #[inline(always)]
    pub fn correction(&self, position: &Chess) -> i32 {
        i32::from(self.corrections[Self::army(position)]) / GRAIN
    }

    /// Notes that a search to `depth` came out so many centipawns above the corrected evaluation.
    pub fn correct(&mut self, position: &Chess, error: i32, depth: i32) {
        nudge(
            &mut self.corrections[Self::army(position)],
            (error * depth / 2).clamp(-LIMIT / 8, LIMIT / 8),
        );
    }
}

/// Adds `bonus`, less the nearer the count is to its limit.
fn nudge(count: &mut i16, bonus: i32) {
    *count += (bonus - i32::from(*count) * bonus.abs() / LIMIT) as i16;
}
