//! What a library knows of a pupil. Its JSON form is the output of `keymove pupil`.
//!
//! Dates are written `2026-03-14`, and are those of the machine's time zone.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::review::{Count, Strength};

/// How a pupil is doing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Pupil")]
#[non_exhaustive]
pub struct Progress {
    /// The pupil's name.
    pub name: String,
    /// The class, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// Over all the puzzles.
    pub rating: Skill,
    /// Each theme that has been tried, the weakest first.
    pub themes: Vec<ThemeSkill>,
    /// The rating at the end of each day with attempts, the earliest first.
    pub history: Vec<Day>,
    /// How many puzzles were failed, and are not yet known by heart.
    pub to_repeat: usize,
    /// How many of those are due.
    pub due: usize,
    /// The worksheets, the earliest first.
    pub sheets: Vec<SheetGiven>,
    /// The latest review of the pupil's games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<ReviewGiven>,
}

/// A Glicko-2 rating on the puzzles' scale, from first attempts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Skill {
    /// The rating.
    pub value: i32,
    /// Its standard deviation.
    pub sd: i32,
    /// How many puzzles it rests on.
    pub attempts: usize,
    /// How many of them were solved.
    pub solved: usize,
}

/// How a pupil does in one theme.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ThemeSkill {
    /// The theme, by Lichess's name.
    pub theme: String,
    /// The rating in it.
    #[serde(flatten)]
    pub rating: Skill,
    /// Whether it is below the overall rating by more than chance.
    pub is_weakness: bool,
}

/// A pupil's rating on one day.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Day {
    /// The date.
    pub date: String,
    /// The rating.
    pub rating: i32,
}

/// A worksheet that was printed for a pupil.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SheetGiven {
    /// Its number among the pupil's, as it is printed.
    pub number: u32,
    /// Its title.
    pub title: String,
    /// When it was printed.
    pub date: String,
    /// How many puzzles it has.
    pub puzzles: usize,
    /// How many of them are marked.
    pub marked: usize,
    /// How many are marked right.
    pub solved: usize,
}

/// What a review of a pupil's games said.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewGiven {
    /// When it was attached.
    pub date: String,
    /// How many games it is of.
    pub games: usize,
    /// The strength in them, if there were chances enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    /// The chances to mate or to win men, and how many were taken.
    pub chances: Count,
    /// The same by theme, the most frequent first.
    pub themes: IndexMap<String, Count>,
    /// The themes to work on, the most pressing first.
    pub work_on: Vec<String>,
}

/// One try at one puzzle.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tried {
    /// The date.
    pub date: String,
    /// The puzzle's id.
    pub id: String,
    /// Its number in the library.
    pub number: i64,
    /// Its rating then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    /// Its themes.
    pub themes: Vec<String>,
    /// Whether it was solved.
    pub solved: bool,
    /// Whether the pupil had tried it before. Only first attempts are rated.
    pub is_repeat: bool,
    /// The pupil's moves, if they are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// The sheet that it was on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<u32>,
}

/// Some weeks of sheets, for a pupil or for a rating.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Course {
    /// Whose it is, unless it is for a rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pupil: Option<String>,
    /// The rating that it starts from.
    pub rating: i32,
    /// The weeks, in order.
    pub weeks: Vec<Week>,
}

/// One sheet of a course.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Week {
    /// Its number, from 1.
    pub week: usize,
    /// The theme of most of its puzzles. The others go over earlier weeks' themes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// The mean rating of its puzzles.
    pub rating: i32,
    /// Their ids, the easiest first.
    pub puzzles: Vec<String>,
    /// Their numbers in the library.
    pub numbers: Vec<i64>,
}
