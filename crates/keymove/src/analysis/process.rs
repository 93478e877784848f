//! The work that a stream does on each record.

use keymove_core::Budget;
use keymove_formats::{Entry, Record};
use keymove_solver::Limits;

/// What a [`Stream`](crate::Stream) does with its records, on several threads at once.
pub trait Process: Send + Sync + 'static {
    /// What one record becomes.
    type Output: Send + 'static;

    /// How many records a thread should take at once, starting with `first`.
    fn batch_size(&self, first: &Entry) -> usize;

    /// Gives one output for each record, in order.
    fn process(&self, records: Vec<Record>) -> Vec<Self::Output>;

    /// [`Self::process`], which ends at the deadline of `budget` or when it is cancelled. It then
    /// gives only the first outputs, those that are as they would have been without it.
    fn process_within(&self, records: Vec<Record>, budget: &Budget) -> Vec<Self::Output> {
        _ = budget;
        self.process(records)
    }

    /// The limits of checking one record, which may take a search for its castling rights.
    fn reading_limits(&self) -> Limits {
        Limits::default()
    }

    /// Says that nothing more is wanted, though threads may still be at work.
    fn stop(&self) {}
}

/// What `work` makes of each item, up to the first on which `budget` may have cut it short.
pub(crate) fn while_in_budget<I, T>(
    items: impl IntoIterator<Item = I>,
    budget: &Budget,
    work: impl FnMut(I) -> T,
) -> Vec<T> {
    items.into_iter().map(work).take_while(|_| !budget.is_interrupted()).collect()
}
