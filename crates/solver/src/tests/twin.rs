//! The definitions, by brute force on shakmaty's moves: no table, no ordering, no pruning.

use keymove_core::{
    Goal, PlayKind, Stipulation,
    notation::after,
    shakmaty::{Chess, Move, Position},
};

/// Whether the attacker, to move, fulfils a task of this kind in `moves`.
pub fn wins(position: &Chess, task: Stipulation, moves: u16) -> bool {
    moves > 0 && position.legal_moves().iter().any(|&m| wins_with(position, m, task, moves))
}

pub fn wins_with(position: &Chess, attack: Move, task: Stipulation, moves: u16) -> bool {
    let next = after(position, attack);
    if !task.obligatory_moves(position, false).is_empty() {
        return false;
    } else if next.legal_moves().is_empty() {
        return is_direct(task) && task.goal().is_reached(&next);
    }
    refutations(&next, task, moves - 1).next().is_none()
}

fn is_direct(task: Stipulation) -> bool {
    PlayKind::from(task.play()) == PlayKind::Direct
}

pub fn refutations(position: &Chess, task: Stipulation, left: u16) -> impl Iterator<Item = Move> {
    task.defences(position).into_iter().filter(move |&defence| {
        let next = after(position, defence);
        !((!is_direct(task) && task.goal().is_reached(&next)) || wins(&next, task, left))
    })
}

/// Every line of exactly `plies` that ends in the goal.
pub fn help_lines(position: &Chess, goal: Goal, plies: u16) -> Vec<Vec<Move>> {
    if plies == 0 {
        return if goal.is_reached(position) { vec![vec![]] } else { vec![] };
    }
    let continued = |m: Move| {
        help_lines(&after(position, m), goal, plies - 1)
            .into_iter()
            .map(move |rest| [&[m], &rest[..]].concat())
    };
    position.legal_moves().into_iter().flat_map(continued).collect()
}

/// Every line from `attack` on in which the defender holds out for all of `moves`.
pub fn full_length_lines(
    position: &Chess,
    attack: Move,
    task: Stipulation,
    moves: u16,
) -> Vec<Vec<Move>> {
    let (position, mut lines) = (after(position, attack), Vec::new());
    if moves == 1 {
        let last_moves = task.defences(&position).into_iter().map(|last| vec![attack, last]);
        return if is_direct(task) { vec![vec![attack]] } else { last_moves.collect() };
    }
    for defence in refutations(&position, task, moves - 2) {
        let next = after(&position, defence);
        for answer in
            next.legal_moves().into_iter().filter(|&m| wins_with(&next, m, task, moves - 1))
        {
            let rests = full_length_lines(&next, answer, task, moves - 1);
            lines.extend(rests.iter().map(|rest| [&[attack, defence], &rest[..]].concat()));
        }
    }
    lines
}
