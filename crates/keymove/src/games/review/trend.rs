//! A player's strength over time.

use keymove_report::{
    Meta,
    review::{Direction, Period, Trend},
};

use super::strength::{self, Trial};

const MOST_PERIODS: usize = 4;
/// More than two periods need so many trials each.
const TRIALS_IN_A_PERIOD: usize = 120;
/// A change of so many standard errors is more than chance.
const BEYOND_CHANCE: f64 = 2.0;

/// A game's date as `2025-03-14`, or as much of that as is known. These sort as text.
pub(super) fn date_of(tags: &Meta) -> Option<String> {
    let read = |text: &String| {
        let parts = text.trim().split(['.', '-', '/']).zip([1000..=9999, 1..=12, 1..=31]);
        let known = parts
            .map_while(|(part, range)| part.parse::<u16>().ok().filter(|it| range.contains(it)));
        Some(Vec::from_iter(known.map(|part| format!("{part:02}"))).join("-"))
            .filter(|it| !it.is_empty())
    };
    ["Date", "UTCDate"].iter().filter_map(|&tag| read(tags.get(tag)?)).max_by_key(String::len)
}

/// The trend over games that each have a date and their trials. No date is split between periods.
pub(super) fn of(mut games: Vec<(&str, Vec<Trial>)>) -> Option<Trend> {
    games.sort_by_key(|&(date, _)| date);
    let total: usize = games.iter().map(|(_, trials)| trials.len()).sum();
    let count = (total / TRIALS_IN_A_PERIOD).clamp(2, MOST_PERIODS);
    let (mut spans, mut before) = (vec![Vec::new(); count], 0);
    for day in games.chunk_by(|a, b| a.0 == b.0) {
        let size: usize = day.iter().map(|(_, trials)| trials.len()).sum();
        spans[((before + size / 2) * count / total.max(1)).min(count - 1)].extend(day);
        before += size;
    }
    let period = |span: Vec<&(&str, Vec<Trial>)>| {
        let trials = Vec::from_iter(span.iter().flat_map(|(_, trials)| trials).copied());
        let dates = [span.first()?, span.last()?].map(|(date, _)| date.to_string());
        Some(Period::new(dates, span.len(), strength::fit(&trials)?))
    };
    let periods = Vec::from_iter(spans.into_iter().filter_map(period));
    (periods.len() > 1).then(|| Trend::new(direction(&periods), periods))
}

/// By the slope of a line through the periods, each weighted by its precision.
fn direction(periods: &[Period]) -> Direction {
    let points = Vec::from_iter((0_u8..).zip(periods).map(|(at, Period { strength, .. })| {
        (f64::from(at), f64::from(strength.value), f64::from(strength.sd.max(1)).powi(-2))
    }));
    let sum = |of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y, weight)| weight * of(x, y)).sum::<f64>()
    };
    let middle = sum(&|x, _| x) / sum(&|_, _| 1.0);
    match sum(&|x, y| (x - middle) * y) / sum(&|x, _| (x - middle).powi(2)).sqrt() {
        errors if errors > BEYOND_CHANCE => Direction::Rising,
        errors if errors < -BEYOND_CHANCE => Direction::Falling,
        _ => Direction::Unclear,
    }
}

#[cfg(test)]
mod tests {
    use keymove_core::Theme;
    use rand::SeedableRng;
    use rand_pcg::Pcg64;

    use super::{super::strength::tests::simulated, *};

    #[test]
    fn a_date_is_read_as_far_as_it_is_known() {
        let date = |text: &str| date_of(&Meta::from([("Date".into(), text.into())]));
        assert_eq!(date("2025.3.14").unwrap(), "2025-03-14");
        assert_eq!(date("2025.??.14").unwrap(), "2025");
        assert_eq!([date("????.??.??"), date("14.03.2025")], [None, None]);
    }

    #[test]
    fn only_a_change_beyond_chance_is_a_trend() {
        let random = &mut Pcg64::seed_from_u64(4);
        let mut trend = |dates: [&'static str; 2], strengths: [f64; 2]| {
            let games = (0..20)
                .map(|at| (dates[at % 2], simulated(random, strengths[at % 2], Theme::Fork, 10)));
            of(games.collect())
                .map(|it| (it.direction, it.periods[0].from.clone(), it.periods[0].games))
        };
        assert_eq!(
            trend(["2025", "2024"], [1900.0, 1200.0]),
            Some((Direction::Rising, "2024".into(), 10))
        );
        assert_eq!(trend(["2024", "2025"], [1900.0, 1200.0]).unwrap().0, Direction::Falling);
        assert_eq!(trend(["2024", "2025"], [1500.0, 1500.0]).unwrap().0, Direction::Unclear);
        assert_eq!(trend(["2024", "2024"], [1200.0, 1900.0]), None);
    }
}
