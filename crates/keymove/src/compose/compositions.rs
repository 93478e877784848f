//! Attempts on several threads, given out in the order of their numbers.

use std::{
    collections::{BTreeMap, HashSet},
    io,
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    task::Poll,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use keymove_core::{
    Budget, Cancel,
    shakmaty::{Board, Color, Piece, Position, Square},
    text::counted,
};
use keymove_formats::Record;
use keymove_solver::STACK_BYTES;

use super::{Composer, Failure};
use crate::analysis::Rejections;

/// With no deadline, how long it waits for a new mate in three. Each move more triples it.
const PATIENCE: Duration = Duration::from_secs(120);

type Outcome = Result<Record, Failure>;

/// The problems of an order, as they are found. Dropping it stops the work.
pub struct Compositions {
    outcomes: Receiver<(u64, (Outcome, u64))>,
    /// By the attempt's number, with its nodes.
    early: BTreeMap<u64, (Outcome, u64)>,
    next: u64,
    wanted: usize,
    shapes: HashSet<Shape>,
    rejected: Rejections,
    budget: Budget,
    /// How long it waits for a new problem, if the budget has no deadline.
    patience: Option<Duration>,
    last_found: Instant,
    stop: Cancel,
    workers: Vec<JoinHandle<()>>,
}

impl Drop for Compositions {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

impl Compositions {
    pub(super) fn start(
        composer: Composer,
        threads: NonZeroUsize,
        budget: &Budget,
    ) -> io::Result<Self> {
        let (sender, outcomes) = bounded(threads.get());
        let patience = PATIENCE * 3_u32.pow(composer.order.moves.saturating_sub(3).into());
        let mut started = Self {
            outcomes,
            early: BTreeMap::new(),
            next: 0,
            wanted: composer.order.count,
            shapes: HashSet::new(),
            rejected: Rejections::new(),
            budget: budget.clone(),
            patience: budget.deadline().is_none().then_some(patience),
            last_found: Instant::now(),
            stop: Cancel::new(),
            workers: Vec::new(),
        };
        let shared = Arc::new((composer, AtomicU64::new(0)));
        for _ in 0..threads.get() {
            let (shared, sender) = (shared.clone(), sender.clone());
            let budget = budget.clone().cancelled_by(started.stop.clone());
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                while !budget.is_spent() {
                    let number = shared.1.fetch_add(1, Relaxed);
                    if sender.send((number, shared.0.attempt(number, &budget))).is_err() {
                        break;
                    }
                }
            })?;
            started.workers.push(worker);
        }
        Ok(started)
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(crate) fn cancel(&self) {
        self.stop.cancel();
    }

    /// Stops the work, as dropping it does, and waits until every search has ended.
    pub fn stop(mut self) {
        let workers = std::mem::take(&mut self.workers);
        drop(self);
        for worker in workers {
            // A panic has been reported, and its problem is no longer wanted.
            _ = worker.join();
        }
    }

    /// Waits up to about `timeout` for the next problem, or for the end.
    pub fn poll(&mut self, timeout: Duration) -> Poll<Option<Record>> {
        while self.shapes.len() < self.wanted {
            if self.budget.nodes_left() == Some(0) {
                self.early.clear();
            }
            if let Some((outcome, nodes)) = self.early.remove(&self.next) {
                self.next += 1;
                self.budget.spend(nodes);
                match outcome.and_then(|record| self.if_new(record)) {
                    Ok(record) => return Poll::Ready(Some(record)),
                    Err(reason) => self.reject(reason),
                }
                continue;
            }
            let is_tired = self.patience.is_some_and(|most| self.last_found.elapsed() >= most);
            if is_tired || self.budget.is_spent() {
                self.stop.cancel();
            }
            match self.outcomes.recv_timeout(timeout) {
                Ok((number, outcome)) if !self.stop.is_cancelled() => {
                    self.early.insert(number, outcome);
                }
                // An attempt that was cut short would not repeat, but it shows what is in the way.
                Ok((_, (Err(failure), _))) => self.reject(failure),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return Poll::Pending,
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if !matches!(self.early.get(&self.next), Some((Ok(_), _))) {
                return Poll::Pending;
            }
        }
        self.stop.cancel();
        Poll::Ready(None)
    }

    fn if_new(&mut self, record: Record) -> Outcome {
        if !record.puzzle().is_some_and(|new| self.shapes.insert(shape(new.position().board()))) {
            return Err("an earlier problem is the same, but for symmetry or a shift".into());
        }
        self.last_found = Instant::now();
        Ok(record)
    }

    fn reject(&mut self, failure: Failure) {
        if let Failure::Rejected(reason) = failure {
            *self.rejected.entry(reason.into()).or_default() += 1;
        }
    }

    /// Whether the budget, or its patience, has ended with the order not met.
    pub fn is_cut_short(&self) -> bool {
        self.stop.is_cancelled() && self.found() < self.wanted
    }

    /// How many problems have been given out.
    pub fn found(&self) -> usize {
        self.shapes.len()
    }

    /// The finished candidates that were not.
    pub fn rejected(&self) -> &Rejections {
        &self.rejected
    }

    /// If the order is not met, how far it is and what was most in the way.
    pub fn shortfall(&self) -> Option<String> {
        let (found, wanted) = (self.found(), counted(self.wanted, "problem"));
        let cause = self.rejected.iter().max_by_key(|&(_, count)| count).map(|(reason, count)| {
            let total = counted(self.rejected.values().sum::<u64>() as usize, "rejected candidate");
            format!("; the commonest fault, in {count} of {total}: {reason}")
        });
        (found < self.wanted).then(|| {
            format!("the time ended with {found} of {wanted}{}", cause.unwrap_or_default())
        })
    }
}

impl Iterator for Compositions {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            if let Poll::Ready(next) = self.poll(Duration::from_millis(100)) {
                return next;
            }
        }
    }
}

type Shape = Vec<(i8, i8, char)>;

/// The men as they stand from the black king, in the least of the eight orientations.
fn shape(board: &Board) -> Shape {
    let king = board
        .king_of(Color::Black)
        .map_or((0, 0), |square| (square.file() as i8, square.rank() as i8));
    let oriented = |turn: u8| {
        let place = |(square, man): (Square, Piece)| {
            let (x, y) = (square.file() as i8 - king.0, square.rank() as i8 - king.1);
            let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
            (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y }, man.char())
        };
        let mut men: Shape = board.iter().map(place).collect();
        men.sort_unstable();
        men
    };
    (0..8).map(oriented).min().unwrap_or_default()
}

#[test]
fn mirrored_turned_and_shifted_boards_have_one_shape() {
    let of = |board: &str| shape(&board.parse().unwrap());
    for same in ["5K1k/8/8/8/8/8/8/7R", "8/1k1K4/8/8/8/8/8/8", "8/8/8/8/8/K7/8/k6R"] {
        assert_eq!(of("k1K5/8/8/8/8/8/8/R7") == of(same), same.contains('R'), "{same}");
    }
    assert_eq!(of("k1K5/8/R7/8/8/8/8/8"), of("8/8/2k1K3/8/2R5/8/8/8"));
}
