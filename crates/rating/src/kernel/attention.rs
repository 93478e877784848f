//! Attention between the 64 squares, in SIMD.
//!
//! Scores are laid out with one row for each key and the queries across the lanes, so that the
//! softmax over the keys needs no arithmetic between lanes.

// Indexing several register arrays in step is clearer than zipping them.
#![allow(clippy::needless_range_loop)]

use std::f32::consts::{LN_2, LOG2_E};

use super::{
    AttackMap, HEAD, HeadBias, Job,
    packed::load_two,
    plain,
    simd::{MOST_LANES, Simd},
};

const SQUARES: usize = 64;

#[repr(align(64))]
pub(super) struct HeadScratch {
    /// One row for each channel.
    queries: [[f32; SQUARES]; HEAD],
    /// One row for each key.
    weights: [[f32; SQUARES]; SQUARES],
    /// The sum of each query's weights.
    totals: [f32; SQUARES],
}

impl Default for HeadScratch {
    fn default() -> Self {
        Self { queries: [[0.0; _]; _], weights: [[0.0; _]; _], totals: [0.0; _] }
    }
}

pub(super) struct Attend<'a> {
    pub heads: &'a [HeadBias],
    pub qkv: &'a [f32],
    pub map: &'a AttackMap,
    pub output: &'a mut [f32],
    pub scratch: &'a mut HeadScratch,
}

/// One head's channels of every square, within wider rows.
#[derive(Clone, Copy)]
struct Channels<'a> {
    values: &'a [f32],
    stride: usize,
}

impl<'a> Channels<'a> {
    #[inline(always)]
    fn of(self, square: usize) -> &'a [f32] {
        &self.values[square * self.stride..][..HEAD]
    }
}

impl Job for Attend<'_> {
    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(self, simd: S) {
        let Self { heads, qkv, map, output, scratch } = self;
        let width = heads.len() * HEAD;
        for (head, bias) in heads.iter().enumerate() {
            let part =
                |part| Channels { values: &qkv[part * width + head * HEAD..], stride: 3 * width };
            transpose(simd, part(0), &mut scratch.queries);
            score::<S, ROWS>(simd, part(1), bias, map, scratch);
            exponentiate(simd, scratch);
            mix::<S, ROWS>(simd, part(2), scratch, &mut output[head * HEAD..], width);
        }
    }

    fn run_plain(self) {
        let attacks = |from: usize, to: usize| (self.map.attacks[from] >> to & 1) as f32;
        let bias = |head: usize, query: usize, key: usize| {
            let bias = &self.heads[head];
            bias.geometry[SQUARES * key + query]
                + bias.query_attacks_key * attacks(query, key)
                + bias.key_attacks_query * attacks(key, query)
        };
        plain::attend(self.qkv, self.heads.len() * HEAD, bias, self.output);
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, queries: Channels, transposed: &mut [[f32; SQUARES]; HEAD]) {
    for square in (0..SQUARES).step_by(S::LANES) {
        for channel in (0..HEAD).step_by(S::LANES) {
            let mut block = [simd.splat(0.0); MOST_LANES];
            for row in 0..S::LANES {
                block[row] = simd.load(&queries.of(square + row)[channel..]);
            }
            // Riffling the two halves of a square block log2(side) times transposes it.
            for _ in 0..S::LANES.ilog2() {
                let before = block;
                for row in 0..S::LANES / 2 {
                    [block[2 * row], block[2 * row + 1]] =
                        simd.interleave(before[row], before[row + S::LANES / 2]);
                }
            }
            for row in 0..S::LANES {
                simd.store(block[row], &mut transposed[channel + row][square..]);
            }
        }
    }
}

#[inline(always)]
fn score<S: Simd, const ROWS: usize>(
    simd: S,
    keys: Channels,
    bias: &HeadBias,
    map: &AttackMap,
    scratch: &mut HeadScratch,
) {
    let scale = simd.splat(1.0 / (HEAD as f32).sqrt());
    let (attacking, attacked) =
        (simd.splat(bias.query_attacks_key), simd.splat(bias.key_attacks_query));
    let geometry = &bias.geometry.as_chunks::<SQUARES>().0[..SQUARES];
    for first_key in (0..SQUARES).step_by(ROWS) {
        let mut key_rows = [keys.of(first_key); ROWS];
        for row in 1..ROWS {
            key_rows[row] = keys.of(first_key + row);
        }
        for first_query in (0..SQUARES).step_by(2 * S::LANES) {
            let mut sums = [[simd.splat(0.0); 2]; ROWS];
            for channel in 0..HEAD {
                let queries = load_two(simd, &scratch.queries[channel][first_query..]);
                for row in 0..ROWS {
                    accumulate(simd, key_rows[row][channel], queries, &mut sums[row]);
                }
            }
            for row in 0..ROWS {
                for half in 0..2 {
                    let (key, query) = (first_key + row, first_query + half * S::LANES);
                    let score =
                        simd.mul_add(sums[row][half], scale, simd.load(&geometry[key][query..]));
                    let score = simd.add_where(map.attackers[key] >> query, score, attacking);
                    let score = simd.add_where(map.attacks[key] >> query, score, attacked);
                    simd.store(score, &mut scratch.weights[key][query..]);
                }
            }
        }
    }
}

#[inline(always)]
fn accumulate<S: Simd>(simd: S, factor: f32, values: [S::Floats; 2], sums: &mut [S::Floats; 2]) {
    let factor = simd.splat(factor);
    *sums = [simd.mul_add(factor, values[0], sums[0]), simd.mul_add(factor, values[1], sums[1])];
}

/// The softmax, short of dividing by the totals, which [`mix`] does on fewer numbers.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scratch: &mut HeadScratch) {
    const AT_ONCE: usize = 4;
    for first_query in (0..SQUARES).step_by(AT_ONCE * S::LANES) {
        let mut highest = [simd.splat(f32::MIN); AT_ONCE];
        for scores in &scratch.weights {
            for at in 0..AT_ONCE {
                highest[at] =
                    simd.max(highest[at], simd.load(&scores[first_query + at * S::LANES..]));
            }
        }
        let mut totals = [simd.splat(0.0); AT_ONCE];
        for scores in &mut scratch.weights {
            for at in 0..AT_ONCE {
                let scores = &mut scores[first_query + at * S::LANES..];
                let offset = simd.mul(highest[at], simd.splat(-LOG2_E));
                let weight =
                    exp2(simd, simd.mul_add(simd.load(scores), simd.splat(LOG2_E), offset));
                totals[at] = simd.add(totals[at], weight);
                simd.store(weight, scores);
            }
        }
        for at in 0..AT_ONCE {
            simd.store(totals[at], &mut scratch.totals[first_query + at * S::LANES..]);
        }
    }
}

/// Two to a power that is not above zero, to about three parts in a million.
#[inline(always)]
fn exp2<S: Simd>(simd: S, power: S::Floats) -> S::Floats {
    /// Adding this leaves the nearest integer in a float's low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    /// Weights this small change nothing, and smaller ones would make slow subnormal products.
    const LOWEST: f32 = -40.0;
    const LN_2_SQUARED: f32 = LN_2 * LN_2;
    /// The Taylor series of `2^x`, highest power first.
    const SERIES: [f32; 6] = [
        LN_2_SQUARED * LN_2_SQUARED * LN_2 / 120.0,
        LN_2_SQUARED * LN_2_SQUARED / 24.0,
        LN_2_SQUARED * LN_2 / 6.0,
        LN_2_SQUARED / 2.0,
        LN_2,
        1.0,
    ];
    let power = simd.max(simd.splat(LOWEST), power);
    let rounded = simd.add(power, simd.splat(ROUNDER));
    let fraction = simd.mul_add(simd.add(rounded, simd.splat(-ROUNDER)), simd.splat(-1.0), power);
    let mut value = simd.splat(SERIES[0]);
    for term in 1..SERIES.len() {
        value = simd.mul_add(value, fraction, simd.splat(SERIES[term]));
    }
    simd.add_to_exponent(value, rounded)
}

#[inline(always)]
fn mix<S: Simd, const ROWS: usize>(
    simd: S,
    values: Channels,
    scratch: &HeadScratch,
    output: &mut [f32],
    width: usize,
) {
    for first_query in (0..SQUARES).step_by(ROWS) {
        for channel in (0..HEAD).step_by(2 * S::LANES) {
            let mut sums = [[simd.splat(0.0); 2]; ROWS];
            for (key, weights) in scratch.weights.iter().enumerate() {
                let values = load_two(simd, &values.of(key)[channel..]);
                let weights = &weights[first_query..][..ROWS];
                for row in 0..ROWS {
                    accumulate(simd, weights[row], values, &mut sums[row]);
                }
            }
            for row in 0..ROWS {
                let share = simd.splat(1.0 / scratch.totals[first_query + row]);
                let mixed = &mut output[(first_query + row) * width + channel..];
                simd.store(simd.mul(sums[row][0], share), mixed);
                simd.store(simd.mul(sums[row][1], share), &mut mixed[S::LANES..]);
            }
        }
    }
}
