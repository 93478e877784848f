//! Pupils of known strength, who solve what a library sets them. The benchmark uses it too.

use keymove::{
    library::{Library, LibraryError, Picker, Register},
    report::{filter::field, pupil::Progress},
    store::{NewAttempt, Query},
};
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

const MINUTE: i64 = 60_000;
const ATTEMPTS_A_DAY: i64 = 10;

pub struct Solver<'a> {
    pub name: String,
    pub strength: f64,
    /// The theme in which the pupil is 300 points weaker.
    pub weakness: Option<&'a str>,
}

/// Adds the pupil, with no guess at the rating. After each of these numbers of attempts, gives the
/// progress and the share of all attempts that were solved.
pub fn train(
    library: &Library,
    solver: &Solver,
    seed: u64,
    stops: &[i64],
) -> Result<Vec<(Progress, f64)>, LibraryError> {
    let (register, mut random) = (Register::of(library), Pcg64::seed_from_u64(seed));
    let pupil = register.add(&solver.name, None, None)?;
    let (mut solved, mut reached) = (0, Vec::new());
    for done in 0..stops.last().copied().unwrap_or(0) {
        let time = 1_700_000_000_000 + (done / ATTEMPTS_A_DAY * 24 * 60 + done) * MINUTE;
        let number = Picker::for_pupil(&register, &pupil, Query::default(), time)?.next(1)?[0];
        let report = library.puzzle(number, &Query::default())?.expect("it was just chosen").report;
        // A puzzle is as hard as its file says, give or take the deviation, and the same for all.
        let stated = |name| {
            field(&report.meta, &[name]).and_then(|it| it.parse::<f64>().ok()).unwrap_or(0.0)
        };
        let error: f64 = Pcg64::seed_from_u64(number as u64).sample(StandardNormal);
        let difficulty = stated("rating") + error * stated("ratingdeviation");
        let themes = report.known_themes().unwrap_or_default();
        let is_weak = solver.weakness.is_some_and(|weak| themes.iter().any(|it| it == weak));
        let strength = solver.strength - if is_weak { 300.0 } else { 0.0 };
        let mut attempt = NewAttempt::default();
        (attempt.puzzle, attempt.time) = (number, time);
        attempt.solved =
            random.random_bool(1.0 / (1.0 + 10_f64.powf((difficulty - strength) / 400.0)));
        solved += i32::from(attempt.solved);
        register.record(&pupil, &[attempt])?;
        if stops.contains(&(done + 1)) {
            reached.push((register.progress(&pupil, time)?, f64::from(solved) / (done + 1) as f64));
        }
    }
    Ok(reached)
}
