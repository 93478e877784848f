//! Fitting a site's own scale, from the ratings that it knows and from its players' attempts.
//!
//! ```
//! use keymove::calibrate::Calibrator;
//! use keymove::formats::Input;
//! use keymove::{Rater, Stream, StreamOptions, attempts, rating::Shipped};
//!
//! let log = attempts::read(Input::text("log.csv", "puzzle,player_rating,solved\nback,900,0"))?;
//! let mut calibrator = Calibrator::new(Rater::shipped(Shipped::Fast)?, "Rating", log);
//! let puzzles = Input::text("a.epd", "6k1/5ppp/8/8/8/8/8/3RK3 w - - pv Rd8#; id back;");
//! for predicted in Stream::start(vec![puzzles], calibrator.predictor(), StreamOptions::default())? {
//!     calibrator.add(predicted?)?;
//! }
//! let (_calibration, summary) = calibrator.finish()?;
//! assert!(summary.puzzles[0].rating > summary.puzzles[0].estimate);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashMap;

use keymove_core::{Budget, Puzzle, text::counted};
use keymove_formats::{Entry, Record};
use keymove_rating::{Calibration, Example, Fit, Glicko, Prediction};
use serde::Serialize;

use crate::{
    analysis::{Process, Rater},
    research::attempts::Attempt,
    research::evaluation::{KnownRatingError, known_rating},
};

/// The deviation of a player whose own the log does not give: that of an active one.
const PLAYER_DEVIATION: f64 = 75.0;
/// The deviation of an estimate by a network that gives none: the paper's network's error.
const ESTIMATE_DEVIATION: f64 = 240.0;

/// Why a record is of no use, or there is nothing to calibrate with.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CalibrateError {
    /// The record's rating is missing or no number.
    #[error(transparent)]
    Rating(#[from] KnownRatingError),
    /// The record has no line.
    #[error("it has no line; `keymove rate --format jsonl` finds one")]
    NoLine,
    /// An earlier record has its id, so the log is ambiguous.
    #[error("an earlier puzzle has the same id, and takes the attempts")]
    RepeatedId,
    /// An attempt cannot be used.
    #[error("the attempt on line {0} of the log has no player's rating")]
    NoPlayerRating(u64),
    /// There are too few ratings, and no attempts.
    #[error("it needs three puzzles with a known rating, or attempts at puzzles of the input")]
    TooFew,
}

/// A record with the network's raw output.
#[derive(Debug)]
pub struct Predicted {
    record: Record,
    prediction: Option<Prediction>,
}

impl AsRef<Record> for Predicted {
    fn as_ref(&self) -> &Record {
        &self.record
    }
}

struct Predictor(Rater);

impl Process for Predictor {
    type Output = Predicted;

    fn batch_size(&self, _: &Entry) -> usize {
        16
    }

    fn process(&self, records: Vec<Record>) -> Vec<Predicted> {
        self.process_within(records, &Budget::unlimited())
    }

    fn process_within(&self, mut records: Vec<Record>, budget: &Budget) -> Vec<Predicted> {
        records.iter_mut().for_each(crate::analysis::refuse_whole_game);
        let predictions = self.0.rate(&mut records, budget);
        if budget.is_interrupted() {
            return Vec::new();
        }
        let pair = |(record, prediction)| Predicted { record, prediction };
        records.into_iter().zip(predictions).map(pair).collect()
    }
}

/// What calibrating did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The network.
    pub model: String,
    /// How the scale was fitted, if enough ratings were known.
    #[serde(flatten)]
    pub fit: Option<Fit>,
    /// The puzzles that were attempted, in input order.
    #[serde(rename = "attempted")]
    pub puzzles: Vec<Attempted>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// A puzzle before and after its attempts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Attempted {
    /// Its id.
    pub id: String,
    /// The rating that it started from.
    pub estimate: i32,
    /// Its rating now.
    pub rating: i32,
    /// That rating's deviation.
    pub sd: i32,
    /// Its attempts in this log.
    pub attempts: usize,
    /// How many of them succeeded.
    pub solved: usize,
}

/// Gathers predictions. It keeps a kilobyte for each rated puzzle.
#[derive(Debug)]
pub struct Calibrator {
    rater: Rater,
    rating_field: String,
    scale: Option<String>,
    examples: Vec<Example>,
    /// By puzzle. They are taken once it is seen.
    log: HashMap<String, Option<Vec<Attempt>>>,
    attempted: Vec<(Puzzle, Prediction, Vec<Attempt>)>,
}

impl Calibrator {
    /// Starts from the calibration that `rater` has. Known ratings are in the input's `rating_field`.
    pub fn new(rater: Rater, rating_field: impl Into<String>, attempts: Vec<Attempt>) -> Self {
        let mut log: HashMap<String, Option<Vec<Attempt>>> = HashMap::new();
        for attempt in attempts {
            log.entry(attempt.puzzle.clone()).or_default().get_or_insert_default().push(attempt);
        }
        let rating_field = rating_field.into();
        Self { rater, rating_field, scale: None, examples: Vec::new(), log, attempted: Vec::new() }
    }

    /// Gives the new scale a name, which every rating on it carries.
    #[must_use]
    pub fn naming(self, scale: impl Into<String>) -> Self {
        Self { scale: Some(scale.into()), ..self }
    }

    /// What a [`Stream`](crate::Stream) has to do with the puzzles.
    pub fn predictor(&self) -> impl Process<Output = Predicted> + use<> {
        Predictor(self.rater.clone())
    }

    /// Takes a puzzle. A bad record is passed over, and with a log so is a missing rating.
    pub fn add(&mut self, predicted: Predicted) -> Result<(), CalibrateError> {
        let Predicted { record, prediction } = predicted;
        let Some(puzzle) = record.puzzle() else { return Ok(()) };
        let prediction = prediction.ok_or(CalibrateError::NoLine)?;
        if let Some(attempts) = self.log.get_mut(&record.report.id) {
            let attempts = attempts.take().ok_or(CalibrateError::RepeatedId)?;
            self.attempted.push((puzzle.clone(), prediction.clone(), attempts));
        }
        match known_rating(&record.report, &self.rating_field) {
            Err(KnownRatingError::Missing(_)) if !self.log.is_empty() => {}
            known => self.examples.push(Example::new(prediction, known?)),
        }
        Ok(())
    }

    /// Fits the scale, then rates each attempted puzzle by all its attempts at once, from its estimate
    /// on that scale.
    pub fn finish(self) -> Result<(Calibration, Summary), CalibrateError> {
        let (model, start) = (self.rater.model().name(), self.rater.calibration());
        let (mut calibration, fit) = match start.fit(model, &self.examples) {
            Some((calibration, fit)) => (calibration, Some(fit)),
            None if self.attempted.is_empty() => return Err(CalibrateError::TooFew),
            None => (start.clone().fitted_to(model), None),
        };
        let dropped = start.attempted_puzzles().saturating_sub(calibration.attempted_puzzles());
        let dropped = (dropped > 0).then(|| {
            let puzzles = counted(dropped, "puzzle");
            format!("the scale is fitted anew, so the earlier attempts at {puzzles} are left out: give their logs again")
        });
        let mut puzzles = Vec::new();
        for (puzzle, prediction, attempts) in &self.attempted {
            let estimate = calibration.rating(model, puzzle, prediction);
            let deviation = estimate.sd.map_or(ESTIMATE_DEVIATION, f64::from);
            let result = |attempt: &Attempt| {
                let player =
                    attempt.player_rating.ok_or(CalibrateError::NoPlayerRating(attempt.line))?;
                let deviation = attempt.player_deviation.unwrap_or(PLAYER_DEVIATION);
                Ok((Glicko::new(player, deviation.clamp(0.0, 1000.0)), attempt.solved))
            };
            let results =
                attempts.iter().map(result).collect::<Result<Vec<_>, CalibrateError>>()?;
            let first = Glicko::new(estimate.value.into(), deviation);
            let rating = calibration.add_attempts(puzzle, first, results);
            puzzles.push(Attempted {
                id: attempts[0].puzzle.clone(),
                estimate: estimate.value,
                rating: rating.rating.round() as i32,
                sd: rating.deviation.round() as i32,
                attempts: attempts.len(),
                solved: attempts.iter().filter(|attempt| attempt.solved).count(),
            });
        }
        let unused: Vec<&Attempt> = self.log.values().flatten().flatten().collect();
        let warning = unused.iter().min_by_key(|attempt| attempt.line).map(|first| {
            let (count, Attempt { puzzle, line, .. }) = (counted(unused.len(), "attempt"), first);
            format!(
                "no puzzle of the input has the id of {count}, such as \"{puzzle}\" on line {line}"
            )
        });
        let warnings = dropped.into_iter().chain(warning).collect();
        let calibration = self.scale.into_iter().fold(calibration, Calibration::named);
        Ok((calibration, Summary { model: model.into(), fit, puzzles, warnings }))
    }
}
