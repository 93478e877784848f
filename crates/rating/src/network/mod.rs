//! The architectures, written in the operations of [`crate::kernel`].

mod block;
mod headed;
mod line;
mod paper;
mod policy;

pub(crate) use headed::HeadedNetwork;
pub(crate) use line::LineNetwork;
pub(crate) use paper::PaperNetwork;

use crate::{
    Kernel, ModelError,
    kernel::{Linear, Matrix, Precision},
    weights::Weights,
};

/// The networks have this many theme outputs, of which the last few are spare.
const THEME_SLOTS: usize = 64;

/// Builds layers from a model file's tensors.
#[derive(Clone, Copy)]
pub(crate) struct Loader<'a> {
    pub weights: &'a Weights<'a>,
    pub kernel: Kernel,
    pub precision: Precision,
}

impl Loader<'_> {
    /// A layer with no bias. `shape` is the outputs, then the dimensions of the input.
    fn matrix(&self, name: &str, shape: &[usize]) -> Result<Matrix, ModelError> {
        Ok(Matrix {
            weights: self.weights.tensor(&format!("{name}.weight"), shape)?,
            inputs: shape[1..].iter().product(),
            bias: vec![0.0; shape[0]],
            normalizes: false,
        })
    }

    pub fn biased(&self, name: &str, shape: &[usize]) -> Result<Matrix, ModelError> {
        let bias = self.weights.tensor(&format!("{name}.bias"), &shape[..1])?;
        Ok(Matrix { bias, ..self.matrix(name, shape)? })
    }

    /// Folds the RMS norm `name`, which feeds `matrix`, into it.
    fn after_norm(&self, name: &str, mut matrix: Matrix) -> Result<Matrix, ModelError> {
        let gains = self.weights.tensor(&format!("{name}.weight"), &[matrix.inputs])?;
        for row in matrix.weights.chunks_exact_mut(matrix.inputs) {
            row.iter_mut().zip(&gains).for_each(|(weight, gain)| *weight *= gain);
        }
        Ok(Matrix { normalizes: true, ..matrix })
    }

    pub fn pack(&self, matrix: Matrix) -> Linear {
        Linear::new(matrix, self.kernel, self.precision)
    }
}

fn add_to(sum: &mut [f32], values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

/// Cuts rows of `width` values into one run for each puzzle's positions.
fn per_puzzle<'a, T>(
    mut rows: &'a [T],
    width: usize,
    lengths: &'a [usize],
) -> impl Iterator<Item = &'a [T]> {
    lengths.iter().map_while(move |length| rows.split_off(..length * width))
}
