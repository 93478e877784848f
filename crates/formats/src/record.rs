//! A checked puzzle on its way from a reader to a writer.

use std::{collections::HashMap, sync::Arc};

use keymove_core::{
    Diagram, Puzzle, PuzzleError, Stipulation,
    shakmaty::{Move, Position, fen::Fen},
};
use keymove_report::Report;

use crate::{Entry, Game, ReadOptions, fields::Role, read::csv_header::Header};

/// A puzzle with its report, or a report of why there is no puzzle.
#[derive(Debug, Clone)]
pub struct Record {
    /// What is known of it. Analyses fill this in.
    pub report: Report,
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) original: Original,
    pub(crate) notice: Option<String>,
    pub(crate) game: Option<Game>,
    pub(crate) diagram: Option<Diagram>,
    pub(crate) skipped: Option<&'static str>,
    pub(crate) other_task: Option<String>,
}

/// What a record is about.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    /// A position to solve, perhaps taken from a game.
    Puzzle(&'a Puzzle),
    /// A whole game.
    Game(&'a Game),
    /// A board on which no move can be played, such as one without a king.
    Board(&'a Diagram),
}

/// What a writer of the same format needs to give the user's own text back.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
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
        Self {
            report,
            puzzle: Some(puzzle),
            original: Original::None,
            notice: None,
            game: None,
            diagram: None,
            skipped: None,
            other_task: None,
        }
    }
}

impl AsRef<Record> for Record {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Record {
    /// The record that a stored report describes.
    pub fn from_report(report: Report) -> Self {
        let mut entry = Entry::default();
        entry.state(
            Role::Moves,
            &report.moves.iter().flatten().map(|m| format!("{m} ")).collect::<String>(),
        );
        entry.stipulation = report.stipulation.map(|task| task.to_string());
        entry.restore(report);
        entry.check(&ReadOptions::default())
    }

    /// The `[%eval]` comments of a PGN record, from White's side, by how many plies come before.
    pub fn evaluations(&self) -> HashMap<usize, &str> {
        let Original::Notes(notes) = &self.original else { return HashMap::new() };
        let evaluations = notes.iter().filter_map(|(ply, note)| {
            let (before, rest) = note.split_once("[%eval")?;
            // A bracket outside the comments opens a variation, whose scores are not the game's.
            let in_variation =
                before.split(['{', '}']).step_by(2).any(|outside| outside.contains('('));
            Some((*ply, rest.trim_start().split([']', ',', ' ']).next()?)).filter(|_| !in_variation)
        });
        evaluations.collect()
    }

    /// The report as JSON Lines has it: without what earlier runs left in `meta` and this one redid.
    pub fn into_report(mut self) -> Report {
        crate::write::results::drop_outdated(&mut self.report);
        self.report
    }

    /// What it is about, unless it is bad or was set aside.
    pub fn subject(&self) -> Option<Subject<'_>> {
        match (&self.puzzle, &self.game, &self.diagram) {
            (Some(puzzle), Some(game), _) if *puzzle == *game.whole => Some(Subject::Game(game)),
            (Some(puzzle), ..) => Some(Subject::Puzzle(puzzle)),
            (None, _, Some(diagram)) if self.report.error.is_none() => {
                Some(Subject::Board(diagram))
            }
            (None, ..) => None,
        }
    }

    /// The puzzle, unless the record is bad.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// Its task as written, if that is one that Keymove does not solve, and it was
    /// [kept](ReadOptions::keeps_other_tasks). No analysis touches such a record.
    pub fn other_task(&self) -> Option<&str> {
        self.other_task.as_deref()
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

    /// The first position as it is stated, unchecked. A bad record has it too, if its FEN could be read.
    pub fn diagram(&self) -> Option<&Diagram> {
        self.diagram.as_ref()
    }

    /// Makes a record with no puzzle good as a bare board, with what was wrong with it as a warning.
    pub fn keep_as_board(&mut self) {
        let Some(diagram) = self.diagram.as_ref().filter(|_| self.puzzle.is_none()) else { return };
        self.report.fen = Some(
            Fen::try_from_setup(diagram.setup.clone())
                .unwrap_or_else(|lossy| lossy.ignore())
                .to_string(),
        );
        let is_about_board = |cause: &String| cause.starts_with("invalid position");
        self.report
            .error
            .take()
            .filter(|cause| !is_about_board(cause))
            .into_iter()
            .for_each(|cause| self.report.warn(cause));
    }

    /// The game that this record is, or that its puzzle is taken from.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// Replaces the puzzle by `line`, played after the first `before` moves of the game, or of the
    /// present line with its set-up move. The last of those becomes the set-up move.
    pub fn take_from_game(&mut self, before: usize, line: &[Move]) {
        let Some(whole) = self.game.as_ref().map(|game| &*game.whole).or(self.puzzle.as_ref())
        else {
            return;
        };
        let (start, moves) = whole.from_start();
        let (earlier, setup) =
            moves[..before.min(moves.len())].split_at(before.min(moves.len()).saturating_sub(1));
        let mut position = start.clone();
        earlier.iter().for_each(|&m| position.play_unchecked(m));
        let mut puzzle = Puzzle::new(position);
        if let Err(error) = puzzle.set_line([setup, line].concat()) {
            return self.fail(error.to_string());
        }
        let puzzle = if setup.is_empty() { puzzle } else { puzzle.after_setup_move() };
        match (&mut self.game, &mut self.original) {
            (Some(game), _) => game.puzzle_starts_after = Some(before),
            (None, Original::Row { header, cells }) => header.restate(cells, &puzzle),
            (None, Original::Notes(notes)) => {
                notes.retain(|(ply, _)| *ply > earlier.len() || earlier.is_empty());
                notes.iter_mut().for_each(|(ply, _)| *ply -= earlier.len());
            }
            (None, Original::None) => {}
        }
        self.diagram = None;
        self.report.clear_analyses();
        self.report.state(&puzzle);
        self.puzzle = Some(puzzle);
    }

    /// Sets the record aside, as one of `kind`, such as "games that do not end in mate".
    /// It is not bad: it is counted, and not written.
    pub fn skip(&mut self, kind: &'static str) {
        (self.puzzle, self.skipped) = (None, Some(kind));
    }

    /// What kind of record this is, if it was set aside.
    pub fn skipped(&self) -> Option<&'static str> {
        self.skipped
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
