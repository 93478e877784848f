//! Allocating tables that take long to clear.

use keymove_core::Budget;

/// About a millisecond's worth of page faults.
const BYTES_A_STEP: usize = 1 << 20;

/// `len` empty entries, or fewer if the budget is interrupted, but at least one.
pub(crate) fn cleared<T: Default>(len: usize, budget: &Budget) -> Vec<T> {
    let len = len.max(1);
    let mut entries = Vec::with_capacity(len);
    loop {
        entries.resize_with(len.min(entries.len() + BYTES_A_STEP / size_of::<T>()), T::default);
        if entries.len() == len || budget.is_interrupted() {
            return entries;
        }
    }
}
