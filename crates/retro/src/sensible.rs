//! John Mount's filter for sensible positions ("Exploring Chess Positions and Counts").
//!
//! It tells what is plausible, and proves nothing either way.

use std::{collections::BTreeSet, fmt, sync::LazyLock};

use keymove_core::{
    motif::bare,
    shakmaty::{Board, Color, File, Setup, attacks},
};
use serde::{Deserialize, Serialize};

use crate::{
    Obstacle,
    material::{missing, promotions, too_many_men, unplayable},
    mobility::forward,
};

const FORMAT: u64 = 1;

/// What the numbers of a [`Summary`] count.
#[rustfmt::skip]
pub const STATISTICS: [&str; 7] = [
    "reversed_files", "white_promotions", "black_promotions", "files_of_3_pawns", "files_of_4_pawns",
    "files_of_5_pawns", "files_of_6_pawns",
];

/// Mount's seven [`STATISTICS`]. In each, more is more surprising.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Summary(pub [u8; 7]);

impl Summary {
    /// The statistics of a board.
    pub fn of(board: &Board) -> Self {
        let black_pawns = board.by_piece(Color::Black.pawn());
        let above_black = (0..6).fold(black_pawns, |span, _| span | forward(span, Color::White));
        let reversed = above_black & board.by_piece(Color::White.pawn());
        let mut summary = [
            0,
            promotions(board, Color::White) as u8,
            promotions(board, Color::Black) as u8,
            0,
            0,
            0,
            0,
        ];
        for file in File::ALL {
            summary[0] += u8::from((reversed & file).any());
            if let pawns @ 3..=6 = (board.pawns() & file).count() {
                summary[pawns] += 1;
            }
        }
        Self(summary)
    }

    fn is_within(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, bound)| own <= bound)
    }
}

/// Why a position is not sensible. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objection {
    /// It breaks the first or the second base rule.
    Invalid(Obstacle),
    /// These promotions are more than twice those missing men.
    TooFewCaptures(usize, usize),
    /// The statistic at this place has this value, and the closure allows only that much.
    Bound(usize, u8, u8),
    /// Each statistic occurs, but never all at once.
    Combination(Summary),
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |at: usize, value: u8| {
            format!("{} = {value}", STATISTICS.get(at).unwrap_or(&"?").replace('_', " "))
        };
        match self {
            Self::Invalid(obstacle) => obstacle.fmt(f),
            Self::TooFewCaptures(promotions, missing) => {
                write!(f, "{promotions} promotions are more than twice the {missing} missing men")
            }
            Self::Bound(at, value, most) => {
                write!(f, "{}, and the games have at most {most}", named(*at, *value))
            }
            Self::Combination(Summary(values)) => {
                let parts = values
                    .iter()
                    .enumerate()
                    .filter(|(_, value)| **value > 0)
                    .map(|(at, &value)| named(at, value));
                write!(f, "no game has {} at once", keymove_core::text::listed(parts))
            }
        }
    }
}

/// Why a closure cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClosureError {
    /// The text is not a closure.
    #[error("it is not a closure: {0}")]
    Malformed(String),
    /// A later Keymove wrote it.
    #[error("it has format {0}; this Keymove reads {FORMAT}")]
    Format(u64),
}

/// The summaries that are no larger than one seen in some games, stored as the largest of those.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closure {
    format: u64,
    /// Where the games came from.
    pub source: String,
    /// How many they were.
    pub games: u64,
    maxima: BTreeSet<Summary>,
}

impl Closure {
    /// A closure that has seen no game yet.
    pub fn new(source: impl Into<String>) -> Self {
        Self { format: FORMAT, source: source.into(), games: 0, maxima: BTreeSet::new() }
    }

    /// One that bounds nothing, which leaves the three base rules.
    pub fn unbounded() -> Self {
        Self { maxima: [Summary([u8::MAX; 7])].into(), ..Self::new("the base rules alone") }
    }

    /// The one fitted on real games. It is the default, since it is real games that puzzles should look like.
    pub fn of_real_games() -> &'static Self {
        static CLOSURE: LazyLock<Closure> =
            LazyLock::new(|| Closure::built_in(include_str!("../../../models/closure-games.json")));
        &CLOSURE
    }

    /// The one fitted on short random games, as Mount's was.
    pub fn of_random_games() -> &'static Self {
        static CLOSURE: LazyLock<Closure> = LazyLock::new(|| {
            Closure::built_in(include_str!("../../../models/closure-random.json"))
        });
        &CLOSURE
    }

    fn built_in(json: &str) -> Self {
        Self::from_json(json).expect("the built-in closure is valid")
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(json: &str) -> Result<Self, ClosureError> {
        let malformed = |error: serde_json::Error| ClosureError::Malformed(error.to_string());
        let value: serde_json::Value =
            serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(malformed)?;
        match value["format"].as_u64() {
            Some(other) if other != FORMAT => Err(ClosureError::Format(other)),
            _ => serde_json::from_value(value).map_err(malformed),
        }
    }

    /// The closure as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string() + "\n"
    }

    /// Takes in every position of one game.
    pub fn add_game<'a>(&mut self, boards: impl IntoIterator<Item = &'a Board>) {
        self.games += 1;
        for summary in boards.into_iter().map(Summary::of) {
            if !self.contains(summary) {
                self.maxima.retain(|other| !other.is_within(summary));
                self.maxima.insert(summary);
            }
        }
    }

    /// Whether some game had a summary at least as large.
    pub fn contains(&self, summary: Summary) -> bool {
        self.maxima.iter().any(|&seen| summary.is_within(seen))
    }

    /// The largest value of each statistic.
    pub fn bounds(&self) -> Summary {
        Summary(std::array::from_fn(|at| {
            self.maxima.iter().map(|seen| seen.0[at]).max().unwrap_or(0)
        }))
    }

    /// Whether the position passes the base rules and lies in the closure.
    pub fn accepts(&self, setup: &Setup) -> bool {
        broken_base_rule(setup).is_none() && self.contains(Summary::of(&setup.board))
    }

    /// The first base rule that the position breaks, and each bound that it passes.
    pub fn objections(&self, setup: &Setup) -> Vec<Objection> {
        let (mut found, summary) =
            (Vec::from_iter(broken_base_rule(setup)), Summary::of(&setup.board));
        if !self.contains(summary) {
            let pairs = summary.0.into_iter().zip(self.bounds().0).enumerate();
            let bounds: Vec<_> = pairs
                .filter(|(_, (value, most))| value > most)
                .map(|(at, (value, most))| Objection::Bound(at, value, most))
                .collect();
            found.extend(if bounds.is_empty() {
                vec![Objection::Combination(summary)]
            } else {
                bounds
            });
        }
        found
    }
}

/// A valid position, an army that promotions explain, and a missing man for every two promotions.
///
/// As in the python-chess that Mount used, two checks are invalid only if they are in line with the king.
fn broken_base_rule(setup: &Setup) -> Option<Objection> {
    let board = &setup.board;
    let impossible_checks = || {
        let (checkers, king) = (bare::checkers(board, setup.turn), board.king_of(setup.turn)?);
        let are_in_line =
            checkers.more_than_one() && attacks::aligned(checkers.first()?, checkers.last()?, king);
        (checkers.count() > 2 || are_in_line).then_some(Obstacle::Checks(checkers))
    };
    let invalid = unplayable(setup)
        .or_else(impossible_checks)
        .or_else(|| Color::ALL.into_iter().find_map(|side| too_many_men(board, side)));
    let [promoted, lost] =
        [promotions, missing].map(|count| count(board, Color::White) + count(board, Color::Black));
    invalid
        .map(Objection::Invalid)
        .or((promoted > 2 * lost).then_some(Objection::TooFewCaptures(promoted, lost)))
}
