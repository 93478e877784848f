//! A player's strength, from the tactics that were found and missed.

use keymove_core::Theme;
use keymove_report::{MomentKind, Report, review::Strength};

/// How hard one kind of tactic is in a game. `cargo bench --bench review -- fit` gives these.
struct Scale {
    /// The points of strength over which the odds of finding one grow tenfold. In puzzles it is 400.
    tenfold: f64,
    /// The strength that finds one of [`USUAL_RATING`] half of the time.
    level: f64,
    /// How much of a difference in rating tells. Most of these positions are no puzzles, and their ratings are rough.
    weight: f64,
}

const CHANCES: Scale = Scale { tenfold: 1676.0, level: 730.0, weight: 0.44 };
const THREATS: Scale = Scale { tenfold: 1335.0, level: 3.0, weight: 0.33 };
const USUAL_RATING: f64 = 1500.0;
/// What each theme adds to the level: of a chance, and of a threat.
const THEMES: [(Theme, f64, f64); 15] = [
    (Theme::Advantage, -102.0, -185.0),
    (Theme::CapturingDefender, -211.0, 36.0),
    (Theme::Deflection, 129.0, -175.0),
    (Theme::DiscoveredAttack, 105.0, 24.0),
    (Theme::Fork, 200.0, 177.0),
    (Theme::FreeCapture, -388.0, 0.0),
    (Theme::HangingPiece, -344.0, -342.0),
    (Theme::Intermezzo, 211.0, -255.0),
    (Theme::Mate, 61.0, -81.0),
    (Theme::MateThreat, 191.0, 366.0),
    (Theme::MateIn1, 497.0, 260.0),
    (Theme::Pin, 42.0, -58.0),
    (Theme::Promotion, -227.0, 99.0),
    (Theme::Skewer, -112.0, 103.0),
    (Theme::TrappedPiece, -50.0, 32.0),
];
/// What is believed before any game: the mean, and the standard deviation.
const PRIOR: (f64, f64) = (1600.0, 700.0);
/// With fewer tactics than this, no strength is given.
pub(super) const LEAST: usize = 40;

/// One chance or threat.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trial {
    pub kind: MomentKind,
    pub theme: Theme,
    /// The strength that finds it half of the time.
    level: f64,
    tenfold: f64,
    pub is_found: bool,
}

impl Trial {
    /// A tactic that the player allowed is none: nothing tells how often one was avoided.
    pub fn of(moment: &Report) -> Option<Self> {
        let origin = moment.origin.as_ref()?;
        let (kind, theme) = (origin.kind?, origin.theme.as_ref()?.parse().ok()?);
        let (_, of_chance, of_threat) = THEMES.into_iter().find(|it| it.0 == theme)?;
        let (scale, of_theme) = match kind {
            MomentKind::Chance => (CHANCES, of_chance),
            MomentKind::Threat => (THREATS, of_threat),
            _ => return None,
        };
        let level =
            scale.level + of_theme + scale.weight * (f64::from(origin.difficulty?) - USUAL_RATING);
        Some(Self { kind, theme, level, tenfold: scale.tenfold, is_found: origin.found })
    }

    /// Elo's formula, with the flatter slope of games.
    pub fn chance(&self, strength: f64) -> f64 {
        1.0 / (1.0 + 10_f64.powf((self.level - strength) / self.tenfold))
    }
}

/// The posterior of the strength: each value of a grid, with its weight.
pub(super) fn posterior(trials: &[Trial]) -> Vec<(f64, f64)> {
    let log_density = |strength: f64| {
        let of_trial = |it: &Trial| {
            if it.is_found { it.chance(strength) } else { 1.0 - it.chance(strength) }.ln()
        };
        trials.iter().map(of_trial).sum::<f64>() - ((strength - PRIOR.0) / PRIOR.1).powi(2) / 2.0
    };
    let grid =
        Vec::from_iter((0..=400).map(|step| f64::from(10 * step)).map(|it| (it, log_density(it))));
    let peak = grid.iter().map(|it| it.1).fold(f64::MIN, f64::max);
    let total: f64 = grid.iter().map(|it| (it.1 - peak).exp()).sum();
    grid.into_iter().map(|(strength, log)| (strength, (log - peak).exp() / total)).collect()
}

/// The posterior's mean and spread, if there are enough trials.
pub(super) fn fit(trials: &[Trial]) -> Option<Strength> {
    let grid = (trials.len() >= LEAST).then(|| posterior(trials))?;
    let mean: f64 = grid.iter().map(|(strength, weight)| strength * weight).sum();
    let variance: f64 =
        grid.iter().map(|(strength, weight)| (strength - mean).powi(2) * weight).sum();
    Some(Strength::new(mean.round() as i32, variance.sqrt().round() as i32))
}

#[cfg(test)]
pub(super) mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// So many chances in `theme`, tried by a player of this strength.
    pub fn simulated(random: &mut Pcg64, strength: f64, theme: Theme, count: usize) -> Vec<Trial> {
        let trial = |_| {
            let level = random.random_range(500.0..2300.0);
            let trial =
                Trial { kind: MomentKind::Chance, theme, level, tenfold: 800.0, is_found: false };
            Trial { is_found: random.random_bool(trial.chance(strength)), ..trial }
        };
        (0..count).map(trial).collect()
    }

    #[test]
    fn the_fit_finds_a_simulated_strength_within_its_own_spread() {
        let random = &mut Pcg64::seed_from_u64(1);
        let is_covered = |&player: &i32| {
            let strength = 900 + 10 * player;
            let found = fit(&simulated(random, strength.into(), Theme::Fork, 150)).unwrap();
            (found.value - strength).abs() <= found.sd
        };
        let covered = (0..100).filter(is_covered).count();
        assert!((58..=78).contains(&covered), "{covered} of 100 are within one deviation");
    }

    #[test]
    fn too_few_trials_give_no_strength() {
        let trials = simulated(&mut Pcg64::seed_from_u64(2), 1500.0, Theme::Fork, LEAST);
        assert!(fit(&trials).is_some() && fit(&trials[1..]).is_none());
    }
}
