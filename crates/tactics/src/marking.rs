//! Which moves of a tactic are right. `check`, `answer` and `verify` all go by this.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move, Position},
};

use crate::{Analyst, Effort, EngineError, Score, ScoredMove, Wanted};

/// From this score a move wins beyond the errors of a short search.
pub(crate) const CLEAR_WIN: Score = Score(300);
/// Past this score, a higher one shows only how far the search saw.
const ROUT: Score = Score(1000);
/// Where so many moves win, the position is won anyway, and winning is not what is asked.
const MANY: usize = 8;

/// Whether a move that scores `other` is as good as the solution, which scores `own`.
pub(crate) fn is_as_good(own: Score, other: Score) -> bool {
    if own.is_winning_mate() || other >= own {
        return other >= own;
    }
    let (own, other) = (own.as_centipawns(), other.as_centipawns());
    // The solution's +1.50 may be a win that the search does not see yet.
    let is_in_the_same_class = own < 100 || other >= Score::WINNING.0;
    is_in_the_same_class && own - other <= (own / 5).max(40)
}

/// Whether a move that scores `other` is better than the solution. In a rout only a mate is.
pub(crate) fn is_stronger(other: Score, own: Score) -> bool {
    !is_as_good(other, own) && (own < ROUT || other.is_winning_mate())
}

/// Whether it may be right: it is as good, or it wins as well. Only mate matches a mate in one.
pub(crate) fn may_be_right(own: Score, other: Score) -> bool {
    is_as_good(own, other) || other >= CLEAR_WIN && own != Score::mate_in(1)
}

/// Whether it is right even where the position is won anyway.
pub(crate) fn is_nearly_as_good(own: Score, other: Score) -> bool {
    let is_near = match (own.moves_to_mate(), other.moves_to_mate()) {
        (Some(moves), other) => other.is_some_and(|other| other == moves + 1),
        (None, _) => 5 * other.as_centipawns() >= 3 * own.as_centipawns(),
    };
    is_as_good(own, other) || may_be_right(own, other) && is_near
}

/// Whether `played` only leads back to one of the positions `so_far`, the last of which it is played in.
pub(crate) fn goes_back(so_far: &[Chess], played: Move) -> bool {
    so_far.last().map(|now| notation::after(now, played)).is_some_and(|after| {
        so_far
            .iter()
            .any(|earlier| earlier.turn() == after.turn() && earlier.board() == after.board())
    })
}

/// The best moves, and whether they are so good that the position is won anyway.
pub(crate) fn field(
    analyst: &mut Analyst,
    position: &Chess,
    effort: Effort,
) -> Result<(Vec<ScoredMove>, bool), EngineError> {
    let moves = analyst.moves(position, Wanted::Best(MANY), effort.times(3.0))?;
    let is_won_anyway = moves.get(MANY - 1).is_some_and(|last| last.score >= CLEAR_WIN);
    Ok((moves, is_won_anyway))
}

/// The right moves beside the solution `own`, the best first. `second` is the best of the others.
/// The line has led through the positions `so_far`.
pub(crate) fn also_right(
    analyst: &mut Analyst,
    so_far: &[Chess],
    own: &ScoredMove,
    second: Option<&ScoredMove>,
    effort: Effort,
) -> Result<Vec<ScoredMove>, EngineError> {
    if !second.is_some_and(|second| may_be_right(own.score, second.score)) {
        return Ok(Vec::new());
    }
    let position = &so_far[so_far.len() - 1];
    let (mut moves, is_won_anyway) = field(analyst, position, effort)?;
    let rule = if is_won_anyway { is_nearly_as_good } else { may_be_right };
    if moves.get(MANY - 1).is_some_and(|last| rule(own.score, last.score)) {
        let all = Wanted::Best(position.legal_moves().len());
        moves = analyst.moves(position, all, effort.times(6.0))?;
    }
    moves.retain(|other| other.played != own.played && rule(own.score, other.score));
    moves.retain(|other| own.score < Score::WINNING || !goes_back(so_far, other.played));
    // After a waiting move the tactic seems to be still there, until the defence is looked for.
    if !is_won_anyway {
        for other in moves.iter_mut().filter(|other| !other.score.is_winning_mate()) {
            *other = analyst.follow(
                position,
                other.played,
                analyst.affordable(effort.times(5.0), effort),
            )?;
        }
        moves.retain(|other| rule(own.score, other.score));
        moves.sort_by_key(|other| -other.score);
    }
    Ok(moves)
}

#[test]
fn a_move_that_only_keeps_an_edge_is_not_as_good_as_a_win() {
    let (pawns, mate) = (Score::centipawns, Score::mate_in);
    assert!(!may_be_right(pawns(550), pawns(70)) && !may_be_right(pawns(220), pawns(190)));
    assert!(is_as_good(pawns(550), pawns(480)) && is_as_good(pawns(0), pawns(-30)));
    assert!(may_be_right(mate(3), pawns(700)) && !is_nearly_as_good(mate(3), pawns(700)));
    assert!(is_nearly_as_good(mate(3), mate(4)) && !may_be_right(mate(1), mate(2)));
    assert!(is_stronger(pawns(900), pawns(300)) && !is_stronger(pawns(3600), pawns(1700)));
}
