//! What the program that runs a request decides, whatever the request says.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use keymove_core::Cancel;

use super::args::{DetailArgs, ProofArgs};
use crate::analysis::{EngineChoice, Rater};

/// The surroundings of a request. By default they decide nothing.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Host {
    /// Ends the work.
    pub cancel: Cancel,
    /// When the work ends, at the latest.
    pub deadline: Option<Instant>,
    /// The network.
    pub rater: Option<Rater>,
    /// The engine, which outlives the work.
    pub engine: Option<EngineChoice>,
    /// The threads.
    pub threads: Option<NonZeroUsize>,
    /// The most time for one record.
    pub record_time: Option<Duration>,
    /// The player whose chance is given with each rating, unless the request names another.
    pub player_rating: Option<i32>,
    /// The format of the results, which may need a section of its own.
    pub format: Option<keymove_formats::Format>,
    /// Flags of other operations that hold for this one too.
    pub carried: Carried,
}

/// The flags that version 1 of the HTTP API heeds on every route.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Carried {
    #[command(flatten)]
    pub(super) detail: DetailArgs,
    #[command(flatten)]
    pub(super) proof: ProofArgs,
}
