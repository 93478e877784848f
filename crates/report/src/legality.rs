//! The `legality` section.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Uci;

/// Whether a position could arise in a game.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Legality {
    /// What is proved.
    pub verdict: Verdict,
    /// Whether it passes Mount's filter. That is plausibility, and never proof.
    pub sensible: bool,
    /// Why it is illegal, who must be to move, and why it is not sensible.
    pub reasons: Vec<String>,
    /// The filter's seven statistics.
    pub statistics: IndexMap<String, u8>,
    /// A game from the opening position that reaches it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof_game: Option<Vec<Uci>>,
}

/// What is proved of a position's legality.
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
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// There is a proof game.
    Legal,
    /// No game reaches it.
    Illegal,
    /// No obstacle was found, and no proof game.
    #[default]
    Unknown,
}

impl Verdict {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        <Self as strum::VariantNames>::VARIANTS[self as usize]
    }

    /// Its name for people.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Legal | Self::Illegal => self.name(),
            Self::Unknown => "no obstacle found",
        }
    }
}
