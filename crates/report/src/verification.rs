//! The `verification` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Basis, Uci};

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
    /// For a study, what the verdict rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// By the book standard, the worst that was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<BookVerdict>,
    /// By the book standard, the replies that are better than the line's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defences: Option<Vec<BetterDefence>>,
    /// By the book standard, what an author has to mend, the worst first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
}

/// Whether a printed solution can stand. The later are the worse.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum BookVerdict {
    /// No fault was found.
    Sound,
    /// There is no line, or the search ended first.
    Unknown,
    /// Another move of the solver's is as good, or better.
    Alternatives,
    /// The solution works, but the defender has a better reply than the line's.
    WeakDefence,
    /// One of the solver's moves does not work.
    Refuted,
}

/// A reply that is better than the line's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BetterDefence {
    /// The place in the line of the reply that it betters, from 1.
    pub ply: usize,
    /// The reply.
    #[serde(rename = "move")]
    pub played: Uci,
}

/// Something wrong with a printed solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fault {
    /// What kind of fault it is.
    pub kind: BookVerdict,
    /// The place in the line of the move at fault, from 1.
    pub ply: usize,
    /// The fault, with the moves that show it.
    pub text: String,
}

impl BookVerdict {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl BetterDefence {
    /// A better reply than the line's at `ply`.
    pub fn new(ply: usize, played: Uci) -> Self {
        Self { ply, played }
    }
}

impl Fault {
    /// A fault of the line's move at `ply`.
    pub fn new(kind: BookVerdict, ply: usize, text: String) -> Self {
        Self { kind, ply, text }
    }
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
