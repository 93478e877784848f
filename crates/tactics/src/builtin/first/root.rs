//! The first ply: deepening step by step, and scoring exactly only the moves that are wanted.

use keymove_core::{
    Budget, Stopped, notation,
    shakmaty::{Chess, Move, Position},
};

use super::search::{DEEPEST, Searcher};
use crate::{
    Answer, EngineError, Query, Score, ScoredMove, Wanted,
    builtin::{
        deepening::{Deepening, bar, favoured_moves, with_move},
        searcher::{INFINITY, key_of},
    },
};

/// A score is first looked for this near to the last one.
const WINDOW: i32 = 60;

struct Candidate {
    played: Move,
    after: Chess,
    /// How many plies deeper or shallower than the others it is searched.
    favour: i32,
    /// Its score at the last depth, if that was found exactly.
    score: Option<i32>,
}

struct Root<'a> {
    searcher: &'a mut Searcher,
    key: u64,
    candidates: Vec<Candidate>,
}

impl Deepening for Root<'_> {
    const LAST_DEPTH: i32 = DEEPEST as i32 / 2;

    fn budget(&mut self) -> &mut Budget {
        &mut self.searcher.budget
    }

    fn iterate(
        &mut self,
        wanted: Wanted,
        depth: i32,
        kept: &mut Vec<ScoredMove>,
    ) -> Result<(), Stopped> {
        self.searcher.path = vec![self.key];
        let mut found = Vec::new();
        for candidate in &mut self.candidates {
            candidate.score = self.searcher.score_one(candidate, depth, bar(wanted, &found))?;
            if let Some(score) = candidate.score.map(Score) {
                found = with_move(wanted, found, ScoredMove::new(candidate.played, score));
            }
        }
        self.candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        *kept = found;
        Ok(())
    }
}

impl Searcher {
    /// `chances` are a guide's, or none.
    pub fn answer(&mut self, query: &Query, chances: &[f32]) -> Result<Answer, EngineError> {
        let position = query.position;
        let candidate = |(played, favour)| Candidate {
            played,
            after: notation::after(position, played),
            favour,
            score: None,
        };
        let candidates = favoured_moves(position, chances).into_iter().map(candidate).collect();
        let mut answer =
            Root { searcher: self, key: key_of(position), candidates }.deepen(query)?;
        for scored in &mut answer.moves {
            scored.continuation = self.expected_play(notation::after(position, scored.played));
        }
        Ok(answer)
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
