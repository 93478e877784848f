//! The `origin` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Uci, is_false};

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
    /// Whether that was the solution's first move, or mate. In a review, any move as good counts.
    pub found: bool,
    /// How many plies of the solution the game followed.
    pub followed: usize,
    /// The solution's score, such as `+2.84` or `#3`.
    pub score: String,
    /// The move with which the player left the solution, after finding its first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_with: Option<Uci>,
    /// What it was to the player, for a coach's puzzle and in a review.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<MomentKind>,
    /// How good it is to teach with, from 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<u8>,
    /// Whether it is one of the one-movers among a coach's puzzles.
    #[serde(skip_serializing_if = "is_false")]
    pub for_beginners: bool,
    /// In a review, the one theme under which it is counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// In a review, the rating of the tactic: for a threat, of the opponent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<i32>,
    /// In a review, what the opponent threatened, as if the player had passed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub threat: Vec<Uci>,
    /// In a review, what happened, in a sentence or two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// What a moment of a game was to a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MomentKind {
    /// A chance to mate or to win men.
    Chance,
    /// The only way not to lose.
    Save,
    /// A threat to be met. The line is the best defence, and others may do.
    Threat,
    /// The opponent's chance, which the reviewed player gave. `player` and `found` are the opponent's.
    Allowed,
}
