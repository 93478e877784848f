//! What earlier searches found, by position.

/// 4 MB, which holds a search of some hundred thousand nodes and is quick to clear.
const ENTRIES: usize = 1 << 18;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    /// The best move by its code, or zero.
    pub best: u16,
    /// A mate is counted from this position, not from the root.
    pub score: i16,
    pub depth: i8,
    pub bound: Bound,
}

pub(super) struct Table(Vec<Entry>);

impl Table {
    pub fn new() -> Self {
        Self(vec![Entry::default(); ENTRIES])
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[key as usize % ENTRIES]).filter(|entry| entry.key == key)
    }

    pub fn set(&mut self, mut entry: Entry) {
        let old = &mut self.0[entry.key as usize % ENTRIES];
        if old.key == entry.key {
            if entry.depth + 3 < old.depth && entry.bound != Bound::Exact {
                return;
            }
            entry.best = if entry.best == 0 { old.best } else { entry.best };
        }
        *old = entry;
    }
}
