//! The moves that a pupil will try, and the replies that a pupil will ask about.

use keymove_core::{
    material_value, notation,
    shakmaty::{Chess, Move, Position, Role},
};

use super::Lesson;

/// A move to which a first glance gives this chance is one that people look at.
const TEMPTING: f32 = 0.08;
/// A check or a capture needs less, since players are taught to try those.
const FORCING_BONUS: f32 = 0.075;
/// After a check with so few replies, a reader wants them all.
const FEW: usize = 3;

impl Lesson<'_> {
    /// The legal moves that score above nothing by `bonus` and the instinct, the likeliest first.
    fn ranked(&self, position: &Chess, bonus: impl Fn(Move) -> f32) -> Vec<Move> {
        let chances = self.instinct.map(|guide| guide.chances(position)).unwrap_or_default();
        let chance = |at: usize| chances.get(at).copied().unwrap_or(0.01);
        let legal = position.legal_moves().into_iter().enumerate();
        let mut moves = Vec::from_iter(legal.map(|(at, m)| (chance(at) + bonus(m), m)));
        moves.retain(|&(chance, _)| chance >= TEMPTING);
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
        moves.into_iter().map(|(_, m)| m).collect()
    }

    fn given_at(&self, index: usize) -> Vec<Move> {
        let lines = self.side_lines().into_iter().filter(|(at, ..)| *at == index);
        lines.map(|(_, line, _)| line[0]).collect()
    }

    /// The solver's moves to look at in place of the one at `index`: those that are known to be
    /// tried, and then guesses, up to `most` in all. None is among `right`.
    pub(super) fn temptations(
        &self,
        position: &Chess,
        index: usize,
        right: &[Move],
        most: usize,
    ) -> Vec<Move> {
        let forcing = |m: Move| {
            if is_underpromotion(m) {
                return -1.0;
            }
            let prize = m.capture().map_or(0.0, |victim| f32::from(material_value(victim)));
            let is_forcing = m.is_capture() || notation::after(position, m).is_check();
            f32::from(is_forcing) * (FORCING_BONUS + prize / 200.0)
        };
        let tried = self.tried.iter().copied().filter(|&m| index == 0 && position.is_legal(m));
        let played = self.in_the_game.filter(|&(at, _)| at == index).map(|(_, played)| played);
        let known = played.into_iter().chain(tried).chain(self.given_at(index)).collect();
        chosen(known, self.ranked(position, forcing), right, most)
    }

    /// The same for the replies in place of the one at `index`, after a move to `position`.
    /// `hinted` is one that a search has found.
    pub(super) fn defences(
        &self,
        position: &Chess,
        index: usize,
        (main, hinted): (Option<Move>, Option<Move>),
        most: usize,
    ) -> Vec<Move> {
        let moved = notation::squares(self.puzzle.line()[index - 1]).1;
        let are_few = position.legal_moves().len() <= FEW;
        let bonus =
            |m: Move| match (m.is_capture() && m.to() == moved, are_few || hinted == Some(m)) {
                _ if is_underpromotion(m) => -1.0,
                (true, _) => 1.0,
                (false, true) => 0.3,
                (false, false) => -TEMPTING,
            };
        chosen(self.given_at(index), self.ranked(position, bonus), main.as_slice(), most)
    }
}

/// Nobody is tempted by one, though the network likes it as well as the queen.
fn is_underpromotion(m: Move) -> bool {
    m.promotion().is_some_and(|role| role != Role::Queen)
}

fn chosen(known: Vec<Move>, guesses: Vec<Move>, excluded: &[Move], most: usize) -> Vec<Move> {
    /// An input may have any number of variations.
    const MOST_KNOWN: usize = 8;
    let mut moves = Vec::new();
    for (candidates, end) in [(known, MOST_KNOWN), (guesses, most)] {
        for candidate in candidates {
            if moves.len() < end && !excluded.contains(&candidate) && !moves.contains(&candidate) {
                moves.push(candidate);
            }
        }
    }
    moves
}
