//! The transposition table: for each position, the bounds that have been proved.
//!
//! It holds facts only, so any search of the same problem, on any thread, may use any entry.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use keymove_core::Budget;

use crate::memory;

/// What is known of how many moves the side to move needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// This many, or fewer, are not enough.
    pub fails_in: u16,
    /// This many, or more, are enough.
    pub wins_in: u16,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { fails_in: 0, wins_in: u16::MAX };

    #[inline(always)]
    pub fn verdict(self, moves: u16) -> Option<bool> {
        if moves >= self.wins_in { Some(true) } else { (moves <= self.fails_in).then_some(false) }
    }

    #[inline(always)]
    pub fn with(self, moves: u16, wins: bool) -> Self {
        if wins { Self { wins_in: moves, ..self } } else { Self { fails_in: moves, ..self } }
    }

    /// The deeper the search behind an entry, the more it is worth keeping.
    fn worth(self) -> u16 {
        if self.wins_in == u16::MAX { self.fails_in } else { self.wins_in }
    }
}

/// The data, and the key XOR the data: a pair torn by two threads' writes then matches no key.
/// From the low bits up, the data are `fails_in` (16), `wins_in` (16) and the epoch (32).
#[derive(Default)]
struct Entry {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

#[derive(Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    /// How many buckets this problem uses. A small table stays in the processor's cache.
    used: usize,
    /// Entries of other epochs count as empty, so no problem depends on the one before it.
    epoch: u64,
}

impl Table {
    /// Empties the table, and makes it `bytes` large, or smaller if the budget is interrupted.
    pub fn reset(&mut self, bytes: usize, budget: &Budget) {
        self.used = (bytes / size_of::<Bucket>()).max(1);
        if self.used > self.buckets.len() || self.epoch == u64::from(u32::MAX) {
            // Freed first, so that the old and the new never count against the limit together.
            self.buckets = Vec::new();
            self.buckets = memory::cleared(self.used, budget);
            self.used = self.buckets.len();
            self.epoch = 0;
        }
        self.epoch += 1;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Entry; 4] {
        &self.buckets[((u128::from(key) * self.used as u128) >> 64) as usize].0
    }

    #[inline(always)]
    fn read(&self, entry: &Entry) -> Option<(u64, Bounds)> {
        let data = entry.data.load(Relaxed);
        let bounds = Bounds { fails_in: data as u16, wins_in: (data >> 16) as u16 };
        (data >> 32 == self.epoch).then(|| (entry.check.load(Relaxed) ^ data, bounds))
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Bounds {
        let mut entries = self.bucket(key).iter().filter_map(|entry| self.read(entry));
        entries.find(|&(stored, _)| stored == key).map_or(Bounds::UNKNOWN, |(_, bounds)| bounds)
    }

    #[inline(always)]
    pub fn set(&self, key: u64, bounds: Bounds) {
        let reluctance = |entry: &&Entry| match self.read(entry) {
            Some((stored, _)) if stored == key => 0,
            None => 1,
            Some((_, other)) => 2 + u32::from(other.worth()),
        };
        let bucket = self.bucket(key);
        let entry = bucket.iter().min_by_key(reluctance).unwrap_or(&bucket[0]);
        let data = self.epoch << 32 | u64::from(bounds.wins_in) << 16 | u64::from(bounds.fails_in);
        entry.data.store(data, Relaxed);
        entry.check.store(key ^ data, Relaxed);
    }
}
