//! What a network says about one puzzle.

/// Lichess's themes, in the order of the networks' outputs.
#[rustfmt::skip]
pub const THEMES: [&str; 59] = [
    "advancedPawn", "advantage", "anastasiaMate", "arabianMate", "attackingF2F7", "attraction",
    "backRankMate", "bishopEndgame", "bodenMate", "capturingDefender", "castling", "clearance",
    "crushing", "defensiveMove", "deflection", "discoveredAttack", "doubleBishopMate",
    "doubleCheck", "dovetailMate", "enPassant", "endgame", "equality", "exposedKing", "fork",
    "hangingPiece", "hookMate", "interference", "intermezzo", "killBoxMate", "kingsideAttack",
    "knightEndgame", "long", "mate", "mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5",
    "middlegame", "oneMove", "opening", "pawnEndgame", "pin", "promotion", "queenEndgame",
    "queenRookEndgame", "queensideAttack", "quietMove", "rookEndgame", "sacrifice", "short",
    "skewer", "smotheredMate", "trappedPiece", "underPromotion", "veryLong", "vukovicMate",
    "xRayAttack", "zugzwang",
];

/// The networks predict ratings standardised by these.
pub(crate) const RATING_MEAN: f32 = 1500.0;
pub(crate) const RATING_SPREAD: f32 = 550.0;

pub(crate) fn standard(rating: f32) -> f32 {
    (rating - RATING_MEAN) / RATING_SPREAD
}

/// A network's raw output for one puzzle, on Lichess's puzzle scale.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The weighted mean of the moves' ratings.
    pub rating: f32,
    /// The standard deviation of its error, if the network has one.
    pub sd: Option<f32>,
    /// Each of the solver's moves.
    pub moves: Vec<MovePrediction>,
    /// One logit for each of [`THEMES`].
    pub theme_logits: Vec<f32>,
    /// What the last layer sees, averaged over the positions as the rating is. A model with two
    /// networks gives the larger one's, and then the other's.
    pub embedding: Vec<f32>,
    /// Whether the embedding is unlike those of puzzles from games. Only a model with a head can tell.
    pub is_unlike: bool,
    /// What a head has added to the network's own rating.
    pub(crate) correction: f32,
}

/// A network's raw output for one of the solver's moves.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MovePrediction {
    /// The rating that the move contributes.
    pub rating: f32,
    /// Its share of the puzzle's rating. The shares sum to 1.
    pub weight: f32,
    /// Minus the log of the probability that the policy gave the move.
    pub surprise: f32,
}

/// The probability of each legal move, in shakmaty's order. Promotions on one square share theirs.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Guesses {
    /// After the network's first layer.
    pub glance: Vec<f32>,
    /// After all the layers that do not see the solution.
    pub considered: Vec<f32>,
}

/// What either network's head gives for one position, before the positions are joined.
pub(crate) struct PositionOutput {
    pub standard_rating: f32,
    pub weight_logit: f32,
    pub surprise: f32,
    pub features: Vec<f32>,
}

impl Prediction {
    /// Joins the positions by a softmax-weighted mean (Schütt et al., equation 1).
    pub(crate) fn join(
        positions: &[PositionOutput],
        sd: Option<f32>,
        theme_logits: Vec<f32>,
    ) -> Self {
        let mut weights: Vec<f32> = positions.iter().map(|p| p.weight_logit).collect();
        crate::kernel::softmax(&mut weights);
        let mut embedding = vec![0.0; positions.first().map_or(0, |first| first.features.len())];
        for (position, weight) in positions.iter().zip(&weights) {
            embedding.iter_mut().zip(&position.features).for_each(|(sum, x)| *sum += weight * x);
        }
        let predict = |(position, weight): (&PositionOutput, f32)| MovePrediction {
            rating: RATING_MEAN + RATING_SPREAD * position.standard_rating,
            weight,
            surprise: position.surprise,
        };
        let moves: Vec<_> = positions.iter().zip(weights).map(predict).collect();
        let rating = moves.iter().map(|m| m.weight * m.rating).sum();
        Self { rating, sd, moves, theme_logits, embedding, is_unlike: false, correction: 0.0 }
    }

    /// Corrects the rating. The moves go along, so that it stays their weighted mean.
    pub(crate) fn move_to(&mut self, rating: f32) {
        let change = rating - self.rating;
        self.moves.iter_mut().for_each(|m| m.rating += change);
        self.correction += change;
        self.rating = rating;
    }

    /// Takes a better model's word on all but the embedding, whose meaning must not vary.
    pub(crate) fn defer_to(&mut self, better: Self) {
        let correction = self.correction + better.rating - self.rating;
        *self = Self { embedding: std::mem::take(&mut self.embedding), correction, ..better };
    }

    /// The themes that are more likely present than not.
    pub fn themes(&self) -> Vec<&'static str> {
        let logits = THEMES.into_iter().zip(&self.theme_logits);
        logits.filter(|(_, logit)| **logit > 0.0).map(|(theme, _)| theme).collect()
    }

    pub(crate) fn is_finite(&self) -> bool {
        let moves = self.moves.iter().flat_map(|m| [m.rating, m.surprise]);
        moves.chain([self.rating]).chain(self.sd).all(f32::is_finite)
    }
}
