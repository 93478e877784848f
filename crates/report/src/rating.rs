//! The `rating` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Uci;

/// The [`Rating::scale`] of every rating that no calibration file has moved.
pub const LICHESS_SCALE: &str = "lichess-puzzle";

/// How hard people will find a puzzle.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Rating {
    /// The predicted rating.
    pub value: i32,
    /// The standard deviation of its error. The paper's network has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sd: Option<i32>,
    /// The network that made it.
    pub model: String,
    /// [`LICHESS_SCALE`], or the scale that a calibration file names. Never FIDE's.
    pub scale: String,
    /// Whether the puzzle is unlike those that the network learnt from.
    pub extrapolated: bool,
    /// Each of the solver's moves, in order.
    pub moves: Vec<MoveRating>,
    /// The index in `moves` of the one rated highest.
    pub hardest: usize,
    /// How many attempts of people have moved `value` from the network's estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempts: Option<u32>,
    /// The chance that a player of the rating that was asked about solves it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solving_chance: Option<f64>,
}

/// How hard one of the solver's moves is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MoveRating {
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// Its part in the puzzle's rating, which is a weighted mean of these.
    pub rating: i32,
    /// The network's own confidence in the move, from 0 to 1. It is not a person's chance.
    pub policy: f64,
}

impl MoveRating {
    /// The rating of `played`.
    pub fn new(played: Uci, rating: i32, policy: f64) -> Self {
        Self { played, rating, policy }
    }
}

impl Rating {
    /// The range that holds the true rating four times in five.
    pub fn interval_80(&self) -> Option<(f64, f64)> {
        const NORMAL_90TH_PERCENTILE: f64 = 1.281_551_565_5;
        let reach = f64::from(self.sd?) * NORMAL_90TH_PERCENTILE;
        Some((f64::from(self.value) - reach, f64::from(self.value) + reach))
    }
}
