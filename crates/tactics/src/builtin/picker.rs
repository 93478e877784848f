//! Which move to try next. Each stage generates its moves only if those before it have not cut off.

use arrayvec::ArrayVec;
use keymove_core::shakmaty::{Bitboard, Chess, Move, Position, Role, attacks};

use super::{
    exchange::{exchange, price},
    history::{Context, History},
    moves::{Generator, code, is_quiet},
};

/// As many as shakmaty's own list holds.
const MOST_MOVES: usize = 270;
/// What a check adds to a quiet move's history, since tactics live on them.
const CHECK_BONUS: i32 = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    HashMove,
    GenerateCaptures,
    GoodCaptures,
    Killer,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

pub(super) struct Picker<'a> {
    position: &'a Chess,
    generator: &'a Generator<'a>,
    pub stage: Stage,
    /// By [`code`], or zero.
    hash_move: u16,
    killer: u16,
    /// Whether the stages after the good captures are left out.
    captures_only: bool,
    /// Captures that lose material gather at the front. The stage's own moves start at `next`.
    moves: ArrayVec<(i32, Move), MOST_MOVES>,
    bad_captures: usize,
    next: usize,
}

impl<'a> Picker<'a> {
    #[inline(always)]
    pub fn new(
        position: &'a Chess,
        generator: &'a Generator<'a>,
        hash_move: u16,
        killer: u16,
    ) -> Self {
        Self {
            position,
            generator,
            stage: Stage::HashMove,
            hash_move,
            killer,
            captures_only: false,
            moves: ArrayVec::new(),
            bad_captures: 0,
            next: 0,
        }
    }

    /// Leaves out the quiet moves, and the captures that lose material.
    pub fn keep_to_captures(&mut self) {
        self.captures_only = true;
    }

    pub fn next(&mut self, history: &History, context: Context) -> Option<Move> {
        let position = self.position;
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateCaptures;
                    match self.generator.decode(self.hash_move) {
                        Some(m) if !self.captures_only || !is_quiet(m) => return Some(m),
                        _ => {}
                    }
                }
                Stage::GenerateCaptures => {
                    self.generator
                        .captures(|m| _ = self.moves.try_push((8 * gain(m) - m.role() as i32, m)));
                    self.stage = Stage::GoodCaptures;
                }
                Stage::GoodCaptures => match self.best() {
                    Some(m) if code(m) == self.hash_move => {}
                    Some(m) if gain(m) >= price(m.role()) || exchange(position, m) >= 0 => {
                        return Some(m);
                    }
                    Some(m) => {
                        self.moves[self.bad_captures].1 = m;
                        self.bad_captures += 1;
                    }
                    None if self.captures_only => return None,
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiets;
                    match self.generator.decode(self.killer).filter(|&m| is_quiet(m)) {
                        Some(m) if self.killer != self.hash_move => return Some(m),
                        _ => self.killer = 0,
                    }
                }
                Stage::GenerateQuiets => {
                    let checks = checking_squares(position);
                    self.generator.quiet_moves(|m| {
                        let bonus =
                            CHECK_BONUS * i32::from(checks[m.role() as usize - 1].contains(m.to()));
                        _ = self.moves.try_push((history.get(position, m, context) + bonus, m));
                    });
                    self.stage = Stage::Quiets;
                }
                Stage::Quiets => match self.best() {
                    Some(m) if code(m) == self.hash_move || code(m) == self.killer => {}
                    Some(m) => return Some(m),
                    None => {
                        self.next = 0;
                        self.stage = Stage::BadCaptures;
                    }
                },
                Stage::BadCaptures => {
                    self.next += 1;
                    return self.moves[..self.bad_captures].get(self.next - 1).map(|&(_, m)| m);
                }
            }
        }
    }

    /// The most promising of the stage's moves that are left. Sorting goes no further.
    #[inline(always)]
    fn best(&mut self) -> Option<Move> {
        let left = &mut self.moves[self.next..];
        let best = (0..left.len()).max_by_key(|&at| left[at].0)?;
        left.swap(0, best);
        self.next += 1;
        Some(left[0].1)
    }
}

/// What a move takes and makes, before any recapture.
pub(super) fn gain(m: Move) -> i32 {
    m.capture().map_or(0, price) + m.promotion().map_or(0, price)
}

/// For each role, the squares from which such a man would attack the other king.
fn checking_squares(position: &Chess) -> [Bitboard; 6] {
    let (board, them) = (position.board(), !position.turn());
    Role::ALL.map(|role| match board.king_of(them) {
        Some(king) if role != Role::King => attacks::attacks(king, role.of(them), board.occupied()),
        _ => Bitboard::EMPTY,
    })
}
