//! A bound on the bytes that are between a stream's reader and its consumer.

use std::sync::{Condvar, Mutex, PoisonError};

/// Thousands of ordinary records, or one or two of the largest.
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Allowance {
    state: Mutex<State>,
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    held: usize,
    is_awaited: bool,
    is_closed: bool,
}

impl Allowance {
    /// Waits until there is room for `bytes`, or nothing else is held. Gives `None` once closed.
    pub fn take(&self, bytes: usize) -> Option<()> {
        let mut state = self.state.lock().ok()?;
        while !state.is_closed && state.held > 0 && state.held + bytes > MOST_BYTES {
            state.is_awaited = true;
            state = self.has_changed.wait(state).ok()?;
        }
        state.held += bytes;
        (!state.is_closed).then_some(())
    }

    pub fn give_back(&self, bytes: usize) {
        self.change(|state| state.held -= bytes);
    }

    pub fn close(&self) {
        self.change(|state| state.is_closed = true);
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut state);
        if std::mem::take(&mut state.is_awaited) {
            self.has_changed.notify_one();
        }
    }
}
