//! Keymove's record of one puzzle, as plain data. Its JSON form is the `jsonl` output.
//!
//! A section is absent when it was not computed. Moves are UCI, with castling as `e1g1`.
//!
//! ```
//! use keymove_core::Puzzle;
//! use keymove_report::Report;
//!
//! let puzzle = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6 bxa6 b7#")?;
//! let json = serde_json::to_value(Report::of(&puzzle))?;
//! assert_eq!(json["moves"][0], "a1a6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beauty;
mod legality;
mod origin;
mod percentiles;
mod rating;
mod remark;
mod repair;
mod solution;
mod solvability;
mod tree;
mod uci;
mod verification;

pub use beauty::{Beauty, BestLine, RankingGroup};
use indexmap::IndexMap;
use keymove_core::{Puzzle, Stipulation, notation};
pub use legality::{Legality, Verdict};
pub use origin::Origin;
pub use percentiles::{Distribution, Percentiles, PercentilesError};
pub use rating::{LICHESS_SCALE, MoveRating, Rating};
pub use remark::Remark;
pub use repair::Repair;
use serde::{Deserialize, Serialize};
pub use solution::{Attack, Change, ChangedMate, KeyPlay, Solution, Stats, Status, Try, Variation};
pub use solvability::{Solvability, SolvabilityClass};
pub use tree::{Attribute, Difficulty, SeeminglyGood, Tree, TreeNode};
pub use uci::Uci;
pub use verification::{Alternative, Verification};

/// The version of the record's JSON form.
pub const SCHEMA: u32 = 1;

/// An input's own columns, tags or opcodes, in their order.
pub type Meta = IndexMap<String, String>;

/// All that Keymove says about one puzzle, or why it can say nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Report {
    /// Always [`SCHEMA`] when written.
    pub schema: u32,
    /// The source's id, else the record's ordinal in its input.
    pub id: String,
    /// Where the record was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// Why the record could not be processed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The position, with the solver to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The opponent's move that led to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<Setup>,
    /// The main line from `fen`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Uci>>,
    /// The task that the input sets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stipulation: Option<Stipulation>,
    /// How many solutions the input says are intended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intended_solutions: Option<usize>,
    /// Where in a game it was mined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// What it is a sound version of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
    /// How hard people will find it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// The Lichess themes that the network predicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<String>>,
    /// Whether it is sound as a problem, and how it is solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Solution>,
    /// How hard a forced mate is by Iqbal's formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solvability: Option<Solvability>,
    /// How beautiful it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beauty: Option<Beauty>,
    /// The moves that a good player would look at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<Tree>,
    /// Why people miss it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<Remark>>,
    /// Whether each of the solver's moves is the only one that wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verification>,
    /// Whether it could arise in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legality: Option<Legality>,
    /// The engine that was asked about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// The input's other columns, tags or opcodes, untouched.
    #[serde(skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
    /// What was assumed, dropped or left undone.
    pub warnings: Vec<String>,
}

/// A place in an input.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The file as it was named, or `-` for standard input.
    pub file: String,
    /// The line on which the record starts, from 1. For a bad move in PGN, that move's line.
    pub line: u64,
}

/// The opponent's move that led to a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The position before it.
    pub fen: String,
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
}

impl Source {
    /// Line `line` of `file`.
    pub fn new(file: impl Into<String>, line: u64) -> Self {
        Self { file: file.into(), line }
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Report {
    /// The keys of the record's JSON form.
    #[rustfmt::skip]
    pub const FIELDS: &[&str] = &[
        "schema", "id", "source", "error", "fen", "setup", "moves", "stipulation",
        "intended_solutions", "rating", "themes", "solution", "solvability", "beauty",
        "tree", "explanation", "verification", "legality", "engine", "origin", "repair", "meta",
        "warnings",
    ];

    /// A report with nothing in it yet.
    pub fn new(id: impl Into<String>) -> Self {
        Self { schema: SCHEMA, id: id.into(), ..Self::default() }
    }

    /// A report that states `puzzle` and has no analysis yet.
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut report = Self::new("1");
        report.state(puzzle);
        report
    }

    /// Sets the fields that state the puzzle: its position, line and task.
    pub fn state(&mut self, puzzle: &Puzzle) {
        self.fen = Some(notation::fen(puzzle.position()));
        self.setup = puzzle
            .setup()
            .map(|setup| Setup { fen: notation::fen(&setup.before), played: setup.played.into() });
        self.moves = Some(puzzle.line().iter().map(|&m| m.into()).collect());
        self.stipulation = puzzle.stipulation;
        self.intended_solutions = puzzle.intended_solutions;
    }

    /// The error, after the file and the line if they are known.
    pub fn located_error(&self) -> Option<String> {
        let place = self.source.as_ref().map_or(String::new(), |source| format!("{source}: "));
        Some(place + self.error.as_ref()?)
    }

    /// Adds a warning, unless the report has it already.
    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Drops every analysis, keeping what the input stated.
    pub fn clear_analyses(&mut self) {
        self.rating = None;
        self.themes = None;
        self.solution = None;
        self.solvability = None;
        self.beauty = None;
        self.tree = None;
        self.explanation = None;
        self.verification = None;
        self.legality = None;
        self.engine = None;
    }
}

/// `value` to so many decimal places, as reports hold their figures.
pub fn rounded(value: f64, places: u8) -> f64 {
    let scale = 10_f64.powi(places.into());
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

fn is_false(flag: &bool) -> bool {
    !flag
}
