//! Counting and sampling sensible positions. A position here has a side to move and no rights.
//!
//! The work is cut into numbered tasks with a random stream each, so a seed gives the same result
//! on any number of threads.

mod army;

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

pub use army::{Material, MaterialError};
use keymove_core::{
    motif::bare,
    shakmaty::{Board, Chess, Position, Setup},
};
use rand::{Rng, seq::SliceRandom};
use rand_pcg::Pcg64;
use serde::Serialize;

use self::army::{Army, Group, Placements, place};
use crate::{Closure, Summary, retraction::any_retraction};

const DRAWS_A_TASK: u64 = 250_000;
/// Even a stratum of next to no weight gets these, so that its rate is known.
const FEWEST_DRAWS: u64 = 1000;

/// Which positions are meant, and how they are drawn.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Census {
    /// The filter.
    pub closure: Closure,
    /// If set, only positions with these men.
    pub material: Option<Material>,
    /// Whether a position also needs a legal last move.
    pub needs_last_move: bool,
    /// How many men may give check.
    pub most_checks: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// How many threads work.
    pub threads: NonZeroUsize,
}

/// An estimate of the number of positions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The number.
    pub positions: f64,
    /// Its standard error.
    pub standard_error: f64,
    /// How many equally weighted positions the accepted ones are worth. If it is small, the error
    /// is itself unreliable.
    pub effective_sample_size: f64,
    /// The boards drawn.
    pub draws: u64,
    /// Those that passed.
    pub accepted: u64,
}

/// The pairs of armies with given numbers of promotions.
struct Stratum<'a> {
    white: &'a [Group],
    black: &'a [Group],
    /// The number of their placements.
    size: f64,
}

/// How many armies a side can have.
pub fn army_count() -> usize {
    Army::all().count()
}

impl Census {
    /// All the positions that `closure` accepts, on one thread.
    pub fn new(closure: Closure) -> Self {
        Self {
            closure,
            material: None,
            needs_last_move: false,
            most_checks: 2,
            seed: 1,
            threads: NonZeroUsize::MIN,
        }
    }

    /// Whether it is one of the positions meant, its material apart.
    pub fn accepts(&self, setup: &Setup) -> bool {
        self.closure.accepts(setup)
            && bare::checkers(&setup.board, setup.turn).count() <= self.most_checks
            && (!self.needs_last_move || any_retraction(setup, |_| true))
    }

    fn in_parallel<T: Send>(
        &self,
        tasks: usize,
        work: impl Fn(usize, &mut Pcg64) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let taken = std::iter::from_fn(|| {
                Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < tasks)
            });
            taken.map(|task| (task, work(task, &mut dice(self.seed, task)))).collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.threads.get().min(tasks))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
                .collect();
            let mut done = worker();
            helpers.into_iter().for_each(|helper| {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            });
            done
        });
        done.sort_by_key(|(task, _)| *task);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// Mount's estimator: two armies at random, each board weighted by their number of placements.
    pub fn count_as_mount(&self, draws: u64) -> Estimate {
        let ([white, black], placements) = (Army::choices(self.material), Placements::new());
        let pairs = white.len() as f64 * black.len() as f64;
        let sums = self.in_parallel(draws.div_ceil(DRAWS_A_TASK) as usize, |task, dice| {
            let mut sums = [0.0; 3];
            for _ in 0..DRAWS_A_TASK.min(draws - task as u64 * DRAWS_A_TASK) {
                let [white, black] =
                    [&white, &black].map(|armies| armies[dice.random_range(0..armies.len())]);
                if self.allows(white.promotions(), black.promotions())
                    && self.accepts(&place(white, black, dice))
                {
                    let weight = pairs
                        * placements.of(white.shape(), black.shape())
                        * white.symmetry()
                        * black.symmetry();
                    sums = [sums[0] + 1.0, sums[1] + weight, sums[2] + weight * weight];
                }
            }
            sums
        });
        let [accepted, weights, squares] =
            std::array::from_fn(|at| sums.iter().map(|sums| sums[at]).sum::<f64>());
        let (count, positions) = (draws.max(2) as f64, weights / draws.max(1) as f64);
        let standard_error =
            ((squares / count - positions * positions).max(0.0) / (count - 1.0)).sqrt();
        Estimate {
            positions,
            standard_error,
            effective_sample_size: effective(weights, squares),
            draws,
            accepted: accepted as u64,
        }
    }

    /// The stratified estimator. The placements for each pair of promotion counts are summed
    /// exactly, and only the share of them that pass is sampled.
    pub fn count(&self, draws: u64) -> Estimate {
        let (groups, placements) = (self.groups(), Placements::new());
        let strata = self.strata(&groups, &placements);
        let total: f64 = strata.iter().map(|stratum| stratum.size.sqrt()).sum();
        // By the root of their size, since the small strata pass far more often.
        let share = |stratum: &Stratum| {
            ((draws as f64 * stratum.size.sqrt() / total) as u64).max(FEWEST_DRAWS)
        };
        let split = |(at, stratum)| {
            (0..share(stratum))
                .step_by(DRAWS_A_TASK as usize)
                .map(move |done| (at, DRAWS_A_TASK.min(share(stratum) - done)))
        };
        let tasks: Vec<(usize, u64)> = strata.iter().enumerate().flat_map(split).collect();
        let passed = self.in_parallel(tasks.len(), |task, dice| {
            let (mut passed, (at, draws)) = (0_u64, tasks[task]);
            strata[at]
                .draw(draws, &placements, dice, |setup| passed += u64::from(self.accepts(&setup)));
            passed
        });

        let (mut estimate, mut variance, mut squares) = (Estimate::default(), 0.0, 0.0);
        for (at, stratum) in strata.iter().enumerate() {
            let accepted: u64 = tasks
                .iter()
                .zip(&passed)
                .filter(|(task, _)| task.0 == at)
                .map(|(_, passed)| passed)
                .sum();
            let (drawn, rate) = (share(stratum) as f64, accepted as f64 / share(stratum) as f64);
            estimate.positions += stratum.size * rate;
            variance += stratum.size.powi(2) * rate * (1.0 - rate) / (drawn - 1.0);
            squares += accepted as f64 * (stratum.size / drawn).powi(2);
            (estimate.draws, estimate.accepted) =
                (estimate.draws + share(stratum), estimate.accepted + accepted);
        }
        Estimate {
            standard_error: variance.sqrt(),
            effective_sample_size: effective(estimate.positions, squares),
            ..estimate
        }
    }

    /// Positions drawn uniformly and independently. They end only if a million draws in a row fail.
    pub fn sample(&self) -> impl Iterator<Item = Setup> {
        const BATCH: u64 = 20_000;
        let (groups, placements) = (self.groups(), Placements::new());
        let sizes: Vec<f64> =
            self.strata(&groups, &placements).iter().map(|stratum| stratum.size).collect();
        let (mut dice, mut ready, total) =
            (dice(self.seed, 0), Vec::new(), sizes.iter().sum::<f64>());
        std::iter::from_fn(move || {
            for _ in 0..1_000_000 / BATCH {
                if ready.is_empty() && total > 0.0 {
                    let targets = sorted_targets(BATCH, total, &mut dice);
                    let (mut passed, mut sum) = (0, 0.0);
                    for ((white, black), size) in self.allowed_pairs(&groups).zip(&sizes) {
                        sum += size;
                        let draws = targets[passed..].partition_point(|&target| target < sum);
                        let stratum = Stratum { white, black, size: *size };
                        stratum.draw(draws as u64, &placements, &mut dice, |setup| {
                            ready.extend(Some(setup).filter(|setup| self.accepts(setup)))
                        });
                        passed += draws;
                    }
                    ready.shuffle(&mut dice);
                }
            }
            ready.pop()
        })
    }

    fn allows(&self, white: u8, black: u8) -> bool {
        self.closure.contains(Summary([0, white, black, 0, 0, 0, 0]))
    }

    fn groups(&self) -> [[Vec<Group>; 9]; 2] {
        Army::choices(self.material).map(|armies| Group::by_promotions(&armies))
    }

    fn allowed_pairs<'a>(
        &self,
        [white, black]: &'a [[Vec<Group>; 9]; 2],
    ) -> impl Iterator<Item = (&'a [Group], &'a [Group])> {
        let counts = (0..81)
            .map(|pair| (pair / 9, pair % 9))
            .filter(|&(white, black)| self.allows(white, black));
        let pairs = counts
            .map(|(ours, theirs)| (&white[usize::from(ours)][..], &black[usize::from(theirs)][..]));
        pairs.filter(|(white, black)| !white.is_empty() && !black.is_empty())
    }

    fn strata<'a>(
        &self,
        groups: &'a [[Vec<Group>; 9]; 2],
        placements: &Placements,
    ) -> Vec<Stratum<'a>> {
        let pairs: Vec<_> = self.allowed_pairs(groups).collect();
        self.in_parallel(pairs.len(), |task, _| {
            let (white, black) = pairs[task];
            let row = |ours: &Group| {
                black.iter().map(|theirs| weight(ours, theirs, placements)).sum::<f64>()
            };
            Stratum { white, black, size: white.iter().map(row).sum() }
        })
    }
}

fn dice(seed: u64, task: usize) -> Pcg64 {
    rand::SeedableRng::seed_from_u64(seed ^ (task as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn effective(weights: f64, squares: f64) -> f64 {
    if squares > 0.0 { weights * weights / squares } else { 0.0 }
}

/// The placements of two groups. The third base rule needs no board, so it is applied here, exactly.
fn weight(white: &Group, black: &Group, placements: &Placements) -> f64 {
    let missing = 32 - white.shape.iter().chain(&black.shape).sum::<u8>();
    if white.promotions + black.promotions > 2 * missing {
        return 0.0;
    }
    white.weight * black.weight * placements.of(white.shape, black.shape)
}

fn sorted_targets(count: u64, total: f64, dice: &mut Pcg64) -> Vec<f64> {
    let mut targets: Vec<f64> = (0..count).map(|_| dice.random::<f64>() * total).collect();
    targets.sort_by(f64::total_cmp);
    targets
}

impl Stratum<'_> {
    /// Draws placements uniformly, in one pass over the pairs of groups, which are too many to store.
    fn draw(
        &self,
        draws: u64,
        placements: &Placements,
        dice: &mut Pcg64,
        mut take: impl FnMut(Setup),
    ) {
        let mut targets = sorted_targets(draws, self.size, dice).into_iter().peekable();
        let mut sum = 0.0;
        for white in self.white {
            if targets.peek().is_none() {
                return;
            }
            for black in self.black {
                sum += weight(white, black, placements);
                while targets.next_if(|&target| target < sum).is_some() {
                    take(place(white.draw(dice), black.draw(dice), dice));
                }
            }
        }
    }
}

/// The closure of the first `games` uniformly random games that end within 100 plies, as Mount made his.
pub fn fit_random_games(games: u64, seed: u64) -> Closure {
    let (mut closure, mut dice) = (
        Closure::new(format!("random games that end within 100 plies, seed {seed}")),
        dice(seed, 0),
    );
    let mut boards: Vec<Board> = Vec::new();
    while closure.games < games {
        let mut position = Chess::new();
        boards.clear();
        while boards.len() <= 100 {
            boards.push(position.board().clone());
            let moves = position.legal_moves();
            if moves.is_empty() || position.is_insufficient_material() {
                closure.add_game(&boards);
                break;
            }
            position.play_unchecked(moves[dice.random_range(0..moves.len())]);
        }
    }
    closure
}
