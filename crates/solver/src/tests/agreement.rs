//! Seeded random problems, solved both ways.

use std::collections::HashSet;

use keymove_core::{
    Stipulation, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_report::{Attack, Status, Uci};
use proptest::prelude::*;

use super::{
    positions::{config, position_with},
    problem, solve_with, twin,
};
use crate::{Detail, Limits, genre::Supported};

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Gives the status and the keys, on which both agree.
pub fn check_forced(position: &Chess, task: &str) -> (Status, Vec<Move>) {
    let (fen, stipulation) = (notation::fen(position), task.parse::<Stipulation>().unwrap());
    let moves = stipulation.moves();
    let (keys, others): (Vec<_>, Vec<_>) = position
        .legal_moves()
        .into_iter()
        .partition(|&m| twin::wins_with(position, m, stipulation, moves));
    let is_free = stipulation.obligatory_moves(position, false).is_empty();
    let tries = others.into_iter().filter(|_| is_free).filter_map(|m| {
        let next = notation::after(position, m);
        let [only] =
            twin::refutations(&next, stipulation, moves - 1).take(2).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some((Uci::from(m), Uci::from(only)))
    });
    let status = match keys.len() {
        _ if twin::wins(position, stipulation, moves - 1) => Status::Short,
        0 => Status::NoSolution,
        1 => Status::Sound,
        _ => Status::Cooked,
    };

    let solved =
        solve_with(&problem(position, task), |options| options.full_length_lines = usize::MAX);
    let found = &solved.solution;
    assert_eq!(
        (&found.keys, found.status),
        (&sorted(keys.iter().map(|&m| m.into())), status),
        "{fen}"
    );
    let found_tries =
        found.tries.iter().flatten().map(|tried| (tried.attack.played, tried.refutation));
    assert_eq!(sorted(found_tries), sorted(tries), "{fen}");
    found
        .play
        .iter()
        .take(2)
        .for_each(|key| check_tree(position, &key.attack, stipulation, key.length));
    if let Some(&key) = solved.continuation.first() {
        let end =
            solved.continuation.iter().fold(position.clone(), |at, &m| notation::after(&at, m));
        let task = found.shortest.unwrap_or(stipulation);
        assert!(
            task.goal().is_reached(&end) && solved.continuation.len() == usize::from(task.plies()),
            "{fen}"
        );
        let expected: HashSet<_> =
            twin::full_length_lines(position, key, task, task.moves()).into_iter().collect();
        assert_eq!(
            (solved.line_count, HashSet::from_iter(solved.lines)),
            (expected.len() as u64, expected),
            "{fen}"
        );
    }
    (status, keys)
}

/// Every move in the tree wins in time, and without a threat no defence is missing.
fn check_tree(position: &Chess, attack: &Attack, task: Stipulation, moves: u16) {
    let played = attack.played.to_move(position).unwrap();
    assert!(twin::wins_with(position, played, task, moves));
    let after = notation::after(position, played);
    attack
        .threats
        .iter()
        .for_each(|threat| check_tree(&notation::passed(&after).unwrap(), threat, task, moves - 1));
    let mut listed = 0;
    for variation in &attack.variations {
        for defence in &variation.defences {
            let next = notation::after(&after, defence.to_move(&after).unwrap());
            variation
                .continuations
                .iter()
                .for_each(|answer| check_tree(&next, answer, task, moves - 1));
            listed += 1;
        }
    }
    assert!(
        attack.continues || !attack.threats.is_empty() || listed == task.defences(&after).len()
    );
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn two_movers(position in position_with(3..14, "QQRRBBNNPPqrbnpp")) {
        check_forced(&position, "#2");
    }

    #[test]
    fn stalemates(position in position_with(2..8, "QQRRBBNNPPbnpp"), task in "=[12]") {
        check_forced(&position, &task);
    }

    #[test]
    fn self_and_reflex_play(
        position in position_with(6..16, "QQRBNqqrrbnpp"),
        task in "(s#[12]|s=1|(semi-)?r[#=]1)",
    ) {
        check_forced(&position, &task);
    }

    #[test]
    fn helpmates(position in position_with(2..6, "QRBNPqrbnp"), task in "h[#=](1|1\\.5|0\\.5)") {
        check_help(&position, &task);
    }
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn three_movers(position in position_with(2..6, "QRRBNPrbnp")) {
        check_forced(&position, "#3");
    }

    #[test]
    fn helpmates_in_two(position in position_with(2..5, "QRBNPrbnp")) {
        check_help(&position, "h#2");
    }

    #[test]
    fn every_way_of_searching_finds_the_same_keys(position in position_with(3..9, "QRRBNPrbnp")) {
        let (puzzle, fen) = (problem(&position, "#4"), notation::fen(&position));
        let keys = |change: fn(&mut crate::SolveOptions)| {
            let solved = solve_with(&puzzle, |options| {
                options.detail = Detail::Keys;
                change(options);
            });
            solved.solution.keys
        };
        let all = keys(|_| {});
        prop_assert_eq!(&all, &keys(|options| options.threads = 4.try_into().unwrap()), "{}", fen);
        prop_assert_eq!(&all, &keys(|options| options.table_bytes = 1 << 10), "{}", fen);
        let first = keys(|options| options.detail = Detail::FirstKey);
        let early = keys(|options| options.limits = Limits::nodes(30_000));
        prop_assert!(first.len() == all.len().min(1) && first.iter().chain(&early).all(|key| all.contains(key)), "{}", fen);
    }
}

/// Gives the solutions, on which both agree.
pub fn check_help(position: &Chess, task: &str) -> Vec<Vec<Move>> {
    let lengths = crate::keys::lengths(Supported::new(task.parse().unwrap()).unwrap());
    let lines: Vec<_> =
        lengths.flat_map(|task| twin::help_lines(position, task.goal(), task.plies())).collect();
    let expected = lines.iter().map(|line| line.iter().map(|&m| Uci::from(m)).collect::<Vec<_>>());
    let solved =
        solve_with(&problem(position, task), |options| options.most_helpmates = usize::MAX);
    assert_eq!(sorted(solved.solution.lines), sorted(expected), "{}", notation::fen(position));
    lines
}
