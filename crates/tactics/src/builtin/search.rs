//! Principal-variation search. Checks and the steps of far-advanced pawns are never pruned, since
//! tactics and endings live on them.

use arrayvec::ArrayVec;
use keymove_core::{
    Stopped,
    shakmaty::{Move, Position, Rank, Role},
};

use super::{
    exchange::exchange,
    moves::{Generator, code, is_quiet},
    picker::{Picker, Stage},
    searcher::{DECIDED, DEEPEST, INFINITY, Node, Searcher},
    table::{Bound, Entry},
};
use crate::Score;

/// For each ply left: how far above beta a position is left unsearched, and how far below alpha
/// its quiet moves are.
const REVERSE_FUTILITY_MARGIN: i32 = 130;
const FUTILITY_MARGIN: i32 = 170;
/// For each ply left, how much material a move may give away before it is pruned.
const SACRIFICE_MARGIN: i32 = 190;
/// With no more men, having to move may be the whole trouble, so a null move must be verified.
const FEW_MEN: usize = 12;
/// Reductions are reckoned in these parts of a ply.
const PLY: i32 = 256;

/// What a node is asked.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is expected to reach beta.
    pub expects_cutoff: bool,
}

impl Window {
    /// Asks only whether the score reaches `beta`.
    pub fn null(depth: i32, beta: i32, expects_cutoff: bool) -> Self {
        Self { depth, alpha: beta - 1, beta, expects_cutoff }
    }

    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// The score of a node's moves, and the code of the one that gets it above alpha.
struct Found {
    score: i32,
    best: u16,
}

impl Searcher {
    /// The score for the side to move, exact only within the window.
    pub fn search(&mut self, node: &Node, mut window: Window) -> Result<i32, Stopped> {
        if window.depth <= 0 || node.ply >= DEEPEST {
            return self.quiescence(node, 0, window.alpha, window.beta);
        }
        self.count_node()?;
        self.frames[node.ply].variation.clear();
        if self.is_drawn(node) {
            return Ok(0);
        }
        // Mate distance pruning: no line from here can beat a mate that is nearer the root.
        let ply = node.ply as i32;
        if window.alpha >= Score::MATE - ply - 1 || window.beta <= ply - Score::MATE {
            return Ok(window.alpha.max(ply - Score::MATE).min(window.beta));
        }
        let known = self.recall(node);
        let may_prune = self.is_selective && !window.is_principal();
        let is_enough =
            |it: &Entry| it.depth >= window.depth && it.bound.decides(it.score, window.beta);
        if let Some(entry) = known.filter(|it| may_prune && is_enough(it)) {
            return Ok(entry.score);
        }
        if let Some(score) = self.probe(node)? {
            let generator = Generator::new(&node.position, node.checkers);
            let score = if generator.can_move() { score } else { node.final_score() };
            self.store(node, Entry { best: 0, score, depth: DEEPEST as i32, bound: Bound::Exact });
            return Ok(score);
        }
        let generator = Generator::new(&node.position, node.checkers);
        if !generator.can_move() {
            return Ok(node.final_score());
        }
        self.enter(node);
        let evaluation = (!node.is_check()).then(|| self.evaluate(node));
        self.frames[node.ply].evaluation = evaluation;
        self.frames[node.ply + 1].killer = 0;
        if let Some(evaluation) = evaluation.filter(|_| may_prune && window.beta.abs() < DECIDED) {
            let searched = known
                .filter(|it| it.bound.decides(it.score, evaluation) && it.score.abs() < DECIDED);
            let estimate = searched.map_or(evaluation, |it| it.score);
            if let Some(score) = self.cut_early(node, &generator, window, estimate, known)? {
                return Ok(score);
            }
        }
        // Internal iterative reduction: with no best move on record, the node has not mattered so far.
        let is_new = known.is_none_or(|it| it.best == 0);
        let matters = window.is_principal() || window.expects_cutoff;
        window.depth -= i32::from(self.is_selective && is_new && matters && window.depth >= 4);

        let Found { score, best } = self.search_moves(node, &generator, window, known, 0)?;
        let bound = Bound::of(score, window.alpha, window.beta);
        self.store(node, Entry { best, score, depth: window.depth, bound });
        if let Some(evaluation) =
            evaluation.filter(|&it| bound.decides(score, it) && score.abs() < DECIDED)
            && generator.decode(best).is_none_or(is_quiet)
        {
            self.history.correct(&node.position, score - evaluation, window.depth);
        }
        Ok(score)
    }

    /// Whether the side to move stands better than it did a move ago.
    fn is_improving(&self, ply: usize) -> bool {
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        self.frames[ply].evaluation.is_some_and(|now| earlier.is_none_or(|earlier| now > earlier))
    }

    /// A score of at least beta, if the position stands so well that its moves need no full search.
    fn cut_early(
        &mut self,
        node: &Node,
        generator: &Generator,
        window: Window,
        estimate: i32,
        known: Option<Entry>,
    ) -> Result<Option<i32>, Stopped> {
        let (Window { depth, beta, .. }, position) = (window, &node.position);
        // Reverse futility pruning: too far above beta to fall back in time.
        let margin =
            REVERSE_FUTILITY_MARGIN * (2 * depth - i32::from(self.is_improving(node.ply))) / 2;
        if depth <= 5 && estimate - margin >= beta {
            return Ok(Some((estimate + beta) / 2));
        }
        // Null move pruning. King and pawns are in zugzwang too often for it to pay.
        let has_pieces = (position.us() & !position.board().pawns()).more_than_one();
        let may_pass = has_pieces && node.last.is_some() && node.ply >= self.null_moves_from;
        if depth < 2 || estimate < beta || !may_pass {
            return Ok(None);
        }
        let Some(passed) = node.after_null_move() else { return Ok(None) };
        // One ply at least, or a mate that is threatened would go unseen.
        let left = (depth - 3 - depth / 4 - ((estimate - beta) / 400).min(2)).max(1);
        let score = -self.search(&passed, Window::null(left, 1 - beta, !window.expects_cutoff))?;
        if score < beta {
            return Ok(None);
        }
        if position.board().occupied().count() > FEW_MEN && depth < 10 {
            return Ok(Some(score.min(DECIDED)));
        }
        let earlier =
            std::mem::replace(&mut self.null_moves_from, node.ply + 1 + 3 * left as usize / 4);
        let verified =
            self.search_moves(node, generator, Window::null(left, beta, false), known, 0);
        self.null_moves_from = earlier;
        Ok((verified?.score >= beta).then_some(score.min(DECIDED)))
    }

    /// Tries each move but the one whose code is `excluded`.
    fn search_moves(
        &mut self,
        node: &Node,
        generator: &Generator,
        window: Window,
        known: Option<Entry>,
        excluded: u16,
    ) -> Result<Found, Stopped> {
        let (Window { depth, mut alpha, beta, expects_cutoff }, position) =
            (window, &node.position);
        let is_improving = self.is_improving(node.ply);
        let hash_move = known.map_or(0, |it| it.best);
        let mut picker = Picker::new(position, generator, hash_move, self.frames[node.ply].killer);
        let mut found = Found { score: -INFINITY, best: 0 };
        let mut quiets_in_vain = ArrayVec::<Move, 32>::new();
        let mut tried = 0;
        while let Some(m) = picker.next(&self.history, node.context) {
            if code(m) == excluded {
                continue;
            }
            tried += 1;
            let next = node.after(m);
            let is_late = picker.stage >= Stage::Quiets;
            let is_forcing = next.is_check() || is_far_advance(node, m);
            let may_prune = self.is_selective && is_late && !is_forcing && found.score > -DECIDED;
            if may_prune
                && self.is_hopeless(node, m, Window { alpha, ..window }, tried, is_improving)
            {
                continue;
            }
            let mut left = depth - 1;
            if self.is_selective && (node.ply as i32) < 2 * self.root_depth + 8 {
                let entry = known.filter(|_| code(m) == hash_move && excluded == 0);
                left += self.extension(node, generator, &next, window, entry)?;
            }
            let mut score = alpha + 1;
            if tried > 1 {
                let reduction = match self.is_selective && depth >= 3 && is_late {
                    true => self
                        .reduction(node, m, window, tried, is_forcing, is_improving)
                        .clamp(0, left - 1),
                    false => 0,
                };
                let is_cut = reduction > 0 || !expects_cutoff;
                score = -self.search(&next, Window::null(left - reduction, -alpha, is_cut))?;
                if score > alpha && reduction > 0 {
                    score = -self.search(&next, Window::null(left, -alpha, !expects_cutoff))?;
                }
            }
            if tried == 1 || (score > alpha && window.is_principal()) {
                let expects_cutoff = !window.is_principal() && !expects_cutoff;
                score = -self.search(
                    &next,
                    Window { depth: left, alpha: -beta, beta: -alpha, expects_cutoff },
                )?;
            }
            found.score = found.score.max(score);
            if score > alpha {
                alpha = score;
                found.best = code(m);
                if window.is_principal() {
                    self.extend_variation(node.ply, m);
                }
            }
            if score >= beta {
                if is_quiet(m) {
                    self.remember(node, m, &quiets_in_vain, depth);
                }
                break;
            }
            if is_quiet(m) {
                _ = quiets_in_vain.try_push(m);
            }
        }
        Ok(found)
    }

    /// Late move pruning, futility pruning, and pruning by the exchange on the move's square.
    fn is_hopeless(
        &self,
        node: &Node,
        m: Move,
        window: Window,
        tried: i32,
        is_improving: bool,
    ) -> bool {
        let Window { depth, alpha, .. } = window;
        let Some(evaluation) = self.frames[node.ply].evaluation.filter(|_| depth <= 6) else {
            return false;
        };
        if window.is_principal() {
            return false;
        }
        let is_late = tried > (4 + depth * depth) * (2 + i32::from(is_improving)) / 2;
        let is_futile = evaluation + FUTILITY_MARGIN * (depth + 1) <= alpha;
        (is_quiet(m) && (is_late || is_futile))
            || exchange(&node.position, m) < -SACRIFICE_MARGIN * depth * depth
    }

    /// The plies that the move to `next` gains or loses. `entry` is the node's, if this is its move.
    fn extension(
        &mut self,
        node: &Node,
        generator: &Generator,
        next: &Node,
        window: Window,
        entry: Option<Entry>,
    ) -> Result<i32, Stopped> {
        let depth = window.depth;
        // Singular extension: no other move comes near it in a shallower search.
        let is_trusted = |it: &Entry| {
            it.bound != Bound::AtMost && it.depth >= depth - 3 && it.score.abs() < DECIDED
        };
        if let Some(entry) = entry.filter(|it| depth >= 6 && is_trusted(it)) {
            let bar = entry.score - 4 * depth;
            let rivals = Window::null((depth - 1) / 2, bar, window.expects_cutoff);
            let rival = self.search_moves(node, generator, rivals, None, entry.best)?.score;
            return Ok(if rival < bar { 1 } else { -i32::from(entry.score >= window.beta) });
        }
        let is_safe = |m| depth <= 2 || exchange(&node.position, m) >= 0;
        // In an ending, checks can go on without end.
        let is_middlegame = node.position.board().occupied().count() > FEW_MEN;
        Ok(i32::from(
            next.is_check() && !node.is_check() && is_middlegame && next.last.is_some_and(is_safe),
        ))
    }

    /// Late move reduction, in plies.
    fn reduction(
        &self,
        node: &Node,
        m: Move,
        window: Window,
        tried: i32,
        is_forcing: bool,
        is_improving: bool,
    ) -> i32 {
        let mut parts = 3 * PLY / 4 + log2(window.depth) * log2(tried) / (5 * PLY);
        parts -= PLY * i32::from(window.is_principal());
        parts -= 3 * PLY / 2 * i32::from(is_forcing);
        parts -= PLY / 2 * i32::from(node.is_check());
        parts += PLY * i32::from(window.expects_cutoff);
        parts += PLY / 2 * i32::from(!is_improving);
        parts -=
            if is_quiet(m) { self.history.get(&node.position, m, node.context) / 32 } else { PLY };
        parts / PLY
    }

    fn remember(&mut self, node: &Node, refutation: Move, tried_in_vain: &[Move], depth: i32) {
        let bonus = (160 * depth - 60).min(1400);
        self.frames[node.ply].killer = code(refutation);
        self.history.reward(&node.position, refutation, node.context, bonus);
        for &m in tried_in_vain {
            self.history.reward(&node.position, m, node.context, -bonus);
        }
    }
}

/// A pawn's step to its sixth rank or beyond, where it is passed or soon will be.
fn is_far_advance(node: &Node, m: Move) -> bool {
    m.role() == Role::Pawn && node.position.turn().relative_rank(m.to().rank()) >= Rank::Sixth
}

/// In parts of [`PLY`], straight between the powers of two. Integers, so that every machine agrees.
fn log2(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    PLY * (whole - 1) + ((PLY * number) >> whole)
}
