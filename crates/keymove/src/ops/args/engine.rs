//! Which engine searches, and how.

use std::{
    env,
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, value_parser};
use keymove_core::Budget;
use keymove_tactics::{
    Effort, EngineError, EngineOption, Tables, Uci,
    tree::{ClassLimits, Classifier},
};

use super::{RequestError, parse_seconds, read_file};
use crate::{
    analysis::{EngineChoice, Plan, UciSettings},
    ops::Host,
};

/// The engine, and how hard it tries.
#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    #[command(flatten)]
    program: ProgramArgs,

    /// Search each position to this depth [default: a number of nodes; for trees, 10]
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=60))]
    depth: Option<u8>,

    /// Search each position for this many nodes [default: 100000; in verify and mine, 250000; in review, 12000; for a study's key, 1000000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
}

/// The engine.
#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct ProgramArgs {
    /// auto ($KEYMOVE_ENGINE, or else Stockfish if it is installed), builtin, builtin-1 (its first revision), or the path of any UCI engine
    #[arg(long, value_name = "NAME|PATH", default_value = "auto")]
    engine: PathBuf,

    /// Restart a UCI engine whose search takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds, hide_short_help = true)]
    engine_timeout: Duration,

    /// Multiply a UCI engine's scores by X [default: by Stockfish's version, 1.74 for 15.1; else 1]
    #[arg(long, value_name = "X", value_parser = parse_scale, hide_short_help = true)]
    score_scale: Option<f64>,

    /// Set an option of a UCI engine, such as Hash=256; repeat it for several
    #[arg(long, value_name = "NAME=VALUE")]
    engine_option: Vec<EngineOption>,

    /// The folder of Syzygy tablebases, for either engine [default: $KEYMOVE_SYZYGY, or none]
    #[arg(long, value_name = "DIR")]
    syzygy: Option<PathBuf>,
}

impl ProgramArgs {
    /// The engine that is named. One that is named by its path is started at once.
    pub fn choice(&self) -> Result<EngineChoice, RequestError> {
        self.choice_within(&Budget::unlimited())
    }

    fn tables(&self) -> Result<Option<Tables>, EngineError> {
        let folders = self
            .syzygy
            .clone()
            .map(PathBuf::into_os_string)
            .or_else(|| env::var_os("KEYMOVE_SYZYGY"));
        Ok(folders.filter(|it| !it.is_empty()).map(Tables::open).transpose()?)
    }

    fn named(&self) -> PathBuf {
        let usual = env::var_os("KEYMOVE_ENGINE").filter(|it| !it.is_empty());
        let usual = usual.filter(|_| self.engine == Path::new("auto"));
        usual.map_or_else(|| self.engine.clone(), PathBuf::from)
    }

    fn choice_within(&self, budget: &Budget) -> Result<EngineChoice, RequestError> {
        let mut settings = UciSettings::default();
        (settings.timeout, settings.score_scale) = (self.engine_timeout, self.score_scale);
        let engine = self.named();
        let options = &self.engine_option;
        let tables = self.tables()?;
        let open = EngineChoice::auto_with(settings, tables.clone());
        let start = |program: &Path| open.with_program(program, options, budget);
        let no_uci = |cause: &str| EngineError::Start {
            program: engine.display().to_string(),
            cause: format!("--engine-option is for a UCI engine, and {cause}"),
        };
        let builtin = match engine.to_str() {
            Some("builtin") => Some(EngineChoice::builtin_with(tables)),
            name => name
                .and_then(|name| name.strip_prefix("builtin-")?.parse().ok())
                .and_then(|revision| EngineChoice::builtin_of_revision(revision, tables)),
        };
        Ok(match (builtin, engine.to_str()) {
            (Some(builtin), _) if options.is_empty() => builtin,
            (Some(_), _) => return Err(no_uci("the built-in one has no options").into()),
            (None, Some("auto")) if options.is_empty() => open,
            (None, Some("auto")) => {
                let found =
                    Uci::find_stockfish().ok_or_else(|| no_uci("Stockfish is not found"))?;
                start(&found)?.with_fallback()
            }
            (None, _) => start(&engine)?,
        })
    }
}

impl EngineArgs {
    /// Gives `plan` the engine and the effort.
    pub fn apply(&self, plan: &mut Plan) -> Result<(), RequestError> {
        self.apply_within(None, plan)
    }

    /// [`Self::apply_within`], with the host's engine if it has one.
    pub(in crate::ops) fn apply_for(
        &self,
        host: &Host,
        run_time: Option<Duration>,
        plan: &mut Plan,
    ) -> Result<(), RequestError> {
        match &host.engine {
            Some(engine) => self.apply_with(engine.lend(), plan),
            None => self.apply_within(run_time, plan)?,
        }
        Ok(())
    }

    /// [`Self::apply`], in a run that is to end after `run_time`.
    fn apply_within(
        &self,
        run_time: Option<Duration>,
        plan: &mut Plan,
    ) -> Result<(), RequestError> {
        const TIME_TO_START: Duration = Duration::from_secs(2);
        let shortest = run_time.into_iter().chain(plan.tactics.limits.time).min();
        let budget = Budget::new(None, shortest.map(|time| time.max(TIME_TO_START)));
        self.apply_with(self.program.choice_within(&budget)?, plan);
        Ok(())
    }

    fn apply_with(&self, engine: EngineChoice, plan: &mut Plan) {
        plan.tactics.engine = Some(engine);
        if let Some(effort) = self.effort() {
            plan.tactics.effort = effort;
            plan.tactics.study_effort = effort;
            plan.tactics.first_look = None;
        }
        plan.tactics.tree.depth = self.depth.unwrap_or(plan.tactics.tree.depth);
    }

    /// Whether the user has asked for no engine and no effort in particular.
    pub(super) fn is_usual(&self) -> bool {
        self.program.engine == Path::new("auto")
            && self.program.engine_option.is_empty()
            && self.program.syzygy.is_none()
            && self.effort().is_none()
    }

    /// The argument that may be a file, which no output may replace.
    pub fn path(&self) -> &Path {
        &self.program.engine
    }

    /// The effort, if one is given.
    pub fn effort(&self) -> Option<Effort> {
        let nodes = self.nodes.map(NonZeroU64::get);
        let mut effort = self.depth.map(Effort::depth).or(nodes.map(Effort::nodes))?;
        effort.nodes = nodes;
        Some(effort)
    }
}

/// How trees are grown and classed.
#[derive(Args)]
#[command(next_help_heading = "Meaningful tree")]
pub struct TreeArgs {
    /// How many plies deep the tree is
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(1..=15))]
    plies: u8,

    /// The score that the solver's moves must exceed
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 200, allow_negative_numbers = true)]
    winning: i16,

    /// How much worse than the best the opponent's moves may be
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 50)]
    margin: u16,

    /// The most positions searched at each ply; of more, an even sample stands for all
    #[arg(long, value_name = "N", default_value = "8")]
    node_cap: NonZeroUsize,

    /// The ratings from which a puzzle is medium, and hard
    #[arg(long, value_name = "LOW,HIGH", default_value = "1685,2055", value_parser = parse_limits)]
    pub class_limits: ClassLimits,

    /// A classifier from `keymove study trees --save-classifier`
    #[arg(long, value_name = "FILE")]
    classifier: Option<PathBuf>,
}

impl TreeArgs {
    /// Gives `plan` these settings.
    pub fn apply(&self, plan: &mut Plan) -> Result<(), RequestError> {
        let tree = &mut plan.tactics.tree;
        (tree.plies, tree.winning, tree.margin) =
            (self.plies, self.winning.into(), self.margin.into());
        tree.node_cap = self.node_cap.get();
        plan.tactics.class_limits = self.class_limits;
        if let Some(path) = &self.classifier {
            plan.tactics.classifier = Some(read_file(path, Classifier::from_json)?);
        }
        Ok(())
    }

    /// The argument that is a file, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        self.classifier.as_deref()
    }
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.01..=100.0).contains(scale))
        .ok_or("give a factor, such as 1")
}

fn parse_limits(text: &str) -> Result<ClassLimits, &'static str> {
    let limits = text.split_once(',').or(text.split_once("..")).and_then(|(low, high)| {
        Some(ClassLimits(low.trim().parse().ok()?, high.trim().parse().ok()?))
    });
    limits
        .filter(|limits| limits.0 < limits.1)
        .ok_or("give two ratings, the lower first, such as 1685,2055")
}
