//! Linear layers in integers, as [`words`] or [`bytes`] rounds them. Either way a lane takes 32
//! bits at a time, so four bytes go wherever a pair of `i16` does.

// Indexing several register arrays in step is clearer than zipping them.
#![allow(clippy::needless_range_loop)]

use super::{Aligned, Finish, Job, Linear, Precision, bytes, plain, simd::Simd, words, zeros};

/// Weights in panels of two vectors' worth of outputs. A panel holds, for each pair of inputs in
/// turn, that pair's weights for each of its outputs, so the kernel reads it straight through.
pub(super) struct PackedWeights {
    panels: Aligned<[i16; 2]>,
    /// What one unit of each output's weights is worth.
    units: Vec<f32>,
    /// The sum of each output's weights, if they are bytes.
    totals: Vec<f32>,
}

impl Default for PackedWeights {
    fn default() -> Self {
        Self { panels: zeros(0), units: Vec::new(), totals: Vec::new() }
    }
}

/// Input rows, rounded.
pub(super) struct RoundedRows {
    pub values: Aligned<i16>,
    /// What one unit of each row is worth.
    pub units: Vec<f32>,
    /// What zero stands for in each row, if they are bytes.
    pub floors: Vec<f32>,
}

impl RoundedRows {
    pub fn new() -> Self {
        Self { values: zeros(0), units: Vec::new(), floors: Vec::new() }
    }

    fn make_room(&mut self, rows: usize, pairs: usize, tile: usize) {
        // A last, partial tile multiplies whatever lies past the rows, and drops those results.
        let needed = rows.next_multiple_of(tile) * 2 * pairs;
        if self.values.len() < needed {
            self.values.resize(needed, 0);
        }
        self.units.resize(rows, 0.0);
        self.floors.resize(rows, 0.0);
    }
}

impl Linear {
    /// How many pairs hold one row of its input.
    fn pairs(&self) -> usize {
        match self.precision {
            Precision::Words | Precision::SteadyWords => self.inputs() / 2,
            Precision::Bytes => self.inputs() / 4,
        }
    }
}

/// Replaces a layer's `f32` weights by packed ones.
pub(super) struct Pack<'a>(pub &'a mut Linear);

impl Job for Pack<'_> {
    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(self, simd: S) {
        let (panel_width, pairs) = (2 * S::LANES, self.0.pairs());
        let Linear { matrix, packed, precision, .. } = self.0;
        let weights = std::mem::take(&mut matrix.weights);
        packed.panels = zeros(matrix.bias.len() * pairs);
        let mut rounded = vec![0; matrix.inputs];
        for (output, row) in weights.chunks_exact(matrix.inputs).enumerate() {
            let (unit, total) = match precision {
                Precision::Words | Precision::SteadyWords => {
                    (words::round_weights(simd, *precision, row, &mut rounded), 0.0)
                }
                Precision::Bytes => bytes::round_weights(simd, row, &mut rounded),
            };
            let panel = &mut packed.panels[output / panel_width * panel_width * pairs..];
            let slots = panel[output % panel_width..].iter_mut().step_by(panel_width);
            slots.zip(&rounded.as_chunks().0[..pairs]).for_each(|(slot, pair)| *slot = *pair);
            packed.units.push(unit);
            packed.totals.push(total);
        }
    }

    fn run_plain(self) {}
}

/// The largest size of any value.
#[inline(always)]
pub(super) fn largest(values: &[f32]) -> f32 {
    // The bits of non-negative floats order as the floats do, and compare faster.
    f32::from_bits(values.iter().fold(0, |most, value| value.abs().to_bits().max(most)))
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
        let Self { layer, input, .. } = self;
        self.rows.make_room(input.len() / layer.inputs(), layer.pairs(), ROWS);
        match layer.precision {
            Precision::Words | Precision::SteadyWords => {
                words::round_rows(simd, layer, input, self.rows);
                self.multiply::<S, ROWS, false>(simd);
            }
            Precision::Bytes => {
                bytes::round_rows(simd, layer, input, self.rows);
                self.multiply::<S, ROWS, true>(simd);
            }
        }
    }

    fn run_plain(self) {
        plain::multiply(&self.layer.matrix, self.input, self.output, self.finish);
    }
}

impl Multiply<'_> {
    #[inline(always)]
    fn multiply<S: Simd, const ROWS: usize, const BYTES: bool>(self, simd: S) {
        let Self { layer, output, finish, rows, .. } = self;
        let (pairs, outputs) = (layer.pairs(), layer.outputs());
        let row_pairs = rows.values.as_chunks().0;
        let panel_width = 2 * S::LANES;
        let panels = layer.packed.panels.chunks_exact(panel_width * pairs);
        for (column, panel) in (0..outputs).step_by(panel_width).zip(panels) {
            let units = load_two(simd, &layer.packed.units[column..]);
            let totals = load_two(simd, &layer.packed.totals[column..]);
            let bias = load_two(simd, &layer.matrix.bias[column..]);
            let tiles = rows.units.chunks(ROWS).zip(rows.floors.chunks(ROWS));
            for (tile, (row_units, floors)) in tiles.enumerate() {
                let tile_pairs = &row_pairs[tile * ROWS * pairs..];
                let sums = tile_sums::<S, ROWS, BYTES>(simd, tile_pairs, pairs, panel);
                for row in 0..ROWS {
                    let Some(&row_unit) = row_units.get(row) else { break };
                    let results = &mut output[(tile * ROWS + row) * outputs + column..];
                    let results = &mut results[..panel_width];
                    for half in 0..2 {
                        let unit = simd.mul(units[half], simd.splat(row_unit));
                        let value = if BYTES {
                            let floor = simd.splat(floors[row]);
                            let base = simd.mul_add(floor, totals[half], bias[half]);
                            simd.mul_add(simd.byte_sums_to_floats(sums[row][half]), unit, base)
                        } else {
                            simd.mul_add(simd.sums_to_floats(sums[row][half]), unit, bias[half])
                        };
                        write(simd, value, finish, &mut results[half * S::LANES..]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn load_two<S: Simd>(simd: S, values: &[f32]) -> [S::Floats; 2] {
    [simd.load(values), simd.load(&values[S::LANES..])]
}

/// The dot products of `ROWS` rows, `len` pairs each, with one panel's outputs.
#[inline(always)]
fn tile_sums<S: Simd, const ROWS: usize, const BYTES: bool>(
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
            for half in 0..2 {
                sums[row][half] = match BYTES {
                    true => simd.add_byte_products(sums[row][half], pair, weights[half]),
                    false => simd.add_products(sums[row][half], pair, weights[half]),
                };
            }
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
