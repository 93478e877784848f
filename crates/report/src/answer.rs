//! The `answer` section.

use keymove_core::Goal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Uci, is_false};

/// What a puzzle is about: what wins, why, and why the other moves fail.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Answer {
    /// What the solver reaches. There is none if the line does not work.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("enum" = ["mate", "stalemate", "win", "draw"]))]
    pub goal: Option<Goal>,
    /// What to print under the diagram, such as "White to play and win a piece".
    pub task: String,
    /// A nudge that does not give the move away.
    pub hint: String,
    /// The idea and the gain, in sentences that are made from `facts` and `outcome`.
    pub summary: String,
    /// What has come of the line once the exchanges are over. There is none if it does not work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// What the board shows, in the order of the line.
    pub facts: Vec<Fact>,
    /// One for each of the solver's moves in the main line.
    pub steps: Vec<Step>,
    /// The lines that the input gives beside the main one, as it gives them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub side_lines: Vec<SideLine>,
}

/// What a line comes to.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Outcome {
    /// What kind of thing is reached.
    pub kind: OutcomeKind,
    /// The solver's gain since the diagram, by 1, 3, 3, 5 and 9, after `continuation`.
    pub gain: i32,
    /// The best play from the end of the line to the end of the exchanges.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub continuation: Vec<Uci>,
    /// The engine's score at the end of the line, for the solver, such as `+2.84`. A mate has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
}

/// What kind of thing a line reaches.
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
pub enum OutcomeKind {
    /// Checkmate.
    Mate,
    /// Stalemate.
    Stalemate,
    /// Men are won.
    Material,
    /// A pawn promotes, and that is the gain.
    Promotion,
    /// The position is better or won, with no gain that can be counted yet.
    #[default]
    Advantage,
    /// A draw, or a level position.
    Draw,
}

/// A theme, with the men that show it. Squares are those of the position after the move at `ply`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Fact {
    /// The theme: by Lichess's name if it has one, else in lower case with hyphens.
    pub kind: String,
    /// The move that shows it, from 1. A theme of the whole line has its first or last.
    pub ply: usize,
    /// The man that acts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The men that it acts on.
    pub targets: Vec<String>,
    /// The square that is at stake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub square: Option<String>,
    /// What is threatened, after a pass, and for `parry` before the move; for `immunity`, the capture and its punishment; for
    /// `preparation`, the next move if it is played at once, and its refutation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Uci>,
    /// Its sentence, if the summary has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// One of the solver's moves, with the others that a pupil may play or ask about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The main line's move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// Every move that must be marked right, the main line's first.
    #[serde(default)]
    pub accepted: Vec<Uci>,
    /// The tempting wrong moves, the likeliest first.
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
    /// The other replies to the main line's move that are worth knowing.
    #[serde(default)]
    pub defences: Vec<Defence>,
}

/// A wrong move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mistake {
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// The play after it that shows it to be wrong. There is none after a stalemate.
    pub refutation: Vec<Uci>,
    /// The same in a sentence.
    pub text: String,
}

/// A reply that the main line does not show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Defence {
    /// The reply.
    #[serde(rename = "move")]
    pub played: Uci,
    /// The play after it, from the solver's answer on.
    pub line: Vec<Uci>,
    /// The same in a sentence.
    #[serde(default)]
    pub text: String,
}

/// A line of the input's own. Keymove vouches only that its moves are legal.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SideLine {
    /// The place in the main line of the move that its first move replaces, from 1.
    pub ply: usize,
    /// Its moves.
    pub line: Vec<Uci>,
    /// Its author's words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Whether its author gives it as a wrong way for the solver.
    #[serde(skip_serializing_if = "is_false")]
    pub is_try: bool,
}

impl Step {
    /// A move that is the only right one, with nothing noted yet.
    pub fn new(played: Uci) -> Self {
        Self { played, accepted: vec![played], mistakes: Vec::new(), defences: Vec::new() }
    }
}

impl Mistake {
    /// A wrong move, with why it is wrong.
    pub fn new(played: Uci, refutation: Vec<Uci>, text: String) -> Self {
        Self { played, refutation, text }
    }
}

impl Defence {
    /// A reply, with what follows.
    pub fn new(played: Uci, line: Vec<Uci>, text: String) -> Self {
        Self { played, line, text }
    }
}
