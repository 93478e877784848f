//! The `beauty` section.

use indexmap::IndexMap;
use keymove_core::Stipulation;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Percentiles, Remark, Report, Status, Uci, Verdict, is_false};

/// Iqbal and Yaacob's score of a line, or its mean over a problem's full-length lines.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Beauty {
    /// The sum of the principles and the themes. Only scores of one `length` compare.
    pub score: f64,
    /// The seven principles, less two if the score is partial.
    pub principles: IndexMap<String, f64>,
    /// Those of the ten themes that occur.
    pub themes: IndexMap<String, f64>,
    /// The winner's moves.
    pub length: u16,
    /// Whether the line does not end in mate, so that some terms are missing.
    pub partial: bool,
    /// Whether it has another task than a directmate, on which the model was never tested.
    pub unvalidated: bool,
    /// For `games` and `compositions`, the share of mates as long that score lower, from 0 to 100.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub percentiles: IndexMap<String, f64>,
    /// How many full-length lines a problem has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variations: Option<u64>,
    /// Whether they are so many that only some were scored.
    #[serde(skip_serializing_if = "is_false")]
    pub sampled: bool,
    /// The one that scores highest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<BestLine>,
    /// `pure`, `model` or `ideal`, if the main line's mate is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = ["pure", "model", "ideal"]))]
    pub mate: Option<String>,
    /// The classic problem themes in the solution. They do not score.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patterns: Vec<Remark>,
    /// The motifs of the main line, as players define them.
    pub commentary: Vec<Remark>,
}

/// A problem's most beautiful line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BestLine {
    /// Its score.
    pub score: f64,
    /// Its moves.
    pub moves: Vec<Uci>,
}

impl BestLine {
    /// A line with its score.
    pub fn new(score: f64, moves: Vec<Uci>) -> Self {
        Self { score, moves }
    }
}

impl Beauty {
    /// Adds its percentile in `table` under `name`, if it is a directmate of a length there.
    pub fn rank_among(&mut self, name: &str, table: &Percentiles) {
        if let Some(scores) =
            table.for_length(self.length).filter(|_| !self.partial && !self.unvalidated)
        {
            self.percentiles.insert(name.into(), scores.percentile_of(self.score));
        }
    }
}

/// The entries that are ranked against each other for beauty, in the order in which they are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RankingGroup {
    /// Games and puzzles with no stipulation.
    Lines,
    /// Sound problems with this stipulation.
    Problems(Stipulation),
    /// Problems that are not proved sound.
    Unsound,
    /// Positions that cannot arise in a game.
    Illegal,
    /// Records with no position.
    Bad,
}

impl RankingGroup {
    /// The group of a report.
    pub fn of(report: &Report) -> Self {
        match (report.stipulation, &report.solution) {
            _ if report.error.is_some() => Self::Bad,
            _ if report
                .legality
                .as_ref()
                .is_some_and(|found| found.verdict == Verdict::Illegal) =>
            {
                Self::Illegal
            }
            (Some(_), Some(found)) if found.status != Status::Sound => Self::Unsound,
            (Some(task), _) => Self::Problems(task),
            (None, _) => Self::Lines,
        }
    }

    /// Whether its entries compete, and are not only listed.
    pub fn is_ranked(self) -> bool {
        matches!(self, Self::Lines | Self::Problems(_))
    }
}
