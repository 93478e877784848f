//! A network with its calibration, filling in reports.

use std::sync::{Arc, OnceLock};

use keymove_core::Puzzle;
use keymove_formats::Record;
use keymove_rating::{
    Calibration, CalibrationError, Kernel, Model, ModelError, Prediction, Shipped,
};

/// The most moves that the solver makes in a Lichess puzzle (Schütt et al., section III-A).
const LONGEST_TRAINED_LINE: usize = 15;

/// Fills in `rating` and `themes`. Clones share the network.
#[derive(Debug, Clone)]
pub struct Rater {
    model: Arc<Model>,
    calibration: Arc<Calibration>,
    /// Whether the themes too are left as the network gives them.
    is_raw: bool,
}

impl Rater {
    /// Rates with `model`, corrected as was measured for it.
    pub fn new(model: Model) -> Self {
        Self { calibration: model.calibration().clone().into(), model: model.into(), is_raw: false }
    }

    /// Rates with a built-in network on this processor's fastest instructions. It is loaded once.
    pub fn shipped(which: Shipped) -> Result<Self, ModelError> {
        static LOADED: [OnceLock<Rater>; 2] = [const { OnceLock::new() }; 2];
        let loaded = &LOADED[usize::from(which == Shipped::Fast)];
        if let Some(rater) = loaded.get() {
            return Ok(rater.clone());
        }
        let model = Model::shipped(which, Kernel::fastest())?;
        Ok(loaded.get_or_init(|| Self::new(model)).clone())
    }

    /// Replaces the model's own correction.
    pub fn with_calibration(self, calibration: Calibration) -> Result<Self, CalibrationError> {
        calibration.suits(self.model.name())?;
        let is_raw = calibration == Calibration::none();
        Ok(Self { calibration: calibration.into(), is_raw, ..self })
    }

    /// Its network.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Its correction.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// Rates every record that has a line, and gives the network's raw output for each.
    pub(crate) fn rate<'a>(
        &self,
        records: impl IntoIterator<Item = &'a mut Record>,
    ) -> Vec<Option<Prediction>> {
        let records: Vec<&mut Record> = records.into_iter().collect();
        let puzzles: Vec<&Puzzle> = records.iter().filter_map(|record| record.puzzle()).collect();
        let mut predictions = self.model.predict(&puzzles).into_iter();
        let rate = |record: &mut Record| {
            let puzzle = record.puzzle()?;
            let Some(prediction) = predictions.next()? else {
                if !puzzle.line().is_empty() {
                    record.fail("the model's output is not a number: its weights may be damaged");
                }
                return None;
            };
            let mut rating = self.calibration.rating(self.model.name(), puzzle, &prediction);
            rating.extrapolated = is_unlike_training(puzzle);
            let score = record.report.origin.as_ref().and_then(|origin| origin.score.parse().ok());
            let themes = match self.is_raw {
                true => prediction.themes().into_iter().map(Into::into).collect(),
                false => crate::themes::settled(puzzle, score, prediction.themes()),
            };
            if puzzle.line().len().is_multiple_of(2) && puzzle.stipulation.is_none() {
                record.report.warn(
                    "the line ends with the opponent's move, which is not rated; if it starts \
                     with a set-up move, use --first-move setup",
                );
            }
            record.report.rating = Some(rating);
            record.report.themes = Some(themes);
            Some(prediction)
        };
        records.into_iter().map(rate).collect()
    }
}

/// The networks have seen only positions from games. A puzzle that is posed with a stipulation
/// counts as a composition, unless a set-up move shows that it was played.
fn is_unlike_training(puzzle: &Puzzle) -> bool {
    let is_composition = puzzle.stipulation.is_some() && puzzle.setup().is_none();
    is_composition || puzzle.solver_moves() > LONGEST_TRAINED_LINE
}
