//! The parts of the `solution` section that are about a study.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Uci;

/// What a verdict rests on.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Basis {
    /// An exact search: it is proved.
    Search,
    /// The tablebases: it is proved.
    Tablebase,
    /// An engine: it is an opinion.
    Engine,
}

/// How far another move that works departs from the line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DualKind {
    /// It need not come back to the line.
    Dual,
    /// The defender can force it back into the line, and it is no slower.
    Transposition,
    /// It is the line's promotion, to another man.
    Promotion,
    /// The defender can force it back into the line, which it reaches later.
    LossOfTime,
}

/// Moves of one kind that work in place of one of the line's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Dual {
    /// The place in the line of the move that they replace, from 1.
    pub ply: usize,
    /// The moves. An engine lists at most six for one place.
    pub moves: Vec<Uci>,
    /// Their kind.
    pub kind: DualKind,
    /// The same in a sentence.
    pub text: String,
}

/// A move of the solver's that does not reach the goal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Failure {
    /// Its place in the line, from 1.
    pub ply: usize,
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// The play after it that shows it to fail.
    pub refutation: Vec<Uci>,
    /// The moves that work in its place.
    pub instead: Vec<Uci>,
    /// The same in sentences.
    pub text: String,
}

impl Basis {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Dual {
    /// Other moves than the line's at `ply`.
    pub fn new(ply: usize, moves: Vec<Uci>, kind: DualKind, text: String) -> Self {
        Self { ply, moves, kind, text }
    }
}

impl Failure {
    /// The failure of the line's move at `ply`.
    pub fn new(
        ply: usize,
        played: Uci,
        refutation: Vec<Uci>,
        instead: Vec<Uci>,
        text: String,
    ) -> Self {
        Self { ply, played, refutation, instead, text }
    }
}
