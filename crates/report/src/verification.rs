//! The `verification` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Uci;

/// An engine's check of a tactic's line.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Verification {
    /// Whether no move of the solver's has an alternative.
    pub unique: bool,
    /// Whether each of the solver's moves scores +2 or more. A puzzle may also be a fight for a draw.
    pub wins: bool,
    /// The other moves that are nearly as good, or better.
    pub alternatives: Vec<Alternative>,
    /// The score of each of the solver's moves, such as `+2.84` or `#3`.
    pub scores: Vec<String>,
    /// The engine.
    pub engine: String,
}

/// A move that would do as well as the line's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Alternative {
    /// The place in the line of the move that it rivals, from 1.
    pub ply: usize,
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// Its score.
    pub score: String,
}

impl Alternative {
    /// A rival to the line's move at `ply`.
    pub fn new(ply: usize, played: Uci, score: String) -> Self {
        Self { ply, played, score }
    }
}
