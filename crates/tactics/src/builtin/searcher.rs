//! What a search keeps, and the steps that all its nodes share.

use arrayvec::ArrayVec;
use keymove_core::{
    Budget, Stopped,
    shakmaty::{Bitboard, Chess, EnPassantMode, Move, Position, zobrist::Zobrist64},
};

use super::{
    endings,
    history::{Arrival, Context, History},
    network::{Accumulator, NETWORK, Network},
    table::{Entry, Table},
};
use crate::{Fate, Rules, Score, Tables, TablesError};

pub(super) const INFINITY: i32 = Score::MATE + 1;
pub(super) const DEEPEST: usize = 120;
/// A win by the tables is worth this, less the plies to it.
pub(super) const TABLE_WIN: i32 = 10_000;
/// A larger score is proved. No evaluation reaches it.
pub(super) const DECIDED: i32 = 8000;
const LONGEST_VARIATION: usize = 24;

/// A position that the search has reached.
pub(super) struct Node {
    pub position: Chess,
    pub key: u64,
    pub checkers: Bitboard,
    /// The move that led here. The root has none, nor has a null move.
    pub last: Option<Move>,
    pub context: Context,
    pub ply: usize,
    /// How many plies back a repetition can lie.
    reversible: usize,
}

pub(super) fn key_of(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

impl Node {
    pub fn root(position: Chess) -> Self {
        let (key, checkers) = (key_of(&position), position.checkers());
        Self {
            position,
            key,
            checkers,
            last: None,
            context: Context::default(),
            ply: 0,
            reversible: 0,
        }
    }

    #[inline(always)]
    pub fn after(&self, m: Move) -> Self {
        let updated =
            self.position.update_zobrist_hash(Zobrist64(self.key), m, EnPassantMode::Legal);
        let mut position = self.position.clone();
        position.play_unchecked(m);
        Self {
            key: updated.map_or_else(|| key_of(&position), |key| key.0),
            checkers: position.checkers(),
            position,
            last: Some(m),
            context: [Arrival::of(&self.position, m), self.context[0]],
            ply: self.ply + 1,
            reversible: if m.is_zeroing() { 0 } else { self.reversible + 1 },
        }
    }

    pub fn after_null_move(&self) -> Option<Self> {
        let passed = Self::root(self.position.clone().swap_turn().ok()?);
        Some(Self { ply: self.ply + 1, context: [Arrival::default(), self.context[0]], ..passed })
    }

    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The score if the side to move has no move.
    pub fn final_score(&self) -> i32 {
        if self.is_check() { self.ply as i32 - Score::MATE } else { 0 }
    }
}

/// What is kept for each ply of the line that is being searched.
#[derive(Clone)]
pub(super) struct Frame {
    key: u64,
    accumulator: Accumulator,
    /// The static evaluation, unless the side to move is in check.
    pub evaluation: Option<i32>,
    /// The last quiet move that cut off at this ply, by its code.
    pub killer: u16,
    pub variation: ArrayVec<Move, LONGEST_VARIATION>,
}

pub(super) struct Searcher {
    pub budget: Budget,
    pub rules: Rules,
    /// The tables that the search probes, and the damage that stopped it.
    pub tables: Option<Tables>,
    pub damage: Option<TablesError>,
    /// Whether to prune, reduce and extend. Without, the score is that of a plain search.
    pub is_selective: bool,
    pub root_depth: i32,
    /// Before this ply no null move is tried, since one is being verified.
    pub null_moves_from: usize,
    pub table: Table,
    pub history: History,
    pub frames: Vec<Frame>,
    network: &'static Network,
}

/// A proved score, counted from `plies` nearer to its proof.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}

impl Searcher {
    pub fn new() -> Self {
        let network = &*NETWORK;
        let accumulator = network.accumulator(Chess::new().board());
        let frame =
            Frame { key: 0, accumulator, evaluation: None, killer: 0, variation: ArrayVec::new() };
        Self {
            budget: Budget::unlimited(),
            rules: Rules::default(),
            tables: None,
            damage: None,
            is_selective: true,
            root_depth: 0,
            null_moves_from: 0,
            table: Table::new(),
            history: History::new(),
            frames: vec![frame; DEEPEST + 2],
            network,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        self.budget.spend(1);
        self.budget.check(|| false)
    }

    /// Makes `node` the end of the line, so that it can be evaluated and its moves searched.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node) {
        let (earlier, later) = self.frames.split_at_mut(node.ply);
        let frame = &mut later[0];
        frame.key = node.key;
        match (earlier.last(), node.last) {
            (Some(parent), Some(m)) => {
                self.network.update(&mut frame.accumulator, &parent.accumulator, &node.position, m)
            }
            (Some(parent), None) => frame.accumulator.clone_from(&parent.accumulator),
            (None, _) => frame.accumulator = self.network.accumulator(node.position.board()),
        }
    }

    /// The worth of a node that has been entered, for the side to move.
    #[inline(always)]
    pub fn evaluate(&self, node: &Node) -> i32 {
        let position = &node.position;
        let mut score = self.network.evaluate(&self.frames[node.ply].accumulator, position);
        if self.is_selective {
            // A lead that goes long without a capture or a pawn's move is likely a fortress.
            score -= score * node.reversible.min(80) as i32 / 160;
            score += self.history.correction(position);
        }
        endings::corrected(position, score).clamp(-DECIDED, DECIDED)
    }

    /// Whether the game is drawn here, whatever is played. One repetition counts, since whoever
    /// chose it can choose it again.
    #[inline(always)]
    pub fn is_drawn(&self, node: &Node) -> bool {
        let position = &node.position;
        let mut earlier =
            (4..=node.reversible).step_by(2).map(|back| self.frames[node.ply - back].key);
        let board = position.board();
        earlier.any(|key| key == node.key)
            || ((board.pawns() | board.rooks_and_queens()).is_empty()
                && position.is_insufficient_material())
            || (self.rules == Rules::Game
                && position.halfmoves() >= 100
                && !position.is_checkmate())
    }

    /// The tables' score, if they have the position. They are asked only as it comes into their reach.
    #[inline(always)]
    pub fn probe(&mut self, node: &Node) -> Result<Option<i32>, Stopped> {
        let is_new = node.last.is_some() && (node.reversible == 0 || node.ply == 1);
        let Some(tables) = self.tables.as_ref().filter(|it| is_new && it.reach(&node.position))
        else {
            return Ok(None);
        };
        match tables.fate(&node.position, self.rules) {
            Ok(fate) => Ok(fate.map(|fate| table_score(fate, node.ply as i32))),
            Err(damage) => {
                self.damage = Some(damage);
                Err(Stopped)
            }
        }
    }

    #[inline(always)]
    pub fn recall(&self, node: &Node) -> Option<Entry> {
        let entry = self.table.get(node.key)?;
        Some(Entry { score: shifted(entry.score, -(node.ply as i32)), ..entry })
    }

    #[inline(always)]
    pub fn store(&mut self, node: &Node, entry: Entry) {
        self.table.set(node.key, Entry { score: shifted(entry.score, node.ply as i32), ..entry });
    }

    /// Makes the best play at `ply` be `m`, and then that of the next ply.
    pub fn extend_variation(&mut self, ply: usize, m: Move) {
        let [own, next] = &mut self.frames[ply..ply + 2] else { return };
        own.variation.clear();
        own.variation.push(m);
        own.variation.extend(next.variation.iter().copied().take(LONGEST_VARIATION - 1));
    }
}

pub(super) fn table_score(fate: Fate, plies: i32) -> i32 {
    match fate {
        Fate::Loss => plies - TABLE_WIN,
        Fate::Draw => 0,
        Fate::Win => TABLE_WIN - plies,
    }
}
