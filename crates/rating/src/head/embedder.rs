//! The built-in line networks, run for a head.

use keymove_core::{Budget, Puzzle, Stopped};

use super::inputs;
use crate::{
    EncodedPosition, Kernel, Labels, ModelError, Prediction, Shard, Shipped, encode,
    kernel::Precision,
    network::{LineNetwork, Loader},
    weights::Weights,
};

/// Runs the built-in line networks in 8 bits, and gives what a head reads of them.
pub struct Embedder {
    /// The smallest first.
    networks: Vec<LineNetwork>,
}

impl Embedder {
    /// Both networks. The fast head's inputs are the first of the default head's.
    pub fn new(kernel: Kernel) -> Result<Self, ModelError> {
        Self::of_first(2, kernel)
    }

    pub(crate) fn of_first(count: usize, kernel: Kernel) -> Result<Self, ModelError> {
        let load = |(which, [width, blind, informed]): (Shipped, [usize; 3])| {
            let weights = &Weights::parse(which.bytes())?;
            let loader = Loader { weights, kernel, precision: Precision::Bytes };
            LineNetwork::load(&loader, width, blind, informed)
        };
        let all = [(Shipped::SmallNetwork, [96, 3, 1]), (Shipped::LargeNetwork, [192, 7, 3])];
        Ok(Self { networks: all.into_iter().take(count).map(load).collect::<Result<_, _>>()? })
    }

    pub(crate) fn largest(&self) -> &LineNetwork {
        &self.networks[self.networks.len() - 1]
    }

    /// For each line, the head's inputs and the largest network's prediction, whose embedding is
    /// followed by the other's.
    pub(crate) fn read(
        &self,
        lines: &[&[EncodedPosition]],
        budget: &Budget,
    ) -> Result<(Vec<Vec<f32>>, Vec<Prediction>), Stopped> {
        let mut views = vec![Vec::new(); lines.len()];
        for network in &self.networks {
            let predictions = network.predict(lines, budget)?;
            views.iter_mut().zip(predictions).for_each(|(views, view)| views.push(view));
        }
        let inputs =
            lines.iter().zip(&views).map(|(line, views)| inputs::of(line, views)).collect();
        let join = |views: Vec<Prediction>| {
            views.into_iter().rev().reduce(|mut largest, other| {
                largest.embedding.extend(other.embedding);
                largest
            })
        };
        Ok((inputs, views.into_iter().filter_map(join).collect()))
    }

    /// A shard of one puzzle for a head to learn from, which is empty if that has no line.
    pub fn shard(
        &self,
        puzzle: &Puzzle,
        labels: Labels,
        budget: &Budget,
    ) -> Result<Shard, Stopped> {
        let line = encode(puzzle);
        if line.is_empty() {
            return Ok(Shard::default());
        }
        Ok(Shard::for_head(self.read(&[&line], budget)?.0.concat(), labels))
    }
}

impl std::fmt::Debug for Embedder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Embedder").field(&self.networks.len()).finish()
    }
}
