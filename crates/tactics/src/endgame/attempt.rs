//! One move of an attempt at a study.

use keymove_core::{
    Goal, notation,
    shakmaty::{Chess, Move, Position, Rank, Square},
};
use keymove_report::{Basis, DualKind, Mistake};

use super::{
    detour::{kind_of, place_of},
    failure::why_it_fails,
    oracle::{Judged, Oracle, Standing},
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
) -> Result<(Departure, Basis), EngineError> {
    let mut oracle = Oracle::new(analyst, goal, position.turn(), effort);
    oracle.spread_over(16);
    let judged = oracle.judge(position, played)?;
    let departure = match (judged.verdict.standing, place_of(positions, position)) {
        (Standing::Reached, Some(index)) => {
            Departure::Works(kind_of(&mut oracle, positions, index, played, 0.4)?)
        }
        (Standing::Reached, None) => Departure::Works(DualKind::Dual),
        (Standing::Open, _) => Departure::InDoubt,
        (Standing::Missed, _) => Departure::Fails(mistake(position, &judged)),
    };
    Ok((departure, oracle.basis(position)))
}

/// Why `played` fails, if the rules or the tables prove that it does.
pub(crate) fn proved_failure(
    analyst: &mut Analyst,
    goal: Goal,
    position: &Chess,
    played: Move,
) -> Result<Option<(Mistake, Basis)>, EngineError> {
    let oracle = Oracle::new(analyst, goal, position.turn(), Effort::nodes(1));
    let known = oracle.known(&notation::after(position, played))?.filter(|it| it.is_missed());
    Ok(known
        .map(|verdict| (mistake(position, &Judged { played, verdict }), oracle.basis(position))))
}

fn mistake(position: &Chess, judged: &Judged) -> Mistake {
    let (refutation, text) = why_it_fails(position, judged);
    Mistake::new(judged.played.into(), in_uci(&refutation), text)
}

/// Whether the side to move has nothing left to win with: too few men, or one pawn that the other
/// king is in the square of, and nearer to.
pub(crate) fn is_harmless(position: &Chess) -> bool {
    let (board, side) = (position.board(), position.turn());
    let is_caught = || {
        let pawn = (position.us() & !board.kings()).single_square()?;
        let queening = Square::from_coords(pawn.file(), side.relative_rank(Rank::Eighth));
        let (own, other) = (board.king_of(side)?, board.king_of(!side)?);
        let is_in_the_square = other.distance(queening) <= pawn.distance(queening).min(5);
        let is_nearer = other.distance(pawn) + 2 < own.distance(pawn);
        Some(board.pawns().contains(pawn) && is_in_the_square && is_nearer)
    };
    position.has_insufficient_material(side) || is_caught() == Some(true)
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
