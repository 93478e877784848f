//! What each command computes by default, so that every front end gives the same answers.

use std::{num::NonZeroUsize, time::Duration};

use keymove_formats::Sections;
use keymove_solver::{Detail, Limits, SolveOptions, Solver, solvability::Clock};
use keymove_tactics::Effort;

use crate::{
    Analyzer, Arbiter, Finishes, Judge, Judging, Rater, Selection, Solving, Stipulation, Tactician,
};

/// The solver's budget where it is one analysis among several: about two seconds.
const SHARED_NODES: u64 = 50_000_000;
/// The same for a position that may hold no mate.
const SHARED_OPEN_NODES: u64 = 1_000_000;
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
    /// The engine, and how it works.
    pub tactics: Tactician,
    /// How legality is judged.
    pub arbiter: Arbiter,
    /// How beauty is ranked.
    pub judge: Judge,
    /// How puzzles are taken from whole games. Without it, a whole game is a bad record.
    pub finishes: Option<Finishes>,
    /// If set, problems with another stipulation are skipped.
    pub only: Option<Stipulation>,
    /// Whether the sections that a record has from an earlier run are kept, and not computed again.
    pub keeps_results: bool,
}

impl Plan {
    /// Nothing is wanted yet, and every budget is small.
    pub fn empty() -> Self {
        let mut solve = SolveOptions::default();
        (solve.limits, solve.open_limits) =
            (Limits::nodes(SHARED_NODES), Limits::nodes(SHARED_OPEN_NODES));
        solve.solvability = Some(Clock::Nodes);
        Self {
            sections: Sections::default(),
            solving: Solving::Mates,
            solve,
            tactics: Tactician::default(),
            arbiter: Arbiter::default(),
            judge: Judge::default(),
            finishes: None,
            only: None,
            keeps_results: false,
        }
    }

    /// Every section that applies.
    pub fn analyze() -> Self {
        let mut plan = Self::rate();
        (plan.sections.solution, plan.sections.solvability) = (true, true);
        (plan.sections.legality, plan.tactics.first_look) = (true, Some(Effort::nodes(20_000)));
        (plan.sections.verification, plan.sections.explanation) = (true, true);
        (plan.sections.beauty, plan.finishes) = (true, Some(Finishes::default()));
        plan
    }

    /// `beauty`, and a problem's `solution` and `legality`, on which its score and its rank depend.
    pub fn beauty() -> Self {
        let mut plan = Self {
            solving: Solving::Problems,
            finishes: Some(Finishes::default()),
            ..Self::empty()
        };
        (plan.sections.beauty, plan.sections.solution) = (true, true);
        (plan.sections.legality, plan.arbiter.judging) = (true, Judging::Problems);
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

    /// `tree` and `explanation`.
    pub fn tree() -> Self {
        let mut plan = Self::empty();
        (plan.sections.tree, plan.sections.explanation) = (true, true);
        plan
    }

    /// `verification`, with a deeper search than [`Self::analyze`] has.
    pub fn verify() -> Self {
        let mut plan = Self::empty();
        (plan.sections.verification, plan.tactics.verifies_problems) = (true, true);
        plan.tactics.effort = Effort::nodes(250_000);
        plan
    }

    /// `legality`, of any board.
    pub fn legal() -> Self {
        let mut plan = Self::empty();
        (plan.sections.legality, plan.arbiter.judging) = (true, Judging::AnyBoard);
        plan
    }

    /// What each mined puzzle gets.
    pub fn mine() -> Self {
        let mut plan = Self { solving: Solving::Problems, ..Self::rate() };
        (plan.sections.beauty, plan.sections.explanation, plan.sections.solution) =
            (true, true, true);
        (plan.solve.detail, plan.tactics.effort) = (Detail::MainLine, Effort::nodes(30_000));
        plan
    }

    /// What each composed or repaired problem gets: every section that needs no engine.
    pub fn compose() -> Self {
        let mut plan = Self { solving: Solving::Everything, finishes: None, ..Self::analyze() };
        (plan.sections.verification, plan.tactics.engine) = (false, None);
        plan.solve.limits = Limits::nodes(3 * SHARED_NODES);
        plan
    }

    /// What a worksheet prints, where a record lacks it. The engine only finds missing lines.
    pub fn sheet() -> Self {
        let mut plan = Self { solving: Solving::Problems, keeps_results: true, ..Self::rate() };
        (plan.sections.solution, plan.sections.explanation) = (true, true);
        plan.tactics.seeks_temptations = false;
        plan
    }

    /// Gives no search of a record more than `most`, whatever else bounds it.
    pub fn cap_time(&mut self, most: Duration) {
        let Self { solve, tactics, arbiter, .. } = self;
        let all =
            [&mut solve.limits, &mut solve.open_limits, &mut tactics.limits, &mut arbiter.limits];
        all.into_iter()
            .for_each(|limits| limits.time = Some(limits.time.unwrap_or(most).min(most)));
    }

    /// Replaces the default budget of every search.
    pub fn limit(&mut self, limits: Limits) {
        (self.solve.limits, self.tactics.limits, self.arbiter.limits) = (limits, limits, limits);
        // Elsewhere the search for a mate is only a first guess, and keeps its small budget too.
        let first_guess =
            limits.nodes.map_or(SHARED_OPEN_NODES, |nodes| nodes.min(SHARED_OPEN_NODES));
        self.solve.open_limits = if self.solving == Solving::Everything {
            limits
        } else {
            Limits::new(Some(first_guess), limits.time)
        };
    }

    /// Says how many cores the analyses share.
    pub fn share_cores(&mut self, threads: NonZeroUsize) {
        self.solve.threads = threads;
    }

    /// Adds the sections that `selection` reads.
    pub fn provide_for(&mut self, selection: &Selection) {
        let needed = selection.needs();
        self.sections.rating |= needed.rating;
        self.sections.beauty |= needed.beauty;
        if needed.legality && !self.sections.legality {
            (self.sections.legality, self.arbiter.judging) = (true, Judging::Problems);
        }
        self.sections.verification |= needed.verification && self.solving != Solving::Everything;
        if needed.solution || needed.solvability {
            self.solving =
                if self.solving == Solving::Everything { self.solving } else { Solving::Mates };
        }
        self.sections.solution |= needed.solution || needed.solvability || needed.beauty;
        self.sections.solvability |= needed.solvability;
        if needed.rating || needed.solvability || needed.beauty {
            self.solve.detail = self.solve.detail.max(Detail::MainLine);
        }
    }

    /// The analyzer. `rater` is called only if a network is needed.
    pub fn build<E>(self, rater: impl FnOnce() -> Result<Rater, E>) -> Result<Analyzer, E> {
        let Self {
            sections,
            mut solving,
            mut solve,
            tactics,
            arbiter,
            judge,
            finishes,
            only,
            keeps_results,
        } = self;
        let mut analyzer = Analyzer::new();
        analyzer.keeps_results = keeps_results;
        if sections.rating {
            analyzer = analyzer.with_rater(rater()?);
        }
        if sections.beauty {
            solve.full_length_lines = Judge::MOST_LINES;
            analyzer = analyzer.with_judge(judge);
        }
        if sections.legality {
            analyzer = analyzer.with_arbiter(arbiter);
        }
        if let Some(finishes) = finishes {
            analyzer = analyzer.with_finishes(finishes);
        }
        if let Some(task) = only {
            analyzer = analyzer.only_for(task);
        }
        if !sections.solvability || solve.detail < Detail::MainLine {
            solve.solvability = None;
        }
        if !sections.solution {
            (solving, solve.detail) = (Solving::MissingLines, Detail::MainLine);
        }
        let needs_engine = sections.tree || sections.explanation || sections.verification;
        if needs_engine || sections.rating || sections.beauty {
            analyzer = analyzer.with_tactician(tactics, sections);
        }
        if needs_engine || sections.solution || sections.rating {
            analyzer = analyzer.with_solver(Solver::new(solve), solving);
        }
        Ok(analyzer)
    }
}
