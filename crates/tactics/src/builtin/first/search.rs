//! Principal-variation search with the usual pruning. Checks are never pruned, since tactics live on them.

use keymove_core::{
    Budget, Stopped,
    shakmaty::{Chess, EnPassantMode, Move, MoveList, Position, zobrist::Zobrist64},
};

use super::{
    evaluate::evaluate,
    ordering::{HISTORY_LIMIT, History, Picker},
    table::{Bound, Entry, Table},
};
use crate::{
    Score,
    builtin::{
        exchange::{exchange, price},
        moves::{code, is_quiet},
        searcher::{INFINITY, key_of},
    },
};

pub(super) const DEEPEST: usize = 96;
/// For each ply left: how far above beta a position is left unsearched, and how far below alpha
/// its quiet moves are.
const LEAD_A_PLY: i32 = 170;
const DEFICIT_A_PLY: i32 = 190;
/// What a capture may be worth beyond the man that it takes.
const CAPTURE_MARGIN: i32 = 330;

pub(in crate::builtin) struct Searcher {
    pub budget: Budget,
    /// The keys of the positions from the root to the one being searched.
    pub path: Vec<u64>,
    /// Whether to prune and reduce. Without, the score is that of a plain search.
    pub is_selective: bool,
    /// How much of the path comes before the last pass. No position repeats across one.
    passed_at: usize,
    table: Table,
    history: Box<History>,
    killers: [[u16; 2]; DEEPEST],
}

fn play(position: &Chess, key: u64, m: Move) -> (Chess, u64) {
    let updated = position.update_zobrist_hash(Zobrist64(key), m, EnPassantMode::Legal);
    let mut next = position.clone();
    next.play_unchecked(m);
    let key = updated.map_or_else(|| key_of(&next), |key| key.0);
    (next, key)
}

/// A mate's score, counted from `plies` nearer to it.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > Score::LARGEST { score + score.signum() * plies } else { score }
}

impl Searcher {
    /// The best moves that the table remembers from `position` on, while they were searched in full.
    pub fn expected_play(&self, mut position: Chess) -> Vec<Move> {
        const LONGEST: usize = 12;
        let mut line = Vec::new();
        while line.len() < LONGEST
            && let Some(entry) = self.table.get(key_of(&position))
            && entry.bound == Bound::Exact
            && let Some(best) = position.legal_moves().into_iter().find(|&m| code(m) == entry.best)
        {
            line.push(best);
            position.play_unchecked(best);
        }
        line
    }

    pub fn new() -> Self {
        Self {
            budget: Budget::unlimited(),
            path: Vec::with_capacity(DEEPEST),
            is_selective: true,
            passed_at: 0,
            table: Table::new(),
            history: History::new(),
            killers: [[0; 2]; DEEPEST],
        }
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.budget.spend(1);
        self.budget.check(|| false)
    }

    /// The score of the position for the side to move, exact only between `alpha` and `beta`.
    pub fn search(
        &mut self,
        position: &Chess,
        key: u64,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let ply = self.path.len() as i32;
        let mut earlier = self.path[self.passed_at..]
            .iter()
            .rev()
            .take(position.halfmoves() as usize)
            .skip(1)
            .step_by(2);
        if earlier.any(|&other| other == key) || position.is_insufficient_material() {
            return Ok(0);
        }
        // No line from here can beat a mate that is nearer the root.
        let (alpha, beta) = (alpha.max(ply - Score::MATE), beta.min(Score::MATE - ply - 1));
        if alpha >= beta {
            return Ok(alpha);
        }
        if depth <= 0 || self.path.len() >= DEEPEST {
            return self.settle(position, ply, 0, alpha, beta);
        }
        self.count_node()?;
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| {
            self.is_selective && i32::from(entry.depth) >= depth && beta - alpha == 1
        }) {
            let score = shifted(entry.score.into(), -ply);
            if entry.bound == Bound::Exact || (entry.bound == Bound::AtLeast) == (score >= beta) {
                return Ok(score);
            }
        }
        self.path.push(key);
        let found =
            self.expand(position, key, known.map_or(0, |entry| entry.best), depth, alpha, beta);
        self.path.pop();
        let (score, best) = found?;
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score > alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        self.table.set(Entry {
            key,
            best,
            score: shifted(score, ply) as i16,
            depth: depth as i8,
            bound,
        });
        Ok(score)
    }

    /// The score, and the [`code`] of the move that gets it above `alpha`.
    fn expand(
        &mut self,
        position: &Chess,
        key: u64,
        first: u16,
        mut depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, u16), Stopped> {
        let (ply, in_check) = (self.path.len() - 1, position.is_check());
        let may_prune =
            self.is_selective && beta - alpha == 1 && !in_check && beta.abs() < Score::LARGEST;
        let standing = if may_prune { evaluate(position) } else { 0 };
        if may_prune && let Some(score) = self.is_good_enough(position, standing, depth, beta)? {
            return Ok((score, 0));
        }
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Ok((if in_check { ply as i32 - Score::MATE } else { 0 }, 0));
        }
        // With no best move on record, the position has not mattered so far.
        depth -= i32::from(self.is_selective && first == 0 && depth >= 5);

        let (mut best, mut best_move, mut quiet_moves) = (-INFINITY, 0, MoveList::new());
        let mut picker = Picker::default();
        picker.fill(position, &moves, first, self.killers[ply], &self.history);
        for (tried, (m, loses_material)) in (0..).zip(&mut picker) {
            let (next, next_key) = play(position, key, m);
            let (checks, quiet) = (next.is_check(), is_quiet(m));
            if may_prune && !checks && best > -Score::LARGEST && depth <= 5 {
                let is_late = tried > 4 + 2 * depth * depth;
                let is_futile = standing + DEFICIT_A_PLY * (depth + 1) <= alpha;
                let is_blunder = || exchange(position, m) < -DEFICIT_A_PLY * depth * depth;
                if (quiet && (is_late || is_futile)) || ((quiet || loses_material) && is_blunder())
                {
                    continue;
                }
            }
            let is_forcing = checks && (depth <= 2 || exchange(position, m) >= 0);
            let extension = i32::from(
                self.is_selective
                    && ply < 30
                    && (is_forcing || moves.len() == 1)
                    && !(in_check && checks),
            );
            let left = depth - 1 + extension;
            let mut score = alpha + 1;
            if tried > 0 {
                let is_reducible = self.is_selective
                    && depth >= 3
                    && (quiet || loses_material)
                    && !checks
                    && !in_check;
                let reduction = if is_reducible {
                    self.reduction(position, m, depth, tried, beta - alpha > 1)
                } else {
                    0
                };
                score = -self.search(&next, next_key, left - reduction, -alpha - 1, -alpha)?;
                if score > alpha && reduction > 0 {
                    score = -self.search(&next, next_key, left, -alpha - 1, -alpha)?;
                }
            }
            if tried == 0 || (score > alpha && score < beta) {
                score = -self.search(&next, next_key, left, -beta, -alpha)?;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, code(m));
            }
            if score >= beta {
                if quiet {
                    self.remember(position, m, &quiet_moves, depth, ply);
                }
                break;
            }
            quiet_moves.extend(quiet.then_some(m));
        }
        Ok((best, best_move))
    }

    /// A score of at least `beta`, if the position stands so well that no move need be tried.
    fn is_good_enough(
        &mut self,
        position: &Chess,
        standing: i32,
        depth: i32,
        beta: i32,
    ) -> Result<Option<i32>, Stopped> {
        if depth <= 4 && standing - LEAD_A_PLY * depth >= beta {
            return Ok(Some((standing + beta) / 2));
        }
        // With few pieces, having to move may be the whole trouble.
        let pieces = position.us() & !position.board().pawns();
        let follows_pass = self.passed_at + 1 == self.path.len();
        if depth < 2
            || standing < beta
            || follows_pass
            || pieces.count() < 2
            || (pieces.count() == 2 && depth > 6)
        {
            return Ok(None);
        }
        let Ok(passed) = position.clone().swap_turn() else { return Ok(None) };
        let left = depth - 3 - depth / 4;
        let earlier_pass = std::mem::replace(&mut self.passed_at, self.path.len());
        // One ply at least, or a mate that is threatened would go unseen.
        let score = self.search(&passed, key_of(&passed), left.max(1), -beta, 1 - beta);
        self.passed_at = earlier_pass;
        let score = -score?;
        Ok((score >= beta).then_some(score.min(Score::LARGEST)))
    }

    fn reduction(
        &self,
        position: &Chess,
        m: Move,
        depth: i32,
        tried: i32,
        is_principal: bool,
    ) -> i32 {
        let by_place = (depth.ilog2() * (tried + 1).ilog2() + 3) as i32 / 4;
        (by_place - i32::from(is_principal) - 2 * self.history.get(position, m) / HISTORY_LIMIT)
            .clamp(0, depth - 2)
    }

    fn remember(
        &mut self,
        position: &Chess,
        refutation: Move,
        tried_in_vain: &[Move],
        depth: i32,
        ply: usize,
    ) {
        let (killers, bonus) =
            (&mut self.killers[ply], (40 * depth * depth).min(HISTORY_LIMIT / 4));
        if killers[0] != code(refutation) {
            *killers = [code(refutation), killers[0]];
        }
        self.history.reward(position, refutation, bonus);
        tried_in_vain.iter().for_each(|&m| self.history.reward(position, m, -bonus));
    }

    /// Plays out the captures, so that no position is judged in the middle of an exchange.
    fn settle(
        &mut self,
        position: &Chess,
        ply: i32,
        steps: u8,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        const MOST_STEPS: u8 = 16;
        self.count_node()?;
        let in_check = position.is_check() && steps < MOST_STEPS;
        let standing = if in_check { ply - Score::MATE } else { evaluate(position) };
        if standing >= beta || steps >= MOST_STEPS {
            return Ok(standing);
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() && !in_check {
            return Ok(if self.is_selective { 0 } else { standing });
        }
        let mut best = standing;
        alpha = alpha.max(best);
        let can_matter = |m: Move| {
            m.is_promotion()
                || !self.is_selective
                || standing + m.capture().map_or(0, price) + CAPTURE_MARGIN > alpha
        };
        moves.retain(|m| in_check || (!is_quiet(*m) && can_matter(*m)));
        let mut picker = Picker::default();
        picker.fill(position, &moves, 0, [0; 2], &self.history);
        for (m, loses_material) in &mut picker {
            if loses_material && !in_check {
                break;
            }
            let mut next = position.clone();
            next.play_unchecked(m);
            best = best.max(-self.settle(&next, ply + 1, steps + 1, -beta, -alpha)?);
            alpha = alpha.max(best);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
