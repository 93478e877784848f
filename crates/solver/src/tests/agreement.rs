//! Seeded random problems, solved both ways.

use std::collections::HashSet;

use keymove_core::{
    Play, Stipulation, notation,
    shakmaty::{Chess, Position},
};
use keymove_report::{Attack, Status, Uci};
use proptest::prelude::*;

use super::{
    from_fen,
    known::SELFMATES,
    positions::{config, neighbours, position_with},
    problem, solve_with, twin,
};
use crate::{Detail, Limits, genre::Supported};

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Gives the status, on which both agree.
fn check_forced(position: &Chess, task: &str) -> Status {
    let (fen, stipulation) = (notation::fen(position), task.parse::<Stipulation>().unwrap());
    let (play, moves) = (stipulation.play(), stipulation.moves());
    let (keys, others): (Vec<_>, Vec<_>) = position
        .legal_moves()
        .into_iter()
        .partition(|&m| twin::wins_with(position, m, play, moves));
    let tries = others.into_iter().filter_map(|m| {
        let next = notation::after(position, m);
        let [only] = twin::refutations(&next, play, moves - 1).take(2).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some((Uci::from(m), Uci::from(only)))
    });
    let status = match keys.len() {
        _ if twin::wins(position, play, moves - 1) => Status::Short,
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
    found.play.iter().take(2).for_each(|key| check_tree(position, &key.attack, play, key.length));
    if let Some(&key) = solved.continuation.first() {
        let end =
            solved.continuation.iter().fold(position.clone(), |at, &m| notation::after(&at, m));
        let task = found.shortest.unwrap_or(stipulation);
        assert!(
            end.is_checkmate() && solved.continuation.len() == usize::from(task.plies()),
            "{fen}"
        );
        if play == Play::Direct {
            let expected: HashSet<_> =
                twin::full_length_lines(position, key, task.moves()).into_iter().collect();
            assert_eq!(
                (solved.line_count, HashSet::from_iter(solved.lines)),
                (expected.len() as u64, expected),
                "{fen}"
            );
        }
    }
    status
}

/// Every move in the tree wins in time, and without a threat no defence is missing.
fn check_tree(position: &Chess, attack: &Attack, play: Play, moves: u16) {
    let played = attack.played.to_move(position).unwrap();
    assert!(twin::wins_with(position, played, play, moves));
    let after = notation::after(position, played);
    attack
        .threats
        .iter()
        .for_each(|threat| check_tree(&notation::passed(&after).unwrap(), threat, play, moves - 1));
    let mut listed = 0;
    for variation in &attack.variations {
        for defence in &variation.defences {
            let next = notation::after(&after, defence.to_move(&after).unwrap());
            variation
                .continuations
                .iter()
                .for_each(|answer| check_tree(&next, answer, play, moves - 1));
            listed += 1;
        }
    }
    assert!(attack.continues || !attack.threats.is_empty() || listed == after.legal_moves().len());
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn two_movers(position in position_with(3..14, "QQRRBBNNPPqrbnpp")) {
        check_forced(&position, "#2");
    }

    #[test]
    fn random_selfmates(position in position_with(6..16, "QQRBNqqrrbnpp"), task in "s#[12]") {
        check_forced(&position, &task);
    }

    #[test]
    fn helpmates(position in position_with(2..6, "QRBNPqrbnp"), task in "h#(1|1\\.5|0\\.5)") {
        check_helpmates(&position, &task);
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
        check_helpmates(&position, "h#2");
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

/// A random position seldom has a selfmate, and one that is nearly a problem often has.
#[test]
fn selfmates_near_known_ones() {
    let mut statuses = Vec::new();
    for (fen, task, _) in SELFMATES.into_iter().filter(|&(_, task, _)| task != "s#3") {
        for position in neighbours(from_fen(fen, task).position()) {
            statuses.push(check_forced(&position, task));
        }
    }
    let count = |status| statuses.iter().filter(|&&found| found == status).count();
    for (status, least) in
        [(Status::Sound, 60), (Status::Cooked, 2), (Status::Short, 8), (Status::NoSolution, 100)]
    {
        assert!(count(status) >= least, "{status:?}: {}", count(status));
    }
}

fn check_helpmates(position: &Chess, task: &str) {
    let lengths = crate::keys::lengths(Supported::new(task.parse().unwrap()).unwrap());
    let expected = lengths.flat_map(|plies| twin::helpmates(position, plies.plies()));
    let expected = expected.map(|line| line.into_iter().map(Uci::from).collect::<Vec<_>>());
    let solved =
        solve_with(&problem(position, task), |options| options.most_helpmates = usize::MAX);
    assert_eq!(sorted(solved.solution.lines), sorted(expected), "{}", notation::fen(position));
}
