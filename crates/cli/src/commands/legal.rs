//! `keymove legal`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use keymove::{
    Plan,
    chess::shakmaty::Move,
    formats::{Input, ReadOptions, Reader},
    retro::USUAL_DEPTH,
};

use super::puzzles::PuzzleArgs;
use crate::{args::ClosureArgs, job::Outcome};

#[derive(Args)]
pub struct LegalArgs {
    /// Search for a game that reaches each position
    #[arg(long)]
    prove: bool,

    /// A PGN file of games that are claimed to reach the positions
    #[arg(long, value_name = "FILE", alias = "proof")]
    proof_game: Option<PathBuf>,

    /// How many moves to take back in search of an obstacle
    #[arg(long, value_name = "PLIES", default_value_t = USUAL_DEPTH, value_parser = value_parser!(u8).range(1..=100))]
    retro_depth: u8,

    #[command(flatten)]
    closure: ClosureArgs,
    #[command(flatten)]
    pub puzzles: PuzzleArgs,
}

impl LegalArgs {
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::legal();
        let arbiter = &mut plan.arbiter;
        (arbiter.proves, arbiter.depth, arbiter.closure) =
            (self.prove, self.retro_depth, self.closure.closure()?);
        if let Some(path) = &self.proof_game {
            arbiter.proof_games =
                games(path).with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(plan)
    }

    pub fn run(self) -> Result<Outcome> {
        let plan = self.plan()?;
        self.puzzles.run(plan, self.proof_game.as_deref().into_iter().chain([self.closure.path()]))
    }
}

fn games(path: &Path) -> Result<Vec<Vec<Move>>> {
    let mut games = Vec::new();
    for entry in Reader::open(Input::File(path.into()))? {
        let record = entry?.check(&ReadOptions::default());
        let line = record.report.source.as_ref().map_or(1, |source| source.line);
        match (record.game(), &record.report.error) {
            (Some(game), _) => games.push(game.moves().to_vec()),
            (None, error) => bail!(
                "line {line}: {}",
                error.as_deref().unwrap_or("a proof game starts from the opening position")
            ),
        }
    }
    ensure!(!games.is_empty(), "it holds no game");
    Ok(games)
}
