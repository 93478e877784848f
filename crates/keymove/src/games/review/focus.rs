//! Which themes a player should work on, and which of those are weaknesses beyond chance.

use indexmap::IndexMap;
use keymove_core::Theme;
use keymove_report::{
    review::{Count, Focus},
    rounded,
};

use super::strength::{self, Trial};

const MOST: usize = 3;
/// A theme with fewer misses is not named.
const LEAST_MISSED: usize = 2;
/// One with fewer chances is not tested.
const LEAST_TESTED: usize = 5;
/// The share of players with no weakness in whom one is still found, over all the themes tested.
const FALSE_ALARMS: f64 = 0.05;

/// The chance of finding at most `found` of `trials`, at this strength.
fn chance_of_so_few(trials: &[Trial], found: usize, strength: f64) -> f64 {
    let mut of_count = vec![0.0; found + 1];
    of_count[0] = 1.0;
    for chance in trials.iter().map(|trial| trial.chance(strength)) {
        for count in (0..=found).rev() {
            let one_less = count.checked_sub(1).map_or(0.0, |less| of_count[less]);
            of_count[count] = of_count[count] * (1.0 - chance) + one_less * chance;
        }
    }
    of_count.iter().sum()
}

/// The weaknesses, and then the themes whose misses are many and frequent. Each is compared with the player's
/// strength in all the others, with its uncertainty.
pub(super) fn themes_to_work_on(trials: &[Trial]) -> Vec<Focus> {
    let mut groups: IndexMap<_, Vec<Trial>> = IndexMap::new();
    trials
        .iter()
        .for_each(|&trial| groups.entry((trial.kind, trial.theme)).or_default().push(trial));
    let tested = groups.values().filter(|group| group.len() >= LEAST_TESTED).count();
    let focus = |(&(kind, theme), group): (&_, &Vec<Trial>)| {
        let mut count = Count::default();
        group.iter().for_each(|trial| count.add(trial.is_found));
        if count.missed() < LEAST_MISSED {
            return None;
        }
        let others = Vec::from_iter(
            trials.iter().copied().filter(|it| (it.kind, it.theme) != (kind, theme)),
        );
        let mut grid = strength::posterior(&others);
        grid.retain(|&(_, weight)| weight > 1e-7);
        let mean =
            |of: &dyn Fn(f64) -> f64| grid.iter().map(|&(at, weight)| weight * of(at)).sum::<f64>();
        let expected = mean(&|strength| group.iter().map(|trial| trial.chance(strength)).sum());
        let mut focus = Focus::new(theme.tag().into(), kind, count, rounded(expected, 1));
        focus.is_weakness = group.len() >= LEAST_TESTED
            && others.len() >= strength::LEAST
            && mean(&|strength| chance_of_so_few(group, count.found, strength)) * (tested as f64)
                < FALSE_ALARMS;
        Some(focus)
    };
    let mut found = Vec::from_iter(groups.iter().filter_map(focus));
    // "Other tactics" is nothing that one can practise.
    found.retain(|it| it.theme != Theme::Advantage.tag());
    // Three misses in a hundred matter less than two in six.
    let need = |it: &Focus| (it.count.missed() as f64).powi(3) / it.count.chances as f64;
    found.sort_by(|a, b| b.is_weakness.cmp(&a.is_weakness).then(need(b).total_cmp(&need(a))));
    found.truncate(MOST);
    found
}

#[cfg(test)]
mod tests {
    use keymove_core::Theme::{Fork, HangingPiece, Pin, Skewer};
    use rand::SeedableRng;
    use rand_pcg::Pcg64;

    use super::{super::strength::tests::simulated, *};

    #[test]
    fn a_weakness_is_shown_where_there_is_one_and_seldom_elsewhere() {
        let random = &mut Pcg64::seed_from_u64(3);
        let mut weaknesses = |in_pins: f64| {
            let themes = [(Fork, 1500.0), (Skewer, 1500.0), (HangingPiece, 1500.0), (Pin, in_pins)];
            let trials = themes.map(|(theme, strength)| simulated(random, strength, theme, 30));
            let found = themes_to_work_on(&trials.concat()).into_iter().filter(|it| it.is_weakness);
            Vec::from_iter(found.map(|it| it.theme))
        };
        let false_alarms = (0..40).filter(|_| !weaknesses(1500.0).is_empty()).count();
        let caught = (0..10).filter(|_| weaknesses(500.0) == ["pin"]).count();
        assert!(false_alarms <= 3 && caught >= 9, "{false_alarms} of 40, and {caught} of 10");
    }
}
