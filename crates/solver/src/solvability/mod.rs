//! Iqbal's solvability ("Computationally Estimating the Solvability of Forced Mate Sequences").

mod clock;

use std::{sync::LazyLock, time::Instant};

use keymove_core::{
    Budget, material_value,
    shakmaty::{Chess, Position},
};
use keymove_report::{Distribution, Percentiles, Solvability, SolvabilityClass, rounded};

use crate::{Limited, board::Board};

/// How the engine's solving time is measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clock {
    /// The nodes of a frozen search over a fixed rate. It is the same on every machine.
    #[default]
    Nodes,
    /// That search's real time, best of five, as in the paper.
    Wall,
}

impl Clock {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nodes => clock::NAME,
            Self::Wall => "wall",
        }
    }

    /// What a table of percentiles for scores by this clock says that it measures.
    pub fn measure(self) -> String {
        format!("solvability/{}", self.name())
    }

    /// The seconds until a mate in `moves` is found, and whether the clock stopped first.
    pub(crate) fn time(
        self,
        board: &Board,
        moves: u16,
        budget: &mut Budget,
    ) -> Limited<(f64, bool)> {
        let mut timed = || {
            let start = Instant::now();
            Ok((clock::nodes(board, moves, budget)?, start.elapsed().as_secs_f64()))
        };
        let (nodes, mut seconds) = timed()?;
        match self {
            Self::Nodes => seconds = nodes as f64 / clock::NODES_A_SECOND,
            Self::Wall => {
                for _ in 1..5 {
                    seconds = seconds.min(timed()?.1);
                }
            }
        }
        Ok((seconds, nodes == clock::MOST_NODES))
    }
}

/// The scores of published compositions by [`Clock::Nodes`], for each length.
pub fn reference_percentiles() -> &'static Percentiles {
    static TABLE: LazyLock<Percentiles> = LazyLock::new(|| {
        let json = include_str!("../../../../models/solvability-percentiles.json");
        Percentiles::from_json(json).expect("the built-in table is valid")
    });
    &TABLE
}

/// V, section 3: past 100, a hundred variations count as one.
pub fn adjusted_variations(variations: u64) -> f64 {
    let variations = variations as f64;
    if variations > 100.0 { 100.0 + variations / 100.0 - 1.0 } else { variations }
}

/// S = EST × 1000 + PC + SV + V − ML, section 3.
///
/// ```
/// use keymove_solver::solvability::{adjusted_variations, score};
///
/// // The paper's example. It prints 112, which leaves out the last term.
/// assert_eq!(score(0.078, 6, 14, 14, 3), 109.0);
/// assert_eq!(adjusted_variations(165), 100.65);
/// ```
pub fn score(seconds: f64, men: u32, material: u32, variations: u64, moves: u16) -> f64 {
    seconds * 1000.0 + f64::from(men + material) + adjusted_variations(variations)
        - f64::from(moves)
}

/// The class, section 4: easy up to the 33rd percentile, and difficult above the 67th.
fn class(score: f64, [low, high]: [f64; 2]) -> SolvabilityClass {
    match score {
        _ if score <= low => SolvabilityClass::Easy,
        _ if score <= high => SolvabilityClass::Moderate,
        _ => SolvabilityClass::Difficult,
    }
}

/// [`complete_among`] the mates of the same length.
pub(crate) fn complete(found: &mut Solvability, position: &Chess, reference: Option<&Percentiles>) {
    complete_among(found, position, reference.and_then(|table| table.for_length(found.length)));
}

/// Given the time, the variations and the length, fills in the rest, and ranks it among `scores`.
pub fn complete_among(found: &mut Solvability, position: &Chess, scores: Option<&Distribution>) {
    let board = position.board();
    found.men = board.occupied().count() as u32;
    found.material = board.iter().map(|(_, piece)| u32::from(material_value(piece.role))).sum();
    found.seconds = rounded(found.seconds, 6);
    found.adjusted_variations = rounded(adjusted_variations(found.variations), 2);
    found.score =
        rounded(score(found.seconds, found.men, found.material, found.variations, found.length), 3);
    if let Some(scores) = scores {
        found.class = Some(class(found.score, [33, 67].map(|percent| scores.value_at(percent))));
        found.percentile = Some(scores.percentile_of(found.score));
    }
}
