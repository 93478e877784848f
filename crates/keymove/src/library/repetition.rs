//! When a failed puzzle comes back, by FSRS with its published weights.

use std::collections::HashMap;

use chrono::DateTime;
use keymove_store::Attempt;
use rs_fsrs::{Card, FSRS, Parameters, Rating};

/// A puzzle that could wait longer than so many days is known by heart, and does not come back.
const LEARNT: i64 = 21;

/// A puzzle that was failed, and is not learnt yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Repeat {
    pub puzzle: i64,
    pub last_tried: i64,
    pub due: i64,
}

/// The one that was tried last comes first, since a fresh failure teaches most.
pub(super) fn repeats(attempts: &[Attempt]) -> Vec<Repeat> {
    let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
    let mut cards: HashMap<i64, Card> = HashMap::new();
    for Attempt { made, .. } in attempts {
        let card = cards.remove(&made.puzzle);
        if made.solved && card.is_none() {
            continue;
        }
        let time = DateTime::from_timestamp_millis(made.time).unwrap_or_default();
        let card = card.unwrap_or(Card { due: time, last_review: time, ..Card::default() });
        let next =
            fsrs.next(card, time, if made.solved { Rating::Good } else { Rating::Again }).card;
        if !made.solved || next.scheduled_days <= LEARNT {
            cards.insert(made.puzzle, next);
        }
    }
    let repeat = |(puzzle, card): (i64, Card)| Repeat {
        puzzle,
        last_tried: card.last_review.timestamp_millis(),
        due: card.due.timestamp_millis(),
    };
    let mut repeats = Vec::from_iter(cards.into_iter().map(repeat));
    repeats.sort_by_key(|it| (std::cmp::Reverse(it.last_tried), it.puzzle));
    repeats
}
