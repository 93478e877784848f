//! Sharing the painting among threads.
//!
//! Every painter goes through the same first few men in the same order, which costs little. Each
//! sketch of that size has a number by that order, and is finished by whoever draws the number.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::cores::Cores;

/// One painter's part.
pub(super) struct Share<'a> {
    /// The first number that nobody has drawn.
    undrawn: &'a AtomicUsize,
    /// A helper gives its core back when these are crowded.
    lender: Option<&'a Cores>,
    /// How many sketches it has come to, and the number that it holds.
    passed: usize,
    drawn: Option<usize>,
}

impl<'a> Share<'a> {
    /// So many men make thousands of parts of a hard problem, and none of them large.
    pub const MEN: usize = 4;

    pub fn new(undrawn: &'a AtomicUsize, lender: Option<&'a Cores>) -> Self {
        Self { undrawn, lender, passed: 0, drawn: None }
    }

    /// Whether the next sketch is this painter's.
    pub fn takes_next(&mut self) -> bool {
        let number = self.passed;
        self.passed += 1;
        if self.drawn.is_none() {
            let must_leave = self.lender.is_some_and(Cores::are_crowded);
            self.drawn =
                Some(if must_leave { usize::MAX } else { self.undrawn.fetch_add(1, Relaxed) });
        }
        self.drawn.take_if(|drawn| *drawn == number).is_some()
    }
}
