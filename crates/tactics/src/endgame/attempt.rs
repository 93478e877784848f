//! One move of an attempt at a study.

use keymove_core::{
    Goal, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_report::{DualKind, Mistake};

use super::{
    detour::{kind_of, place_of},
    oracle::{Oracle, Standing},
    verdict::why_it_fails,
};
use crate::{Analyst, Effort, EngineError, refutation::in_uci};

/// What a move off the line comes to.
pub(crate) enum Departure {
    Works(DualKind),
    Fails(Mistake),
    InDoubt,
}

/// Judges `played` in `position`, which is one of the line's `positions` or else off it.
pub(crate) fn judge(
    analyst: &mut Analyst,
    (goal, positions): (Goal, &[Chess]),
    position: &Chess,
    played: Move,
    effort: Effort,
) -> Result<Departure, EngineError> {
    let mut oracle = Oracle::new(analyst, goal, position.turn(), effort);
    oracle.spread_over(16);
    let judged = oracle.judge(position, played)?;
    Ok(match (judged.verdict.standing, place_of(positions, position)) {
        (Standing::Reached, Some(index)) => {
            Departure::Works(kind_of(&mut oracle, positions, index, played, 0.4)?)
        }
        (Standing::Reached, None) => Departure::Works(DualKind::Dual),
        (Standing::Open, _) => Departure::InDoubt,
        (Standing::Missed, _) => {
            let (refutation, text) = why_it_fails(position, &judged);
            Departure::Fails(Mistake::new(played.into(), in_uci(&refutation), text))
        }
    })
}

/// The defender's reply off the line: back into it if possible, or else the best.
pub(crate) fn reply(
    analyst: &mut Analyst,
    (goal, positions): (Goal, &[Chess]),
    position: &Chess,
    effort: Effort,
) -> Result<Option<Move>, EngineError> {
    let leads_back = |&m: &Move| place_of(positions, &notation::after(position, m)).is_some();
    if let Some(back) = position.legal_moves().into_iter().find(leads_back) {
        return Ok(Some(back));
    }
    let mut oracle = Oracle::new(analyst, goal, !position.turn(), effort);
    Ok(oracle.glance(position, 1.0)?.play.first().copied())
}
