//! Whether each of the solver's moves is the only one that wins.

use keymove_core::{Puzzle, shakmaty::Position};
use keymove_report::{Alternative, Verification};

use crate::{Analyst, Effort, EngineError, Score, Wanted, marking::may_be_right};

/// In a position where everything wins, more would say nothing new.
const MOST_ALTERNATIVES: usize = 8;

/// Checks the puzzle's line by Lichess's rule: each of the solver's moves must lead every other by
/// more than [`Score::UNIQUE_GAP`] in winning chances. Any mate in one is accepted, and a move that
/// throws the win away is no alternative, whatever the gap.
pub fn verify(
    analyst: &mut Analyst,
    puzzle: &Puzzle,
    effort: Effort,
) -> Result<Verification, EngineError> {
    let mut found = Verification::default();
    found.engine = analyst.engine.name().into();
    found.wins = true;
    let positions = puzzle.positions();
    for (index, &played) in puzzle.line().iter().enumerate().step_by(2) {
        let position = &positions[index];
        if positions[index + 1].is_checkmate() {
            found.scores.push(Score::mate_in(1).to_string());
            continue;
        }
        let mut moves = analyst.steady_moves(position, Wanted::Best(2), effort)?;
        let score = match moves.iter().find(|other| other.played == played) {
            Some(own) => own.score,
            None => analyst.try_move(position, played, effort)?.0,
        };
        let is_rival = |other: Score| {
            score.chances() - other.chances() <= Score::UNIQUE_GAP && may_be_right(score, other)
        };
        if moves.get(1).is_some_and(|second| is_rival(second.score)) {
            for other in analyst.moves(position, Wanted::Best(MOST_ALTERNATIVES + 1), effort)? {
                moves.extend(
                    Some(other)
                        .filter(|other| moves.iter().all(|known| known.played != other.played)),
                );
            }
        }
        let rivals = moves.iter().filter(|other| other.played != played && is_rival(other.score));
        let alternative = |other: &crate::ScoredMove| {
            Alternative::new(index + 1, other.played.into(), other.score.to_string())
        };
        found.alternatives.extend(rivals.take(MOST_ALTERNATIVES).map(alternative));
        found.wins &= score >= Score::WINNING;
        found.scores.push(score.to_string());
    }
    found.unique = found.alternatives.is_empty();
    Ok(found)
}
