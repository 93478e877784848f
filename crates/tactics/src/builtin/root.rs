//! The first ply: each iteration finds exact scores only for the moves that are wanted.

use keymove_core::{Budget, Stopped, shakmaty::Move};

use super::{
    deepening::{Deepening, bar, favoured_moves, with_move},
    moves::is_quiet,
    search::Window,
    searcher::{DECIDED, DEEPEST, INFINITY, Node, Searcher},
};
use crate::{Answer, EngineError, Query, Score, ScoredMove, Wanted};

/// A score is first looked for this near to the last one.
const ASPIRATION: i32 = 30;

struct Candidate {
    played: Move,
    after: Node,
    favour: i32,
    /// Its score at the last depth, if that was found exactly.
    score: Option<i32>,
    /// The nodes that it took last. A move that is hard to refute is the likeliest to turn out best.
    nodes: u64,
}

struct Root<'a> {
    searcher: &'a mut Searcher,
    candidates: Vec<Candidate>,
}

impl Searcher {
    /// `chances` are a guide's, or none.
    pub fn answer(&mut self, query: &Query, chances: &[f32]) -> Result<Answer, EngineError> {
        let root = Node::root(query.position.clone());
        self.rules = query.rules;
        self.table.grow_older();
        self.enter(&root);
        self.frames[0].evaluation = (!root.is_check()).then(|| self.evaluate(&root));
        let candidate = |(played, favour)| Candidate {
            played,
            after: root.after(played),
            favour,
            score: None,
            nodes: 0,
        };
        let candidates =
            favoured_moves(query.position, chances).into_iter().map(candidate).collect();
        let answer = Root { searcher: self, candidates }.deepen(query);
        self.damage.take().map_or(answer, |damage| Err(damage.into()))
    }

    /// The move's score, if it is above `alpha`. `place` is its rank among the candidates.
    fn score_one(
        &mut self,
        candidate: &Candidate,
        place: usize,
        depth: i32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        let after = &candidate.after;
        let (is_selective, is_check) = (self.is_selective, after.is_check());
        let full = depth - 1 + i32::from(is_selective && is_check && depth < 6);
        let mut search = |depth: i32, low: i32, high: i32| {
            Ok(-self.search(
                after,
                Window { depth, alpha: -high, beta: -low, expects_cutoff: high - low == 1 },
            )?)
        };
        let (mut low, mut high) = (alpha, INFINITY);
        match candidate.score.filter(|&last| last > alpha) {
            Some(last) if last.abs() < DECIDED => {
                let reach = ASPIRATION + last.abs() / 12;
                (low, high) = ((last - reach).max(alpha), last + reach);
            }
            None if alpha > -INFINITY => {
                // A late quiet move gets its full depth once it looks good.
                let is_late = is_selective
                    && depth > 4
                    && place > 3
                    && is_quiet(candidate.played)
                    && !is_check;
                let first =
                    full - i32::from(is_late) + if depth > 2 { candidate.favour } else { 0 };
                if search(first, alpha, alpha + 1)? <= alpha {
                    return Ok(None);
                }
            }
            _ => {}
        }
        let mut widening = 3 * ASPIRATION;
        loop {
            match search(full, low, high)? {
                score if score <= alpha && low == alpha => return Ok(None),
                score if score <= low => low = (score - widening).max(alpha),
                score if score >= high => high = (score + widening).min(INFINITY),
                score => return Ok(Some(score)),
            }
            widening = (widening * 3).min(2 * INFINITY);
        }
    }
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
        let searcher = &mut *self.searcher;
        searcher.root_depth = depth;
        let mut found = Vec::new();
        for (place, candidate) in self.candidates.iter_mut().enumerate() {
            let before = searcher.budget.nodes();
            let score = searcher.score_one(candidate, place, depth, bar(wanted, &found));
            // An unfinished iteration counts if it has searched the last one's moves again, and none has fallen far.
            let holds = |old: &ScoredMove| {
                found.first().is_some_and(|new: &ScoredMove| {
                    new.played != old.played || new.score.0 >= old.score.0 - 3 * ASPIRATION
                })
            };
            if score.is_err() && place >= kept.len() && kept.first().is_some_and(holds) {
                kept.clone_from(&found);
            }
            candidate.score = score?;
            candidate.nodes = searcher.budget.nodes() - before;
            if let Some(score) = candidate.score.map(Score) {
                let continuation = searcher.frames[1].variation.to_vec();
                found = with_move(
                    wanted,
                    found,
                    ScoredMove { played: candidate.played, score, continuation },
                );
            }
        }
        let place =
            |candidate: &Candidate| found.iter().position(|it| it.played == candidate.played);
        self.candidates.sort_by_key(|it| {
            (place(it).unwrap_or(usize::MAX), std::cmp::Reverse((it.score, it.nodes)))
        });
        *kept = found;
        Ok(())
    }
}
