//! The `solvability` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_false;

/// Iqbal's estimate of how hard a forced mate is to solve, with its five terms.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Solvability {
    /// `seconds` × 1000 + `men` + `material` + `adjusted_variations` − `length`.
    pub score: f64,
    /// Its third among mates of the same length, or among studies, if there is a table for that clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<SolvabilityClass>,
    /// The share of those mates that score lower, from 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<f64>,
    /// EST, the engine's solving time by `clock`.
    pub seconds: f64,
    /// PC, the men of both sides, kings included.
    pub men: u32,
    /// SV, their value in pawns.
    pub material: u32,
    /// The lines after the key.
    pub variations: u64,
    /// V, the same with each hundred after the first counted as one.
    pub adjusted_variations: f64,
    /// ML, the moves to mate, or those of a study's line.
    pub length: u16,
    /// The clock's name. Scores compare only by the same clock.
    pub clock: String,
    /// Whether the clock reached its limit, which makes the score a lower bound.
    #[serde(skip_serializing_if = "is_false")]
    pub clock_stopped: bool,
}

/// A third of a reference collection.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum SolvabilityClass {
    /// Up to the 33rd percentile.
    Easy,
    /// Up to the 67th.
    Moderate,
    /// Above it.
    Difficult,
}

impl SolvabilityClass {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        <Self as strum::VariantNames>::VARIANTS[self as usize]
    }
}
