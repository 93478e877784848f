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
mod wishes;

use std::{io, num::NonZeroUsize, sync::atomic::AtomicBool, time::Instant};

pub use compositions::Compositions;
use keymove_core::{Play, Puzzle, Stipulation, shakmaty::Chess};
use keymove_formats::Record;
use keymove_report::{Status, Verdict};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};
pub use material::Material;
pub use order::{KeyRules, Order, OrderError};
pub use repair::{Repaired, Repairer};
pub use wishes::themes;

use self::{attempt::Attempt, wishes::Wishes};
use crate::{Analyzer, Plan, Rater};

/// Why an attempt gave no problem.
type Rejection = &'static str;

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
    Solver::new(options)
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
        Compositions::start(self, threads, deadline)
    }

    /// The result depends on the order and `number` alone, unless it is cut short by `stop`.
    fn attempt(&self, number: u64, stop: &AtomicBool) -> Result<Record, Rejection> {
        let moves = self.order.moves;
        let position = self.solver.with_workbench(moves, attempt::nodes_each(moves), |bench| {
            Attempt::new(&self.order, &self.wishes, bench, number, stop).run()
        })?;
        let mut records = [Record::from(problem(&position, moves))];
        self.analyzer.analyze(&mut records);
        let [mut record] = records;
        self.check(&record)?;
        self.wishes.tag(&mut record.report);
        record.report.id = crate::mine::id_of(&position);
        record.report.meta.insert("Author".into(), "Keymove".into());
        Ok(record)
    }

    /// Holds the finished report to every promise, whatever the search believed.
    fn check(&self, record: &Record) -> Result<(), Rejection> {
        let (report, moves) = (&record.report, self.order.moves);
        let is_sound = report.solution.as_ref().is_some_and(|found| found.status == Status::Sound);
        let puzzle = record.puzzle().filter(|puzzle| is_sound && puzzle.mating_side().is_some());
        let puzzle = puzzle.ok_or("the budget ended before it was solved in full")?;
        let has_dual = self.solver.with_workbench(moves, u64::MAX, |bench| {
            let mut turns = (1..=moves).rev().zip(puzzle.positions().into_iter().step_by(2));
            turns.any(|(left, at)| bench.keys(&at, left, 2).is_none_or(|keys| keys.len() != 1))
        });
        if has_dual {
            return Err(merit::DUAL);
        } else if report.legality.as_ref().is_some_and(|found| found.verdict == Verdict::Illegal) {
            return Err(attempt::ILLEGAL);
        }
        self.wishes.check(report)?;
        match spare::men(&self.solver, puzzle) {
            Some(spare) if spare.is_empty() => Ok(()),
            _ => Err(attempt::SPARE),
        }
    }
}
