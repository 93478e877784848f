//! The `tree` section.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Uci, is_false};

/// A meaningful tree: the moves that a good player would look at.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Tree {
    /// The twenty attributes. Seven have a value for each ply.
    pub attributes: IndexMap<String, Attribute>,
    /// The class of `rating`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Difficulty>,
    /// The rating that the attributes alone suggest. The network's is far more accurate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    /// Whether only a sample of some ply was searched, so that the counts are estimates.
    pub truncated: bool,
    /// The engine that scored the moves.
    pub engine: String,
    /// Its revision, if it has one. Where a tree by `builtin` states none, it is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine_revision: Option<u32>,
    /// Its depth.
    pub depth: u8,
    /// How many plies deep the tree was grown.
    pub plies: u8,
    /// The centipawns that the solver's moves exceed.
    pub winning: i32,
    /// The centipawns within which the opponent's moves are of the best.
    pub margin: i32,
    /// The meaningful first moves.
    pub moves: Vec<TreeNode>,
    /// The first moves that only one reply keeps from winning.
    pub seemingly_good: Vec<SeeminglyGood>,
}

/// The value of an attribute.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Attribute {
    /// For the whole tree.
    One(f64),
    /// For each ply, from the solver's first move.
    PerPly(Vec<f64>),
}

/// A class of difficulty.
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
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    /// Below the lower limit.
    Easy,
    /// Between the limits.
    Medium,
    /// From the upper limit on.
    Hard,
}

impl Difficulty {
    /// All three, easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        <Self as strum::VariantNames>::VARIANTS[self as usize]
    }
}

/// A meaningful move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TreeNode {
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// Its score for the solver, such as `+2.84` or `#3`.
    pub score: String,
    /// The meaningful moves after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<TreeNode>,
    /// Whether those were not searched for, because of the cap.
    #[serde(default, skip_serializing_if = "is_false")]
    pub cut: bool,
}

/// A first move that does not win, with the one reply that holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SeeminglyGood {
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// The reply.
    pub refutation: Uci,
}

impl Tree {
    /// The tree's figures alone.
    #[must_use]
    pub fn without_moves(self) -> Self {
        Self { moves: Vec::new(), ..self }
    }

    /// The attributes as single numbers, named as `tree_size` or `meaningful_3`.
    pub fn features(&self) -> IndexMap<String, f64> {
        let mut features = IndexMap::new();
        for (name, attribute) in &self.attributes {
            match attribute {
                Attribute::One(value) => features.extend([(name.clone(), *value)]),
                Attribute::PerPly(values) => features.extend(
                    (1..).zip(values).map(|(ply, value)| (format!("{name}_{ply}"), *value)),
                ),
            }
        }
        features
    }
}

impl TreeNode {
    /// A move with no replies yet.
    pub fn new(played: Uci, score: String) -> Self {
        Self { played, score, replies: Vec::new(), cut: false }
    }
}

impl SeeminglyGood {
    /// A move and its refutation.
    pub fn new(played: Uci, refutation: Uci) -> Self {
        Self { played, refutation }
    }
}
