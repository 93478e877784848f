//! Which move to try next.

use arrayvec::ArrayVec;
use keymove_core::shakmaty::{Chess, Move, Position};

use crate::builtin::{
    exchange::{exchange, price},
    moves::{code, is_quiet},
};

/// History scores stay within this, and so between the good captures and the bad.
pub(super) const HISTORY_LIMIT: i32 = 8192;
const GOOD_CAPTURE: i32 = 1 << 20;
const KILLER: i32 = 1 << 16;

/// How often each quiet move has refuted, against how often it was tried in vain.
pub(super) struct History([[[i32; 64]; 64]; 2]);

impl History {
    pub fn new() -> Box<Self> {
        Box::new(Self([[[0; 64]; 64]; 2]))
    }

    pub fn get(&self, position: &Chess, m: Move) -> i32 {
        self.0[position.turn() as usize][m.from().map_or(0, usize::from)][usize::from(m.to())]
    }

    pub fn reward(&mut self, position: &Chess, m: Move, bonus: i32) {
        let score = &mut self.0[position.turn() as usize][m.from().map_or(0, usize::from)]
            [usize::from(m.to())];
        *score += bonus - *score * bonus.abs() / HISTORY_LIMIT;
    }
}

/// Gives moves in order of promise, sorting no further than is asked for.
#[derive(Default)]
pub(super) struct Picker(ArrayVec<(i32, Move), 270>);

impl Picker {
    /// `first` and `killers` are by [`code`]. The list is filled in place, since copying it is dear.
    pub fn fill(
        &mut self,
        position: &Chess,
        moves: &[Move],
        first: u16,
        killers: [u16; 2],
        history: &History,
    ) {
        let promise = |m: Move| match code(m) {
            own if own == first => i32::MAX,
            _ if !is_quiet(m) => {
                let gain = m.capture().map_or(0, price) + m.promotion().map_or(0, price);
                let is_safe = gain >= price(m.role()) || exchange(position, m) >= 0;
                8 * gain - m.role() as i32 + if is_safe { GOOD_CAPTURE } else { -2 * HISTORY_LIMIT }
            }
            own if killers.contains(&own) => KILLER + i32::from(own == killers[0]),
            _ => history.get(position, m),
        };
        self.0.extend(moves.iter().map(|&m| (promise(m), m)));
    }
}

impl Iterator for Picker {
    /// The move, and whether it is a capture that loses material.
    type Item = (Move, bool);

    fn next(&mut self) -> Option<Self::Item> {
        let best = (0..self.0.len()).max_by_key(|&at| self.0[at].0)?;
        let (promise, m) = self.0.swap_remove(best);
        Some((m, !is_quiet(m) && promise < KILLER))
    }
}
