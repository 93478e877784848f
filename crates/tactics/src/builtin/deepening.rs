//! Iterative deepening within a query's limits, which the revisions of the engine share.

use keymove_core::{
    Budget, Stopped,
    shakmaty::{Chess, Move, Position},
};

use super::searcher::INFINITY;
use crate::{Answer, EngineError, Query, ScoredMove, Wanted};

/// The bound on the first iteration where the budget has none. An ordinary position takes some
/// hundreds of nodes, but with rows of queens in contact the quiescence search has no end.
const MOST_FIRST_NODES: u64 = 5_000_000;

/// A search of one position's moves.
pub(super) trait Deepening {
    /// The deepest iteration.
    const LAST_DEPTH: i32;

    fn budget(&mut self) -> &mut Budget;

    /// The wanted moves at `depth`, the best first. If it is stopped, `found` stays as good as it was.
    fn iterate(
        &mut self,
        wanted: Wanted,
        depth: i32,
        found: &mut Vec<ScoredMove>,
    ) -> Result<(), Stopped>;

    fn deepen(&mut self, query: &Query) -> Result<Answer, EngineError> {
        // The first iteration may pass the effort, so that there is an answer, but not the budget.
        let whole = query.share();
        *self.budget() = whole.share(whole.is_unlimited().then_some(MOST_FIRST_NODES), None);
        let last_depth = query
            .effort
            .depth
            .map_or(Self::LAST_DEPTH, |it| i32::from(it).clamp(1, Self::LAST_DEPTH));
        let (mut found, mut history) = (Vec::new(), Vec::new());
        let mut trail = Vec::new();
        for depth in 1..=last_depth {
            let outcome = self.iterate(query.wanted, depth, &mut found);
            trail
                .extend(found.first().map(|best| (self.budget().nodes(), best.played, best.score)));
            match outcome {
                Ok(()) => history.extend(found.first().map(|best| best.score)),
                Err(Stopped) if depth > 1 => break,
                Err(Stopped) if whole.is_unlimited() && !whole.is_cancelled() => {
                    return Err(EngineError::TooManyCaptures);
                }
                Err(Stopped) => return Err(EngineError::OutOfBudget),
            }
            if depth == 1 {
                let spent = self.budget().nodes();
                *self.budget() = whole.share(query.effort.nodes, None);
                self.budget().spend(spent);
            }
            let is_proved = |found: &ScoredMove| {
                found.score.moves_to_mate().is_some_and(|moves| 2 * moves.abs() + 3 < depth)
            };
            if matches!(query.wanted, Wanted::Best(_)) && found.iter().all(is_proved) {
                break;
            }
        }
        Ok(Answer { history, trail, ..Answer::new(found, self.budget().nodes()) })
    }
}

/// The legal moves, the likeliest first by a guide's `chances` if there are any. With each is how
/// many plies deeper or shallower than the others it deserves to be searched.
pub(super) fn favoured_moves(position: &Chess, chances: &[f32]) -> Vec<(Move, i32)> {
    let chance_of = |(at, m)| (m, chances.get(at).copied());
    let mut moves: Vec<_> = position.legal_moves().into_iter().enumerate().map(chance_of).collect();
    moves.sort_by(|a, b| b.1.unwrap_or(0.0).total_cmp(&a.1.unwrap_or(0.0)));
    let favour = |chance| match chance {
        Some(0.4..) => 2,
        Some(0.03..) => 1,
        Some(..0.0005) => -1,
        _ => 0,
    };
    moves.into_iter().map(|(m, chance)| (m, favour(chance))).collect()
}

/// What one more move must beat: it must be wanted as it is, or else displace the last that is.
pub(super) fn bar(wanted: Wanted, found: &[ScoredMove]) -> i32 {
    found.last().map_or(-INFINITY, |last| (wanted.floor(found).0 - 1).min(last.score.0))
}

/// The wanted moves, once `scored` is known too.
pub(super) fn with_move(
    wanted: Wanted,
    mut found: Vec<ScoredMove>,
    scored: ScoredMove,
) -> Vec<ScoredMove> {
    found.insert(found.partition_point(|other| other.score >= scored.score), scored);
    wanted.select(found)
}
