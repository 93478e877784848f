//! The `origin` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Uci;

/// Where in a game a puzzle was mined. The game's tags are in the report's `meta`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Origin {
    /// The game's id in its file.
    pub game: String,
    /// How many of its plies had been played, the set-up move included.
    pub ply: usize,
    /// Who had the chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// What that player did, unless the game ended there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<Uci>,
    /// Whether that was the solution's first move, or mate.
    pub found: bool,
    /// How many plies of the solution the game followed.
    pub followed: usize,
    /// The solution's score, such as `+2.84` or `#3`.
    pub score: String,
}
