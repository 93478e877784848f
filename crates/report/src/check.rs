//! The `check` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Basis, Uci};

/// The marking of one attempt at a puzzle.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Check {
    /// The mark.
    pub verdict: Mark,
    /// The attempt's moves that were marked, up to and with a wrong one.
    pub moves: Vec<Uci>,
    /// The move that is wrong, illegal or in doubt, or the first alternative, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// The play after a wrong move that shows it to be wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Vec<Uci>>,
    /// How the defender goes on, if the play is not over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Uci>,
    /// What the mark rests on, where a study's moves were judged by more than its line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// Whether the solver has nothing left to find.
    pub solved: bool,
    /// The same for the pupil. It never gives the solution away.
    pub text: String,
}

/// How an attempt is marked.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// The solution, to its end.
    Correct,
    /// Right so far, with a move that is not the solution's and does as well.
    Alternative,
    /// The solution so far, and there is more to find.
    Incomplete,
    /// One of the solver's moves fails.
    Wrong,
    /// One of the moves cannot be played.
    Illegal,
    /// A move is ambiguous, or the search ended before it was judged.
    #[default]
    Unknown,
}

impl Mark {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
