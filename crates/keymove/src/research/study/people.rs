//! The chapter's correlations between people's success, their rankings, and the classes (section 24.3).

use std::collections::HashMap;

use indexmap::IndexMap;
use keymove_report::Difficulty;
use keymove_tactics::tree::ClassLimits;
use serde::Serialize;

pub use crate::research::statistics::Correlation;
use crate::{
    research::attempts::Attempt,
    research::statistics::{between_class_tau, correlation, mean},
};

/// How people's results agree with the ratings and the classes. Each needs enough of its data.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The attempts at puzzles that were studied.
    pub attempts: usize,
    /// Pearson's correlations, by name.
    pub correlations: IndexMap<&'static str, Correlation>,
    /// Kendall's tau between classes of each player's ranking.
    pub player_taus: IndexMap<String, f64>,
    /// The same of the players' mean ranking.
    pub joint_tau: Option<f64>,
    /// The same of the predicted classes.
    pub classifier_tau: Option<f64>,
}

/// Compares `attempts` with each puzzle's known rating and predicted class, which `puzzles` has by id.
pub fn agreement(
    attempts: &[Attempt],
    puzzles: &HashMap<String, (f64, Difficulty)>,
    limits: ClassLimits,
) -> Agreement {
    let attempts: Vec<&Attempt> =
        attempts.iter().filter(|attempt| puzzles.contains_key(&attempt.puzzle)).collect();
    let known = |attempt: &Attempt| limits.class(puzzles[&attempt.puzzle].0);
    let grouped = |key: fn(&Attempt) -> &String| {
        let mut groups: IndexMap<&String, Vec<&Attempt>> = IndexMap::new();
        attempts.iter().for_each(|&attempt| groups.entry(key(attempt)).or_default().push(attempt));
        groups
    };
    let by_puzzle = grouped(|attempt| &attempt.puzzle);

    type Measure<'a> = &'a dyn Fn(&[&Attempt]) -> Option<f64>;
    let success: Measure =
        &|group| Some(mean(&group.iter().map(|attempt| attempt.solved.into()).collect::<Vec<_>>()));
    let rank: Measure = &|group| {
        Some(mean(&group.iter().filter_map(|attempt| attempt.rank).collect::<Vec<_>>()))
            .filter(|rank| rank.is_finite())
    };
    let known_class: Measure = &|group| Some(f64::from(known(group[0]) as u8));
    let predicted_class: Measure = &|group| Some(f64::from(puzzles[&group[0].puzzle].1 as u8));
    let over = |groups: Vec<&[&Attempt]>, a: Measure, b: Measure| {
        correlation(&groups.iter().filter_map(|group| a(group).zip(b(group))).collect::<Vec<_>>())
    };
    let (each_attempt, each_puzzle) =
        (|| attempts.chunks(1).collect(), || by_puzzle.values().map(Vec::as_slice).collect());
    let correlations = [
        (
            "puzzle_rating_and_success",
            over(each_attempt(), &|group| Some(puzzles[&group[0].puzzle].0), success),
        ),
        (
            "player_rating_and_success",
            over(each_attempt(), &|group| group[0].player_rating, success),
        ),
        ("known_class_and_success", over(each_puzzle(), known_class, success)),
        ("predicted_class_and_success", over(each_puzzle(), predicted_class, success)),
        ("players_rank_and_success", over(each_puzzle(), rank, success)),
        ("known_and_predicted_class", over(each_puzzle(), known_class, predicted_class)),
        ("players_rank_and_known_class", over(each_puzzle(), rank, known_class)),
        ("players_rank_and_predicted_class", over(each_puzzle(), rank, predicted_class)),
    ];

    let tau = |groups: Vec<&[&Attempt]>, order: Measure| {
        between_class_tau(
            &groups
                .iter()
                .filter_map(|group| Some((known(group[0]), order(group)?)))
                .collect::<Vec<_>>(),
        )
    };
    let player_tau = |(player, own): (&String, Vec<&Attempt>)| {
        Some((player.clone(), tau(own.chunks(1).collect(), rank)?))
    };
    Agreement {
        attempts: attempts.len(),
        correlations: correlations
            .into_iter()
            .filter_map(|(name, found)| Some((name, found?)))
            .collect(),
        player_taus: grouped(|attempt| &attempt.player)
            .into_iter()
            .filter_map(player_tau)
            .collect(),
        joint_tau: tau(each_puzzle(), rank),
        classifier_tau: tau(each_puzzle(), predicted_class),
    }
}

#[cfg(test)]
mod tests {
    use Difficulty::*;

    use super::*;

    /// The chapter's table 24.2 gives its correlations and its taus. The last is 34/44, which it
    /// prints as 0.78.
    #[test]
    fn the_chapters_figures_follow_from_its_table() {
        let known = [
            1500.0, 1500.0, 1880.0, 1880.0, 1880.0, 1880.0, 2240.0, 2240.0, 2240.0, 2240.0, 2240.0,
            2240.0,
        ];
        let predicted =
            [Easy, Easy, Easy, Medium, Medium, Easy, Medium, Hard, Medium, Medium, Hard, Hard];
        let (ranks, solvers) =
            ([3, 1, 2, 7, 8, 4, 6, 10, 9, 5, 12, 11], [11, 12, 12, 4, 5, 12, 3, 7, 8, 9, 4, 4]);
        let row = |at: usize| {
            format!(
                "{};p{};{};{}\n",
                at / 12,
                at % 12,
                u8::from(at % 12 < solvers[at / 12]),
                ranks[at / 12]
            )
        };
        let log = format!("Puzzle;Player;Solved;Rank\n{}", (0..144).map(row).collect::<String>());
        let attempts =
            crate::research::attempts::read(keymove_formats::Input::text("log", log)).unwrap();
        let puzzles = (0..12).map(|at| (at.to_string(), (known[at], predicted[at]))).collect();
        let found = agreement(&attempts, &puzzles, ClassLimits::default());
        let hundredths = |value: f64| (100.0 * value).round();
        let figures: Vec<f64> =
            found.correlations.values().skip(1).map(|found| hundredths(found.r)).collect();
        assert_eq!(figures, [-60.0, -79.0, -78.0, 79.0, 74.0, 94.0]);
        assert_eq!(
            [found.joint_tau, found.classifier_tau].map(|tau| hundredths(tau.unwrap())),
            [77.0, 77.0]
        );
        assert!((found.correlations["known_class_and_success"].p - 0.0383).abs() < 1e-3);
    }
}
