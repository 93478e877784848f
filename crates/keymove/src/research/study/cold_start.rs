//! How soon simulated attempts find a new puzzle's rating, from the network's estimate and from none.

use keymove_rating::Glicko;
use keymove_render::{Mark, Plot};
use keymove_report::rounded;
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use serde::Serialize;

use crate::research::statistics::mean;

const MOST_ATTEMPTS: usize = 100;
/// Where a puzzle starts of which nothing is known.
const UNKNOWN: (f64, f64) = (1500.0, 500.0);
/// The mean and the spread of the players' ratings, and the error of each.
const PLAYERS: (f64, f64, f64) = (1500.0, 400.0, 75.0);
/// How near its present rating a puzzle's players are chosen.
const MATCH_SPREAD: f64 = 150.0;
/// The mean and the spread of Lichess's puzzles, and the default network's error on them.
const IMAGINED: (f64, f64, f64) = (1500.0, 550.0, 177.0);
/// Puzzles beyond these are extreme.
const EXTREMES: (f64, f64) = (800.0, 2200.0);

/// A puzzle with its true rating and the network's estimate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NewPuzzle {
    truth: f64,
    estimate: Glicko,
}

fn normal(dice: &mut Pcg64, centre: f64, spread: f64) -> f64 {
    centre + spread * dice.sample::<f64, _>(StandardNormal)
}

impl NewPuzzle {
    /// With no `sd`, the default network's usual error is taken.
    pub fn new(truth: f64, estimate: f64, sd: Option<f64>) -> Self {
        Self { truth, estimate: Glicko::new(estimate, sd.unwrap_or(IMAGINED.2)) }
    }

    /// Puzzles like Lichess's, with estimates as good as the default network's.
    pub fn imagined(count: usize, seed: u64) -> Vec<Self> {
        let (mut dice, (centre, spread, error)) = (Pcg64::seed_from_u64(!seed), IMAGINED);
        let puzzle = |_| {
            let estimate = normal(&mut dice, centre, (spread * spread - error * error).sqrt());
            Self::new(normal(&mut dice, estimate, error), estimate, None)
        };
        (0..count).map(puzzle).collect()
    }
}

/// Who gets to try a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pairing {
    /// Players near its present rating, as on a site.
    Matched,
    /// Any player, as in a test.
    Random,
}

/// How good the ratings are after some attempts.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// The root of the mean squared error.
    pub rmse: f64,
    /// The slope of the ratings on the true ones. Below 1, they are shrunk towards the mean.
    pub slope: f64,
    /// The mean error of the puzzles that are truly below 800.
    pub easiest_bias: Option<f64>,
    /// The same of those above 2200.
    pub hardest_bias: Option<f64>,
}

/// What one way of pairing gives.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Course {
    /// The way.
    pub pairing: Pairing,
    /// Starting from 1500, after 0, 1, 2... attempts.
    pub from_1500: Vec<Accuracy>,
    /// The same from the network's estimate.
    pub from_network: Vec<Accuracy>,
    /// The attempts that a start from 1500 needs to be as good as the estimate, unless more than 100.
    pub attempts_saved: Option<usize>,
}

/// What the simulation found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// How many puzzles.
    pub puzzles: usize,
    /// For each way of pairing.
    pub courses: Vec<Course>,
}

/// Lets simulated players try each puzzle, who solve it by Elo's formula. It needs two puzzles.
pub fn simulate(puzzles: &[NewPuzzle], seed: u64) -> Option<Findings> {
    puzzles.get(1)?;
    let course = |pairing| {
        let from_1500 = follow(puzzles, pairing, seed, |_| Glicko::new(UNKNOWN.0, UNKNOWN.1));
        let from_network = follow(puzzles, pairing, seed, |puzzle| puzzle.estimate);
        let attempts_saved = from_1500.iter().position(|after| after.rmse <= from_network[0].rmse);
        Course { pairing, from_1500, from_network, attempts_saved }
    };
    let courses = [Pairing::Matched, Pairing::Random].map(course).into();
    Some(Findings { puzzles: puzzles.len(), courses })
}

fn follow(
    puzzles: &[NewPuzzle],
    pairing: Pairing,
    seed: u64,
    start: fn(&NewPuzzle) -> Glicko,
) -> Vec<Accuracy> {
    let (mut dice, (centre, spread, error)) = (Pcg64::seed_from_u64(seed), PLAYERS);
    let mut ratings: Vec<Glicko> = puzzles.iter().map(start).collect();
    let mut course = vec![accuracy(puzzles, &ratings)];
    for _ in 0..MOST_ATTEMPTS {
        for (puzzle, rating) in puzzles.iter().zip(&mut ratings) {
            let player = match pairing {
                Pairing::Matched => normal(&mut dice, rating.rating, MATCH_SPREAD),
                Pairing::Random => normal(&mut dice, centre, spread),
            };
            let lead = normal(&mut dice, player, error) - puzzle.truth;
            let solved = dice.random::<f64>() < 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
            *rating = rating.after(&[(Glicko::new(player, error), solved)]);
        }
        course.push(accuracy(puzzles, &ratings));
    }
    course
}

fn accuracy(puzzles: &[NewPuzzle], ratings: &[Glicko]) -> Accuracy {
    let over = |term: &dyn Fn(f64, f64) -> Option<f64>| {
        let pairs = puzzles.iter().zip(ratings);
        let terms = pairs.filter_map(|(puzzle, now)| term(puzzle.truth, now.rating - puzzle.truth));
        mean(&terms.collect::<Vec<_>>())
    };
    let centre = over(&|truth, _| Some(truth));
    let bias = |is_among: fn(f64) -> bool| {
        let bias = over(&|truth, error| is_among(truth).then_some(error));
        bias.is_finite().then(|| rounded(bias, 1))
    };
    let tilt = over(&|truth, error| Some((truth - centre) * error))
        / over(&|truth, _| Some((truth - centre).powi(2))).max(1.0);
    Accuracy {
        rmse: rounded(over(&|_, error| Some(error * error)).sqrt(), 1),
        slope: rounded(1.0 + tilt, 3),
        easiest_bias: bias(|truth| truth < EXTREMES.0),
        hardest_bias: bias(|truth| truth > EXTREMES.1),
    }
}

impl Findings {
    /// The error against the attempts.
    pub fn plot(&self) -> Plot {
        let points = |course: &[Accuracy]| {
            (0..).zip(course).map(|(at, after)| (f64::from(at), after.rmse)).collect::<Vec<_>>()
        };
        let plot = Plot::new("A new puzzle's rating", "attempts", "error (RMS)");
        self.courses.iter().fold(plot, |plot, course| {
            let who = if course.pairing == Pairing::Matched { "matched" } else { "random" };
            let label = format!("{who} players: from the network; dashed, from 1500");
            (plot.with(&label, Mark::Line, points(&course.from_network))).with(
                "",
                Mark::Dashes,
                points(&course.from_1500),
            )
        })
    }
}

#[test]
fn an_estimate_saves_attempts_and_few_attempts_shrink_the_extremes() {
    let found = simulate(&NewPuzzle::imagined(500, 1), 1).unwrap();
    for Course { from_1500, from_network, attempts_saved, .. } in &found.courses {
        assert!((3..40).contains(&attempts_saved.unwrap()));
        assert!(
            from_network[20].rmse < from_1500[20].rmse && from_1500[100].rmse < from_1500[20].rmse
        );
        assert!(from_1500[0].slope == 0.0 && from_1500[20].slope < 0.98);
        assert!(from_1500[20].easiest_bias > Some(0.0) && from_1500[20].hardest_bias < Some(0.0));
    }
    assert_eq!(simulate(&NewPuzzle::imagined(500, 1), 1), Some(found));
}
