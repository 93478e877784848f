//! The ratings of puzzles and of those who try them, by Glickman's Glicko-2.

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

/// Glickman's suggestion for an unrated player.
const FIRST_VOLATILITY: f64 = 0.06;

/// A rating with its uncertainty.
///
/// Glickman's example, in which a win is a failed attempt:
///
/// ```
/// use keymove_rating::Glicko;
///
/// let tried = [(1400.0, 30.0, false), (1550.0, 100.0, true), (1700.0, 300.0, true)];
/// let period = tried.map(|(rating, deviation, solved)| (Glicko::new(rating, deviation), solved));
/// let after = Glicko::new(1500.0, 200.0).after(&period);
/// assert!((after.rating - 1464.06).abs() < 0.01 && (after.deviation - 151.52).abs() < 0.01);
/// assert!((after.volatility - 0.05999).abs() < 1e-5);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glicko {
    /// The estimate.
    pub rating: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// How much the true rating is taken to drift.
    pub volatility: f64,
    /// How many attempts it rests on.
    pub attempts: u32,
}

impl Glicko {
    /// An estimate that rests on no attempt.
    pub fn new(rating: f64, deviation: f64) -> Self {
        Self { rating, deviation, volatility: FIRST_VOLATILITY, attempts: 0 }
    }

    /// The rating after one rating period, in which each of these players solved it or did not.
    #[must_use]
    pub fn after(self, attempts: &[(Self, bool)]) -> Self {
        // Further apart, the expected score rounds to 1, and the variance divides by zero.
        const WIDEST_GAP: f64 = 2000.0;
        let result = |&(player, solved): &(Self, bool)| {
            let rating = player.rating.max(self.rating - WIDEST_GAP).min(self.rating + WIDEST_GAP);
            (Self { rating, ..player }.parts(), if solved { Outcomes::LOSS } else { Outcomes::WIN })
        };
        let results: Vec<_> = attempts.iter().map(result).collect();
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&self.parts(), &results, &Glicko2Config::new());
        let attempts = self.attempts.saturating_add(results.len() as u32);
        Self { rating, deviation, volatility, attempts }
    }

    /// A player's rating after one rating period, with one puzzle in it.
    #[must_use]
    pub fn after_trying(self, puzzle: Self, solved: bool) -> Self {
        self.after(&[(puzzle, !solved)])
    }

    fn parts(self) -> Glicko2Rating {
        let Self { rating, deviation, volatility, .. } = self;
        Glicko2Rating { rating, deviation, volatility }
    }
}
