//! The seventeen terms of one line, and their sum.

use keymove_core::{
    motif::Played,
    notation,
    shakmaty::{Chess, Move},
};

use crate::{
    combination::Combination,
    principles,
    themes::{self, Scene},
};

/// The names of P1 to P7 in reports.
pub const PRINCIPLES: [&str; 7] = [
    "heuristic_violations",
    "weakest_piece",
    "piece_power",
    "less_material",
    "sacrifice",
    "economy",
    "sparsity",
];

/// The names of T1 to T10 in reports.
#[rustfmt::skip]
pub const THEMES: [&str; 10] = [
    "fork", "pin", "skewer", "x_ray", "discovered_attack", "zugzwang", "smothered_mate",
    "cross_check", "promotion", "switchback",
];

/// The unrounded terms of a line.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Terms {
    /// In the order of [`PRINCIPLES`]. Those that need a mate are `None` without one.
    pub principles: [Option<f64>; 7],
    /// In the order of [`THEMES`]. Those that do not occur are `None`.
    pub themes: [Option<f64>; 10],
}

impl Terms {
    /// Scores a legal line for the side that mates, or without a mate for the side that starts.
    pub fn of(start: &Chess, line: &[Move]) -> Self {
        let positions = notation::positions(start, line);
        let Some(line) = &Combination::new(Played::along(&positions, line)) else {
            return Self::default();
        };
        let scenes: Vec<Scene> = line.winners_moves().map(Scene::new).collect();
        let after_each_move =
            |theme: fn(&Scene) -> Option<f64>| themes::total(scenes.iter().filter_map(theme));
        Self {
            principles: [
                Some(principles::heuristic_violations(line)),
                principles::weakest_piece(line),
                Some(principles::piece_power(line)),
                Some(principles::less_material(line)),
                Some(principles::sacrifice(line)),
                principles::economy(line),
                Some(principles::sparsity(line)),
            ],
            themes: [
                after_each_move(themes::fork),
                after_each_move(themes::pin),
                after_each_move(themes::skewer),
                after_each_move(themes::x_ray),
                after_each_move(themes::discovered_attack),
                themes::zugzwang(line),
                themes::smothered_mate(line),
                themes::cross_check(line),
                themes::promotion(line),
                themes::switchback(line),
            ],
        }
    }

    /// A, equation 16: the sum of all the terms.
    pub fn score(&self) -> f64 {
        self.principles.iter().chain(&self.themes).flatten().sum()
    }

    /// Each term's mean. A theme that occurs in some lines counts as zero in the others.
    pub fn mean(lines: &[Self]) -> Self {
        let mean = |term: &dyn Fn(&Self) -> Option<f64>| {
            Some(lines.iter().filter_map(term).reduce(|a, b| a + b)? / lines.len() as f64)
        };
        Self {
            principles: std::array::from_fn(|at| mean(&|line| line.principles[at])),
            themes: std::array::from_fn(|at| mean(&|line| line.themes[at])),
        }
    }
}
