//! Choosing a worksheet's puzzles within a collection.

use keymove_core::text::counted;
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

impl Choice {
    /// The puzzles, and warnings of what is left out or short.
    pub fn apply(self, records: Vec<Record>) -> (Vec<Record>, Vec<String>) {
        let (all, mut warnings) = (records.len(), Vec::new());
        let is_printable = |record: &Record| {
            record.puzzle().is_some_and(|it| !it.line().is_empty() || record.other_task().is_some())
        };
        let mut chosen: Vec<_> = records.into_iter().filter(is_printable).enumerate().collect();
        if chosen.len() < all {
            let left_out = counted(all - chosen.len(), "position");
            warnings.push(format!("no solution was given or found for {left_out}, left out"));
        }
        let rating = |record: &Record| record.report.rating.as_ref().map(|rating| rating.value);
        chosen.sort_by_key(|(_, record)| rating(record).unwrap_or(i32::MAX));
        if let Some(level) = self.level {
            let rated = chosen.partition_point(|(_, record)| rating(record).is_some());
            let [start, end] = [0, 1].map(|edge| (rated * (level as usize + edge) + 1) / 3);
            chosen = chosen.drain(start..end).collect();
        }
        let (found, wanted) = (chosen.len(), self.count.unwrap_or(chosen.len()));
        if found < wanted {
            let level = self.level.map_or(String::new(), |level| format!(" {}", level.name()));
            let found = counted(found, format!("{level} puzzle").trim_start());
            warnings.push(format!("the collection has only {found} of the {wanted} asked for"));
        } else {
            let mut places = (0..wanted).map(|at| (2 * at + 1) * found / (2 * wanted)).peekable();
            let mut place = 0..;
            chosen.retain(|_| place.next().and_then(|at| places.next_if_eq(&at)).is_some());
        }
        if self.keeps_order {
            chosen.sort_by_key(|&(at, _)| at);
        }
        (chosen.into_iter().map(|(_, record)| record).collect(), warnings)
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
