//! Fitting a calibration to known ratings, and choosing among the ways to.

use keymove_report::rounded;
use nalgebra::{DMatrix, DVector};
use serde::Serialize;

use super::{Calibration, Head};
use crate::Prediction;

const FOLDS: usize = 10;
/// The fewest puzzles with which the errors are measured, a head is tried, and the sd is refitted.
const FEWEST: usize = 3;
const FEWEST_FOR_HEAD: usize = 200;
const FEWEST_FOR_SD: usize = 30;
/// The ridge penalties that are tried, the strongest first.
const PENALTIES: [f64; 5] = [1e4, 1e3, 100.0, 10.0, 1.0];
/// Four errors in five of a normal distribution are within so many deviations.
const REACH_OF_80: f64 = 1.281_551_565_5;

/// A puzzle whose rating is known.
#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    prediction: Prediction,
    known: f64,
}

impl Example {
    /// What the network said, and what is so.
    pub fn new(prediction: Prediction, known: f64) -> Self {
        Self { prediction, known }
    }

    fn error(&self, calibration: &Calibration) -> f64 {
        calibration.value(&self.prediction) - self.known
    }
}

/// A way to calibrate. Each is more flexible than the one before.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "method")]
#[non_exhaustive]
pub enum Method {
    /// The calibration that was in use.
    Unchanged,
    /// One number added.
    Shift,
    /// The paper's gradient, centre and shift.
    Linear,
    /// That, and ridge regression of what is left on the network's embedding.
    Head {
        /// The weight of the squares of the head's weights.
        penalty: f64,
    },
}

/// A method with its errors on puzzles that it was not fitted to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The method.
    #[serde(flatten)]
    pub method: Method,
    /// The mean squared error.
    pub mse: f64,
    /// The mean absolute error.
    pub mae: f64,
}

/// What cross-validation found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// How many puzzles had a known rating.
    pub puzzles: usize,
    /// With no change.
    pub before: Candidate,
    /// With the method that was chosen.
    pub after: Candidate,
    /// All that were tried.
    pub candidates: Vec<Candidate>,
    /// The chosen calibration's linear map.
    pub gradient: f64,
    /// The raw rating round which the gradient turns.
    pub centre: f64,
    /// What is added.
    pub shift: f64,
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

impl Calibration {
    /// The calibration that predicts `examples` best, by ten-fold cross-validation, which needs
    /// three of them. A more flexible method must win by more than the standard error of its lead.
    /// `model` is the name of the network that predicted them.
    pub fn fit(&self, model: &str, examples: &[Example]) -> Option<(Self, Fit)> {
        let mut methods = vec![Method::Unchanged, Method::Shift, Method::Linear];
        if examples.len() < FEWEST {
            return None;
        } else if examples.len() >= FEWEST_FOR_HEAD {
            methods.extend(PENALTIES.map(|penalty| Method::Head { penalty }));
        }
        let mut errors = vec![vec![0.0; examples.len()]; methods.len()];
        for fold in 0..FOLDS.min(examples.len()) {
            let others = examples.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
            let fitted = self.fit_each(&methods, model, others.map(|(_, other)| other).collect());
            for (calibration, errors) in fitted.iter().zip(&mut errors) {
                let held_out = examples.iter().zip(errors).skip(fold).step_by(FOLDS);
                held_out.for_each(|(example, error)| *error = example.error(calibration));
            }
        }
        let candidate = |(&method, errors): (&Method, &Vec<f64>)| Candidate {
            method,
            mse: rounded(mean(errors.iter().map(|error| error * error)), 1),
            mae: rounded(mean(errors.iter().map(|error| error.abs())), 1),
        };
        let candidates: Vec<Candidate> = methods.iter().zip(&errors).map(candidate).collect();
        let chosen = (1..methods.len()).fold(0, |best, other| {
            if is_clearly_better(&errors[other], &errors[best]) { other } else { best }
        });
        let mut calibration =
            self.fit_each(&methods[chosen..=chosen], model, examples.iter().collect()).pop()?;
        if chosen > 0 {
            calibration.fit_sd(examples, &errors[chosen]);
        }
        let Self { gradient, centre, shift, .. } = calibration;
        let [before, after] = [0, chosen].map(|at| candidates[at].clone());
        let puzzles = examples.len();
        Some((
            calibration.fitted_to(model),
            Fit { puzzles, before, after, candidates, gradient, centre, shift },
        ))
    }

    fn fit_each(&self, methods: &[Method], model: &str, examples: Vec<&Example>) -> Vec<Self> {
        let raw = |example: &&Example| f64::from(example.prediction.rating);
        let centre = mean(examples.iter().map(raw));
        let level = mean(examples.iter().map(|example| example.known));
        let spread = mean(examples.iter().map(|example| (raw(example) - centre).powi(2)));
        let joint = mean(examples.iter().map(|one| (raw(one) - centre) * (one.known - level)));
        // A scale that falls as puzzles get harder is noise.
        let gradient = Some(joint / spread).filter(|&slope| slope > 0.0 && slope.is_finite());
        let shifted =
            Self { centre, shift: level - centre, sd_factor: self.sd_factor, ..Self::default() };
        let linear = Self { gradient: gradient.unwrap_or(1.0), ..shifted.clone() };
        let mut ridge = None;
        let fit = |&method: &Method| match method {
            Method::Unchanged => self.clone(),
            Method::Shift => shifted.clone(),
            Method::Linear => linear.clone(),
            Method::Head { penalty } => ridge
                .get_or_insert_with(|| Ridge::new(&examples, &linear))
                .on_top_of(linear.clone(), penalty, model),
        };
        methods.iter().map(fit).collect()
    }

    /// Makes the 80% interval hold four in five of the held-out errors.
    fn fit_sd(&mut self, examples: &[Example], errors: &[f64]) {
        let in_deviations = |(example, error): (&Example, &f64)| {
            Some(error.abs() / (self.gradient * f64::from(example.prediction.sd?)))
        };
        let mut sizes: Vec<f64> = examples.iter().zip(errors).filter_map(in_deviations).collect();
        if sizes.len() >= FEWEST_FOR_SD {
            sizes.sort_by(f64::total_cmp);
            self.sd_factor = (sizes[sizes.len() * 4 / 5] / REACH_OF_80).max(0.01);
        }
    }
}

fn is_clearly_better(errors: &[f64], than: &[f64]) -> bool {
    let gains = || errors.iter().zip(than).map(|(new, old)| old * old - new * new);
    let lead = mean(gains());
    let variance = mean(gains().map(|gain| (gain - lead).powi(2))) / (errors.len() - 1) as f64;
    // Ratings are whole numbers, so a lead below one is rounding.
    lead > variance.sqrt().max(1.0)
}

/// The normal equations of what a linear map leaves, on centred embeddings.
struct Ridge {
    centre: DVector<f64>,
    products: DMatrix<f64>,
    targets: DVector<f64>,
}

impl Ridge {
    fn new(examples: &[&Example], linear: &Calibration) -> Self {
        let width = examples[0].prediction.embedding.len();
        let feature = |row: usize, column: usize| {
            examples[column].prediction.embedding.get(row).map_or(0.0, |&value| value.into())
        };
        let mut features = DMatrix::from_fn(width, examples.len(), feature);
        let centre = features.column_mean();
        features.column_iter_mut().for_each(|mut column| column -= &centre);
        let left = examples.iter().map(|example| -example.error(linear));
        let targets = &features * DVector::from_iterator(examples.len(), left);
        Self { centre, products: &features * features.transpose(), targets }
    }

    fn on_top_of(&self, mut linear: Calibration, penalty: f64, model: &str) -> Calibration {
        let width = self.centre.len();
        let system = &self.products + DMatrix::identity(width, width) * penalty;
        if let Some(weights) = system.cholesky().map(|factors| factors.solve(&self.targets)) {
            linear.shift -= weights.dot(&self.centre);
            let weights = weights.iter().map(|&weight| weight as f32).collect();
            linear.head = Some(Head { model: model.into(), weights });
        }
        linear
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_distr::StandardNormal;

    use super::*;

    /// Puzzles whose true ratings `truth` makes of a raw rating and an embedding, with noise of 150.
    fn examples(seed: u64, count: usize, truth: fn(f64, &[f32]) -> f64) -> Vec<Example> {
        let mut dice = rand_pcg::Pcg64::seed_from_u64(seed);
        let example = |_| {
            let mut normal = || dice.sample::<f32, _>(StandardNormal);
            let (rating, embedding) = (1500.0 + 500.0 * normal(), [0; 16].map(|_| normal()));
            let known = truth(rating.into(), &embedding) + 150.0 * f64::from(normal());
            let (moves, theme_logits, embedding) = (vec![], vec![], embedding.into());
            Example::new(
                Prediction {
                    rating,
                    sd: Some(100.0),
                    moves,
                    theme_logits,
                    embedding,
                    is_unlike: false,
                    correction: 0.0,
                },
                known,
            )
        };
        (0..count).map(example).collect()
    }

    fn mse(calibration: &Calibration, examples: &[Example]) -> f64 {
        mean(examples.iter().map(|example| example.error(calibration).powi(2)))
    }

    #[test]
    fn a_known_change_of_scale_is_recovered() {
        let changed = examples(1, 3000, |raw, _| 1600.0 + 0.8 * (raw - 1600.0) - 250.0);
        let (fitted, fit) = Calibration::none().fit("net", &changed).unwrap();
        assert_eq!(fit.after.method, Method::Linear);
        assert!((fit.gradient - 0.8).abs() < 0.02 && (fitted.apply(1600.0) - 1350.0).abs() < 10.0);
        assert!((fitted.sd_factor * fitted.gradient - 1.5).abs() < 0.08);
    }

    #[test]
    fn a_head_is_chosen_where_the_embedding_knows_more_and_suits_only_its_model() {
        let truth = |raw, embedding: &[f32]| raw + 200.0 * f64::from(embedding[3]);
        let (fitted, fit) = Calibration::none().fit("net", &examples(2, 600, truth)).unwrap();
        assert!(matches!(fit.after.method, Method::Head { .. }));
        let stored = Calibration::from_json(&fitted.to_json()).unwrap();
        assert!(mse(&stored, &examples(3, 2000, truth)) < 1.1 * 150.0 * 150.0);
        assert!(stored.suits("net").is_ok() && stored.suits("other").is_err());
    }

    #[test]
    fn a_scale_that_is_right_already_is_not_made_worse() {
        let unseen = examples(0, 2000, |raw, _| raw);
        let after = (1..41).map(|seed| {
            let seen = examples(seed, 10 * seed as usize, |raw, _| raw);
            mse(&Calibration::none().fit("net", &seen).unwrap().0, &unseen)
        });
        assert!(
            mean(after.collect::<Vec<_>>().into_iter()) < 1.01 * mse(&Calibration::none(), &unseen)
        );
        assert_eq!(Calibration::none().fit("net", &unseen[..2]), None);
    }
}
