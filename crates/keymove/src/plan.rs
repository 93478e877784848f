//! What each command computes by default, so that every front end gives the same answers.

use std::{num::NonZeroUsize, time::Duration};

use keymove_formats::Sections;
use keymove_solver::{Detail, Limits, SolveOptions, Solver, solvability::Clock};

use crate::{Analyzer, Rater, Selection, Solving};

/// The solver's budget where it is one analysis among several: about two seconds.
const SHARED_NODES: u64 = 50_000_000;
/// The same for a position that may hold no mate.
const SHARED_OPEN_NODES: u64 = 3_000_000;
/// Its budget for each problem where it is what the user came for.
const SOLVING_TIME: Duration = Duration::from_secs(60);

/// The settings from which an [`Analyzer`] is built.
///
/// ```
/// use keymove::{Plan, Puzzle, Rater, rating::Shipped};
///
/// let analyzer = Plan::analyze().build(|| Rater::shipped(Shipped::Fast))?;
/// let report = analyzer.report(Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "")?);
/// assert_eq!(report.solution.unwrap().keys[0].to_string(), "a1a6");
/// assert!(report.rating.unwrap().extrapolated);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plan {
    /// The sections that are wanted.
    pub sections: Sections,
    /// Which records the solver takes, if `solution` is wanted.
    pub solving: Solving,
    /// How it works.
    pub solve: SolveOptions,
}

impl Plan {
    /// Nothing is wanted yet, and every budget is small.
    pub fn empty() -> Self {
        let mut solve = SolveOptions::default();
        (solve.limits, solve.open_limits) =
            (Limits::nodes(SHARED_NODES), Limits::nodes(SHARED_OPEN_NODES));
        solve.solvability = Some(Clock::Nodes);
        Self { sections: Sections::default(), solving: Solving::Mates, solve }
    }

    /// Every section that applies.
    pub fn analyze() -> Self {
        let mut plan = Self::rate();
        (plan.sections.solution, plan.sections.solvability) = (true, true);
        plan
    }

    /// `rating` and `themes`.
    pub fn rate() -> Self {
        let mut plan = Self::empty();
        plan.sections.rating = true;
        plan
    }

    /// `solution` and `solvability`, with a minute for each problem.
    pub fn solve() -> Self {
        let mut plan = Self { solving: Solving::Everything, ..Self::empty() };
        (plan.sections.solution, plan.sections.solvability) = (true, true);
        plan.solve.limits = Limits::new(None, Some(SOLVING_TIME));
        plan.solve.open_limits = SolveOptions::default().open_limits;
        plan
    }

    /// Replaces the default budget of every search.
    pub fn limit(&mut self, limits: Limits) {
        (self.solve.limits, self.solve.open_limits) = (limits, limits);
    }

    /// Says how many cores the analyses share.
    pub fn share_cores(&mut self, threads: NonZeroUsize) {
        self.solve.threads = threads;
    }

    /// Adds the sections that `selection` reads.
    pub fn provide_for(&mut self, selection: &Selection) {
        let needed = selection.needs();
        self.sections.rating |= needed.rating;
        self.sections.solution |= needed.solution || needed.solvability;
        self.sections.solvability |= needed.solvability;
        if needed.rating || needed.solvability {
            self.solve.detail = self.solve.detail.max(Detail::MainLine);
        }
    }

    /// The analyzer. `rater` is called only if a network is needed.
    pub fn build<E>(self, rater: impl FnOnce() -> Result<Rater, E>) -> Result<Analyzer, E> {
        let Self { sections, mut solving, mut solve } = self;
        let mut analyzer = Analyzer::new();
        if sections.rating {
            analyzer = analyzer.with_rater(rater()?);
        }
        if !sections.solvability || solve.detail < Detail::MainLine {
            solve.solvability = None;
        }
        if !sections.solution {
            (solving, solve.detail) = (Solving::MissingLines, Detail::MainLine);
        }
        if sections.solution || sections.rating {
            analyzer = analyzer.with_solver(Solver::new(solve), solving);
        }
        Ok(analyzer)
    }
}
