//! A network with its calibration, filling in reports.

use keymove_core::Puzzle;
use keymove_formats::Record;
use keymove_rating::{Calibration, Kernel, Model, ModelError, Shipped};

/// The most moves that the solver makes in a Lichess puzzle (Schütt et al., section III-A).
const LONGEST_TRAINED_LINE: usize = 15;

/// Fills in `rating` and `themes`.
#[derive(Debug)]
pub struct Rater {
    model: Model,
    calibration: Calibration,
}

impl Rater {
    /// Rates with `model`, corrected as was measured for it.
    pub fn new(model: Model) -> Self {
        Self { calibration: model.calibration().clone(), model }
    }

    /// Rates with a built-in network on this processor's fastest instructions.
    pub fn shipped(which: Shipped) -> Result<Self, ModelError> {
        Model::shipped(which, Kernel::fastest()).map(Self::new)
    }

    /// Replaces the model's own correction.
    #[must_use]
    pub fn with_calibration(self, calibration: Calibration) -> Self {
        Self { calibration, ..self }
    }

    /// Rates every record that has a line.
    pub(crate) fn rate(&self, records: &mut [Record]) {
        let has_line = |record: &&mut Record| record.puzzle().is_some_and(|p| !p.line().is_empty());
        let mut records: Vec<&mut Record> = records.iter_mut().filter(has_line).collect();
        let puzzles: Vec<&Puzzle> = records.iter().filter_map(|record| record.puzzle()).collect();
        let predictions = self.model.predict(&puzzles);
        for (record, prediction) in records.iter_mut().zip(predictions) {
            let (Some(puzzle), Some(prediction)) = (record.puzzle(), prediction) else {
                record.fail("the model's output is not a number: its weights may be damaged");
                continue;
            };
            let mut rating = self.calibration.rating(self.model.name(), puzzle, &prediction);
            rating.extrapolated = is_unlike_training(puzzle);
            if puzzle.line().len().is_multiple_of(2) && puzzle.stipulation.is_none() {
                record.report.warn(
                    "the line ends with the opponent's move, which is not rated; if it starts \
                     with a set-up move, use --first-move setup",
                );
            }
            record.report.rating = Some(rating);
            record.report.themes = Some(prediction.themes().into_iter().map(Into::into).collect());
        }
    }
}

/// The networks have seen only positions from games. A puzzle that is posed with a stipulation
/// counts as a composition, unless a set-up move shows that it was played.
fn is_unlike_training(puzzle: &Puzzle) -> bool {
    let is_composition = puzzle.stipulation.is_some() && puzzle.setup().is_none();
    is_composition || puzzle.solver_moves() > LONGEST_TRAINED_LINE
}
