//! The `solution` section.

use keymove_core::Stipulation;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Basis, Dual, Failure, Uci, is_false};

/// Whether a problem is as its composer meant it.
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
#[non_exhaustive]
pub enum Status {
    /// It has a solution, none shorter, and no more than are intended.
    Sound,
    /// It has more keys or solutions than are intended.
    Cooked,
    /// It can be solved in fewer moves.
    Short,
    /// It is proved to have no solution.
    NoSolution,
    /// The search ended before any of these was proved.
    #[default]
    Unknown,
}

impl Status {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        <Self as strum::VariantNames>::VARIANTS[self as usize]
    }
}

/// What the exact solver found, or for a study the tables or an engine.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Solution {
    /// The task that was set, or else the shortest mate, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub stipulation: Option<Stipulation>,
    /// The verdict.
    pub status: Status,
    /// What the verdict rests on. Records of version 0.1 have none, and rest on the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// For a short problem, the shortest task that it is proved to fulfil.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub shortest: Option<Stipulation>,
    /// Where the budget ended, the longest form of the task that was searched to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub searched_to: Option<Stipulation>,
    /// The first moves that are proved to fulfil the task, in that many moves or fewer. If
    /// `basis` is an engine, they are its opinion.
    pub keys: Vec<Uci>,
    /// The first moves with exactly one refutation, if they were looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tries: Option<Vec<Try>>,
    /// The solutions in help play, shortest first.
    pub lines: Vec<Vec<Uci>>,
    /// Whether something that was asked for may be missing.
    pub truncated: bool,
    /// The play after each key, the main line's first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub play: Vec<KeyPlay>,
    /// The defences that would already lose in time if the defender had to start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set_play: Vec<Variation>,
    /// The solutions in help play if the first move is left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set_lines: Vec<Vec<Uci>>,
    /// The defences whose only answer differs from phase to phase.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_mates: Vec<ChangedMate>,
    /// The move by which a study's line fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// The other moves that work beside those of a study's line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub duals: Vec<Dual>,
    /// Remarks in words, such as what would make an insoluble problem soluble.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The kind of each of `notes`, such as `budget-ended`. Records of version 0.1 have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub note_codes: Vec<String>,
    /// The work done, on request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}

/// A move of the side that starts, with the play after it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Attack {
    /// The move.
    #[serde(rename = "move")]
    pub played: Uci,
    /// The quickest wins if the defender could pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threats: Vec<Attack>,
    /// Whether it neither checks nor threatens.
    #[serde(default, skip_serializing_if = "is_false")]
    pub zugzwang: bool,
    /// The defences that lose, but for those that leave every threat standing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Variation>,
    /// Whether the play goes on, and is not given.
    #[serde(default, skip_serializing_if = "is_false")]
    pub continues: bool,
}

/// Defences that are answered in the same way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Variation {
    /// The defender's moves.
    pub defences: Vec<Uci>,
    /// The quickest answers. There is none where a defence ends self or reflex play.
    pub continuations: Vec<Attack>,
    /// Whether there is a choice of answers.
    pub dual: bool,
}

/// A key, with what a judge notes about it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KeyPlay {
    /// The move and the play after it.
    #[serde(flatten)]
    pub attack: Attack,
    /// The moves that it needs.
    pub length: u16,
    /// Whether it gives check.
    pub checks: bool,
    /// Whether it captures.
    pub captures: bool,
    /// The squares that it opens to the defending king.
    pub gives_flights: Vec<String>,
    /// The squares that it closes to that king.
    pub takes_flights: Vec<String>,
}

/// A first move that only one defence refutes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Try {
    /// The move, and the answers to the other defences.
    #[serde(flatten)]
    pub attack: Attack,
    /// That defence.
    pub refutation: Uci,
}

/// A defence with its answer in each phase where it has exactly one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangedMate {
    /// The defence.
    pub defence: Uci,
    /// The set play, then the tries, then the keys.
    pub phases: Vec<Change>,
}

/// The answer to a defence in one phase.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// The try or key. The set play has none.
    pub after: Option<Uci>,
    /// The answer.
    pub continuation: Uci,
}

/// The work that a record took. It differs from run to run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stats {
    /// Positions examined.
    pub nodes: u64,
    /// Time on the clock.
    pub seconds: f64,
}

impl Attack {
    /// A move with no play after it.
    pub fn new(played: Uci) -> Self {
        Self { played, threats: vec![], zugzwang: false, variations: vec![], continues: false }
    }

    /// How many variations after it, at any depth, have a dual.
    pub fn duals(&self) -> usize {
        let in_variation = |variation: &Variation| {
            usize::from(variation.dual)
                + variation.continuations.iter().map(Self::duals).sum::<usize>()
        };
        self.variations.iter().map(in_variation).chain(self.threats.iter().map(Self::duals)).sum()
    }
}

impl Variation {
    /// One defence with its answers.
    pub fn new(defence: Uci, continuations: Vec<Attack>) -> Self {
        Self { defences: vec![defence], dual: continuations.len() > 1, continuations }
    }
}

impl KeyPlay {
    /// A key with nothing noted yet.
    pub fn new(attack: Attack, length: u16) -> Self {
        Self {
            attack,
            length,
            checks: false,
            captures: false,
            gives_flights: vec![],
            takes_flights: vec![],
        }
    }
}

impl Try {
    /// A try and its refutation.
    pub fn new(attack: Attack, refutation: Uci) -> Self {
        Self { attack, refutation }
    }
}

impl ChangedMate {
    /// A defence with no phase yet.
    pub fn new(defence: Uci) -> Self {
        Self { defence, phases: Vec::new() }
    }
}

impl Change {
    /// The answer after a first move, or in the set play.
    pub fn new(after: Option<Uci>, continuation: Uci) -> Self {
        Self { after, continuation }
    }
}

impl Stats {
    /// So many nodes in so many seconds.
    pub fn new(nodes: u64, seconds: f64) -> Self {
        Self { nodes, seconds }
    }
}
