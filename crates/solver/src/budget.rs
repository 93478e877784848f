//! How much work a problem may take.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// The budget has run out, or another thread has made the work needless.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stopped;

/// A result that the budget may have cut off.
pub(crate) type Limited<T> = Result<T, Stopped>;

/// Counts nodes, and looks at the clock now and then.
#[derive(Debug, Clone)]
pub(crate) struct Budget {
    pub nodes: u64,
    /// The count at which the limits are next checked.
    next_check: u64,
    node_limit: u64,
    deadline: Option<Instant>,
    is_stopped: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// About a quarter of a millisecond.
    const CHECK_EVERY: u64 = 4096;

    pub fn new(node_limit: Option<u64>, time_limit: Option<Duration>) -> Self {
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let node_limit = node_limit.unwrap_or(u64::MAX);
        Self { nodes: 0, next_check: 0, node_limit, deadline, is_stopped: None }
    }

    pub fn ended_by(self, is_stopped: Arc<AtomicBool>) -> Self {
        Self { is_stopped: Some(is_stopped), ..self }
    }

    pub fn counts_nodes(&self) -> bool {
        self.node_limit != u64::MAX
    }

    /// The same limits for another thread, which counts its nodes from zero.
    pub fn for_helper(&self) -> Self {
        Self { nodes: 0, next_check: 0, ..self.clone() }
    }

    pub fn is_unlimited(&self) -> bool {
        !self.counts_nodes() && self.deadline.is_none()
    }

    /// A budget that ends when `share` of what is left of this one is spent.
    pub fn part(&self, share: f64) -> Self {
        let now = Instant::now();
        let deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        let left = self.node_limit.saturating_sub(self.nodes);
        let node_limit =
            if self.counts_nodes() { self.nodes + (left as f64 * share) as u64 } else { u64::MAX };
        Self { next_check: 0, node_limit, deadline, ..self.clone() }
    }

    /// Fails if a limit is passed, or if `is_needless` says so. Neither is asked often.
    #[inline(always)]
    pub fn check(&mut self, is_needless: impl FnOnce() -> bool) -> Limited<()> {
        if self.nodes < self.next_check {
            return Ok(());
        }
        if self.is_spent() || is_needless() {
            return Err(Stopped);
        }
        self.next_check = self.node_limit.min(self.nodes + Self::CHECK_EVERY);
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.nodes >= self.node_limit
            || self.deadline.is_some_and(|end| Instant::now() >= end)
            || self.is_stopped.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}
