//! A checked puzzle on its way from a reader to a writer.

use std::sync::Arc;

use keymove_core::{Puzzle, PuzzleError, Stipulation, shakmaty::Move};
use keymove_report::Report;

use crate::read::csv_header::Header;

/// A puzzle with its report, or a report of why there is no puzzle.
#[derive(Debug, Clone)]
pub struct Record {
    /// What is known of it. Analyses fill this in.
    pub report: Report,
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) original: Original,
    pub(crate) notice: Option<String>,
}

/// What a writer of the same format needs to give the user's own text back.
#[derive(Debug, Clone, Default)]
pub(crate) enum Original {
    #[default]
    None,
    Row {
        header: Arc<Header>,
        cells: Vec<String>,
    },
    /// PGN comments, glyphs and variations, each after so many plies of the main line.
    Notes(Vec<(usize, String)>),
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        let report = Report::of(&puzzle);
        Self { report, puzzle: Some(puzzle), original: Original::None, notice: None }
    }
}

impl Record {
    /// The puzzle, unless the record is bad.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// Something to tell the user once about the whole input that this record came from.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Continues the puzzle's line with more moves.
    pub fn extend_line(&mut self, moves: &[Move]) -> Result<(), PuzzleError> {
        if let Some(puzzle) = self.puzzle.as_mut().filter(|_| !moves.is_empty()) {
            puzzle.set_line([puzzle.line(), moves].concat())?;
            self.report.state(puzzle);
            if let Original::Row { header, cells } = &mut self.original {
                header.restate(cells, puzzle);
            }
        }
        Ok(())
    }

    /// Gives the puzzle a stipulation.
    pub fn pose_as(&mut self, task: Stipulation) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.stipulation = Some(task);
            self.report.state(puzzle);
        }
    }

    /// Makes this a bad record.
    pub fn fail(&mut self, cause: impl Into<String>) {
        self.puzzle = None;
        self.report.clear_analyses();
        self.report.error = Some(cause.into());
    }
}
