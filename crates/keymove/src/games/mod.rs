//! Mining puzzles from games, and [reviewing](review) their players.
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

mod candidate;
mod fault;
mod journal;
mod mates;
mod moments;
mod names;
mod puzzle;
mod quality;
mod replay;
pub mod review;

use std::sync::Arc;

pub(crate) use journal::{Heading, Settings, Steps};
pub use journal::{Journal, JournalError, Progress};
use keymove_core::{Budget, Cancel, ContentHash};
use keymove_formats::{Entry, Record, Sections};
use keymove_report::{Section, SectionSet};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};
use keymove_tactics::Effort;
pub use names::NameError;

use self::fault::Fault;
pub(crate) use self::{
    moments::{Moment, Moments, Replies},
    names::{Nearest, identity, with_games},
    puzzle::elo_of,
    quality::Share,
    replay::Replay,
};
pub use crate::analysis::Rejections;
use crate::analysis::{Analyzer, EngineChoice, Plan, Process, Rater, while_in_budget};

/// The reason for which whoever gathers the games' puzzles drops one whose id has come before.
pub const REPEATED: &str = "an earlier game has the same puzzle";

/// Which positions are worth a puzzle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Profile {
    /// Lichess's rules, as for its best games, and with any number of puzzles from each.
    #[default]
    Lichess,
    /// For teaching: wins that end with the gain in hand, even if the solver was ahead, and saves.
    Coach,
}

/// What to mine.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MineOptions {
    /// Which positions are worth a puzzle.
    pub profile: Profile,
    /// If set, only mates in so many moves or fewer, found by the exact solver.
    pub mates_within: Option<u16>,
    /// Only this player's chances. Each word of the name must be in the game's tag.
    pub player: Option<String>,
    /// Only the chances that were missed.
    pub missed: bool,
    /// The chances that the player gave the opponent. With `missed`, both kinds.
    pub blunders: bool,
    /// The search of every position that has no `[%eval]`.
    pub screening: Effort,
    /// The search of a move in a line. A plain one gets less, and a borderline one four times as much.
    pub effort: Effort,
    /// What is added to the lead that a move needs, in winning chances. By default the engine says.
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
            screening: Effort::nodes(2500),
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
    /// The same with larger searches, for a puzzle whose answer disagrees with its line.
    second_look: Analyzer,
    player_rating: Option<i32>,
    gives_stats: bool,
    /// The names that are most like the wanted player's.
    pub(crate) nearest: Option<Arc<Nearest>>,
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
        let (player_rating, gives_stats, mut longer) =
            (plan.tactics.player_rating, plan.solve.stats, plan.clone());
        let analyzer = plan.build(rater)?;
        longer.tactics.effort = longer.tactics.effort.times(8.0);
        let second_look = longer.build_with(analyzer.rater().cloned());
        Ok(Self {
            nearest: options.player.as_deref().map(|name| Nearest::to(name).into()),
            options,
            engine,
            limits,
            solver: Solver::new(solve),
            player_rating,
            gives_stats,
            analyzer,
            second_look,
            stop: Cancel::new(),
        })
    }

    /// The sections that its puzzles have.
    pub fn sections(&self) -> Sections {
        let mut sections = self.analyzer.sections();
        sections.origin = true;
        sections
    }

    /// What it looks for and with which engine, in words that later releases keep.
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

    /// All that decides its records, by name. Journals store it, so the names and the values' forms
    /// are frozen.
    pub(crate) fn all_settings(&self) -> Settings {
        fn given(value: Option<impl ToString>) -> String {
            value.map_or("not given".into(), |value| value.to_string())
        }
        let (options, rater) = (&self.options, self.analyzer.rater());
        let sections: Vec<_> =
            SectionSet::from(self.sections()).iter().map(Section::name).collect();
        let time = self.limits.time.map(|time| time.as_secs_f64());
        let calibration = rater.map(|it| format!("{:016x}", it.settings().short()));
        let all = [
            ("the search", self.settings()),
            ("the engine", self.engine.description()),
            ("--caution", given(options.caution)),
            ("--node-limit", given(self.limits.nodes)),
            ("--time-limit", given(time)),
            ("--player-rating", given(self.player_rating)),
            ("--stats", given(self.gives_stats.then_some("given"))),
            ("--model", given(rater.map(|it| it.model().name()))),
            ("the calibration's hash", given(calibration)),
            ("the list of sections", sections.join(", ")),
        ];
        all.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    /// Mines one game.
    pub fn mine(&self, game: Record) -> Mined {
        self.mine_within(game, &Budget::unlimited())
    }

    /// [`Self::mine`], whose search ends with `budget` if that comes before the plan's limits.
    pub fn mine_within(&self, mut game: Record, budget: &Budget) -> Mined {
        let run = budget.clone().cancelled_by(self.stop.clone());
        let Moments { found, mut rejected, is_cut_short } =
            self.moments(&mut game, Replies::Best, &run);
        let mut puzzles = self.records(&game, &found);
        if !puzzles.is_empty() {
            let settings = ContentHash::of(self.settings());
            for puzzle in &mut puzzles {
                puzzle.stamp(Section::Origin, settings);
                puzzle.stamp(Section::Verification, settings);
            }
        }
        let run = run.without_node_limit();
        let mut done = self.analyzer.analyze_within(&mut puzzles, &run);
        for (at, puzzle) in puzzles[..done].chunks_mut(1).enumerate() {
            if Fault::of(&puzzle[0].report) == Some(Fault::NotUpheld)
                && self.second_look.analyze_within(puzzle, &run) == 0
            {
                done = at;
                break;
            }
        }
        let is_cut_short = is_cut_short || done < puzzles.len();
        puzzles.truncate(done);
        for mut bad in puzzles.extract_if(.., |puzzle| puzzle.report.error.is_some()) {
            if let Some(cause) = bad.report.take_error().filter(|_| game.report.error.is_none()) {
                game.fail_with(cause);
            }
        }
        puzzles.retain(|puzzle| {
            let fault = Fault::of(&puzzle.report);
            if let Some(fault) = fault {
                *rejected.entry(fault.reason().into()).or_default() += 1;
            }
            fault.is_none()
        });
        for record in &mut puzzles {
            let quality =
                record.puzzle().and_then(|it| quality::of(&record.report, it, self.player_rating));
            record.report.origin.get_or_insert_default().quality = quality;
        }
        Mined { game, puzzles, rejected, is_cut_short }
    }

    /// The lines of one game's puzzles.
    pub(crate) fn moments(&self, game: &mut Record, replies: Replies, budget: &Budget) -> Moments {
        let run = budget.clone().cancelled_by(self.stop.clone());
        moments::search(self, game, replies, &run.share(self.limits.nodes, self.limits.time))
    }

    fn records(&self, game: &Record, found: &[Moment]) -> Vec<Record> {
        let Some(replay) = found.first().and_then(|_| Replay::of(game)) else {
            return Vec::new();
        };
        let record = |Moment { ply, tactic }: &Moment| {
            let mut record = puzzle::record(game, &replay, *ply, &tactic.line, tactic.score());
            match self.options.mates_within {
                Some(_) => puzzle::pose_as_mate(&mut record, tactic),
                None => {
                    let engine = self.engine.engine_for(&replay.positions[0]);
                    puzzle::vouch(&mut record, tactic, engine.name());
                }
            }
            if self.options.profile == Profile::Coach {
                puzzle::mark_for_teaching(&mut record, tactic);
            }
            record
        };
        found.iter().map(record).collect()
    }
}

impl Process for Miner {
    type Output = Mined;

    fn batch_size(&self, _: &Entry) -> usize {
        1
    }

    fn process(&self, games: Vec<Record>) -> Vec<Mined> {
        self.process_within(games, &Budget::unlimited())
    }

    fn process_within(&self, games: Vec<Record>, budget: &Budget) -> Vec<Mined> {
        while_in_budget(games, budget, |game| self.mine_within(game, budget))
    }

    fn reading_limits(&self) -> Limits {
        self.analyzer.reading_limits()
    }

    fn stop(&self) {
        self.stop.cancel();
        self.engine.shut_down();
        self.solver.stop();
        self.analyzer.stop();
        self.second_look.stop();
    }
}
