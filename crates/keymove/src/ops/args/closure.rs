//! What counts as a sensible position.

use std::path::{Path, PathBuf};

use clap::Args;
use keymove_retro::Closure;

use super::{RequestError, read_file};

/// The bounds of a sensible position.
#[derive(Args)]
pub struct ClosureArgs {
    /// The bounds of a sensible position: games, random, none, or a file from `keymove positions fit`
    #[arg(long, value_name = "NAME|FILE", default_value = "games")]
    closure: PathBuf,
}

impl ClosureArgs {
    /// The closure that is named.
    pub fn closure(&self) -> Result<Closure, RequestError> {
        match self.closure.to_str() {
            Some("games") => Ok(Closure::of_real_games().clone()),
            Some("random") => Ok(Closure::of_random_games().clone()),
            Some("none") => Ok(Closure::unbounded()),
            _ => read_file(&self.closure, Closure::from_json),
        }
    }

    /// The argument that may be a file, which no output may replace.
    pub fn path(&self) -> &Path {
        &self.closure
    }
}
