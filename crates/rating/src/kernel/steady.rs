//! Sums of floats in one order, whatever the width of a vector. Rounding to 8 bits would turn the
//! least difference between two processors into rating points.

// Indexing several register arrays in step is clearer than zipping them.
#![allow(clippy::needless_range_loop)]

use super::{
    WIDTH_STEP,
    simd::{MOST_LANES, Simd},
};

/// One sum for each place in a step of the row, and then those by halves.
#[inline(always)]
pub(super) fn sum_of_squares<S: Simd>(simd: S, row: &[f32]) -> f32 {
    const FEWEST_LANES: usize = 4;
    let mut sums = [simd.splat(0.0); WIDTH_STEP / FEWEST_LANES];
    let mut count = WIDTH_STEP / S::LANES;
    for step in row.as_chunks::<WIDTH_STEP>().0 {
        for at in 0..count {
            let values = simd.load(&step[at * S::LANES..]);
            sums[at] = simd.mul_add(values, values, sums[at]);
        }
    }
    while count > 1 {
        count /= 2;
        for at in 0..count {
            sums[at] = simd.add(sums[at], sums[at + count]);
        }
    }
    by_halves(simd, sums[0], |a, b| a + b)
}

/// Joins the upper half of the lanes to the lower, until one is left.
#[inline(always)]
pub(super) fn by_halves<S: Simd>(
    simd: S,
    vector: S::Floats,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let mut lanes = [0.0; MOST_LANES];
    simd.store(vector, &mut lanes);
    for halving in 1..=S::LANES.ilog2() {
        let count = S::LANES >> halving;
        for at in 0..count {
            lanes[at] = join(lanes[at], lanes[at + count]);
        }
    }
    lanes[0]
}
