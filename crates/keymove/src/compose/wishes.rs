//! The rating, beauty and themes that an order asks for.

use std::ops::RangeInclusive;

use keymove_core::{Budget, Theme, shakmaty::Chess, text::excerpt};
use keymove_report::{Beauty, Report};
use keymove_solver::{Detail, Solver};

use super::{Order, OrderError, Rejection, groundwork};
use crate::analysis::Rater;

/// The themes that are read exactly from the solution.
#[rustfmt::skip]
const EXACT: [Theme; 25] = {
    use Theme::*;
    [
        Albino, Allumwandlung, BackRankMate, Battery, CrossCheck, CrossFlights, DiscoveredAttack,
        DiscoveredCheck, DoubleCheck, Fork, Grimshaw, ModelMates, Novotny, Pickaninny, Pin,
        Promotion, PureMate, Sacrifice, Skewer, SmotheredMate, StarFlights, Switchback,
        Underpromotion, XRay, Zugzwang,
    ]
};

/// The themes that can be ordered: those that are read exactly from the solution, then Lichess's
/// others, which the network predicts. Each may be written in any of its [spellings](Theme).
pub fn themes() -> Vec<&'static str> {
    let is_new = |name: &&str| Theme::from_lichess(name).is_none_or(|it| !EXACT.contains(&it));
    let predicted = keymove_rating::THEMES.into_iter().filter(is_new);
    EXACT.into_iter().map(Theme::name).chain(predicted).collect()
}

#[derive(Debug)]
pub(super) struct Wishes {
    rating: Option<RangeInclusive<i32>>,
    min_beauty: Option<f64>,
    exact: Vec<Theme>,
    /// Places in the network's themes.
    predicted: Vec<usize>,
    rater: Rater,
    solver: Solver,
}

fn shows(beauty: &Beauty, theme: Theme) -> bool {
    beauty.commentary.iter().chain(&beauty.patterns).any(|remark| remark.kind.parse() == Ok(theme))
}

impl Wishes {
    pub fn new(order: &Order, rater: Rater) -> Result<Self, OrderError> {
        let (mut exact, mut predicted) = (Vec::new(), Vec::new());
        for written in &order.themes {
            let unknown = || OrderError::Theme(excerpt(written));
            let theme: Theme = written.parse().map_err(|_| unknown())?;
            if EXACT.contains(&theme) {
                exact.push(theme);
            } else {
                let is_it = |&name: &&str| theme.on_lichess() == Some(name);
                predicted.push(keymove_rating::THEMES.iter().position(is_it).ok_or_else(unknown)?);
            }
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
        let is_missing =
            |&&theme: &&Theme| beauty.as_ref().is_none_or(|found| !shows(found, theme));
        let Some(&key) = puzzle.line().first() else { return f64::INFINITY };
        let play = solved.solution.play.first().map_or(&[][..], |play| &play.attack.variations);
        let gap = |&theme: &Theme| {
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
        let Some(themes) = &mut report.themes else { return };
        themes.extend(self.exact.iter().filter_map(|theme| theme.on_lichess()).map(Into::into));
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
            || !self.exact.iter().all(|&theme| beauty.is_some_and(|found| shows(found, theme)))
        {
            Err("it lacks a theme of the order's")
        } else {
            Ok(())
        }
    }
}
