//! Composing directmates to order, and repairing unsound ones.
//!
//! ```
//! use keymove::compose::{Composer, Order};
//! use keymove::{Plan, Rater, rating::Shipped};
//!
//! let mut order = Order::default();
//! (order.moves, order.count, order.max_men) = (2, 1, 7);
//! let composer = Composer::new(order, Plan::compose(), Rater::shipped(Shipped::Fast)?)?;
//! let problem = composer.start(std::num::NonZeroUsize::MIN, None)?.next().unwrap();
//! assert_eq!(problem.report.solution.unwrap().keys.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod compositions;
mod edits;
mod groundwork;
mod material;
mod merit;
mod order;
mod repair;
mod spare;
#[cfg(test)]
mod tests;
mod wishes;

use std::{io, num::NonZeroUsize, time::Instant};

pub use compositions::Compositions;
use keymove_core::{Budget, Play, Puzzle, Stipulation, Stopped, shakmaty::Chess};
use keymove_formats::Record;
use keymove_report::{Solution, Status, Verdict};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};
pub use material::Material;
pub use order::{KeyRules, Order, OrderError};
pub use repair::{RepairOutcome, Repaired, Repairer};
pub use wishes::themes;

use self::{attempt::Attempt, wishes::Wishes};
use crate::analysis::{Analyzer, Plan, Rater, id_of};

/// What is wrong with a candidate.
type Rejection = &'static str;

/// Why an attempt gave no problem.
#[derive(Debug, Clone, Copy)]
enum Failure {
    Rejected(Rejection),
    /// The budget ended, and no fault was known by then.
    CutShort,
}

impl From<Rejection> for Failure {
    fn from(reason: Rejection) -> Self {
        Self::Rejected(reason)
    }
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::CutShort
    }
}

/// Composes the problems of one order.
#[derive(Debug)]
pub struct Composer {
    order: Order,
    wishes: Wishes,
    solver: Solver,
    analyzer: Analyzer,
}

fn problem(position: &Chess, moves: u16) -> Puzzle {
    let mut puzzle = Puzzle::new(position.clone());
    puzzle.stipulation = Stipulation::new(Play::Direct, moves).ok();
    puzzle
}

/// A solver whose results repeat, since it counts nodes.
fn solver(detail: Detail) -> Solver {
    let mut options = SolveOptions::default();
    (options.detail, options.limits) = (detail, Limits::nodes(200_000_000));
    (options.full_length_lines, options.table_bytes) = (64, 32 << 20);
    options.stats = true;
    Solver::new(options)
}

/// Whether `budget`, and not a bound of [`solver`]'s own, left `found` unfinished.
fn is_cut_short(found: &Solution, budget: &Budget) -> bool {
    let mut left = budget.clone();
    left.spend(found.stats.as_ref().map_or(0, |stats| stats.nodes));
    found.truncated && left.is_spent()
}

impl Composer {
    /// Each problem is analysed as `plan` says, which should extend [`Plan::compose`].
    /// An order that can never be met is refused.
    pub fn new(order: Order, plan: Plan, rater: Rater) -> Result<Self, OrderError> {
        order.check()?;
        let wishes = Wishes::new(&order, rater.clone())?;
        let analyzer = plan.build(|| Ok::<_, OrderError>(rater))?;
        Ok(Self { order, wishes, solver: solver(Detail::Full), analyzer })
    }

    /// The sections that its problems have.
    pub fn sections(&self) -> keymove_formats::Sections {
        self.analyzer.sections()
    }

    /// Starts composing. With no `deadline`, it gives up once nothing new has come for minutes.
    pub fn start(
        self,
        threads: NonZeroUsize,
        deadline: Option<Instant>,
    ) -> io::Result<Compositions> {
        self.start_within(threads, &Budget::unlimited().until(deadline))
    }

    /// [`Self::start`], which ends with `budget`. Its nodes are those of all the attempts' searches,
    /// counted in the order of the attempts, so that a node limit gives the same on any threads.
    pub fn start_within(self, threads: NonZeroUsize, budget: &Budget) -> io::Result<Compositions> {
        Compositions::start(self, threads, budget)
    }

    /// The result, and the nodes that it took. They depend on the order and `number` alone, unless
    /// the budget ends.
    fn attempt(&self, number: u64, budget: &Budget) -> (Result<Record, Failure>, u64) {
        let (moves, uncounted) = (self.order.moves, budget.without_node_limit());
        let (position, nodes, is_spent) =
            self.solver.with_workbench_within(moves, attempt::nodes_each(moves), budget, |bench| {
                let position =
                    Attempt::new(&self.order, &self.wishes, bench, number, &uncounted).run();
                (position, bench.nodes(), bench.is_spent())
            });
        // An attempt that was cut short would not repeat, but its fault shows what is in the way.
        let outcome = match position {
            Err(reason) => Err(reason.into()),
            Ok(_) if budget.is_cancelled() => Err(Failure::CutShort),
            Ok(position) => match self.finish(&position, &uncounted) {
                Ok(_) if is_spent => Err(Failure::CutShort),
                outcome => outcome,
            },
        };
        (outcome, nodes)
    }

    fn finish(&self, position: &Chess, budget: &Budget) -> Result<Record, Failure> {
        let mut records = [Record::from(problem(position, self.order.moves))];
        self.analyzer.analyze_within(&mut records, budget);
        budget.check_interrupt()?;
        let [mut record] = records;
        self.check(&record, budget)?;
        self.wishes.tag(&mut record.report);
        record.report.id = id_of(position);
        record.report.meta.insert("Author".into(), "Keymove".into());
        Ok(record)
    }

    /// Holds the finished report to every promise, whatever the search believed.
    fn check(&self, record: &Record, budget: &Budget) -> Result<(), Failure> {
        let (report, moves) = (&record.report, self.order.moves);
        let is_sound = report.solution.as_ref().is_some_and(|found| found.status == Status::Sound);
        let puzzle = record.puzzle().filter(|puzzle| is_sound && puzzle.mating_side().is_some());
        let puzzle = puzzle.ok_or("the budget ended before it was solved in full")?;
        let has_dual = self.solver.with_workbench_within(moves, u64::MAX, budget, |bench| {
            let mut turns = (1..=moves).rev().zip(puzzle.positions().into_iter().step_by(2));
            turns.any(|(left, at)| bench.keys(&at, left, 2).is_some_and(|keys| keys.len() != 1))
        });
        if has_dual {
            return Err(merit::DUAL.into());
        } else if report.legality.as_ref().is_some_and(|found| found.verdict == Verdict::Illegal) {
            return Err(attempt::ILLEGAL.into());
        }
        self.wishes.check(report)?;
        // The search for a dual may have been left open.
        budget.check_interrupt()?;
        match spare::men(&self.solver, puzzle, budget)? {
            Some(spare) if spare.is_empty() => Ok(()),
            _ => Err(attempt::SPARE.into()),
        }
    }
}
