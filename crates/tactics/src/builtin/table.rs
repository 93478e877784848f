//! What earlier searches found, by position.

/// With four entries of 12 bytes each, 6 MB. It is zeroed only as it is used.
const BUCKETS: usize = 1 << 17;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

impl Bound {
    pub fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::AtLeast,
            _ if score > alpha => Self::Exact,
            _ => Self::AtMost,
        }
    }

    /// Whether a `score` with this bound tells which side of `beta` the true one is on.
    pub fn decides(self, score: i32, beta: i32) -> bool {
        self == Self::Exact || (self == Self::AtLeast) == (score >= beta)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    /// The best move by its code, or zero.
    pub best: u16,
    /// A mate is counted from this position, not from the root.
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

/// The key's upper half; the move and the score; the depth, the bound and the age, a byte each.
/// Plain integers, so that the system can hand over zeroed pages.
type Slot = [u32; 3];

pub(super) struct Table {
    buckets: Vec<[Slot; 4]>,
    /// Counts the questions, from 1, so that entries of earlier ones give way.
    age: u8,
}

impl Table {
    pub fn new() -> Self {
        Self { buckets: vec![[[0; 3]; 4]; BUCKETS], age: 1 }
    }

    pub fn grow_older(&mut self) {
        self.age = self.age % u8::MAX + 1;
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let bucket = &self.buckets[key as usize % BUCKETS];
        let &[_, found, rest] =
            bucket.iter().find(|slot| slot[0] == (key >> 32) as u32 && slot[2] != 0)?;
        let [depth, bound, ..] = rest.to_le_bytes();
        Some(Entry {
            best: found as u16,
            score: found as i32 >> 16,
            depth: depth.into(),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact, Bound::Exact]
                [usize::from(bound & 3)],
        })
    }

    #[inline(always)]
    pub fn set(&mut self, key: u64, mut entry: Entry) {
        let (check, age) = ((key >> 32) as u32, self.age);
        let worth = |slot: &&mut Slot| match slot[2].to_le_bytes() {
            _ if slot[0] == check => i32::MIN,
            [.., 0, _] => i32::MIN + 1,
            [depth, _, own_age, _] => i32::from(depth) - 6 * i32::from(own_age != age),
        };
        let Some(slot) = self.buckets[key as usize % BUCKETS].iter_mut().min_by_key(worth) else {
            return;
        };
        if slot[0] == check {
            if entry.depth + 3 < i32::from(slot[2] as u8) && entry.bound != Bound::Exact {
                return;
            }
            entry.best = if entry.best == 0 { slot[1] as u16 } else { entry.best };
        }
        let rest = u32::from_le_bytes([entry.depth.clamp(0, 255) as u8, entry.bound as u8, age, 0]);
        *slot = [check, (entry.score << 16) as u32 | u32::from(entry.best), rest];
    }
}
