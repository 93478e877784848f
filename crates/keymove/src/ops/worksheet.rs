//! Choosing a worksheet's puzzles within a collection.

use keymove_core::{
    Coded,
    text::{counted, listed},
};
use keymove_formats::Record;
use keymove_report::Difficulty;

/// Which of a collection's puzzles are printed. The default is all, easiest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Only this third of the collection, by rating.
    pub level: Option<Difficulty>,
    /// So many, spread evenly from the easiest to the hardest.
    pub count: Option<usize>,
    /// Whether they stay in the order in which they come.
    pub keeps_order: bool,
}

/// What a worksheet lacks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Shortage {
    /// So many positions have no line.
    #[error("no solution was given or found for {}, left out", counted(*.0, "position"))]
    Unsolved(usize),
    /// The lines of the puzzles with these numbers do not work.
    #[error("the given line does not work in no. {}: see the key", listed(.0.iter().map(usize::to_string)))]
    Failing(Vec<usize>),
    /// So many puzzles have only their moves in the key.
    #[error("no answer was worked out for {}, within the limits", counted(*.0, "puzzle"))]
    Unanswered(usize),
    /// What is wrong with one of several sheets.
    #[error("{0}: {1}")]
    OnSheet(String, Box<Shortage>),
    /// A pupil's puzzles are on average so many points harder than was aimed at, or easier if it is negative.
    #[error("the library has few puzzles {} enough for {}: these are about {} points {}", if *.1 > 0 { "easy" } else { "hard" }, .0, .1.abs(), if *.1 > 0 { "too hard" } else { "too easy" })]
    Unsuited(String, i32),
    /// A PDF cannot show this name.
    #[error(
        "the PDF's font lacks letters of \"{0}\": print it as HTML, or spell the name in Latin letters"
    )]
    Unprintable(String),
    /// Too few of the library's puzzles are new to a pupil, or to a course.
    #[error("the library has only {} of the {wanted} asked for that {owner} has not seen; `keymove import` adds more", counted(*.found, "puzzle"))]
    TooFewUnseen {
        /// Whose sheet it is.
        owner: String,
        /// How many puzzles it has.
        found: usize,
        /// How many are wanted.
        wanted: usize,
    },
    /// The collection is too small.
    #[error(
        "the collection has only {} of the {wanted} asked for",
        counted(*.found, &level.map_or("puzzle".into(), |level| format!("{} puzzle", level.name())))
    )]
    TooFew {
        /// How many puzzles it has.
        found: usize,
        /// How many are wanted.
        wanted: usize,
        /// Of which level.
        level: Option<Difficulty>,
    },
}

impl Coded for Shortage {
    fn code(&self) -> &str {
        match self {
            Self::OnSheet(_, shortage) => shortage.code(),
            Self::Unsuited(..) => "unsuited",
            Self::Unprintable(_) => "unprintable",
            Self::Unsolved(_) => "unsolved",
            Self::Failing(_) => "line-fails",
            Self::Unanswered(_) => "out-of-budget",
            Self::TooFew { .. } | Self::TooFewUnseen { .. } => "too-few",
        }
    }
}

pub(super) fn is_printable(record: &Record) -> bool {
    record.puzzle().is_some_and(|it| !it.line().is_empty() || record.other_task().is_some())
}

pub(super) fn rating(record: &Record) -> Option<i32> {
    record.report.known_rating()
}

impl Choice {
    /// The puzzles, and warnings of what is left out or short.
    pub fn apply(self, records: Vec<Record>) -> (Vec<Record>, Vec<String>) {
        let all = records.len();
        let rated = records.into_iter().filter(is_printable).map(|it| (rating(&it), it));
        let (chosen, shortages) = self.among(rated.collect(), all);
        (chosen, shortages.iter().map(ToString::to_string).collect())
    }

    /// Chooses among the printable ones of `all` records, given with their ratings.
    pub(super) fn among<T>(
        self,
        rated: Vec<(Option<i32>, T)>,
        all: usize,
    ) -> (Vec<T>, Vec<Shortage>) {
        let mut chosen: Vec<_> = rated.into_iter().enumerate().collect();
        let mut shortages = Vec::new();
        if chosen.len() < all {
            shortages.push(Shortage::Unsolved(all - chosen.len()));
        }
        chosen.sort_by_key(|(_, (rating, _))| rating.unwrap_or(i32::MAX));
        if let Some(level) = self.level {
            let rated = chosen.partition_point(|(_, (rating, _))| rating.is_some());
            let [start, end] = [0, 1].map(|edge| (rated * (level as usize + edge) + 1) / 3);
            chosen = chosen.drain(start..end).collect();
        }
        let (found, wanted) = (chosen.len(), self.count.unwrap_or(chosen.len()));
        if found < wanted {
            shortages.push(Shortage::TooFew { found, wanted, level: self.level });
        } else {
            let mut places = (0..wanted).map(|at| (2 * at + 1) * found / (2 * wanted)).peekable();
            let mut place = 0..;
            chosen.retain(|_| place.next().and_then(|at| places.next_if_eq(&at)).is_some());
        }
        if self.keeps_order {
            chosen.sort_by_key(|&(at, _)| at);
        }
        (chosen.into_iter().map(|(_, (_, item))| item).collect(), shortages)
    }
}

#[test]
fn a_level_is_a_third_and_a_count_is_spread_over_it() {
    let rated = |value| {
        let puzzle = crate::Puzzle::from_text("k7/8/K7/8/8/8/8/7R w - -", "Rh8#").unwrap();
        let mut record = Record::from(puzzle);
        record.report.rating.get_or_insert_default().value = value;
        record
    };
    let choose = |level, count| {
        let choice = Choice { level, count, keeps_order: false };
        let (records, warnings) = choice.apply((1..=12).rev().map(rated).collect());
        (Vec::from_iter(records.into_iter().map(|it| it.report.rating.unwrap().value)), warnings)
    };
    assert_eq!(choose(Some(Difficulty::Medium), None), (vec![5, 6, 7, 8], vec![]));
    assert_eq!(choose(None, Some(3)).0, [3, 7, 11]);
    let (hard, warnings) = choose(Some(Difficulty::Hard), Some(5));
    assert_eq!(hard, [9, 10, 11, 12]);
    assert_eq!(warnings, ["the collection has only 4 hard puzzles of the 5 asked for"]);
}
