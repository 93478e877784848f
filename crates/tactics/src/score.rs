//! How good a position is for the side to move.

use std::{fmt, ops::Neg};

/// The steepness of Lichess's curve from centipawns to winning chances.
const STEEPNESS: f64 = 0.003_682_08;

/// Centipawns, or a mate, for the side to move. Higher is better.
///
/// ```
/// use keymove_tactics::Score;
///
/// assert!(Score::mate_in(2) > Score::mate_in(5) && Score::mate_in(5) > Score::centipawns(900));
/// assert_eq!(Score::mate_in(-3).to_string(), "#-3");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// Mate on the board. A mate that is so many plies away is worth that much less.
    pub(crate) const MATE: i32 = 30_000;
    /// No score in centipawns is larger.
    pub(crate) const LARGEST: i32 = 20_000;
    /// The score from which Lichess and the meaningful tree count a position as won.
    pub const WINNING: Self = Self(200);
    /// By how much in winning chances a puzzle's move must beat the next best, on Lichess.
    pub const UNIQUE_GAP: f64 = 0.7;

    /// An advantage in hundredths of a pawn.
    pub fn centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::LARGEST, Self::LARGEST))
    }

    /// Mate in so many moves; if negative or zero, being mated in so many.
    pub fn mate_in(moves: i32) -> Self {
        let moves = moves.clamp(-1000, 1000);
        Self(if moves > 0 { Self::MATE + 1 - 2 * moves } else { -Self::MATE - 2 * moves })
    }

    /// The inverse of [`Self::mate_in`], for a mate.
    pub fn moves_to_mate(self) -> Option<i32> {
        (self.0.abs() > Self::LARGEST)
            .then(|| (Self::MATE - self.0.abs() + 1) / 2 * self.0.signum())
    }

    /// Whether the side to move mates.
    pub fn is_winning_mate(self) -> bool {
        self.0 > Self::LARGEST
    }

    /// The centipawns. A mate counts as 10,000 less 100 for each move, and no less than 5,000.
    pub fn as_centipawns(self) -> i32 {
        match self.moves_to_mate() {
            Some(moves) => (10_000 - 100 * moves.abs()).max(5000) * self.0.signum(),
            None => self.0.clamp(-5000, 5000),
        }
    }

    /// Lichess's winning chances, from -1 to 1.
    pub fn chances(self) -> f64 {
        match self.moves_to_mate() {
            Some(_) => self.0.signum().into(),
            None => (STEEPNESS * f64::from(self.0) / 2.0).tanh(),
        }
    }

    /// The lowest score with at least these winning chances.
    pub fn with_chances(chances: f64) -> Self {
        Self::centipawns((2.0 * chances.clamp(-1.0, 1.0).atanh() / STEEPNESS).ceil() as i32)
    }

    /// The score of the move that led here, for the side that made it.
    #[must_use]
    pub fn one_ply_earlier(self) -> Self {
        Self(-self.0 + if self.moves_to_mate().is_some() { self.0.signum() } else { 0 })
    }

    /// The inverse of [`Self::one_ply_earlier`].
    #[must_use]
    pub(crate) fn one_ply_later(self) -> Self {
        Self(-self.0 - if self.moves_to_mate().is_some() { self.0.signum() } else { 0 })
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// "+2.84" or "#3".
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.moves_to_mate() {
            Some(moves) => write!(f, "#{moves}"),
            None => write!(f, "{:+.2}", f64::from(self.0) / 100.0),
        }
    }
}

/// The text is not a score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a score is in pawns, such as -1.25, or a mate, such as #3")]
pub struct NotAScore;

/// Reads pawns or a mate, as [`Display`](fmt::Display) and PGN's `[%eval]` write them.
impl std::str::FromStr for Score {
    type Err = NotAScore;

    fn from_str(text: &str) -> Result<Self, NotAScore> {
        let pawns = || text.parse::<f64>().ok().filter(|pawns| pawns.is_finite());
        let mate = text.strip_prefix('#').and_then(|moves| moves.parse().ok()).map(Self::mate_in);
        mate.or_else(|| Some(Self::centipawns((100.0 * pawns()?).round() as i32))).ok_or(NotAScore)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_moves_from_either_side() {
        assert_eq!(
            [3, -3, 0].map(|moves| Score::mate_in(moves).moves_to_mate()),
            [3, -3, 0].map(Some)
        );
        assert_eq!(Score::mate_in(0).one_ply_earlier(), Score::mate_in(1));
        assert_eq!(Score::mate_in(2).one_ply_earlier(), Score::mate_in(-2));
        assert_eq!(Score::mate_in(-2).one_ply_later(), Score::mate_in(2));
    }

    #[test]
    fn chances_follow_lichesss_formula() {
        let expected = 2.0 / (1.0 + (-0.003_682_08_f64 * 300.0).exp()) - 1.0;
        assert!((Score::centipawns(300).chances() - expected).abs() < 1e-12);
        assert_eq!(Score::with_chances(expected - 1e-9), Score::centipawns(300));
    }
}
