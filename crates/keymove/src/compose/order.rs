//! What is to be composed.

use std::ops::RangeInclusive;

use keymove_core::{
    notation,
    shakmaty::{Bitboard, Chess, Move, Position, Role},
};

use super::Material;

/// Why an order can never be met.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// The length is out of range.
    #[error("only mates in 2 to 5 are composed")]
    Length,
    /// The material is malformed, needs promoted men, or cannot mate.
    #[error("impossible material: {0}")]
    Material(String),
    /// Nothing is known of this theme.
    #[error("there is no theme \"{0}\"; the themes are {all}", all = super::themes().join(", "))]
    Theme(String),
}

/// What a key may do. By default it is quiet, as problemists like it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyRules {
    /// Give check.
    pub checks: bool,
    /// Capture.
    pub captures: bool,
    /// Promote.
    pub promotes: bool,
    /// Take a flight without giving one.
    pub takes_flights: bool,
}

impl KeyRules {
    pub(super) const ANY: Self =
        Self { checks: true, captures: true, promotes: true, takes_flights: true };

    /// How many of the rules `key` breaks.
    pub(super) fn broken_by(self, position: &Chess, key: Move) -> usize {
        let (given, taken) = flights_changed(position, key);
        let broken = [
            !self.checks && notation::after(position, key).is_check(),
            !self.captures && key.is_capture(),
            !self.promotes && key.is_promotion(),
            !self.takes_flights && taken > 0 && given == 0,
        ];
        broken.into_iter().filter(|&is_broken| is_broken).count()
    }
}

/// How many flights `key` gives the defending king, and how many it takes.
pub(super) fn flights_changed(position: &Chess, key: Move) -> (usize, usize) {
    let flights = |position: Chess| -> Bitboard {
        position.legal_moves().iter().filter(|m| m.role() == Role::King).map(|m| m.to()).collect()
    };
    let before = position.clone().swap_turn().map_or(Bitboard::EMPTY, flights);
    let after = flights(notation::after(position, key));
    ((after & !before).count(), (before & !after).count())
}

/// The problems that are wanted. The same order always gives the same problems.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// White mates in so many moves, from 2 to 5.
    pub moves: u16,
    /// How many problems.
    pub count: usize,
    /// Another seed gives other problems.
    pub seed: u64,
    /// Exactly these men.
    pub material: Option<Material>,
    /// At most so many men, kings included.
    pub max_men: usize,
    /// The predicted rating must lie in this range.
    pub rating: Option<RangeInclusive<i32>>,
    /// The beauty must be at least this.
    pub min_beauty: Option<f64>,
    /// Each of these [`themes`](super::themes) must occur.
    pub themes: Vec<String>,
    /// What the key may do.
    pub key: KeyRules,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            moves: 3,
            count: 10,
            seed: 1,
            material: None,
            max_men: 32,
            rating: None,
            min_beauty: None,
            themes: Vec::new(),
            key: KeyRules::default(),
        }
    }
}

impl Order {
    pub(super) fn check(&self) -> Result<(), OrderError> {
        let fewest = self.material.map_or(3, Material::men);
        if !(2..=5).contains(&self.moves) {
            Err(OrderError::Length)
        } else if self.max_men < fewest {
            let most = self.max_men;
            Err(OrderError::Material(format!("it takes {fewest} men, and {most} are allowed")))
        } else {
            Ok(())
        }
    }

    /// Whether it leaves so much open that dull problems can be thrown away.
    pub(super) fn is_open(&self) -> bool {
        self.material.is_none()
            && self.max_men >= 8
            && self.rating.is_none()
            && self.min_beauty.is_none()
            && self.themes.is_empty()
    }
}
