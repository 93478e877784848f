//! How much work a search may do.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// Ends searches from another thread. Clones are the same token, and it cannot be reset.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every budget that holds this token.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A budget has run out or was cancelled, or another thread has made the work needless.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the budget ended")]
pub struct Stopped;

/// Nodes, a deadline and a [`Cancel`] token: whichever comes first ends a search.
///
/// A search counts its nodes with [`Self::spend`] and asks [`Self::check`], which looks at the
/// clock and the token only now and then.
///
/// ```
/// use keymove_core::{Budget, Cancel};
///
/// let cancel = Cancel::new();
/// let mut budget = Budget::new(Some(1000), None).cancelled_by(cancel.clone());
/// budget.spend(400);
/// assert_eq!(budget.part(0.5).nodes_left(), Some(300));
/// cancel.cancel();
/// assert!(budget.is_spent());
/// ```
#[derive(Debug, Clone)]
pub struct Budget {
    nodes: u64,
    /// The count at which the limits are next checked.
    next_check: u64,
    node_limit: u64,
    deadline: Option<Instant>,
    /// Any of these ends it. They are shared, so that taking a share allocates nothing.
    tokens: Option<Arc<[Cancel]>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::unlimited()
    }
}

impl Budget {
    /// About a quarter of a millisecond in the exact solver.
    const CHECK_EVERY: u64 = 4096;

    /// So many nodes, and so much time from now.
    pub fn new(nodes: Option<u64>, time: Option<Duration>) -> Self {
        Self::unlimited().share(nodes, time)
    }

    /// A budget that never ends.
    pub const fn unlimited() -> Self {
        Self { nodes: 0, next_check: 0, node_limit: u64::MAX, deadline: None, tokens: None }
    }

    /// The same budget, which `cancel` ends, as does any token that it holds already.
    #[must_use]
    pub fn cancelled_by(self, cancel: Cancel) -> Self {
        let tokens = self.tokens().iter().cloned().chain([cancel]).collect();
        Self { tokens: Some(tokens), ..self }
    }

    /// The same budget, which ends at `deadline` if not before.
    #[must_use]
    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline: self.deadline.into_iter().chain(deadline).min(), next_check: 0, ..self }
    }

    /// A budget for one search, which counts from zero. It has at most `nodes` and `time`, and
    /// never more than is left of this one.
    #[must_use]
    pub fn share(&self, nodes: Option<u64>, time: Option<Duration>) -> Self {
        let node_limit = nodes.into_iter().chain(self.nodes_left()).min().unwrap_or(u64::MAX);
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Self { nodes: 0, node_limit, ..self.clone() }.until(deadline)
    }

    /// A budget that goes on counting, and ends when `fraction` of what is left is spent.
    #[must_use]
    pub fn part(&self, fraction: f64) -> Self {
        let fraction = if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
        let deadline = self.time_left().map(|left| Instant::now() + left.mul_f64(fraction));
        let node_limit = match self.nodes_left() {
            Some(left) => self.nodes.saturating_add((left as f64 * fraction) as u64),
            None => u64::MAX,
        };
        Self { node_limit, ..self.clone() }.until(deadline)
    }

    /// The same deadline and token, for work whose nodes are counted apart or not at all.
    #[must_use]
    pub fn without_node_limit(&self) -> Self {
        Self { nodes: 0, next_check: 0, node_limit: u64::MAX, ..self.clone() }
    }

    /// Counts nodes.
    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) {
        self.nodes = self.nodes.wrapping_add(nodes);
    }

    /// The nodes counted so far.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes that may still be counted, if they are limited.
    pub fn nodes_left(&self) -> Option<u64> {
        (self.node_limit != u64::MAX).then(|| self.node_limit.saturating_sub(self.nodes))
    }

    /// When the time ends, if it does.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// How long until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// Whether only a cancel can end it.
    pub fn is_unlimited(&self) -> bool {
        self.nodes_left().is_none() && self.deadline.is_none()
    }

    /// Fails if it is spent, or if `is_needless` says so. Neither is asked often.
    #[inline(always)]
    pub fn check(&mut self, is_needless: impl FnOnce() -> bool) -> Result<(), Stopped> {
        if self.nodes < self.next_check {
            return Ok(());
        }
        if self.is_spent() || is_needless() {
            return Err(Stopped);
        }
        self.next_check = self.node_limit.min(self.nodes + Self::CHECK_EVERY);
        Ok(())
    }

    /// Whether the nodes or the time have run out, or it was cancelled.
    pub fn is_spent(&self) -> bool {
        self.nodes >= self.node_limit || self.is_interrupted()
    }

    /// Whether the time has run out or it was cancelled, whatever nodes are left.
    pub fn is_interrupted(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Whether one of its tokens was cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.tokens().iter().any(Cancel::is_cancelled)
    }

    /// Fails if it [is interrupted](Self::is_interrupted): the check for work that counts no nodes.
    pub fn check_interrupt(&self) -> Result<(), Stopped> {
        if self.is_interrupted() { Err(Stopped) } else { Ok(()) }
    }

    fn tokens(&self) -> &[Cancel] {
        self.tokens.as_deref().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_never_has_more_than_the_whole() {
        let mut whole = Budget::new(Some(100), Some(Duration::from_secs(60)));
        whole.spend(70);
        let share = whole.share(Some(50), Some(Duration::from_secs(3600)));
        assert_eq!((share.nodes(), share.nodes_left()), (0, Some(30)));
        assert_eq!(share.deadline(), whole.deadline());
        assert_eq!(whole.share(Some(10), None).nodes_left(), Some(10));
    }

    #[test]
    fn a_check_fails_exactly_at_the_node_limit() {
        let mut budget = Budget::new(Some(10_000), None);
        while budget.check(|| false).is_ok() {
            budget.spend(1);
        }
        assert_eq!(budget.nodes(), 10_000);
    }

    #[test]
    fn a_second_token_does_not_replace_the_first() {
        for cancelled in 0..2 {
            let tokens = [Cancel::new(), Cancel::new()];
            let budget = tokens.iter().cloned().fold(Budget::unlimited(), Budget::cancelled_by);
            tokens[cancelled].cancel();
            assert_eq!(budget.check_interrupt(), Err(Stopped));
        }
    }

    #[test]
    fn a_cancel_reaches_every_share() {
        let cancel = Cancel::new();
        let whole = Budget::unlimited().cancelled_by(cancel.clone());
        let shares = [whole.share(Some(5), None), whole.part(0.5), whole.without_node_limit()];
        assert!(shares.iter().all(|share| !share.is_spent()));
        cancel.cancel();
        assert!(shares.iter().all(Budget::is_spent));
    }
}
