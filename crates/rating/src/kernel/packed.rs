//! Linear layers in 16-bit integers.
//!
//! On x86 one instruction multiplies twice as many `i16` as `f32`. Each input row and each
//! output's weights are scaled to a fixed Euclidean length and rounded. By the Cauchy-Schwarz
//! inequality no dot product then exceeds the product of the two lengths, which fits an `i32`
//! whatever the values are. Rounding costs about one part in ten thousand, less than storing the
//! weights as `f16` did.

// Indexing several register arrays in step is clearer than zipping them.
#![allow(clippy::needless_range_loop)]

use super::{Aligned, Finish, Job, Linear, WIDTH_STEP, plain, simd::Simd, zeros};

const ROW_LENGTH: f32 = i16::MAX as f32;
/// Below `i32::MAX / ROW_LENGTH` by enough for the rounding of 65,536 values on each side.
const WEIGHT_LENGTH: f32 = 65_000.0;

/// Weights in panels of two vectors' worth of outputs. A panel holds, for each pair of inputs in
/// turn, that pair's weights for each of its outputs, so the kernel reads it straight through.
pub(super) struct PackedWeights {
    panels: Aligned<[i16; 2]>,
    /// What one unit of each output's weights is worth.
    units: Vec<f32>,
}

impl Default for PackedWeights {
    fn default() -> Self {
        Self { panels: zeros(0), units: Vec::new() }
    }
}

/// Input rows, rounded.
pub(super) struct RoundedRows {
    values: Aligned<i16>,
    /// What one unit of each row is worth.
    units: Vec<f32>,
}

impl RoundedRows {
    pub fn new() -> Self {
        Self { values: zeros(0), units: Vec::new() }
    }
}

/// Replaces a layer's `f32` weights by packed ones.
pub(super) struct Pack<'a>(pub &'a mut Linear);

impl Job for Pack<'_> {
    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(self, simd: S) {
        let Linear { matrix, packed, .. } = self.0;
        let weights = std::mem::take(&mut matrix.weights);
        let (panel_width, pairs) = (2 * S::LANES, matrix.inputs / 2);
        packed.panels = zeros(weights.len() / 2);
        let mut rounded = vec![0; matrix.inputs];
        for (output, row) in weights.chunks_exact(matrix.inputs).enumerate() {
            // The bits of non-negative floats order as the floats do, and compare faster.
            let largest = f32::from_bits(row.iter().fold(0, |most, w| w.abs().to_bits().max(most)));
            let unit = (sum_of_squares(simd, row).sqrt() / WEIGHT_LENGTH).max(largest / ROW_LENGTH);
            round(simd, row, unit, &mut rounded);
            let panel = &mut packed.panels[output / panel_width * panel_width * pairs..];
            let slots = panel[output % panel_width..].iter_mut().step_by(panel_width);
            slots.zip(rounded.as_chunks().0).for_each(|(slot, pair)| *slot = *pair);
            packed.units.push(unit);
        }
    }

    fn run_plain(self) {}
}

pub(super) struct Multiply<'a> {
    pub layer: &'a Linear,
    pub input: &'a [f32],
    pub output: &'a mut [f32],
    pub finish: Finish,
    pub rows: &'a mut RoundedRows,
}

impl Job for Multiply<'_> {
    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(self, simd: S) {
        let Self { layer, input, output, finish, rows } = self;
        let (inputs, outputs) = (layer.inputs(), layer.outputs());
        round_rows::<S, ROWS>(simd, layer, input, rows);
        let row_pairs = rows.values.as_chunks().0;
        let panel_width = 2 * S::LANES;
        let panels = layer.packed.panels.chunks_exact(panel_width * inputs / 2);
        for (column, panel) in (0..outputs).step_by(panel_width).zip(panels) {
            let units = load_two(simd, &layer.packed.units[column..]);
            let bias = load_two(simd, &layer.matrix.bias[column..]);
            for (tile, row_units) in rows.units.chunks(ROWS).enumerate() {
                let tile_pairs = &row_pairs[tile * ROWS * inputs / 2..];
                let sums = tile_sums::<S, ROWS>(simd, tile_pairs, inputs / 2, panel);
                for row in 0..ROWS {
                    let Some(&row_unit) = row_units.get(row) else { break };
                    let results = &mut output[(tile * ROWS + row) * outputs + column..];
                    let results = &mut results[..panel_width];
                    for half in 0..2 {
                        let unit = simd.mul(units[half], simd.splat(row_unit));
                        let sum = simd.sums_to_floats(sums[row][half]);
                        let value = simd.mul_add(sum, unit, bias[half]);
                        write(simd, value, finish, &mut results[half * S::LANES..]);
                    }
                }
            }
        }
    }

    fn run_plain(self) {
        plain::multiply(&self.layer.matrix, self.input, self.output, self.finish);
    }
}

#[inline(always)]
pub(super) fn load_two<S: Simd>(simd: S, values: &[f32]) -> [S::Floats; 2] {
    [simd.load(values), simd.load(&values[S::LANES..])]
}

#[inline(always)]
fn sum_of_squares<S: Simd>(simd: S, row: &[f32]) -> f32 {
    let mut sums = [simd.splat(0.0); 2];
    for values in row.chunks_exact(2 * S::LANES) {
        let [a, b] = load_two(simd, values);
        sums = [simd.mul_add(a, a, sums[0]), simd.mul_add(b, b, sums[1])];
    }
    simd.sum(simd.add(sums[0], sums[1]))
}

/// Writes each value as a whole number of `unit`s.
#[inline(always)]
fn round<S: Simd>(simd: S, row: &[f32], unit: f32, rounded: &mut [i16]) {
    let scale = simd.splat(if unit.is_normal() { 1.0 / unit } else { 0.0 });
    let steps = row.as_chunks::<WIDTH_STEP>().0.iter().zip(rounded.as_chunks_mut::<WIDTH_STEP>().0);
    for (values, rounded) in steps {
        for at in (0..WIDTH_STEP).step_by(S::LANES) {
            simd.store_rounded(simd.mul(simd.load(&values[at..]), scale), &mut rounded[at..]);
        }
    }
}

#[inline(always)]
fn round_rows<S: Simd, const ROWS: usize>(
    simd: S,
    layer: &Linear,
    input: &[f32],
    rows: &mut RoundedRows,
) {
    let width = layer.inputs();
    // A last, partial tile multiplies whatever lies past the rows, and drops those results.
    let needed = input.len().next_multiple_of(ROWS * width);
    if rows.values.len() < needed {
        rows.values.resize(needed, 0);
    }
    rows.units.resize(input.len() / width, 0.0);
    // Two passes, so that no row waits for its own square root.
    for (row, squares) in input.chunks_exact(width).zip(&mut rows.units) {
        *squares = sum_of_squares(simd, row);
    }
    let pairs = input.chunks_exact(width).zip(rows.values.chunks_exact_mut(width));
    for ((row, rounded), slot) in pairs.zip(&mut rows.units) {
        let (squares, unit) = (*slot, slot.sqrt() * (1.0 / ROW_LENGTH));
        round(simd, row, unit, rounded);
        *slot =
            if layer.matrix.normalizes { unit * plain::rms_scale(squares, width) } else { unit };
    }
}

/// The dot products of `ROWS` rows, `len` pairs each, with one panel's outputs.
#[inline(always)]
fn tile_sums<S: Simd, const ROWS: usize>(
    simd: S,
    pairs: &[[i16; 2]],
    len: usize,
    panel: &[[i16; 2]],
) -> [[S::Sums; 2]; ROWS] {
    let mut rows = [&pairs[..len]; ROWS];
    for row in 1..ROWS {
        rows[row] = &pairs[row * len..][..len];
    }
    let mut sums = [[simd.zero_sums(); 2]; ROWS];
    for (at, weights) in (0..len).zip(panel.chunks_exact(2 * S::LANES)) {
        let weights = [simd.load_pairs(weights), simd.load_pairs(&weights[S::LANES..])];
        for row in 0..ROWS {
            let pair = simd.splat_pair(rows[row][at]);
            sums[row][0] = simd.add_products(sums[row][0], pair, weights[0]);
            sums[row][1] = simd.add_products(sums[row][1], pair, weights[1]);
        }
    }
    sums
}

#[inline(always)]
fn write<S: Simd>(simd: S, value: S::Floats, finish: Finish, output: &mut [f32]) {
    let positive = simd.max(simd.splat(0.0), value);
    let result = match finish {
        Finish::Store => value,
        Finish::Add => simd.add(value, simd.load(output)),
        Finish::Relu => positive,
        Finish::SquaredRelu => simd.mul(positive, positive),
    };
    simd.store(result, output);
}
