//! One try at a problem: a random mate in two, extended backwards, and improved by annealing.

use keymove_core::{
    Budget, Diagram, notation,
    shakmaty::{Board, CastlingMode, Chess, EnPassantMode, Move, Position, Setup, Square},
};
use keymove_retro::{USUAL_DEPTH, obstacle_within};
use keymove_solver::{Outline, Workbench};
use rand::Rng;
use rand_pcg::Pcg64;

use super::{KeyRules, Order, Rejection, edits, material, merit, wishes::Wishes};

pub(super) const ILLEGAL: Rejection = "the position cannot arise in a game";
pub(super) const SPARE: Rejection = "a man can be spared";
const NO_MATE: Rejection = "these men give no mate of that length";
const COOKED: Rejection = "it has several keys";
const LOUD_KEY: Rejection = "the key checks, captures, promotes or takes a flight";
const DULL: Rejection = "it is dull: one variation, a short threat, or a check with no answer";

/// The merit of a position that is not yet a problem, less its faults. No problem's is so low.
const UNSOUND: f64 = -100.0;
/// A fall in merit of this size is accepted about one time in three, at the start and at the end.
const TEMPERATURES: (f64, f64) = (0.3, 0.06);
const SPARE_MAN: f64 = 0.8;
/// The share of its effort after which a dull attempt makes way for a fresh one.
const PROBATION: f64 = 0.3;
const TRIES_AT_A_START: usize = 20_000;
const STEPS_BEFORE_EXTENDING: usize = 200;

/// The changes that are tried, and the solver's nodes for them all.
fn effort(moves: u16) -> (usize, u64) {
    match moves {
        ..=2 => (25_000, 30_000_000),
        3 => (14_000, 30_000_000),
        4 => (12_000, 150_000_000),
        _ => (8000, 500_000_000),
    }
}

/// A position that takes longer than this is no use to the search.
pub(super) fn nodes_each(moves: u16) -> u64 {
    effort(moves).1 / 200
}

/// A mate of the right length, which may still have a fault.
#[derive(Clone)]
struct Draft {
    position: Chess,
    key: Move,
    merit: f64,
    outline: Result<Outline, Rejection>,
}

/// What the drafts are held to. Shorter mates on the way to the ordered one may have any key.
#[derive(Clone, Copy)]
struct Stage {
    moves: u16,
    is_last: bool,
}

pub(super) struct Attempt<'a, 'b> {
    order: &'a Order,
    wishes: &'a Wishes,
    bench: &'a mut Workbench<'b>,
    dice: Pcg64,
    /// For the searches that are not the workbench's, whose nodes do not count.
    budget: &'a Budget,
}

impl<'a, 'b> Attempt<'a, 'b> {
    pub fn new(
        order: &'a Order,
        wishes: &'a Wishes,
        bench: &'a mut Workbench<'b>,
        number: u64,
        budget: &'a Budget,
    ) -> Self {
        Self { order, wishes, bench, dice: Pcg64::new(order.seed.into(), number.into()), budget }
    }

    pub fn run(mut self) -> Result<Chess, Rejection> {
        let mut draft = self.start(self.stage(2), None).ok_or(NO_MATE)?;
        for moves in 3..=self.order.moves {
            for _ in 0..STEPS_BEFORE_EXTENDING {
                draft = self.step(self.stage(moves - 1), &draft, TEMPERATURES.0).unwrap_or(draft);
            }
            draft = self.start(self.stage(moves), Some(&draft)).ok_or(NO_MATE)?;
        }
        let best = self.anneal(draft);
        if self.is_hopeless(&best) { best.and(Err(DULL)) } else { best.map(|best| best.position) }
    }

    fn is_hopeless(&self, best: &Result<Draft, Rejection>) -> bool {
        let outline = best.as_ref().ok().and_then(|best| best.outline.as_ref().ok());
        self.order.is_open() && outline.is_none_or(merit::is_dull)
    }

    fn stage(&self, moves: u16) -> Stage {
        Stage { moves, is_last: moves == self.order.moves }
    }

    /// The share of the effort that is spent after `steps`.
    fn spent(&self, steps: usize) -> f64 {
        let (most_steps, most_nodes) = effort(self.order.moves);
        let is_stopped = f64::from(self.bench.is_spent());
        let nodes = self.bench.nodes() as f64 / most_nodes as f64;
        (steps as f64 / most_steps as f64).max(nodes).max(is_stopped)
    }

    /// Any mate of the stage's length: a move of each side before `shorter`, or else by chance.
    fn start(&mut self, stage: Stage, shorter: Option<&Draft>) -> Option<Draft> {
        for tried in 0..TRIES_AT_A_START {
            if self.spent(0) >= 1.0 {
                break;
            }
            let is_free = self.order.material.is_none();
            let (board, key) = match shorter {
                None => (edits::random_board(self.order, &mut self.dice), None),
                Some(shorter) => {
                    let earlier = edits::extend(&shorter.position, is_free, &mut self.dice);
                    let (mut board, key) = earlier.map(|it| (it.before.board, it.played)).unzip();
                    // Once the plain extensions are used up, a man is changed as well.
                    if tried > TRIES_AT_A_START / 50 {
                        let board = board.get_or_insert_with(|| shorter.position.board().clone());
                        edits::change(board, !is_free, &mut self.dice);
                    }
                    (board, key)
                }
            };
            if let Some(draft) = board.and_then(|board| self.judge(stage, board, key, f64::MIN)) {
                return Some(draft);
            }
        }
        None
    }

    /// The best problem met on a walk from `draft`.
    fn anneal(&mut self, mut draft: Draft) -> Result<Draft, Rejection> {
        let (stage, (hot, cold)) = (self.stage(self.order.moves), TEMPERATURES);
        let mut best = self.finished(stage, draft.clone());
        let mut best_seen = draft.merit;
        for steps in 0.. {
            let spent = self.spent(steps);
            if spent >= 1.0 || (spent > PROBATION && self.is_hopeless(&best)) {
                break;
            }
            let Some(next) = self.step(stage, &draft, hot + (cold - hot) * spent) else { continue };
            draft = next;
            if draft.merit > best_seen || best.is_err() {
                best = match (self.finished(stage, draft.clone()), best) {
                    (Ok(new), Ok(old)) if new.merit <= old.merit => Ok(old),
                    (Err(_), Ok(old)) => Ok(old),
                    (new, _) => new,
                };
                best_seen = best.as_ref().map_or(f64::MIN, |best| best.merit);
            }
        }
        best
    }

    /// A changed draft, if it is good enough. The bar is drawn first, so that judging can end early.
    fn step(&mut self, stage: Stage, draft: &Draft, temperature: f64) -> Option<Draft> {
        let bar = draft.merit + temperature * (1.0 - self.dice.random::<f64>()).ln();
        if self.dice.random_bool(0.08) {
            let after = notation::after(&draft.position, draft.key).to_setup(EnPassantMode::Legal);
            let other_key = edits::retract(&after, false, &mut self.dice)?;
            return self.judge(stage, other_key.before.board, Some(other_key.played), bar);
        }
        let mut board = draft.position.board().clone();
        for _ in 0..1 + usize::from(self.dice.random_bool(0.35)) {
            edits::change(&mut board, self.order.material.is_some(), &mut self.dice)?;
        }
        // Testing one key is far cheaper than looking for any.
        let key_stays = draft
            .key
            .from()
            .is_some_and(|from| board.piece_at(from) == draft.position.board().piece_at(from));
        let keeps_key = key_stays && draft.outline.is_ok() && self.dice.random_bool(0.9);
        self.judge(stage, board, keeps_key.then_some(draft.key), bar)
    }

    fn position(&self, board: Board) -> Option<Chess> {
        // A problemist would take it that a king and rook at home may castle.
        let is_allowed = board.occupied().count() <= self.order.max_men
            && material::promoted_men(&board) == 0
            && Diagram::rooks_at_home(&board).is_empty();
        let setup = is_allowed.then(|| Setup { board, ..Setup::empty() })?;
        setup.position::<Chess>(CastlingMode::Standard).ok().filter(|position| !position.is_check())
    }

    /// The draft on `board`, if `key` solves it and its merit is above `bar`.
    fn judge(&mut self, stage: Stage, board: Board, key: Option<Move>, bar: f64) -> Option<Draft> {
        self.order.material.is_none_or(|material| material.is_on(&board)).then_some(())?;
        let (position, moves) = (self.position(board)?, stage.moves);
        if self.bench.mates_within(&position, moves - 1)?
            || key.is_some_and(|key| self.bench.is_key(&position, key, moves) != Some(true))
        {
            return None;
        }
        let rules = if stage.is_last { self.order.key } else { KeyRules::ANY };
        let keys = self.bench.keys(&position, moves, if bar > UNSOUND { 2 } else { 12 })?;
        let faults = keys.iter().map(|&key| (rules.broken_by(&position, key), key));
        let (broken, key) = faults.min_by_key(|&(broken, _)| broken)?;
        let (merit, outline) = if keys.len() > 1 || broken > 0 {
            let faults = 0.15 * keys.len() as f64 + 0.5 * broken as f64;
            (UNSOUND - 1.0 - faults, Err(if broken > 0 { LOUD_KEY } else { COOKED }))
        } else {
            match self.bench.outline(&position, key, moves)? {
                outline if outline.clean_lines.is_empty() => (UNSOUND - 0.5, Err(merit::DUAL)),
                outline => (self.merit(stage, &position, key, &outline, bar)?, Ok(outline)),
            }
        };
        (merit > bar).then_some(Draft { position, key, merit, outline })
    }

    /// The terms come in order of cost, and none is worked out once `bar` is out of reach.
    fn merit(
        &mut self,
        stage: Stage,
        position: &Chess,
        key: Move,
        outline: &Outline,
        bar: f64,
    ) -> Option<f64> {
        let ordered = self.order.min_beauty.filter(|_| stage.is_last);
        let mut merit = merit::structure(position, key, outline) + merit::ENOUGH_BEAUTY;
        (merit > bar).then_some(())?;
        let sample = if ordered.is_some() { 48 } else { 12 };
        let beauty = merit::beauty(self.bench, position, key, stage.moves, sample)?;
        merit -= (merit::ENOUGH_BEAUTY - beauty).max(0.0);
        merit -= ordered.map_or(0.0, |least| 4.0 * (least + 0.05 - beauty).clamp(0.0, 10.0));
        if merit > bar && stage.is_last && self.order.material.is_some() {
            merit -= SPARE_MAN * self.spare_men(position, key, outline).len() as f64;
        }
        if merit > bar && stage.is_last {
            merit -= self.wishes.distance(position, stage.moves, self.budget).min(40.0);
        }
        Some(merit)
    }

    /// The men without which the key stays the only one, with its clean play and no more duals.
    fn spare_men(&mut self, position: &Chess, key: Move, outline: &Outline) -> Vec<Square> {
        let (board, moves) = (position.board(), self.order.moves);
        let wanted = merit::continuations(outline);
        let mut is_spare = |square: Square| {
            let mut board = board.clone();
            board.discard_piece_at(square);
            let lighter = self.position(board)?;
            let only_key = self.bench.is_key(&lighter, key, moves)?
                && !self.bench.mates_within(&lighter, moves - 1)?
                && self.bench.keys(&lighter, moves, 2)?.len() == 1;
            only_key.then_some(())?;
            let rest = self.bench.outline(&lighter, key, moves)?;
            let kept = merit::continuations(&rest);
            let is_kept =
                |old: &Move| kept.iter().any(|&new| notation::uci(new) == notation::uci(*old));
            (wanted.iter().all(is_kept) && rest.duals <= outline.duals).then_some(square)
        };
        (board.occupied() & !board.kings()).into_iter().filter_map(&mut is_spare).collect()
    }

    /// The draft without its spare men, if it is then fit to give out.
    fn finished(&mut self, stage: Stage, mut draft: Draft) -> Result<Draft, Rejection> {
        while let Some(&spare) =
            self.spare_men(&draft.position, draft.key, &draft.outline.clone()?).first()
        {
            let mut board = draft.position.board().clone();
            board.discard_piece_at(spare);
            draft = self.judge(stage, board, None, f64::MIN).ok_or(SPARE)?;
        }
        let setup = draft.position.to_setup(EnPassantMode::Legal);
        match obstacle_within(&setup, USUAL_DEPTH, &mut self.budget.clone()) {
            Ok(Some(_)) => Err(ILLEGAL),
            // Nothing is given out once the budget has ended.
            Ok(None) | Err(_) => Ok(draft),
        }
    }
}
