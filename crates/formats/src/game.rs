//! A whole game, and the place in it of a puzzle.

use std::sync::Arc;

use keymove_core::{
    Aside, Puzzle,
    shakmaty::{Chess, Move},
};

/// The game that a record is, or is taken from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Game {
    /// Its first position and all its moves.
    pub whole: Arc<Puzzle>,
    /// How many of them come before the record's puzzle, if one has been taken.
    pub puzzle_starts_after: Option<usize>,
}

impl Game {
    /// The first position.
    pub fn start(&self) -> &Chess {
        self.whole.position()
    }

    /// The moves that were played.
    pub fn moves(&self) -> &[Move] {
        self.whole.line()
    }
}

/// The comments, marks and variations of a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// The words of the main line's comments, each after so many plies.
    pub comments: Vec<(usize, String)>,
    /// Its marks, such as `?!`, likewise.
    pub marks: Vec<(usize, &'static str)>,
    /// The first 200 variations. One within another starts with that one's earlier moves.
    pub variations: Vec<Aside>,
}
