//! Mining puzzles from games.
//!
//! ```
//! use keymove::formats::Input;
//! use keymove::mine::{MineOptions, Miner};
//! use keymove::{Plan, Rater, Stream, StreamOptions, rating::Shipped};
//!
//! let mut options = MineOptions::default();
//! options.mates_within = Some(3);
//! let miner = Miner::new(options, Plan::mine(), || Rater::shipped(Shipped::Fast))?;
//! let game = Input::text("game.pgn", "1. f3 e5 2. g4 Nc6 3. Nc3 *");
//! let mined = Stream::start(vec![game], miner, StreamOptions::default())?.next().unwrap()?;
//! let origin = mined.puzzles[0].report.origin.as_ref().unwrap();
//! assert_eq!((origin.ply, origin.found), (3, false));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod journal;
mod moments;
mod puzzle;

use std::collections::BTreeMap;

pub use journal::{Journal, JournalError, Progress};
use keymove_core::{Budget, Cancel};
use keymove_formats::{Entry, Record, Sections};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};
use keymove_tactics::Effort;

pub(crate) use self::puzzle::id_of;
use crate::{Analyzer, EngineChoice, Plan, Process, Rater};

/// How many candidates were rejected for each reason.
pub type Rejections = BTreeMap<String, u64>;

/// The reason for which whoever gathers the games' puzzles drops one whose id has come before.
pub const REPEATED: &str = "an earlier game has the same puzzle";

/// Which positions are worth a puzzle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Profile {
    /// Lichess's rules: the solver must not be ahead already.
    #[default]
    Lichess,
    /// That too, since a pupil has to learn to finish.
    Coach,
}

/// What to mine.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MineOptions {
    /// Which positions are worth a puzzle.
    pub profile: Profile,
    /// If set, only mates in so many moves or fewer, found by the exact solver alone.
    pub mates_within: Option<u16>,
    /// Only this player's chances. Each word of the name must be in the game's tag.
    pub player: Option<String>,
    /// Only the chances that were missed.
    pub missed: bool,
    /// The chances that the player gave the opponent. With `missed`, both kinds.
    pub blunders: bool,
    /// The search of every position that has no `[%eval]`.
    pub screening: Effort,
    /// The searches that build and verify a line.
    pub effort: Effort,
    /// By how much, in winning chances, a line must clear Lichess's limits. By default the engine says.
    pub caution: Option<f64>,
}

impl Default for MineOptions {
    fn default() -> Self {
        Self {
            profile: Profile::Lichess,
            mates_within: None,
            player: None,
            missed: false,
            blunders: false,
            screening: Effort::nodes(4000),
            effort: Effort::nodes(250_000),
            caution: None,
        }
    }
}

/// What one game gave.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mined {
    /// The game, which may be a bad or a skipped record.
    pub game: Record,
    /// Its puzzles, analysed. Other games may have the same.
    pub puzzles: Vec<Record>,
    /// Its other candidates.
    pub rejected: Rejections,
    /// Whether the budget ended before the game did.
    pub is_cut_short: bool,
}

impl AsRef<Record> for Mined {
    fn as_ref(&self) -> &Record {
        &self.game
    }
}

/// Turns games into puzzles. It can be shared by threads.
#[derive(Debug)]
pub struct Miner {
    options: MineOptions,
    engine: EngineChoice,
    /// The budget of each game.
    limits: Limits,
    solver: Solver,
    analyzer: Analyzer,
    stop: Cancel,
}

impl Miner {
    /// A miner that searches with the plan's engine, and analyses each puzzle as the plan says.
    pub fn new<E>(
        options: MineOptions,
        mut plan: Plan,
        rater: impl FnOnce() -> Result<Rater, E>,
    ) -> Result<Self, E> {
        let (engine, limits) = (
            plan.tactics.engine.clone().unwrap_or_else(EngineChoice::builtin),
            plan.tactics.limits,
        );
        plan.tactics.engine.take_if(|_| options.mates_within.is_some());
        // Building a line verifies it, and its game shows it to be legal.
        (plan.sections.verification, plan.sections.legality) = (false, false);
        let mut solve = SolveOptions::default();
        (solve.detail, solve.limits, solve.open_limits) =
            (Detail::Keys, plan.solve.limits, plan.solve.limits);
        Ok(Self {
            options,
            engine,
            limits,
            solver: Solver::new(solve),
            analyzer: plan.build(rater)?,
            stop: Cancel::new(),
        })
    }

    /// The sections that its puzzles have.
    pub fn sections(&self) -> Sections {
        let mut sections = self.analyzer.sections();
        sections.origin = true;
        sections
    }

    /// All that decides which puzzles it finds, in words that later releases keep.
    pub fn settings(&self) -> String {
        let MineOptions { profile, mates_within, player, missed, blunders, effort, .. } =
            &self.options;
        let search = match mates_within {
            Some(moves) => format!("mates within {moves}"),
            None => format!(
                "{} with depth {} and nodes {}",
                self.engine.engine().name(),
                effort.depth.unwrap_or(0),
                effort.nodes.unwrap_or(0)
            ),
        };
        let (coach, player) = (*profile == Profile::Coach, player.as_deref().unwrap_or("any"));
        format!("{search}; coach {coach}; player {player}; missed {missed}; blunders {blunders}")
    }

    /// Mines one game.
    pub fn mine(&self, game: Record) -> Mined {
        self.mine_within(game, &Budget::unlimited())
    }

    /// [`Self::mine`], whose search ends with `budget` if that comes before the plan's limits.
    pub fn mine_within(&self, mut game: Record, budget: &Budget) -> Mined {
        let budget =
            budget.share(self.limits.nodes, self.limits.time).cancelled_by(self.stop.clone());
        let moments::Moments { mut puzzles, rejected, is_cut_short } =
            moments::search(self, &mut game, &budget);
        self.analyzer.analyze(&mut puzzles);
        if let Some(error) = puzzles.iter().find_map(|record| record.report.error.clone()) {
            game.fail(error);
            puzzles.retain(|record| record.report.error.is_none());
        }
        Mined { game, puzzles, rejected, is_cut_short }
    }
}

impl Process for Miner {
    type Output = Mined;

    fn batch_size(&self, _: &Entry) -> usize {
        1
    }

    fn process(&self, games: Vec<Record>) -> Vec<Mined> {
        games.into_iter().map(|game| self.mine(game)).collect()
    }

    fn stop(&self) {
        self.stop.cancel();
        self.engine.shut_down();
        self.solver.stop();
        self.analyzer.stop();
    }
}
