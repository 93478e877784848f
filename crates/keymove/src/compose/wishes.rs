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

/// The themes that can be ordered: those that are read from the whole solution, then Lichess's
/// others, which are read from its main line. Each may be written in any of its [spellings](Theme).
pub fn themes() -> Vec<&'static str> {
    let others = Theme::ALL.iter().copied().filter(|&it| is_of_a_line(it) && !EXACT.contains(&it));
    EXACT.into_iter().map(Theme::name).chain(others.map(Theme::tag)).collect()
}

fn is_of_a_line(theme: Theme) -> bool {
    theme.on_lichess().is_some()
        && !matches!(theme, Theme::Master | Theme::MasterVsMaster | Theme::SuperGm)
}

#[derive(Debug)]
pub(super) struct Wishes {
    rating: Option<RangeInclusive<i32>>,
    min_beauty: Option<f64>,
    exact: Vec<Theme>,
    of_the_line: Vec<Theme>,
    rater: Rater,
    solver: Solver,
}

fn shows(beauty: &Beauty, theme: Theme) -> bool {
    beauty.commentary.iter().chain(&beauty.patterns).any(|remark| remark.kind.parse() == Ok(theme))
}

impl Wishes {
    pub fn new(order: &Order, rater: Rater) -> Result<Self, OrderError> {
        let (mut exact, mut of_the_line) = (Vec::new(), Vec::new());
        for written in &order.themes {
            let unknown = || OrderError::Theme(excerpt(written));
            let theme: Theme = written.parse().map_err(|_| unknown())?;
            if EXACT.contains(&theme) {
                exact.push(theme);
            } else if is_of_a_line(theme) {
                of_the_line.push(theme);
            } else {
                return Err(unknown());
            }
        }
        let solver = super::solver(if exact.is_empty() { Detail::MainLine } else { Detail::Full });
        let (rating, min_beauty) = (order.rating.clone(), order.min_beauty);
        Ok(Self { rating, min_beauty, exact, of_the_line, rater, solver })
    }

    /// How far a sound problem is from the rating and the themes, in points of merit.
    pub fn distance(&self, position: &Chess, moves: u16, budget: &Budget) -> f64 {
        const MISSED: f64 = 2.5;
        const UNPREPARED: f64 = 12.0;
        let needs_network = self.rating.is_some() || !self.of_the_line.is_empty();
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
            // The rule says whether a theme is there, and the network how near the line is to it.
            let (shown, logits) = (keymove_tactics::themes::of(&puzzle), &prediction.theme_logits);
            let absent = self.of_the_line.iter().filter(|it| !shown.contains(it)).map(|theme| {
                let place = keymove_rating::THEMES.binary_search(&theme.tag());
                place.map_or(1.0, |at| (-0.4 * f64::from(logits[at])).max(0.1))
            });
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
        let is_shown = |theme: &Theme| report.themes.iter().flatten().any(|it| it == theme.tag());
        if self.min_beauty.is_some_and(|least| beauty.is_none_or(|found| found.score < least)) {
            Err("its beauty is below the order's")
        } else if (self.rating.as_ref())
            .is_some_and(|range| rating.is_none_or(|found| !range.contains(&found.value)))
        {
            Err("its rating is outside the order's")
        } else if !self.of_the_line.iter().all(is_shown)
            || !self.exact.iter().all(|&theme| beauty.is_some_and(|found| shows(found, theme)))
        {
            Err("it lacks a theme of the order's")
        } else {
            Ok(())
        }
    }
}
