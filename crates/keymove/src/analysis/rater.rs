//! A network with its calibration, filling in reports.

use std::sync::{Arc, OnceLock};

use keymove_core::{Budget, ContentHash, Puzzle, Stopped};
use keymove_formats::Record;
use keymove_rating::{
    Calibration, CalibrationError, Kernel, Model, ModelError, Prediction, Shipped,
};
use keymove_report::Section;

use super::{Unfit, messages::Warning, themes};

/// The most moves that the solver makes in a Lichess puzzle (Schütt et al., section III-A).
const LONGEST_TRAINED_LINE: usize = 15;

/// Fills in `rating` and `themes`. Clones share the network.
#[derive(Debug, Clone)]
pub struct Rater {
    model: Arc<Model>,
    calibration: Arc<Calibration>,
    /// Whether the themes too are left as the network gives them.
    is_raw: bool,
    settings: ContentHash,
}

impl Rater {
    /// Rates with `model`, corrected as was measured for it.
    pub fn new(model: Model) -> Self {
        let calibration = model.calibration().clone();
        Self::of(model.into(), calibration, false)
    }

    fn of(model: Arc<Model>, calibration: Calibration, is_raw: bool) -> Self {
        let settings =
            ContentHash::of_parts([model.name(), &calibration.to_json(), &is_raw.to_string()]);
        Self { model, calibration: calibration.into(), is_raw, settings }
    }

    /// Rates with a built-in network on this processor's fastest instructions. It is loaded once.
    pub fn shipped(which: Shipped) -> Result<Self, ModelError> {
        static LOADED: [OnceLock<Rater>; Shipped::ALL.len()] = [const { OnceLock::new() }; _];
        let loaded = &LOADED[which as usize];
        if let Some(rater) = loaded.get() {
            return Ok(rater.clone());
        }
        let model = Model::shipped(which, Kernel::fastest())?;
        Ok(loaded.get_or_init(|| Self::new(model)).clone())
    }

    /// Replaces the model's own correction. A calibration of the first release's brings back the
    /// network that it was fitted to, and so gives the ratings that it gave.
    pub fn with_calibration(self, calibration: Calibration) -> Result<Self, CalibrationError> {
        let model = self.model.earlier_for(&calibration).map_or(self.model, Arc::new);
        Self { model, ..self }.keeping_model_with(calibration)
    }

    /// [`Self::with_calibration`] for a model that was asked for by its own name.
    pub(crate) fn keeping_model_with(
        self,
        calibration: Calibration,
    ) -> Result<Self, CalibrationError> {
        calibration.suits(self.model.name())?;
        let is_raw = calibration == Calibration::none();
        Ok(Self::of(self.model, calibration, is_raw))
    }

    /// Its network.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Its correction.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// The hash of its network's name, which has a checksum of the weights, and of its correction.
    pub(crate) fn settings(&self) -> ContentHash {
        self.settings
    }

    /// Rates every record that has a line, and gives the network's raw output for each.
    pub(crate) fn rate<'a>(
        &self,
        records: impl IntoIterator<Item = &'a mut Record>,
        budget: &Budget,
    ) -> Vec<Option<Prediction>> {
        let records: Vec<&mut Record> = records.into_iter().collect();
        let puzzles: Vec<&Puzzle> = records.iter().filter_map(|record| record.puzzle()).collect();
        let mut predictions = self.model.predict_within(&puzzles, budget).into_iter();
        let rate = |record: &mut Record| {
            let puzzle = record.puzzle()?;
            let prediction = match predictions.next()? {
                Ok(Some(prediction)) => prediction,
                _ if puzzle.line().is_empty() => return None,
                Ok(None) => {
                    record.fail_with(Unfit::DamagedModel);
                    return None;
                }
                Err(Stopped) => {
                    Section::Rating.clear(&mut record.report);
                    record.report.warn_of(Warning::NoTimeToRate);
                    return None;
                }
            };
            let mut rating = self.calibration.rating(self.model.name(), puzzle, &prediction);
            rating.extrapolated |= is_unlike_training(puzzle);
            let themes = match self.is_raw {
                true => prediction.themes().into_iter().map(Into::into).collect(),
                false => themes::settled(&record.report, puzzle, prediction.themes()),
            };
            if puzzle.line().len().is_multiple_of(2) && puzzle.stipulation.is_none() {
                record.report.warn_of(Warning::EndsWithOpponent);
            }
            record.report.rating = Some(rating);
            record.report.themes = Some(themes);
            record.stamp(Section::Rating, self.settings);
            Some(prediction)
        };
        records.into_iter().map(rate).collect()
    }
}

/// The networks have seen only positions from games. A puzzle that is posed with a stipulation
/// counts as a composition, unless a set-up move shows that it was played.
fn is_unlike_training(puzzle: &Puzzle) -> bool {
    let is_composition = puzzle.stipulation.is_some() && puzzle.setup().is_none();
    is_composition || puzzle.study().is_some() || puzzle.solver_moves() > LONGEST_TRAINED_LINE
}
