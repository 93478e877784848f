//! A small network that corrects the rating, from what the line networks made of a puzzle. It also
//! tells a puzzle that is unlike those they learnt from.

mod embedder;
mod inputs;

pub use embedder::Embedder;
pub use inputs::{TEXTBOOK_MEN, TEXTBOOK_MOVES};

use crate::{
    ModelError, Prediction,
    kernel::{Aligned, Finish, Linear, Scratch, dot, zeros},
    network::Loader,
    prediction::{RATING_MEAN, RATING_SPREAD},
};

pub(crate) struct Head {
    means: Vec<f32>,
    scales: Vec<f32>,
    /// It learnt from puzzles of games.
    games: Branch,
    /// It learnt from thinned puzzles, and takes over where a small one is unlike any from a game.
    textbook: Branch,
    /// Turns the embeddings into values that are uncorrelated, with a mean square of one.
    whitening: Linear,
    /// The mean squares from which `textbook` is heard, and from which a puzzle is unlike.
    distances: [f32; 2],
    /// The `sd` above which a larger model is asked.
    pub unsure_from: f32,
}

/// One hidden layer, with a direct path beside it.
struct Branch {
    hidden: Linear,
    output: Linear,
    direct: Linear,
}

/// A branch's outputs: a standardised rating, and the log of its deviation.
const OUTPUTS: usize = 2;

impl Branch {
    fn load(loader: &Loader, name: &str, inputs: usize, width: usize) -> Result<Self, ModelError> {
        let layer = |part: &str, shape: [usize; 2]| {
            loader.biased(&format!("{name}.{part}"), &shape).map(|matrix| loader.pack(matrix))
        };
        Ok(Self {
            hidden: layer("hidden", [width, inputs])?,
            output: layer("output", [OUTPUTS, width])?,
            direct: layer("direct", [OUTPUTS, inputs])?,
        })
    }

    fn apply(&self, rows: &[f32], scratch: &mut Scratch) -> Vec<[f32; OUTPUTS]> {
        let hidden = self.hidden.map(rows, Finish::Relu, scratch);
        let mut outputs = self.direct.map(rows, Finish::Store, scratch);
        self.output.apply(&hidden, &mut outputs, Finish::Add, scratch);
        outputs.chunks_exact(self.output.outputs()).map(|row| [row[0], row[1]]).collect()
    }
}

impl Head {
    pub fn load(loader: &Loader, networks: usize, width: usize) -> Result<Self, ModelError> {
        let (inputs, weights) = (inputs::count(networks), loader.weights);
        let distances = weights.tensor("distances", &[2])?;
        let whitening = loader.biased("whitening", &[networks * inputs::EMBEDDING, inputs])?;
        Ok(Self {
            means: weights.tensor("means", &[inputs])?,
            scales: weights.tensor("scales", &[inputs])?,
            games: Branch::load(loader, "games", inputs, width)?,
            textbook: Branch::load(loader, "textbook", inputs, width)?,
            whitening: loader.pack(whitening),
            distances: [distances[0], distances[1]],
            unsure_from: RATING_SPREAD * weights.tensor("unsure_from", &[1])?[0],
        })
    }

    /// Corrects each prediction by its row of `inputs`.
    pub fn correct(&self, inputs: &[Vec<f32>], predictions: &mut [Prediction]) {
        let (rows, scratch) = (self.standardised(inputs), &mut Scratch::new());
        let (games, textbook) =
            (self.games.apply(&rows, scratch), self.textbook.apply(&rows, scratch));
        let whitened = self.whitening.map(&rows, Finish::Store, scratch);
        let whitened = whitened.chunks_exact(self.whitening.outputs());
        let [near, far] = self.distances;
        for (at, (prediction, values)) in predictions.iter_mut().zip(whitened).enumerate() {
            // Mahalanobis's distance, squared, for each dimension.
            let distance = dot(values, values) / values.len() as f32;
            let strangeness = ((distance - near) / (far - near)).clamp(0.0, 1.0);
            let share = inputs[at][inputs::IS_SMALL] * strangeness;
            let [rating, log_sd] =
                [0, 1].map(|slot| (1.0 - share) * games[at][slot] + share * textbook[at][slot]);
            prediction.move_to(RATING_MEAN + RATING_SPREAD * rating);
            prediction.sd = Some(RATING_SPREAD * log_sd.exp() * (distance / near).max(1.0).sqrt());
            prediction.is_unlike = distance > far;
        }
    }

    fn standardised(&self, inputs: &[Vec<f32>]) -> Aligned {
        let width = self.whitening.inputs();
        let mut rows = zeros(inputs.len() * width);
        for (row, inputs) in rows.chunks_exact_mut(width).zip(inputs) {
            let measures = self.means.iter().zip(&self.scales);
            for ((value, input), (mean, scale)) in row.iter_mut().zip(inputs).zip(measures) {
                *value = (input - mean) * scale;
            }
        }
        rows
    }
}
