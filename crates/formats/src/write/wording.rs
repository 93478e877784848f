//! What a printed page says about a puzzle.

use crate::Record;

/// A puzzle in words, with no control character in them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wording {
    /// Who moves, and to do what.
    pub task: String,
    /// The composer and the source, or the game.
    pub credit: String,
    /// The rows of the solution, each with its indentation.
    pub solution: Vec<(usize, String)>,
    /// Sentences on why it is hard, and on what happened in the game.
    pub remarks: Vec<String>,
    /// A nudge, if the report has an answer.
    pub hint: String,
    /// The idea and the gain, likewise.
    pub idea: String,
    /// The other right moves, the side lines and the trap, likewise.
    pub notes: Vec<String>,
}

impl Wording {
    /// The words for `record`.
    pub fn of(record: &Record) -> Self {
        let keymove_words::Wording { task, credit, solution, remarks, hint, idea, notes, .. } =
            keymove_words::Wording::new(&record.report, record.puzzle(), record.other_task());
        Self { task, credit, solution, remarks, hint, idea, notes }
    }
}
