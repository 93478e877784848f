//! The first ply: deepening step by step, and scoring exactly only the moves that are wanted.

use keymove_core::{
    Stopped, notation,
    shakmaty::{Chess, Move, Position},
};

use super::search::{DEEPEST, INFINITY, Searcher, key_of};
use crate::{Answer, EngineError, Query, Score, ScoredMove, Wanted};

/// A score is first looked for this near to the last one.
const WINDOW: i32 = 60;
/// The bound on the first iteration where the budget has none. An ordinary position takes some
/// hundreds of nodes, but with rows of queens in contact the quiescence search has no end.
const MOST_FIRST_NODES: u64 = 5_000_000;

struct Candidate {
    played: Move,
    after: Chess,
    /// How many plies deeper or shallower than the others it is searched.
    favour: i32,
    /// Its score at the last depth, if that was found exactly.
    score: Option<i32>,
}

fn favour(chance: Option<f32>) -> i32 {
    match chance {
        Some(0.4..) => 2,
        Some(0.03..) => 1,
        Some(..0.0005) => -1,
        _ => 0,
    }
}

impl Searcher {
    /// `chances` are a guide's, or none.
    pub fn answer(&mut self, query: &Query, chances: &[f32]) -> Result<Answer, EngineError> {
        let position = query.position;
        let mut moves: Vec<_> = (0..)
            .zip(position.legal_moves())
            .map(|(at, m)| (chances.get(at).copied(), m))
            .collect();
        moves.sort_by(|a, b| b.0.unwrap_or(0.0).total_cmp(&a.0.unwrap_or(0.0)));
        let candidate = |(chance, played)| Candidate {
            played,
            after: notation::after(position, played),
            favour: favour(chance),
            score: None,
        };
        let mut candidates: Vec<Candidate> = moves.into_iter().map(candidate).collect();

        // The first iteration may pass the effort, so that there is an answer, but not the budget.
        let whole = query.share();
        self.budget = whole.share(whole.is_unlimited().then_some(MOST_FIRST_NODES), None);
        let deepest = DEEPEST as i32 / 2;
        let last_depth =
            query.effort.depth.map_or(deepest, |depth| i32::from(depth).clamp(1, deepest));
        let (mut found, mut history) = (Vec::new(), Vec::new());
        for depth in 1..=last_depth {
            self.path = vec![key_of(position)];
            found = match self.score_all(&mut candidates, query.wanted, depth) {
                Ok(scored) => scored,
                Err(Stopped) if depth > 1 => break,
                Err(Stopped) if whole.is_unlimited() && !whole.is_cancelled() => {
                    return Err(EngineError::TooManyCaptures);
                }
                Err(Stopped) => return Err(EngineError::OutOfBudget),
            };
            history.extend(found.first().map(|best| best.score));
            if depth == 1 {
                let spent = self.budget.nodes();
                self.budget = whole.share(query.effort.nodes, None);
                self.budget.spend(spent);
            }
            let is_proved = |found: &ScoredMove| {
                found.score.moves_to_mate().is_some_and(|moves| 2 * moves.abs() + 3 < depth)
            };
            if matches!(query.wanted, Wanted::Best(_)) && found.iter().all(is_proved) {
                break;
            }
        }
        for scored in &mut found {
            scored.continuation = self.expected_play(notation::after(position, scored.played));
        }
        Ok(Answer { history, ..Answer::new(found, self.budget.nodes()) })
    }

    fn score_all(
        &mut self,
        candidates: &mut [Candidate],
        wanted: Wanted,
        depth: i32,
    ) -> Result<Vec<ScoredMove>, Stopped> {
        let mut found: Vec<ScoredMove> = Vec::new();
        for candidate in candidates.iter_mut() {
            // It must be wanted as it is, or else displace the last move that is.
            let alpha = found
                .last()
                .map_or(-INFINITY, |last| (wanted.floor(&found).0 - 1).min(last.score.0));
            candidate.score = self.score_one(candidate, depth, alpha)?;
            if let Some(score) = candidate.score.map(Score) {
                found.insert(
                    found.partition_point(|other| other.score >= score),
                    ScoredMove::new(candidate.played, score),
                );
                found = wanted.select(found);
            }
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        Ok(found)
    }

    /// The move's score, if it is above `alpha`.
    fn score_one(
        &mut self,
        candidate: &Candidate,
        depth: i32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        let (after, key) = (&candidate.after, key_of(&candidate.after));
        let left = depth - 1 + i32::from(self.is_selective && after.is_check());
        let mut search =
            |left: i32, low: i32, high: i32| Ok(-self.search(after, key, left, -high, -low)?);
        // A move that the guide dislikes gets its full depth once it looks good.
        let full = left + if depth > 2 { candidate.favour.max(0) } else { 0 };
        let (mut low, mut high) = match candidate.score.filter(|&last| last > alpha) {
            Some(last) => ((last - WINDOW).max(alpha), (last + WINDOW).min(INFINITY)),
            None if alpha == -INFINITY => (alpha, INFINITY),
            None if search(full + candidate.favour.min(0), alpha, alpha + 1)? <= alpha => {
                return Ok(None);
            }
            None => (alpha, INFINITY),
        };
        let mut widening = 3 * WINDOW;
        loop {
            match search(full, low, high)? {
                score if score <= alpha && low == alpha => return Ok(None),
                score if score <= low => low = (score - widening).max(alpha),
                score if score >= high => high = (score + widening).min(INFINITY),
                score => return Ok(Some(score)),
            }
            widening = (widening * 4).min(2 * INFINITY);
        }
    }
}
