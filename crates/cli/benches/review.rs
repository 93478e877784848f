//! How true a review is.
//!
//! `cargo bench --bench review -- MEASURE FILE [FLAGS...]`, where the flags go to Keymove:
//!
//! - `strength GAMES.pgn`: reviews those who have 50 games, with the ratings hidden, and compares
//!   each strength with the player's rating, and the odd games with the even ones.
//! - `fit REVIEWS.json`: the constants of `games/review/strength.rs`, from reviews of rated games.

mod support;

use std::{collections::BTreeMap, f64::consts::LN_10, fs};

use anyhow::{Context, Result, bail};
use keymove::{
    Report,
    games::review::assess,
    report::{
        MomentKind,
        review::{Focus, Review},
    },
};
use support::{arguments, from_root, keymove, read_text, timed};

fn main() -> Result<()> {
    let mut arguments = arguments();
    let (Some(measure), Some(file)) = (arguments.next(), arguments.next().map(from_root)) else {
        println!("skipped: name a measure and a file");
        return Ok(());
    };
    match measure.as_str() {
        "strength" => strength(&read_text(&file)?, &Vec::from_iter(arguments)),
        "fit" => {
            let reviews = reviews(&read_text(&file)?)?;
            [MomentKind::Chance, MomentKind::Threat]
                .into_iter()
                .for_each(|kind| fit(&reviews, kind));
            Ok(())
        }
        other => bail!("there is no measure called {other}"),
    }
}

fn reviews(lines: &str) -> Result<Vec<Review>> {
    Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

/// Spearman's, for values without ties.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let rank = |all: &[f64], at: usize| all.iter().filter(|&&other| other < all[at]).count() as f64;
    let squares = mean((0..a.len()).map(|at| (rank(a, at) - rank(b, at)).powi(2)));
    1.0 - 6.0 * squares / ((a.len() * a.len()) as f64 - 1.0)
}

fn mean_rating(pgn: &str, player: &str) -> f64 {
    let of_game = |game: &str| {
        let side = ["White", "Black"]
            .into_iter()
            .find(|side| game.contains(&format!("[{side} \"{player}\"]")))?;
        game.split_once(&format!("[{side}Elo \""))?.1.split('"').next()?.parse().ok()
    };
    mean(pgn.split("[Event ").filter_map(of_game))
}

fn strength(pgn: &str, flags: &[String]) -> Result<()> {
    let hidden = tempfile::NamedTempFile::new()?;
    let is_shown = |line: &&str| !line.starts_with("[WhiteElo") && !line.starts_with("[BlackElo");
    fs::write(&hidden, Vec::from_iter(pgn.lines().filter(is_shown)).join("\n"))?;
    let (seconds, printed) = timed(
        keymove("review", hidden.path()).args(["--min-games=50", "--format=jsonl"]).args(flags),
    )?;
    let reviews = reviews(&printed)?;
    let (mut columns, mut gaps, mut themes) = (<[Vec<f64>; 4]>::default(), Vec::new(), Vec::new());
    for review in &reviews {
        let half = |parity| {
            let is_in = |it: &&Report| {
                it.origin
                    .as_ref()
                    .and_then(|it| it.game.parse::<u32>().ok())
                    .is_some_and(|game| game % 2 == parity)
            };
            assess(&Vec::from_iter(review.moments.iter().filter(is_in).cloned()))
        };
        let ((odd, of_odd), (even, of_even)) = (half(1), half(0));
        let [whole, odd, even] =
            [review.strength, odd, even].map(|it| it.context("too few chances"));
        let (whole, odd, even, rating) = (whole?, odd?, even?, mean_rating(pgn, &review.player));
        let weak =
            Vec::from_iter(review.work_on.iter().filter(|it| it.is_weakness).map(|it| &it.theme));
        println!(
            "{}, rated {rating:.0}: {} ± {} from {} chances and {} threats; halves {} and {}; weak in {weak:?}",
            review.player,
            whole.value,
            whole.sd,
            review.attack.total.chances,
            review.threats.total.chances,
            odd.value,
            even.value
        );
        for (column, value) in columns.iter_mut().zip([
            rating,
            whole.value.into(),
            odd.value.into(),
            even.value.into(),
        ]) {
            column.push(value);
        }
        gaps.push(f64::from(odd.value - even.value) / f64::from(odd.sd).hypot(even.sd.into()));
        themes.push((of_odd, of_even));
    }
    let [ratings, whole, odd, even] = &columns;
    let games: usize = reviews.iter().map(|it| it.games).sum();
    println!("{:.1} games a second", games as f64 / seconds);
    println!(
        "rank correlation with the ratings {:.2}; off by {:.0} (root mean square)",
        rank_correlation(ratings, whole),
        mean(ratings.iter().zip(whole).map(|(a, b)| (a - b).powi(2))).sqrt()
    );
    println!(
        "the halves: rank correlation {:.2}; they differ by {:.2} of their stated deviation (root mean square)",
        rank_correlation(odd, even),
        mean(gaps.iter().map(|it| it * it)).sqrt()
    );
    let is_among = |one: &Focus, others: &[Focus]| {
        others.iter().any(|it| (it.kind, &it.theme) == (one.kind, &one.theme))
    };
    let shared = |is_own: bool| {
        let pairs = (0..themes.len()).flat_map(|a| (0..themes.len()).map(move |b| (a, b)));
        mean(pairs.filter(|(a, b)| (a == b) == is_own).map(|(a, b)| {
            themes[a].0.iter().filter(|it| is_among(it, &themes[b].1)).count() as f64
        }))
    };
    println!(
        "of three themes to work on, a player's halves share {:.1}, and two players' halves {:.1}",
        shared(true),
        shared(false)
    );
    let both_ways = themes.iter().flat_map(|(odd, even)| [(odd, even), (even, odd)]);
    let again = Vec::from_iter(both_ways.flat_map(|(one, other)| {
        one.iter().filter(|it| it.is_weakness).map(|it| is_among(it, other))
    }));
    println!(
        "of {} weaknesses in a half, {} are among the other half's themes",
        again.len(),
        again.iter().filter(|&&it| it).count()
    );
    Ok(())
}

/// A logistic regression of finding on the player's rating, the tactic's, and its theme.
fn fit(reviews: &[Review], kind: MomentKind) {
    /// A theme differs from the rest by about half a unit of log odds, before the games say more.
    const SHRINKAGE: f64 = 4.0;
    let row = |moment: &Report| {
        let origin = moment.origin.as_ref().filter(|it| it.kind == Some(kind))?;
        let side = if moment.meta.get("Orientation")? == "white" { "WhiteElo" } else { "BlackElo" };
        let ratings = [moment.meta.get(side)?.parse().ok()?, origin.difficulty?];
        let [player, tactic] = ratings.map(|it| f64::from(it - 1500) / 1000.0);
        Some(([1.0, player, tactic], origin.theme.clone()?, f64::from(origin.found)))
    };
    let rows = Vec::from_iter(reviews.iter().flat_map(|it| &it.moments).filter_map(row));
    let (mut weights, mut themes) = ([0.0; 3], BTreeMap::<&str, f64>::new());
    let step = 2.0 / rows.len() as f64;
    for _ in 0..20_000 {
        let (before, of_themes) = (weights, themes.clone());
        themes.values_mut().for_each(|it| *it -= step * SHRINKAGE * *it);
        for (inputs, theme, found) in &rows {
            let sum: f64 = inputs.iter().zip(before).map(|(input, weight)| input * weight).sum();
            let error =
                found - 1.0 / (1.0 + (-sum - of_themes.get(&**theme).unwrap_or(&0.0)).exp());
            weights
                .iter_mut()
                .zip(inputs)
                .for_each(|(weight, input)| *weight += step * error * input);
            *themes.entry(theme).or_default() += step * error;
        }
    }
    let ([base, player, tactic], count) = (weights, rows.len());
    let points = |log_odds: f64| -1000.0 * log_odds / player;
    println!(
        "{kind:?}, from {count}: tenfold {:.0}, level {:.0}, weight {:.2}",
        1000.0 * LN_10 / player,
        1500.0 + points(base),
        -tactic / player
    );
    themes.iter().for_each(|(theme, &it)| println!("  {theme} {:+.0}", points(it)));
}
