//! What Keymove asks of an engine.

use std::{fmt::Debug, time::Instant};

use keymove_core::{
    Budget, Coded, Stopped,
    shakmaty::{Chess, Move},
};

use crate::{Rules, Score, Tables, TablesError};

/// Why an engine gave no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The program cannot be run, or is no UCI engine.
    #[error("the engine {program} cannot be started: {cause}")]
    Start {
        /// Its path.
        program: String,
        /// What went wrong.
        cause: String,
    },
    /// It crashed, fell silent or talked nonsense, and did so again after a restart.
    #[error("the engine failed twice: {0}")]
    Failed(String),
    /// Engines may crash on such a position, so it was not sent.
    #[error(
        "the position cannot arise in a game, so it is not given to a UCI engine; --engine builtin takes it"
    )]
    Unsafe,
    /// The record's nodes or time are spent, or it was cancelled.
    #[error("the budget ended before the engine was done")]
    OutOfBudget,
    /// No limit was given, and the built-in engine could not play out the captures of even one ply.
    #[error("the position has too many captures for the built-in engine to search without a limit")]
    TooManyCaptures,
    /// A table turned out to be damaged.
    #[error(transparent)]
    Tables(#[from] TablesError),
}

impl Coded for EngineError {
    fn code(&self) -> &str {
        match self {
            Self::Start { .. } => "engine-start",
            Self::Failed(_) => "engine-failed",
            Self::Unsafe => "unsafe-position",
            Self::OutOfBudget => "out-of-budget",
            Self::TooManyCaptures => "too-many-captures",
            Self::Tables(error) => error.code(),
        }
    }
}

impl From<Stopped> for EngineError {
    fn from(_: Stopped) -> Self {
        Self::OutOfBudget
    }
}

/// How hard one search tries. It ends at whichever limit comes first, so that results repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The depth in plies, as the engine counts it.
    pub depth: Option<u8>,
    /// The positions examined.
    pub nodes: Option<u64>,
}

impl Effort {
    /// A search to this depth.
    pub const fn depth(depth: u8) -> Self {
        Self { depth: Some(depth), nodes: None }
    }

    /// A search of about this many positions.
    pub const fn nodes(nodes: u64) -> Self {
        Self { depth: None, nodes: Some(nodes) }
    }

    /// A search of about `factor` times the size. A ply more takes about twice the nodes.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        let depth = |depth| (f64::from(depth) + factor.log2()).round().max(1.0) as u8;
        let nodes = |nodes| (nodes as f64 * factor).ceil() as u64;
        Self { depth: self.depth.map(depth), nodes: self.nodes.map(nodes) }
    }
}

/// Which moves are wanted. The best always is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// So many of the best.
    Best(usize),
    /// All that score this or more.
    AtLeast(Score),
    /// All that score within so many centipawns of the best.
    Within(i32),
}

impl Wanted {
    /// Those of `moves`, which are in order from the best, that are wanted.
    pub fn select(self, mut moves: Vec<ScoredMove>) -> Vec<ScoredMove> {
        let wanted =
            (1..moves.len()).take_while(|&at| moves[at].score >= self.floor(&moves[..at])).count();
        moves.truncate(1 + wanted);
        moves
    }

    /// The least that one more move must score, when `better` ones are known.
    pub(crate) fn floor(self, better: &[ScoredMove]) -> Score {
        match (self, better.first()) {
            (Self::Best(count), _) if better.len() >= count => Score(Score::MATE),
            (Self::Best(_), _) | (_, None) => Score(-Score::MATE),
            (Self::AtLeast(floor), _) => floor,
            // Of two mates, the slower is not "nearly as good".
            (Self::Within(_), Some(best)) if best.score.moves_to_mate().is_some() => best.score,
            (Self::Within(margin), Some(best)) => Score(best.score.0.saturating_sub(margin)),
        }
    }
}

/// One question about a position that has a legal move.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Query<'a> {
    /// The position.
    pub position: &'a Chess,
    /// Which moves are wanted.
    pub wanted: Wanted,
    /// How hard to try.
    pub effort: Effort,
    /// When to give up.
    pub deadline: Option<Instant>,
    /// What is left for the whole record, with its cancel token. An engine may pass `effort` to
    /// have an answer at all, but not this.
    pub budget: &'a Budget,
    /// Whether the fifty-move rule holds.
    pub rules: Rules,
}

impl<'a> Query<'a> {
    /// A question with no deadline and no budget.
    pub fn new(position: &'a Chess, wanted: Wanted, effort: Effort) -> Self {
        static UNLIMITED: Budget = Budget::unlimited();
        Self { position, wanted, effort, deadline: None, budget: &UNLIMITED, rules: Rules::Game }
    }

    /// The budget of this one search, with `deadline` in it.
    pub(crate) fn share(&self) -> Budget {
        self.budget.share(None, None).until(self.deadline)
    }
}

/// A move with the engine's opinion of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    pub played: Move,
    /// Its score, for the side that makes it.
    pub score: Score,
    /// The best play after it, as far as the engine tells. Its later moves are the less sure.
    pub continuation: Vec<Move>,
}

impl ScoredMove {
    /// A move and its score.
    pub fn new(played: Move, score: Score) -> Self {
        Self { played, score, continuation: Vec::new() }
    }

    /// The move to which `reply` is the best.
    pub(crate) fn before(played: Move, reply: &Self) -> Self {
        Self { played, score: reply.score.one_ply_earlier(), continuation: reply.line() }
    }

    /// The move with its continuation.
    pub fn line(&self) -> Vec<Move> {
        [&[self.played], &self.continuation[..]].concat()
    }
}

/// What a search found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The wanted moves, the best first.
    pub moves: Vec<ScoredMove>,
    /// The positions examined.
    pub nodes: u64,
    /// The best score at each depth that was finished, if the engine tells.
    pub history: Vec<Score>,
    /// For each of the built-in engine's iterations: the nodes so far, and the best move with its score.
    pub(crate) trail: Vec<(u64, Move, Score)>,
}

impl Answer {
    /// The moves that were found in so many nodes.
    pub fn new(moves: Vec<ScoredMove>, nodes: u64) -> Self {
        Self { moves, nodes, history: Vec::new(), trail: Vec::new() }
    }
}

/// Something that scores moves. Threads share it, and each takes a [`Session`] of its own.
pub trait Engine: Debug + Send + Sync {
    /// Its name in reports.
    fn name(&self) -> &str;

    /// Tells apart the engines of one name whose scores differ. A UCI engine has none, since its
    /// name holds its version.
    fn revision(&self) -> Option<u32> {
        None
    }

    /// The tables that it probes.
    fn tables(&self) -> Option<&Tables> {
        None
    }

    /// A searcher that remembers nothing, so that no record's result depends on another's.
    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError>;

    /// How much more than Lichess's rules ask a mined move must lead by, in winning chances. It is
    /// negative for an engine whose scores fall short of those of Lichess's long searches.
    fn caution(&self) -> f64 {
        0.0
    }

    /// Ends whatever it runs outside this process. It answers nothing afterwards.
    fn shut_down(&self) {}
}

/// A run of searches on one thread, each of which may learn from those before it.
pub trait Session {
    /// Answers one question.
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError>;
}
