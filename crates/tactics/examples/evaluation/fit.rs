//! Fitting the network to the samples, by Adam.

use std::{collections::HashMap, f32::consts::PI, fs, path::PathBuf, thread};

use anyhow::{Context, Result};
use arrayvec::ArrayVec;
use keymove_core::shakmaty::{Color, Role};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use safetensors::{Dtype, tensor::TensorView};

use crate::{
    features::{CENTIPAWNS, FEATURES, OUTPUT_UNIT, PHASES, ROW_UNIT, View, WIDTH, phase},
    sample::Sample,
};

const BATCH: usize = 16_384;
/// A batch is cut into this many parts on any machine, so that the sums come out the same.
const THREADS: usize = 2;
/// So many sums fit the registers.
const LANES: usize = 64;
const PEAK_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.01;
/// So that an output weight times a clamped sum fits 16 bits.
const LARGEST_WEIGHT: f32 = 127.0 / OUTPUT_UNIT as f32;

/// All the weights are rows of one table: the features', then these.
const BIAS_ROW: usize = FEATURES;
const OUTPUT_ROWS: usize = BIAS_ROW + 1;
const OUTPUT_BIAS_ROW: usize = OUTPUT_ROWS + 2 * PHASES;
const ROWS: usize = OUTPUT_BIAS_ROW + 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

#[derive(clap::Args)]
pub struct Fit {
    /// Files of samples. The last hundredth of each is held out
    samples: Vec<PathBuf>,
    /// Where the network goes
    #[arg(short, long)]
    output: PathBuf,
    #[arg(long, default_value_t = 20)]
    epochs: usize,
}

impl Fit {
    pub fn run(&self) -> Result<()> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for path in &self.samples {
            let bytes = fs::read(path).with_context(|| path.display().to_string())?;
            let samples = bytes.as_chunks().0;
            let (most, last) = samples.split_at(samples.len() - samples.len() / 100);
            training.extend(most.iter().copied().map(Sample));
            held_out.extend(last.iter().copied().map(Sample));
        }
        let mut random = Pcg64::seed_from_u64(1);
        let mut weights = zeros();
        weights.iter_mut().for_each(|row| row.0.fill_with(|| random.random_range(-0.06..0.06)));
        let mut adam = Adam { means: zeros(), squares: zeros() };
        let steps = self.epochs * (training.len() / BATCH);
        let mut step = 0;
        for epoch in 1..=self.epochs {
            training.shuffle(&mut random);
            let mut loss = 0.0;
            for batch in training.as_chunks::<BATCH>().0 {
                let (batch_loss, gradient) = gradient(&weights, batch);
                step += 1;
                let warmth = (step as f32 / 200.0).min(1.0);
                let rate =
                    PEAK_RATE * warmth * (1.0 + (PI * step as f32 / steps as f32).cos()) / 2.0;
                adam.step(&mut weights, &gradient, rate);
                loss += batch_loss / training.len() as f32;
            }
            let held_out_loss = gradient(&weights, &held_out).0 / held_out.len() as f32;
            println!(
                "epoch {epoch}: {loss:.5} on {} samples, {held_out_loss:.5} held out",
                training.len()
            );
        }
        Ok(fs::write(&self.output, quantised(&weights)?)?)
    }
}

fn zeros() -> Vec<Row> {
    vec![Row([0.0; WIDTH]); ROWS]
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], values: &[f32; N]) {
    for at in 0..N {
        sum[at] += values[at];
    }
}

/// The summed loss of `samples`, and its gradient.
fn gradient(weights: &[Row], samples: &[Sample]) -> (f32, Vec<Row>) {
    let of_part = |part: &[Sample]| {
        let mut gradient = zeros();
        (part.iter().map(|sample| learn(weights, sample, &mut gradient)).sum::<f32>(), gradient)
    };
    thread::scope(|scope| {
        let mut parts = samples.chunks(samples.len().div_ceil(THREADS).max(1));
        let first = parts.next().unwrap_or_default();
        let workers: Vec<_> = parts.map(|part| scope.spawn(move || of_part(part))).collect();
        let (mut loss, mut gradient) = of_part(first);
        for (part_loss, part) in workers.into_iter().map(|worker| worker.join().expect("a worker"))
        {
            loss += part_loss;
            gradient.iter_mut().zip(&part).for_each(|(sum, row)| add(&mut sum.0, &row.0));
        }
        (loss, gradient)
    })
}

/// Errors are measured on this curve. It flattens more slowly than winning chances do, so that the
/// network still tells a piece ahead from a queen ahead.
fn squashed(output: f32) -> f32 {
    output / (1.0 + output.abs())
}

/// Adds one sample's gradient, and gives its loss.
fn learn(weights: &[Row], sample: &Sample, gradient: &mut [Row]) -> f32 {
    let men: ArrayVec<_, 32> = sample.men().collect();
    let mut rows = [ArrayVec::<usize, 33>::new(), ArrayVec::new()];
    for (side, rows) in [Color::White, Color::Black].into_iter().zip(&mut rows) {
        let king = men.iter().find(|(_, man)| *man == Role::King.of(side));
        let view = View::new(side, king.expect("a sample has both kings").0);
        rows.push(BIAS_ROW);
        for &(square, man) in &men {
            rows.push(view.feature(square, man));
        }
    }
    let layer = phase(men.len());
    let mut active = [Row([0.0; WIDTH]); 2];
    let mut lanes = [0.0; LANES];
    for (half, Row(sums)) in active.iter_mut().enumerate() {
        let outputs = &weights[OUTPUT_ROWS + 2 * layer + half];
        for block in 0..WIDTH / LANES {
            let mut sum = [0.0; LANES];
            for &row in &rows[half] {
                add(&mut sum, &weights[row].0.as_chunks::<LANES>().0[block]);
            }
            for (lane, at) in (block * LANES..(block + 1) * LANES).enumerate() {
                sums[at] = sum[lane].clamp(0.0, 1.0);
                lanes[lane] += sums[at] * sums[at] * outputs.0[at];
            }
        }
    }
    let output = weights[OUTPUT_BIAS_ROW].0[layer] + lanes.iter().sum::<f32>();
    let error = squashed(output) - squashed(f32::from(sample.centipawns()) / CENTIPAWNS as f32);
    let slope = 2.0 * error / (1.0 + output.abs()).powi(2);
    gradient[OUTPUT_BIAS_ROW].0[layer] += slope;
    for (half, Row(sums)) in active.iter_mut().enumerate() {
        let row = OUTPUT_ROWS + 2 * layer + half;
        let (outputs, output_slopes) = (&weights[row].0, &mut gradient[row].0);
        // Each sum is replaced by the slope of the loss there.
        for (at, sum) in sums.iter_mut().enumerate() {
            output_slopes[at] += slope * *sum * *sum;
            *sum *= 2.0 * slope * outputs[at] * f32::from(*sum < 1.0);
        }
        for &row in &rows[half] {
            add(&mut gradient[row].0, sums);
        }
    }
    error * error
}

struct Adam {
    means: Vec<Row>,
    squares: Vec<Row>,
}

impl Adam {
    fn step(&mut self, weights: &mut [Row], gradient: &[Row], rate: f32) {
        for row in 0..ROWS {
            let (means, squares) = (&mut self.means[row].0, &mut self.squares[row].0);
            for (at, weight) in weights[row].0.iter_mut().enumerate() {
                // The floor keeps unused weights' moments out of the slow subnormal range.
                let slope = gradient[row].0[at] + 1e-12;
                means[at] = 0.9 * means[at] + 0.1 * slope;
                squares[at] = 0.99 * squares[at] + 0.01 * slope * slope;
                let change = means[at] / (squares[at].sqrt() + 1e-5) + WEIGHT_DECAY * *weight;
                *weight = (*weight - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }
}

/// The file that the engine embeds: 16-bit integers, in safetensors.
fn quantised(weights: &[Row]) -> Result<Vec<u8>> {
    let bytes = |rows: &[Row], count: usize, unit: i16| -> Vec<u8> {
        let values = rows.iter().flat_map(|row| row.0).take(count);
        values.flat_map(|value| ((value * f32::from(unit)).round() as i16).to_le_bytes()).collect()
    };
    let tensors = [
        ("rows", 0, vec![FEATURES, WIDTH], ROW_UNIT),
        ("bias", BIAS_ROW, vec![WIDTH], ROW_UNIT),
        ("outputs", OUTPUT_ROWS, vec![PHASES, 2, WIDTH], OUTPUT_UNIT),
        ("output_bias", OUTPUT_BIAS_ROW, vec![PHASES], ROW_UNIT * OUTPUT_UNIT),
    ]
    .map(|(name, row, shape, unit)| {
        (name, bytes(&weights[row..], shape.iter().product(), unit), shape)
    });
    let mut views = Vec::new();
    for (name, bytes, shape) in &tensors {
        views.push((*name, TensorView::new(Dtype::I16, shape.clone(), bytes)?));
    }
    Ok(safetensors::serialize(views, Some(HashMap::from([("format".into(), "1".into())])))?)
}
