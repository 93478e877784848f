//! How many puzzles of each rating and idea are wanted.

use std::collections::{HashMap, HashSet};

use keymove::Report;

const LOWEST: i32 = 400;
const HIGHEST: i32 = 2400;
const BAND: i32 = 200;
/// A band takes any puzzle until it has this many, and then only those of ideas that it lacks.
const IN_A_BAND: usize = 280;
const FEWEST_OF_AN_IDEA: usize = 10;
const MOST_OF_AN_IDEA: usize = 90;

/// A puzzle is counted under the first of these that it has. The rarer come first.
#[rustfmt::skip]
const IDEAS: [&str; 23] = [
    "smotheredMate", "doubleCheck", "xRayAttack", "interference", "capturingDefender",
    "trappedPiece", "backRankMate", "skewer", "intermezzo", "attraction", "deflection",
    "clearance", "discoveredAttack", "pin", "promotion", "pawnEndgame", "mateIn1", "mateIn2",
    "mateIn3", "sacrifice", "fork", "hangingPiece", "quietMove",
];

#[derive(Clone, Default)]
pub struct Quota {
    counts: HashMap<(i32, &'static str), usize>,
    ids: HashSet<String>,
}

impl Quota {
    /// Counts the puzzle, if it is still wanted.
    pub fn takes(&mut self, report: &Report) -> bool {
        let (Some(rating), Some(themes)) = (&report.rating, &report.themes) else { return false };
        let band = rating.value.min(HIGHEST - 1) / BAND;
        let idea = IDEAS.into_iter().find(|idea| themes.iter().any(|it| it == idea)).unwrap_or("");
        let in_band: usize = self.counts.iter().filter(|it| it.0.0 == band).map(|it| it.1).sum();
        let count = self.counts.entry((band, idea)).or_default();
        let most = if in_band < IN_A_BAND { MOST_OF_AN_IDEA } else { FEWEST_OF_AN_IDEA };
        let is_wanted = (LOWEST..=HIGHEST).contains(&rating.value)
            && *count < most
            && self.ids.insert(report.id.clone());
        *count += usize::from(is_wanted);
        is_wanted
    }
}
