//! Attempts on several threads, given out in the order of their numbers.

use std::{
    collections::{BTreeMap, HashSet},
    io,
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    task::Poll,
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use keymove_core::{
    shakmaty::{Board, Color, Piece, Position, Square},
    text::counted,
};
use keymove_formats::Record;
use keymove_solver::STACK_BYTES;

use super::{Composer, Rejection};
use crate::mine::Rejections;

/// With no deadline, how long it waits for a new mate in three. Each move more triples it.
const PATIENCE: Duration = Duration::from_secs(120);

type Outcome = Result<Record, Rejection>;

/// The problems of an order, as they are found. Dropping it stops the work.
pub struct Compositions {
    outcomes: Receiver<(u64, Outcome)>,
    early: BTreeMap<u64, Outcome>,
    next: u64,
    wanted: usize,
    shapes: HashSet<Shape>,
    rejected: Rejections,
    deadline: Option<Instant>,
    patience: Option<Duration>,
    stop: Arc<AtomicBool>,
}

impl Drop for Compositions {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

impl Compositions {
    pub(super) fn start(
        composer: Composer,
        threads: NonZeroUsize,
        deadline: Option<Instant>,
    ) -> io::Result<Self> {
        let (sender, outcomes) = bounded(threads.get());
        let patience = PATIENCE * 3_u32.pow(composer.order.moves.saturating_sub(3).into());
        let started = Self {
            outcomes,
            early: BTreeMap::new(),
            next: 0,
            wanted: composer.order.count,
            shapes: HashSet::new(),
            rejected: Rejections::new(),
            deadline: deadline.or(Instant::now().checked_add(patience)),
            patience: deadline.is_none().then_some(patience),
            stop: Arc::default(),
        };
        let shared = Arc::new((composer, AtomicU64::new(0)));
        for _ in 0..threads.get() {
            let (shared, sender, stop) = (shared.clone(), sender.clone(), started.stop.clone());
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                while !stop.load(Relaxed) {
                    let number = shared.1.fetch_add(1, Relaxed);
                    if sender.send((number, shared.0.attempt(number, &stop))).is_err() {
                        break;
                    }
                }
            })?;
        }
        Ok(started)
    }

    /// Waits up to about `timeout` for the next problem, or for the end.
    pub fn poll(&mut self, timeout: Duration) -> Poll<Option<Record>> {
        while self.shapes.len() < self.wanted {
            if let Some(outcome) = self.early.remove(&self.next) {
                self.next += 1;
                match outcome.and_then(|record| self.if_new(record)) {
                    Ok(record) => return Poll::Ready(Some(record)),
                    Err(reason) => self.reject(reason),
                }
                continue;
            }
            if self.deadline.is_some_and(|end| Instant::now() >= end) {
                self.stop.store(true, Relaxed);
            }
            match self.outcomes.recv_timeout(timeout) {
                Ok((number, outcome)) if !self.stop.load(Relaxed) => {
                    self.early.insert(number, outcome);
                }
                // An attempt that was cut short would not repeat, but it shows what is in the way.
                Ok((_, outcome)) => outcome.err().into_iter().for_each(|why| self.reject(why)),
                Err(RecvTimeoutError::Timeout) => return Poll::Pending,
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if !self.early.contains_key(&self.next) || self.early[&self.next].is_err() {
                return Poll::Pending;
            }
        }
        self.stop.store(true, Relaxed);
        Poll::Ready(None)
    }

    fn if_new(&mut self, record: Record) -> Outcome {
        if !record.puzzle().is_some_and(|new| self.shapes.insert(shape(new.position().board()))) {
            return Err("an earlier problem is the same, but for symmetry or a shift");
        }
        if let Some(patience) = self.patience {
            self.deadline = Instant::now().checked_add(patience);
        }
        Ok(record)
    }

    fn reject(&mut self, reason: Rejection) {
        *self.rejected.entry(reason.into()).or_default() += 1;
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
