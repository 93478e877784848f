//! What a library knows of its puzzles and its collections.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Report, Source};

/// A puzzle's entry in a library.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Holding {
    /// Its number there, which no other puzzle ever gets.
    pub number: i64,
    /// Its key as it was imported, before any line was found for it.
    pub key: String,
    /// The rating by which it is selected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<KnownRating>,
    /// The themes by which it is selected: its file's own, or else those of its line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<String>>,
    /// Each place that it was imported from, the earliest first.
    pub sources: Vec<Listing>,
}

/// A rating on Lichess's puzzle scale, wherever it comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KnownRating {
    /// The rating, after the attempts.
    pub value: i32,
    /// Its standard deviation.
    pub sd: i32,
    /// Where it started from.
    pub basis: RatingBasis,
    /// How many pupils' first attempts have moved it since.
    pub attempts: u32,
}

/// Where a rating comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RatingBasis {
    /// The imported file stated it.
    File,
    /// A network predicted it.
    #[default]
    Network,
}

/// One place from which a puzzle was imported.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Listing {
    /// The collection. There is none for a puzzle that is kept only because a pupil has met it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collection: Option<String>,
    /// Its id there.
    pub id: String,
    /// The file and the line.
    #[serde(flatten)]
    pub source: Source,
}

/// Some puzzles under one name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Collection {
    /// Its name.
    pub name: String,
    /// How many different puzzles it has.
    pub puzzles: usize,
}

impl KnownRating {
    /// The deviation of a rating that states none: about that of the networks' errors.
    pub const USUAL_SD: i32 = 175;

    /// A rating that no attempt has moved.
    pub fn new(value: i32, sd: Option<i32>, basis: RatingBasis) -> Self {
        Self { value, sd: sd.unwrap_or(Self::USUAL_SD), basis, attempts: 0 }
    }
}

impl Report {
    /// The rating by which it is selected and printed: its library's, or else the network's.
    pub fn known_rating(&self) -> Option<i32> {
        let held = self.library.as_ref().and_then(|held| held.rating);
        held.map(|it| it.value).or(self.rating.as_ref().map(|it| it.value))
    }

    /// The standard deviation of [`Self::known_rating`].
    pub fn known_sd(&self) -> Option<i32> {
        let held = self.library.as_ref().and_then(|held| held.rating);
        held.map(|it| it.sd).or(self.rating.as_ref().and_then(|it| it.sd))
    }

    /// The themes by which it is selected: its library's, or else its own.
    pub fn known_themes(&self) -> Option<&[String]> {
        self.library.as_ref().and_then(|held| held.themes.as_deref()).or(self.themes.as_deref())
    }
}
