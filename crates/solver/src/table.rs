//! The transposition table: for each position, the bounds that have been proved.
//!
//! It holds facts only, so any search of the same problem, on any thread, may use any entry.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use keymove_core::Budget;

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

/// The key XOR the data, and the data: a pair torn by two threads' writes then matches no key.
/// From the low bits up, the data are `fails_in` (16), `wins_in` (16) and the epoch (32).
type Entry = [AtomicU64; 2];

/// One line of the processor's cache.
type Bucket = [Entry; 4];

#[derive(Default)]
pub(crate) struct Table {
    /// Zeroed by the system, so that only the pages in use cost time or memory.
    words: Vec<AtomicU64>,
    /// The word at which the first bucket starts.
    start: usize,
    /// How many buckets are in use. A small table stays in the processor's cache.
    used: AtomicUsize,
    /// How many this problem may use.
    most: usize,
    stored: AtomicUsize,
    /// Entries of other epochs count as empty, so no problem depends on the one before it.
    epoch: u64,
}

impl Table {
    const WORDS_A_BUCKET: usize = size_of::<Bucket>() / size_of::<AtomicU64>();
    const FIRST_BYTES: usize = 32 << 10;
    const GROWTH: usize = 4;

    /// Empties the table, and makes it small, with room to grow to `bytes`.
    pub fn reset(&mut self, bytes: usize) {
        self.most = (bytes / size_of::<Bucket>()).max(1);
        self.used = (Self::FIRST_BYTES / size_of::<Bucket>()).min(self.most).into();
        self.stored = 0.into();
        let words = (self.most + 1) * Self::WORDS_A_BUCKET;
        if words > self.words.len() || self.epoch == u64::from(u32::MAX) {
            // Freed first, so that the old and the new never count against the limit together.
            self.words = Vec::new();
            self.words = bytemuck::zeroed_vec(words);
            self.start = self.words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / 8;
            self.epoch = 0;
        }
        self.epoch += 1;
    }

    /// Counts entries that were stored, and grows, if it may, when they would fill half of it.
    pub fn count(&self, entries: usize, budget: &Budget) {
        let used = self.used.load(Relaxed);
        let before = self.stored.fetch_add(entries, Relaxed);
        if used < self.most && (before..before + entries).contains(&(2 * used)) {
            self.grow(used, budget);
        }
    }

    /// Other threads go on meanwhile. At worst they miss an entry, or one of theirs is lost.
    fn grow(&self, used: usize, budget: &Budget) {
        const BUCKETS_A_PAGE: usize = 4096 / size_of::<Bucket>();
        let goes_on =
            |&bucket: &usize| bucket % (256 * BUCKETS_A_PAGE) != 0 || !budget.is_interrupted();
        let grown = (used * Self::GROWTH).min(self.most);
        // A page that is read before it is written faults twice, and then stalls the other cores.
        for bucket in (used..grown).take_while(goes_on).step_by(BUCKETS_A_PAGE) {
            self.bucket_at(bucket)[0][1].store(0, Relaxed);
        }
        self.used.store(grown, Relaxed);
        self.stored.store(2 * used + 1, Relaxed);
        // Entries only move up, so none is moved twice.
        for entry in (0..used).rev().take_while(goes_on).flat_map(|bucket| self.bucket_at(bucket)) {
            if let Some((key, bounds)) = self.read(entry) {
                entry[1].store(0, Relaxed);
                self.set(key, bounds);
            }
        }
    }

    #[inline(always)]
    fn bucket_at(&self, bucket: usize) -> &[Entry] {
        let first = self.start + bucket * Self::WORDS_A_BUCKET;
        self.words[first..first + Self::WORDS_A_BUCKET].as_chunks().0
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Entry] {
        self.bucket_at(((u128::from(key) * self.used.load(Relaxed) as u128) >> 64) as usize)
    }

    #[inline(always)]
    fn read(&self, [check, data]: &Entry) -> Option<(u64, Bounds)> {
        let data = data.load(Relaxed);
        let bounds = Bounds { fails_in: data as u16, wins_in: (data >> 16) as u16 };
        (data >> 32 == self.epoch).then(|| (check.load(Relaxed) ^ data, bounds))
    }

    /// [`Self::get`] for each key. The buckets are first all touched, with no branch between them,
    /// so that the waits for memory overlap.
    #[inline(always)]
    pub fn get_each(&self, keys: &[u64]) -> impl Iterator<Item = Bounds> {
        let first_word = |&key: &u64| self.bucket(key)[0][0].load(Relaxed);
        std::hint::black_box(keys.iter().map(first_word).fold(0, |all, word| all ^ word));
        keys.iter().map(|&key| self.get(key))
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
        let [check, stored] = bucket.iter().min_by_key(reluctance).unwrap_or(&bucket[0]);
        let data = self.epoch << 32 | u64::from(bounds.wins_in) << 16 | u64::from(bounds.fails_in);
        stored.store(data, Relaxed);
        check.store(key ^ data, Relaxed);
    }
}
