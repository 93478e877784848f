//! What one player's games show. Its JSON form is the output of `keymove review`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{MomentKind, Report, is_false};

/// One player's tactics, over some games.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Review {
    /// The version of this form.
    pub schema: u32,
    /// The player's name, as the games most often have it.
    pub player: String,
    /// How many games were reviewed.
    pub games: usize,
    /// Whether the run ended before all the games were read.
    #[serde(skip_serializing_if = "is_false")]
    pub is_cut_short: bool,
    /// It is null where there are too few chances to say.
    pub strength: Option<Strength>,
    /// The chances to mate or to win men.
    #[serde(flatten)]
    pub attack: Breakdown,
    /// The opponents' threats to do so. One that was met counts as found.
    pub threats: Breakdown,
    /// The chances that the player's moves gave, and how many of those the opponents found.
    pub allowed: Breakdown,
    /// Up to three themes, the most pressing first.
    pub work_on: Vec<Focus>,
    /// The places in `moments` of a few other chances that were missed.
    pub missed_examples: Vec<usize>,
    /// The same for the tactics that the player allowed.
    pub allowed_examples: Vec<usize>,
    /// There is none unless enough of the games have dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
    /// The engine that judged the moves.
    pub engine: String,
    /// All that was counted, in the order of the games. The examples have their answers.
    pub moments: Vec<Report>,
}

/// The rating that best explains which tactics the player found and missed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Strength {
    /// On Lichess's scale, as the puzzles' ratings are.
    pub value: i32,
    /// Its standard deviation.
    pub sd: i32,
}

/// How many chances there were, and how many were taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Count {
    /// How many there were.
    pub chances: usize,
    /// How many were taken.
    pub found: usize,
}

/// Some chances: in all, by theme and by phase. Each has one theme and one phase.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Breakdown {
    /// All of them.
    pub total: Count,
    /// The most frequent first.
    pub themes: IndexMap<String, Count>,
    /// `opening`, `middlegame` and `endgame`, as Lichess divides a game.
    pub phases: IndexMap<String, Count>,
}

/// A theme to work on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Focus {
    /// The theme.
    pub theme: String,
    /// Whether it is about the player's chances, or the opponents' threats.
    pub kind: MomentKind,
    /// How the player did.
    #[serde(flatten)]
    pub count: Count,
    /// How many a player would find who does as this one does in the other themes.
    pub expected: f64,
    /// Whether the shortfall is more than chance. If not, the theme is only one that was often missed.
    pub is_weakness: bool,
    /// The places in `moments` of a few that were missed.
    pub examples: Vec<usize>,
}

/// The strength over time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trend {
    /// Which way it goes, beyond chance.
    pub direction: Direction,
    /// The earliest first.
    pub periods: Vec<Period>,
}

/// Which way a strength goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    /// Up.
    Rising,
    /// Down.
    Falling,
    /// Any change may be chance.
    Unclear,
}

/// The games between two dates.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Period {
    /// The first date, such as `2025-03-14`, or `2025` if no more is known.
    pub from: String,
    /// The last.
    pub to: String,
    /// How many games there are.
    pub games: usize,
    /// The strength in them.
    pub strength: Strength,
}

/// What one game has shown of one player.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedGame {
    /// A hash of its players, its date and its moves.
    pub identity: String,
    /// Its date.
    pub date: Option<String>,
    /// The player's moments in it.
    pub moments: Vec<Report>,
}

impl ReviewedGame {
    /// The game of this identity.
    pub fn new(identity: String, date: Option<String>, moments: Vec<Report>) -> Self {
        Self { identity, date, moments }
    }
}

impl Strength {
    /// A strength and its standard deviation.
    pub fn new(value: i32, sd: i32) -> Self {
        Self { value, sd }
    }
}

impl Count {
    /// Counts one more.
    pub fn add(&mut self, is_found: bool) {
        self.chances += 1;
        self.found += usize::from(is_found);
    }

    /// How many were not taken.
    pub fn missed(self) -> usize {
        self.chances.saturating_sub(self.found)
    }
}

impl Focus {
    /// A theme that is no proved weakness, with no examples yet.
    pub fn new(theme: String, kind: MomentKind, count: Count, expected: f64) -> Self {
        Self { theme, kind, count, expected, is_weakness: false, examples: Vec::new() }
    }
}

impl Trend {
    /// What some periods show.
    pub fn new(direction: Direction, periods: Vec<Period>) -> Self {
        Self { direction, periods }
    }
}

impl Period {
    /// So many games, from one date to another.
    pub fn new([from, to]: [String; 2], games: usize, strength: Strength) -> Self {
        Self { from, to, games, strength }
    }
}
