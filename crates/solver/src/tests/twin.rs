//! The definitions, by brute force on shakmaty's moves: no table, no ordering, no pruning.

use keymove_core::{
    Play,
    notation::after,
    shakmaty::{Chess, Move, Position},
};

pub fn wins(position: &Chess, play: Play, moves: u16) -> bool {
    moves > 0 && position.legal_moves().iter().any(|&m| wins_with(position, m, play, moves))
}

pub fn wins_with(position: &Chess, attack: Move, play: Play, moves: u16) -> bool {
    let next = after(position, attack);
    if next.legal_moves().is_empty() {
        return play == Play::Direct && next.is_checkmate();
    }
    refutations(&next, play, moves - 1).next().is_none()
}

pub fn refutations(position: &Chess, play: Play, left: u16) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(move |&defence| {
        let next = after(position, defence);
        !((play == Play::SelfMate && next.is_checkmate()) || wins(&next, play, left))
    })
}

/// Every line of exactly `plies` that ends in mate.
pub fn helpmates(position: &Chess, plies: u16) -> Vec<Vec<Move>> {
    if plies == 0 {
        return if position.is_checkmate() { vec![vec![]] } else { vec![] };
    }
    let continued = |m: Move| {
        helpmates(&after(position, m), plies - 1)
            .into_iter()
            .map(move |rest| [&[m], &rest[..]].concat())
    };
    position.legal_moves().into_iter().flat_map(continued).collect()
}

/// Every line from `attack` on in which the defender holds out for all of `moves`.
pub fn full_length_lines(position: &Chess, attack: Move, moves: u16) -> Vec<Vec<Move>> {
    if moves == 1 {
        return vec![vec![attack]];
    }
    let (position, mut lines) = (after(position, attack), Vec::new());
    for defence in refutations(&position, Play::Direct, moves - 2) {
        let next = after(&position, defence);
        for answer in
            next.legal_moves().into_iter().filter(|&m| wins_with(&next, m, Play::Direct, moves - 1))
        {
            let rests = full_length_lines(&next, answer, moves - 1);
            lines.extend(rests.iter().map(|rest| [&[attack, defence], &rest[..]].concat()));
        }
    }
    lines
}
