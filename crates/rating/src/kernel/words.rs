//! Rounding to 16 bits.
//!
//! On x86 one instruction multiplies twice as many `i16` as `f32`. Each input row and each
//! output's weights are scaled to a fixed Euclidean length and rounded. By the Cauchy-Schwarz
//! inequality no dot product then exceeds the product of the two lengths, which fits an `i32`
//! whatever the values are. Rounding costs about one part in ten thousand, less than storing the
//! weights as `f16` did.

use super::{
    Linear, Precision, WIDTH_STEP,
    packed::{RoundedRows, largest, load_two},
    plain,
    simd::Simd,
    steady,
};

const ROW_LENGTH: f32 = i16::MAX as f32;
/// Below `i32::MAX / ROW_LENGTH` by enough for the rounding of 65,536 values on each side.
const WEIGHT_LENGTH: f32 = 65_000.0;

/// Rounds one output's weights, and gives what a unit of them is worth.
#[inline(always)]
pub(super) fn round_weights<S: Simd>(
    simd: S,
    precision: Precision,
    weights: &[f32],
    rounded: &mut [i16],
) -> f32 {
    let unit = (sum_of_squares(simd, precision, weights).sqrt() / WEIGHT_LENGTH)
        .max(largest(weights) / ROW_LENGTH);
    round(simd, weights, unit, rounded);
    unit
}

#[inline(always)]
pub(super) fn round_rows<S: Simd>(simd: S, layer: &Linear, input: &[f32], rows: &mut RoundedRows) {
    let width = layer.inputs();
    // Two passes, so that no row waits for its own square root.
    for (row, squares) in input.chunks_exact(width).zip(&mut rows.units) {
        *squares = sum_of_squares(simd, layer.precision, row);
    }
    let pairs = input.chunks_exact(width).zip(rows.values.chunks_exact_mut(width));
    for ((row, rounded), slot) in pairs.zip(&mut rows.units) {
        let (squares, unit) = (*slot, slot.sqrt() * (1.0 / ROW_LENGTH));
        round(simd, row, unit, rounded);
        *slot =
            if layer.matrix.normalizes { unit * plain::rms_scale(squares, width) } else { unit };
    }
}

#[inline(always)]
fn sum_of_squares<S: Simd>(simd: S, precision: Precision, row: &[f32]) -> f32 {
    if precision == Precision::SteadyWords {
        return steady::sum_of_squares(simd, row);
    }
    let mut sums = [simd.splat(0.0); 2];
    for values in row.chunks_exact(2 * S::LANES) {
        let [a, b] = load_two(simd, values);
        sums = [simd.mul_add(a, a, sums[0]), simd.mul_add(b, b, sums[1])];
    }
    simd.sum(simd.add(sums[0], sums[1]))
}

/// Writes each value as a whole number of `unit`s.
#[inline(always)]
pub(super) fn round<S: Simd>(simd: S, row: &[f32], unit: f32, rounded: &mut [i16]) {
    let scale = simd.splat(if unit.is_normal() { 1.0 / unit } else { 0.0 });
    let steps = row.as_chunks::<WIDTH_STEP>().0.iter().zip(rounded.as_chunks_mut::<WIDTH_STEP>().0);
    for (values, rounded) in steps {
        for at in (0..WIDTH_STEP).step_by(S::LANES) {
            simd.store_rounded(simd.mul(simd.load(&values[at..]), scale), &mut rounded[at..]);
        }
    }
}
