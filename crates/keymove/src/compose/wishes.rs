//! The rating, beauty and themes that an order asks for.

use std::ops::RangeInclusive;

use keymove_core::{Budget, shakmaty::Chess, text::excerpt};
use keymove_report::{Beauty, Report};
use keymove_solver::{Detail, Solver};

use super::{Order, OrderError, Rejection, groundwork};
use crate::Rater;

/// The themes that are read exactly from the solution.
#[rustfmt::skip]
const EXACT: [&str; 25] = [
    "albino", "allumwandlung", "back-rank-mate", "battery", "cross-check", "cross-flights",
    "discovered-attack", "discovered-check", "double-check", "fork", "grimshaw", "model-mates",
    "novotny", "pickaninny", "pin", "promotion", "pure-mate", "sacrifice", "skewer",
    "smothered-mate", "star-flights", "switchback", "underpromotion", "x-ray", "zugzwang",
];

fn is_same(a: &str, b: &str) -> bool {
    let letters = |name: &str| {
        let letters = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        letters.trim_end_matches('s').to_owned()
    };
    letters(a) == letters(b)
}

/// The themes that can be ordered: those that are read exactly from the solution, then Lichess's
/// others, which the network predicts. Case and hyphens do not matter.
pub fn themes() -> Vec<&'static str> {
    let is_new = |name: &&str| !EXACT.iter().any(|exact| is_same(exact, name));
    EXACT.into_iter().chain(keymove_rating::THEMES.into_iter().filter(is_new)).collect()
}

#[derive(Debug)]
pub(super) struct Wishes {
    rating: Option<RangeInclusive<i32>>,
    min_beauty: Option<f64>,
    exact: Vec<&'static str>,
    /// Places in the network's themes.
    predicted: Vec<usize>,
    rater: Rater,
    solver: Solver,
}

fn shows(beauty: &Beauty, theme: &str) -> bool {
    beauty.commentary.iter().chain(&beauty.patterns).any(|remark| is_same(&remark.kind, theme))
}

impl Wishes {
    pub fn new(order: &Order, rater: Rater) -> Result<Self, OrderError> {
        let (mut exact, mut predicted) = (Vec::new(), Vec::new());
        for theme in &order.themes {
            let by_rule = EXACT.into_iter().find(|name| is_same(name, theme));
            let by_network = keymove_rating::THEMES.iter().position(|name| is_same(name, theme));
            if by_rule.is_none() && by_network.is_none() {
                return Err(OrderError::Theme(excerpt(theme)));
            }
            exact.extend(by_rule);
            predicted.extend(by_network.filter(|_| by_rule.is_none()));
        }
        let solver = super::solver(if exact.is_empty() { Detail::MainLine } else { Detail::Full });
        let (rating, min_beauty) = (order.rating.clone(), order.min_beauty);
        Ok(Self { rating, min_beauty, exact, predicted, rater, solver })
    }

    /// How far a sound problem is from the rating and the themes, in points of merit.
    pub fn distance(&self, position: &Chess, moves: u16, budget: &Budget) -> f64 {
        const MISSED: f64 = 2.5;
        const UNPREPARED: f64 = 12.0;
        let needs_network = self.rating.is_some() || !self.predicted.is_empty();
        if !needs_network && self.exact.is_empty() {
            return 0.0;
        }
        let mut puzzle = super::problem(position, moves);
        let solved = self.solver.solve_within(&puzzle, budget);
        if puzzle.set_line(solved.continuation).is_err() {
            return f64::INFINITY;
        }
        let one_line = [puzzle.line().to_vec()];
        let beauty = keymove_beauty::of_problem(&puzzle, &solved.solution, &one_line, 1);
        let is_missing = |theme: &&&str| beauty.as_ref().is_none_or(|found| !shows(found, theme));
        let Some(&key) = puzzle.line().first() else { return f64::INFINITY };
        let play = solved.solution.play.first().map_or(&[][..], |play| &play.attack.variations);
        let gap = |theme: &&str| {
            MISSED + UNPREPARED * (1.0 - groundwork::laid(theme, position, key, play))
        };
        let mut distance: f64 = self.exact.iter().filter(is_missing).map(gap).sum();
        let (model, calibration) = (self.rater.model(), self.rater.calibration());
        for prediction in needs_network.then(|| model.predict(&[&puzzle])).into_iter().flatten() {
            let Some(prediction) = prediction else { return f64::INFINITY };
            let value = f64::from(calibration.rating(model.name(), &puzzle, &prediction).value);
            let outside = self.rating.iter().map(|range| {
                (f64::from(*range.start()) - value).max(value - f64::from(*range.end())) / 100.0
            });
            let absent =
                self.predicted.iter().map(|&at| -0.4 * f64::from(prediction.theme_logits[at]));
            let gaps = outside.chain(absent).filter(|&gap| gap > 0.0);
            distance += gaps.map(|gap| MISSED + gap).sum::<f64>();
        }
        distance
    }

    /// Adds the ordered themes that Lichess has too, so that selecting by them finds the problem.
    pub fn tag(&self, report: &mut Report) {
        let is_ordered = |name: &&str| self.exact.iter().any(|exact| is_same(exact, name));
        let Some(themes) = &mut report.themes else { return };
        themes.extend(keymove_rating::THEMES.into_iter().filter(is_ordered).map(Into::into));
        themes.sort();
        themes.dedup();
    }

    pub fn check(&self, report: &Report) -> Result<(), Rejection> {
        let (beauty, rating) = (report.beauty.as_ref(), report.rating.as_ref());
        let is_predicted = |&at: &usize| {
            report.themes.iter().flatten().any(|theme| theme == keymove_rating::THEMES[at])
        };
        if self.min_beauty.is_some_and(|least| beauty.is_none_or(|found| found.score < least)) {
            Err("its beauty is below the order's")
        } else if (self.rating.as_ref())
            .is_some_and(|range| rating.is_none_or(|found| !range.contains(&found.value)))
        {
            Err("its rating is outside the order's")
        } else if !self.predicted.iter().all(is_predicted)
            || !self.exact.iter().all(|theme| beauty.is_some_and(|found| shows(found, theme)))
        {
            Err("it lacks a theme of the order's")
        } else {
            Ok(())
        }
    }
}
