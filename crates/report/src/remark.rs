//! A sentence about a puzzle, with what to draw for it.

use keymove_core::{motif::Motif, shakmaty::Move};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Uci;

/// Something worth pointing out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Remark {
    /// What kind of thing it is, such as `fork`.
    pub kind: String,
    /// The sentence, with no full stop.
    pub text: String,
    /// The place in the main line of the move that it is about, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// That move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub played: Option<Uci>,
    /// The reply that shows that move to be wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Uci>,
    /// Arrows, such as `d5g8`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrows: Vec<String>,
    /// Squares to mark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub squares: Vec<String>,
}

impl Remark {
    /// A sentence about no move in particular.
    pub fn new(kind: impl Into<String>, text: impl Into<String>) -> Self {
        Self { kind: kind.into(), text: text.into(), ..Self::default() }
    }

    /// A motif that was found in `line`.
    pub fn of_motif(motif: &Motif, line: &[Move]) -> Self {
        Self {
            ply: Some(motif.index + 1),
            played: line.get(motif.index).map(|&m| m.into()),
            arrows: motif.arrows.iter().map(|(from, to)| format!("{from}{to}")).collect(),
            squares: motif.squares.into_iter().map(|square| square.to_string()).collect(),
            ..Self::new(motif.kind.name(), motif.text.clone())
        }
    }
}
