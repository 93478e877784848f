//! The cores that the problems in progress share.

use std::{
    iter, panic,
    sync::atomic::{AtomicIsize, Ordering::Relaxed},
    thread::{self, Scope, ScopedJoinHandle},
};

use crate::STACK_BYTES;

/// The cores that no problem is using.
#[derive(Debug)]
pub(crate) struct Cores(AtomicIsize);

/// A core, until this is dropped.
pub(crate) struct Core<'a>(&'a Cores);

impl Cores {
    pub fn new(count: usize) -> Self {
        Self(AtomicIsize::new(count as isize))
    }

    /// A new problem never waits. A helper makes way for it at its next move.
    pub fn take(&self) -> Core<'_> {
        self.0.fetch_sub(1, Relaxed);
        Core(self)
    }

    /// Starts what `work` makes on a core that is spare, if there is one and a thread to be had.
    pub fn lend<'scope, T: Send + 'scope, F: FnOnce() -> T + Send + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() -> F,
    ) -> Option<ScopedJoinHandle<'scope, T>> {
        self.0.fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then_some(spare - 1)).ok()?;
        let (core, work) = (Core(self), work());
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let holding_the_core = move || {
            let _core = core;
            work()
        };
        thread.spawn_scoped(scope, holding_the_core).ok()
    }

    /// Runs `own` here, and what `helper` makes on each core that is spare. Gives all the results.
    pub fn join_in<T: Send, F: FnOnce() -> T + Send>(
        &self,
        helper: impl Fn() -> F,
        own: impl FnOnce() -> T,
    ) -> Vec<T> {
        thread::scope(|scope| {
            let spare = self.0.load(Relaxed);
            let helpers: Vec<_> = (0..spare).map_while(|_| self.lend(scope, &helper)).collect();
            let joined = helpers.into_iter().map(|helper| helper.join());
            iter::once(own())
                .chain(
                    joined.map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause))),
                )
                .collect()
        })
    }

    pub fn are_spare(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    pub fn are_crowded(&self) -> bool {
        self.0.load(Relaxed) < 0
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Relaxed);
    }
}
