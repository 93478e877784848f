//! The operations that add sections to the puzzles that they are given.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use keymove_core::shakmaty::Move;
use keymove_formats::{Input, ReadOptions, Reader};
use keymove_retro::USUAL_DEPTH;

use super::{OnInputs, Request, Work};
use crate::{
    analysis::{Plan, Standard},
    ops::{
        Host, RequestError,
        args::{
            ClosureArgs, DetailArgs, FinishArgs, ProofArgs, SolvabilityArgs, TreeArgs,
            read_percentiles,
        },
    },
};

/// Every section that applies.
#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    detail: DetailArgs,
    #[command(flatten)]
    proof: ProofArgs,
    #[command(flatten)]
    closure: ClosureArgs,
    #[command(flatten)]
    solvability: SolvabilityArgs,
    #[command(flatten)]
    finishes: FinishArgs,
    #[command(flatten)]
    tree: TreeArgs,
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Analyze {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::analyze();
        self.solvability.apply(&mut plan)?;
        self.detail.apply(&mut plan);
        self.proof.apply(&mut plan);
        self.finishes.apply(&mut plan);
        self.tree.apply(&mut plan)?;
        plan.arbiter.closure = self.closure.closure()?;
        self.on.analyze(plan, inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([self.solvability.path(), self.tree.path(), Some(self.closure.path())])
    }
}

/// The rating and the themes.
#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Rate {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        self.on.analyze(Plan::rate(), inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}

/// Whether each line comes up to a standard.
#[derive(Args)]
pub struct Verify {
    /// What a line must come up to; with `book`, text ends with a report, and html is that alone
    #[arg(long, value_enum, ignore_case = true, default_value = "lichess")]
    standard: Standard,

    #[command(flatten)]
    on: OnInputs,
}

impl Request for Verify {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::verify();
        plan.tactics.standard = self.standard;
        let work = self.on.analyze(plan, inputs, host)?;
        Ok(Work { has_proofs: self.standard == Standard::Book, ..work })
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}

/// The marking of attempts.
#[derive(Args)]
pub struct Check {
    /// The moves of both sides, such as 'Nc7+ Kd7 Nxa8' [default: each record's field Attempt]
    #[arg(long, value_name = "MOVES")]
    attempt: Option<String>,

    /// Record each attempt that is solved or wrong in the library, as this pupil's
    #[arg(long, value_name = "NAME")]
    pupil: Option<String>,

    /// The same, for the pupil that each record's field Pupil names
    #[arg(long)]
    record: bool,

    #[command(flatten)]
    on: OnInputs,
}

impl Request for Check {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::check();
        plan.tactics.attempt.clone_from(&self.attempt);
        let mut recorder = None;
        if self.record || self.pupil.is_some() {
            let library = self.on.shelf.library.open_existing(&inputs, host)?;
            let found = super::pupil::recorder(library, self.pupil.as_deref(), host)?;
            recorder = Some((found, host.budget()));
        }
        let mut work = self.on.analyze(plan, inputs, host)?;
        work.run.memory().recorder = recorder;
        Ok(work)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}

/// No analysis: the records as they are.
#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Convert {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        self.on.analyze(Plan::empty(), inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}

/// The exact solution.
#[derive(Args)]
#[command(mut_arg("first_key", |flag| flag.conflicts_with_all(["tries", "sound"])))]
pub struct Solve {
    #[command(flatten)]
    detail: DetailArgs,
    #[command(flatten)]
    solvability: SolvabilityArgs,
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Solve {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::solve();
        self.solvability.apply(&mut plan)?;
        self.detail.apply(&mut plan);
        self.on.analyze(plan, inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([self.solvability.path()])
    }
}

/// The beauty score.
#[derive(Args)]
pub struct Beauty {
    /// Also rank each score in a table from `keymove percentiles --measure beauty`
    #[arg(long, value_name = "FILE")]
    percentiles: Option<PathBuf>,

    #[command(flatten)]
    finishes: FinishArgs,
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Beauty {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::beauty();
        self.finishes.apply(&mut plan);
        if let Some(path) = &self.percentiles {
            plan.judge.collection = Some(read_percentiles(path, keymove_beauty::MEASURE)?);
        }
        self.on.analyze(plan, inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([self.percentiles.as_deref()])
    }
}

/// The meaningful tree.
#[derive(Args)]
pub struct Tree {
    #[command(flatten)]
    tree: TreeArgs,
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Tree {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::tree();
        self.tree.apply(&mut plan)?;
        self.on.analyze(plan, inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([self.tree.path()])
    }
}

/// Whether a position could arise in a game.
#[derive(Args)]
pub struct Legal {
    #[command(flatten)]
    proof: ProofArgs,

    /// A PGN file of games that are claimed to reach the positions
    #[arg(long, value_name = "FILE", alias = "proof")]
    proof_game: Option<PathBuf>,

    /// How many moves to take back in search of an obstacle
    #[arg(long, value_name = "PLIES", default_value_t = USUAL_DEPTH, value_parser = value_parser!(u8).range(1..=100))]
    retro_depth: u8,

    #[command(flatten)]
    closure: ClosureArgs,
    #[command(flatten)]
    on: OnInputs,
}

impl Request for Legal {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut plan = Plan::legal();
        self.proof.apply(&mut plan);
        plan.arbiter.depth = self.retro_depth;
        plan.arbiter.closure = self.closure.closure()?;
        if let Some(path) = &self.proof_game {
            plan.arbiter.proof_games = proof_games(path).map_err(RequestError::file(path))?;
        }
        self.on.analyze(plan, inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([self.proof_game.as_deref(), Some(self.closure.path())])
    }
}

fn proof_games(path: &Path) -> Result<Vec<Vec<Move>>, Box<dyn std::error::Error + Send + Sync>> {
    let mut games = Vec::new();
    for entry in Reader::open(Input::File(path.into()))? {
        let record = entry?.check(&ReadOptions::default());
        let Some(game) = record.game() else {
            let line = record.report.source.as_ref().map_or(1, |source| source.line);
            let cause = record.report.error.as_deref();
            let cause = cause.unwrap_or("a proof game starts from the opening position");
            return Err(format!("line {line}: {cause}").into());
        };
        games.push(game.moves().to_vec());
    }
    if games.is_empty() { Err("it holds no game".into()) } else { Ok(games) }
}
