//! Quiescence search: the captures are played out, so that no position is judged in the middle of
//! an exchange.

use keymove_core::{Stopped, shakmaty::Position};

use super::{
    moves::{Generator, code, is_quiet},
    picker::{Picker, gain},
    searcher::{DECIDED, DEEPEST, Node, Searcher},
    table::{Bound, Entry},
};

/// What a capture may be worth beyond the man that it takes.
const CAPTURE_MARGIN: i32 = 330;
/// With rows of queens in contact, the captures have no end.
const MOST_STEPS: u8 = 16;
/// With more men, a side that is not in check is taken to have a move.
const MOST_MEN_STALEMATED: usize = 8;

impl Searcher {
    pub fn quiescence(
        &mut self,
        node: &Node,
        steps: u8,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let (position, first_alpha) = (&node.position, alpha);
        self.count_node()?;
        self.frames[node.ply].variation.clear();
        if self.is_drawn(node) {
            return Ok(0);
        }
        let known = self.recall(node).filter(|_| self.is_selective);
        if let Some(entry) =
            known.filter(|it| beta - alpha == 1 && it.bound.decides(it.score, beta))
        {
            return Ok(entry.score);
        }
        if let Some(score) = self.probe(node)? {
            return Ok(score);
        }
        let generator = Generator::new(position, node.checkers);
        if position.us().count() <= MOST_MEN_STALEMATED && !generator.can_move() {
            return Ok(node.final_score());
        }
        self.enter(node);
        if steps >= MOST_STEPS || node.ply >= DEEPEST {
            return Ok(self.evaluate(node));
        }
        let stand_pat = if node.is_check() { node.final_score() } else { self.evaluate(node) };
        if stand_pat >= beta {
            return Ok(stand_pat);
        }
        alpha = alpha.max(stand_pat);
        let (mut best, mut best_move) = (stand_pat, 0);
        let mut picker = Picker::new(position, &generator, known.map_or(0, |it| it.best), 0);
        if !node.is_check() {
            picker.keep_to_captures();
        }
        while let Some(m) = picker.next(&self.history, node.context) {
            let next = node.after(m);
            if self.is_selective && best > -DECIDED && !next.is_check() {
                // Delta pruning. With few men, any capture may turn a loss into a draw.
                let hope = stand_pat + gain(m) + CAPTURE_MARGIN;
                if !node.is_check() && hope <= alpha && position.board().occupied().count() > 7 {
                    best = best.max(hope);
                    continue;
                }
                // One way out of check is enough to stand on.
                if is_quiet(m) && steps > 0 {
                    break;
                }
            }
            let score = -self.quiescence(&next, steps + 1, -beta, -alpha)?;
            best = best.max(score);
            if score > alpha {
                alpha = score;
                best_move = code(m);
                self.extend_variation(node.ply, m);
            }
            if score >= beta {
                break;
            }
        }
        self.store(
            node,
            Entry {
                best: best_move,
                score: best,
                depth: 0,
                bound: Bound::of(best, first_alpha, beta),
            },
        );
        Ok(best)
    }
}
