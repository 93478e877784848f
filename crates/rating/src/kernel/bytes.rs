//! Rounding to 8 bits.
//!
//! With VNNI or ARM's dot product, one instruction multiplies twice as many bytes as `i16`. Each
//! output's weights run from -127 to 127. Each input row is spread over the levels 0 to 127, from
//! its lowest value to its highest. Such a level is the same byte signed or unsigned, and two
//! products with it cannot fill the `i16` in which older processors add them, so every instruction
//! set gets the same sums.

use super::{
    Linear,
    packed::{RoundedRows, largest},
    plain,
    simd::Simd,
    steady::{by_halves, sum_of_squares},
    words,
};

const HIGHEST: f32 = i8::MAX as f32;

/// Rounds one output's weights into the first half of `rounded`. Gives what a unit of them is
/// worth, and what they all are.
#[inline(always)]
pub(super) fn round_weights<S: Simd>(simd: S, weights: &[f32], rounded: &mut [i16]) -> (f32, f32) {
    let unit = largest(weights) / HIGHEST;
    words::round(simd, weights, unit, rounded);
    let total: i32 = rounded.iter().map(|&weight| i32::from(weight)).sum();
    for at in 0..rounded.len() / 2 {
        rounded[at] = bytemuck::cast([rounded[2 * at] as i8, rounded[2 * at + 1] as i8]);
    }
    (unit, unit * total as f32)
}

#[inline(always)]
pub(super) fn round_rows<S: Simd>(simd: S, layer: &Linear, input: &[f32], rows: &mut RoundedRows) {
    let width = layer.inputs();
    let RoundedRows { values, units, floors } = rows;
    // Two passes, so that no row waits for its own division.
    for ((row, unit), floor) in input.chunks_exact(width).zip(&mut *units).zip(&mut *floors) {
        let (lowest, highest) = range(simd, row);
        (*unit, *floor) = ((highest - lowest) * (1.0 / HIGHEST), lowest);
    }
    let levels = bytemuck::cast_slice_mut::<i16, u8>(values).chunks_exact_mut(width);
    for (((row, levels), unit), floor) in
        input.chunks_exact(width).zip(levels).zip(units).zip(floors)
    {
        let scale = simd.splat(if unit.is_normal() { 1.0 / *unit } else { 0.0 });
        let lift = simd.splat(-*floor);
        for (values, levels) in row.chunks_exact(S::LANES).zip(levels.chunks_exact_mut(S::LANES)) {
            simd.store_bytes(simd.mul(simd.add(simd.load(values), lift), scale), levels);
        }
        if layer.matrix.normalizes {
            let scale = plain::rms_scale(sum_of_squares(simd, row), width);
            (*unit, *floor) = (*unit * scale, *floor * scale);
        }
    }
}

#[inline(always)]
fn range<S: Simd>(simd: S, row: &[f32]) -> (f32, f32) {
    let (mut lowest, mut highest) = (simd.load(row), simd.load(row));
    for values in row.chunks_exact(S::LANES) {
        let values = simd.load(values);
        (lowest, highest) = (simd.min(lowest, values), simd.max(highest, values));
    }
    let lowest = by_halves(simd, lowest, |a, b| if a < b { a } else { b });
    (lowest, by_halves(simd, highest, |a, b| if a > b { a } else { b }))
}
