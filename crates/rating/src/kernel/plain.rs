//! The operations as their definitions state them, in `f32`.

use super::{Finish, HEAD, Matrix};

/// The factor that gives a row a root mean square of one, from the sum of its squares.
#[inline(always)]
pub(crate) fn rms_scale(sum_of_squares: f32, len: usize) -> f32 {
    const EPSILON: f32 = 1e-5;
    1.0 / (sum_of_squares / len as f32 + EPSILON).sqrt()
}

/// The dot product of two rows whose length is a multiple of eight.
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums let the compiler vectorise without reordering anything.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

pub(crate) fn log_softmax(values: &mut [f32]) {
    let highest = values.iter().copied().fold(f32::MIN, f32::max);
    let log_total = values.iter().map(|value| (value - highest).exp()).sum::<f32>().ln();
    values.iter_mut().for_each(|value| *value = *value - highest - log_total);
}

pub(crate) fn softmax(values: &mut [f32]) {
    log_softmax(values);
    values.iter_mut().for_each(|value| *value = value.exp());
}

pub(super) fn multiply(matrix: &Matrix, input: &[f32], output: &mut [f32], finish: Finish) {
    let rows = input.chunks_exact(matrix.inputs);
    for (row, results) in rows.zip(output.chunks_exact_mut(matrix.bias.len())) {
        let scale = if matrix.normalizes { rms_scale(dot(row, row), row.len()) } else { 1.0 };
        let weights = matrix.weights.chunks_exact(matrix.inputs);
        for ((result, weights), bias) in results.iter_mut().zip(weights).zip(&matrix.bias) {
            let value = scale * dot(row, weights) + bias;
            *result = match finish {
                Finish::Store => value,
                Finish::Add => *result + value,
                Finish::Relu => value.max(0.0),
                Finish::SquaredRelu => value.max(0.0).powi(2),
            };
        }
    }
}

/// Attention between any number of tokens, with `bias(head, query, key)` added to each score.
///
/// Each row of `qkv` holds a token's `width` queries, then its keys, then its values.
pub(crate) fn attend(
    qkv: &[f32],
    width: usize,
    bias: impl Fn(usize, usize, usize) -> f32,
    output: &mut [f32],
) {
    let part = |token: usize, part: usize, head: usize| {
        &qkv[(3 * token + part) * width + head * HEAD..][..HEAD]
    };
    let mut weights = vec![0.0; output.len() / width];
    for (query, row) in output.chunks_exact_mut(width).enumerate() {
        for (head, mixed) in row.chunks_exact_mut(HEAD).enumerate() {
            for (key, weight) in weights.iter_mut().enumerate() {
                let score = dot(part(query, 0, head), part(key, 1, head));
                *weight = score / (HEAD as f32).sqrt() + bias(head, query, key);
            }
            softmax(&mut weights);
            mixed.fill(0.0);
            for (key, weight) in weights.iter().enumerate() {
                for (mixed, value) in mixed.iter_mut().zip(part(key, 2, head)) {
                    *mixed += weight * value;
                }
            }
        }
    }
}
