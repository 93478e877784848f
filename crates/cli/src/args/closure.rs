//! What counts as a sensible position.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use keymove::retro::Closure;

#[derive(Args)]
pub struct ClosureArgs {
    /// The bounds of a sensible position: games, random, none, or a file from `keymove positions fit`
    #[arg(long, value_name = "NAME|FILE", default_value = "games")]
    closure: PathBuf,
}

impl ClosureArgs {
    pub fn closure(&self) -> Result<Closure> {
        let read = || anyhow::Ok(Closure::from_json(&fs::read_to_string(&self.closure)?)?);
        match self.closure.to_str() {
            Some("games") => Ok(Closure::of_real_games().clone()),
            Some("random") => Ok(Closure::of_random_games().clone()),
            Some("none") => Ok(Closure::unbounded()),
            _ => read().with_context(|| format!("cannot use {}", self.closure.display())),
        }
    }

    /// The argument that may be a file, which no output may replace.
    pub fn path(&self) -> &Path {
        &self.closure
    }
}
