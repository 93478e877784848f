//! Corrections that stay outside the weights.

mod fit;

use std::{collections::BTreeMap, path::Path};

pub use fit::{Candidate, Example, Fit, Method};
use keymove_core::{Puzzle, notation};
use keymove_report::{LICHESS_SCALE, MoveRating, Rating};
use serde::{Deserialize, Serialize};

use crate::{Glicko, Prediction, Results, Shipped};

/// A file with no `model` and no `evidence` is still written as format 1, which the first release reads.
const FORMAT_VERSION: u32 = 2;

/// The CRC-32 of each head in `models/`. A head is a correction already.
const SHIPPED_HEADS: [(u32, Shipped); 2] =
    [(0xab20_ee60, Shipped::Default), (0xa097_3ff7, Shipped::Fast)];

/// For each network there: its CRC-32, its shift and its factor on the deviation.
/// `docs/model-card.md` says how they were fitted.
const SHIPPED: [(u32, f64, f64); 3] = [
    (0x2b22_a946, -19.0, 1.11), // line-192-7-3
    (0xf44f_3b20, -18.0, 0.94), // line-96-3-1
    (0x66da_5f9a, -27.0, 1.0),  // paper-128-6
];

/// Why a calibration file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CalibrationError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is not a calibration.
    #[error("not a calibration file: {0}")]
    Malformed(String),
    /// It needs a later Keymove.
    #[error("the calibration has format {0}, and this Keymove reads only up to {FORMAT_VERSION}")]
    Version(u64),
    /// Its head reads another network's embeddings.
    #[error("it was fitted to the model {fitted}, and does not suit {used}: rate with that one")]
    OtherModel {
        /// The network that it was fitted to.
        fitted: String,
        /// The one in use.
        used: String,
    },
}

/// The way from a network's raw output to the ratings that are reported: a linear map, perhaps a
/// head on the network's embedding, and the ratings that people's attempts have given some puzzles.
///
/// ```
/// let json = r#"{"format": 1, "scale": "my-club", "gradient": 0.8, "centre": 1600}"#;
/// assert_eq!(keymove_rating::Calibration::from_json(json)?.apply(2100.0), 2000.0);
/// # Ok::<(), keymove_rating::CalibrationError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calibration {
    format: u32,
    /// What it was fitted to. The first release did not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    scale: String,
    gradient: f64,
    centre: f64,
    shift: f64,
    sd_factor: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    head: Option<Head>,
    /// By [`Self::key`].
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    puzzles: BTreeMap<String, Glicko>,
    /// What those ratings rest on, so that a later log counts as if it had come with the first.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    evidence: BTreeMap<String, Evidence>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Evidence {
    prior: Glicko,
    results: Results,
}

/// Adds the product of its weights with the embedding.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Head {
    model: String,
    weights: Vec<f32>,
}

/// Changes nothing, but claims no known scale: what a file's missing fields mean.
impl Default for Calibration {
    fn default() -> Self {
        Self { scale: "calibrated".into(), ..Self::none() }
    }
}

impl Calibration {
    /// The network's raw output.
    pub fn none() -> Self {
        Self {
            format: 1,
            model: None,
            scale: LICHESS_SCALE.into(),
            gradient: 1.0,
            centre: 1500.0,
            shift: 0.0,
            sd_factor: 1.0,
            head: None,
            puzzles: BTreeMap::new(),
            evidence: BTreeMap::new(),
        }
    }

    pub(crate) fn for_shipped_weights(checksum: u32) -> Option<Self> {
        if let Some((_, which)) = SHIPPED_HEADS.iter().find(|(known, _)| *known == checksum) {
            return Some(Self::none().fitted_to(which.name()));
        }
        let &(_, shift, sd_factor) = SHIPPED.iter().find(|(known, ..)| *known == checksum)?;
        Some(Self { shift, sd_factor, ..Self::none() })
    }

    /// Reads a calibration file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, CalibrationError> {
        Self::from_json(&std::fs::read_to_string(path)?)
    }

    /// Reads the contents of a calibration file.
    pub fn from_json(json: &str) -> Result<Self, CalibrationError> {
        let malformed = |error: serde_json::Error| CalibrationError::Malformed(error.to_string());
        let json = json.trim_start_matches('\u{feff}');
        match serde_json::from_str::<serde_json::Value>(json).map_err(malformed)?["format"].as_u64()
        {
            Some(version) if (1..=FORMAT_VERSION.into()).contains(&version) => {}
            Some(version) => return Err(CalibrationError::Version(version)),
            None => return Err(CalibrationError::Malformed("it has no `format` number".into())),
        }
        let calibration: Self = serde_json::from_str(json).map_err(malformed)?;
        if calibration.gradient <= 0.0 || calibration.sd_factor <= 0.0 {
            return Err(CalibrationError::Malformed(
                "`gradient` and `sd_factor` must be above zero".into(),
            ));
        }
        Ok(calibration)
    }

    /// The contents of a calibration file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }

    /// Gives its scale a name, which every rating then carries.
    #[must_use]
    pub fn named(self, scale: impl Into<String>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Says that it was fitted to the model called `model`.
    #[must_use]
    pub fn fitted_to(self, model: &str) -> Self {
        Self { format: FORMAT_VERSION, model: Some(model.into()), ..self }
    }

    /// Whether it was fitted to `network`, one of the first release's, or may have been.
    pub(crate) fn is_of(&self, network: Shipped) -> bool {
        let named = self.head.as_ref().map(|head| &head.model).or(self.model.as_ref());
        named.map_or(*self != Self::none(), |name| name == network.name())
    }

    /// Fails if it has a head for another network than the one called `model`, or the one beneath it.
    pub fn suits(&self, model: &str) -> Result<(), CalibrationError> {
        let beneath = Shipped::named(model).map(|which| which.in_first_release().name());
        match &self.head {
            Some(head) if head.model != model && Some(&*head.model) != beneath => {
                Err(CalibrationError::OtherModel { fitted: head.model.clone(), used: model.into() })
            }
            _ => Ok(()),
        }
    }

    /// A puzzle is known by its position and its first move, whatever a file calls it.
    fn key(puzzle: &Puzzle) -> String {
        let first = notation::uci_line(puzzle.line().get(..1).unwrap_or_default());
        format!("{} {first}", notation::epd(puzzle.position()))
    }

    /// The rating that attempts have given `puzzle`, if any have.
    pub fn attempted(&self, puzzle: &Puzzle) -> Option<Glicko> {
        if self.puzzles.is_empty() { None } else { self.puzzles.get(&Self::key(puzzle)).copied() }
    }

    /// How many puzzles have been rated by attempts.
    pub fn attempted_puzzles(&self) -> usize {
        self.puzzles.len()
    }

    /// Reports `rating` for `puzzle` from now on.
    pub fn set_attempted(&mut self, puzzle: &Puzzle, rating: Glicko) {
        self.evidence.remove(&Self::key(puzzle));
        self.puzzles.insert(Self::key(puzzle), rating);
    }

    /// Rates `puzzle` by these attempts and all its earlier ones, and reports that from now on.
    /// `estimate` is where it starts from, if it has no rating yet.
    pub fn add_attempts(
        &mut self,
        puzzle: &Puzzle,
        estimate: Glicko,
        attempts: impl IntoIterator<Item = (Glicko, bool)>,
    ) -> Glicko {
        let (key, prior) = (Self::key(puzzle), self.attempted(puzzle).unwrap_or(estimate));
        let known = self.evidence.entry(key.clone());
        let evidence = known.or_insert(Evidence { prior, results: Results::default() });
        evidence.results.extend(attempts);
        let rating = evidence.results.rating(evidence.prior);
        self.puzzles.insert(key, rating);
        self.format = FORMAT_VERSION;
        rating
    }

    /// The calibrated rating, before any attempts.
    fn value(&self, prediction: &Prediction) -> f64 {
        let weights = self.head.iter().flat_map(|head| &head.weights);
        let by_head: f64 = weights.zip(&prediction.embedding).map(|(w, x)| f64::from(w * x)).sum();
        // A head that was fitted to a bare network stands in place of the model's own.
        let named = self.head.as_ref().and_then(|head| Shipped::named(&head.model));
        let replaces = named.is_some_and(|which| which == which.in_first_release());
        let raw = prediction.rating - if replaces { prediction.correction } else { 0.0 };
        self.apply(raw.into()) + by_head
    }

    /// The linear map of a raw rating (Schütt et al., equation 5).
    pub fn apply(&self, raw: f64) -> f64 {
        self.centre + self.gradient * (raw - self.centre) + self.shift
    }

    /// The report's section for what the model called `model` predicted of `puzzle`.
    pub fn rating(&self, model: &str, puzzle: &Puzzle, prediction: &Prediction) -> Rating {
        let attempted = self.attempted(puzzle);
        let value = attempted.map_or_else(|| self.value(prediction), |known| known.rating);
        // The moves go along with the puzzle, so that it stays their weighted mean.
        let offset = value - self.apply(prediction.rating.into());
        let points = |raw: f32| (self.apply(raw.into()) + offset).round() as i32;
        let mut rating = Rating::default();
        rating.value = points(prediction.rating);
        let own_sd = prediction.sd.map(|sd| f64::from(sd) * self.gradient * self.sd_factor);
        rating.sd = attempted.map(|known| known.deviation).or(own_sd).map(|sd| sd.round() as i32);
        rating.attempts = attempted.map(|known| known.attempts);
        rating.extrapolated = prediction.is_unlike;
        rating.model = model.to_owned();
        rating.scale = self.scale.clone();
        for (&played, raw) in puzzle.line().iter().step_by(2).zip(&prediction.moves) {
            let policy = (f64::from(-raw.surprise).exp() * 1e4).round() / 1e4;
            rating.moves.push(MoveRating::new(played.into(), points(raw.rating), policy));
        }
        let first_highest = rating.moves.iter().enumerate().rev().max_by_key(|(_, m)| m.rating);
        rating.hardest = first_highest.map_or(0, |(index, _)| index);
        rating
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faulty_files_are_refused_with_the_cause() {
        for (json, cause) in [
            ("", "EOF"),
            (r#"{"shift": 3}"#, "no `format`"),
            (r#"{"format": 3}"#, "has format 3"),
            (r#"{"format": 1, "shfit": 3}"#, "shfit"),
            (r#"{"format": 1, "gradient": 0}"#, "above zero"),
        ] {
            let error = Calibration::from_json(json).unwrap_err().to_string();
            assert!(error.contains(cause), "{json}: {error}");
        }
    }
}
