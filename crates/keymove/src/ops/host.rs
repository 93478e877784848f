//! What the program that runs a request decides, whatever the request says.

use std::{
    num::NonZeroUsize,
    path::PathBuf,
    time::{Duration, Instant},
};

use keymove_core::{Budget, Cancel};
use keymove_rating::Shipped;
use keymove_solver::Watch;

use super::args::{DetailArgs, ProofArgs};
use crate::{
    analysis::{Analyzer, EngineChoice, Plan, Rater},
    library::LibraryError,
};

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
    /// Where the exact solver shows how far each problem has got.
    pub watch: Option<Watch>,
    /// The library.
    pub library: LibraryAccess,
    /// What a request works on that has no input, and names no part of a library.
    pub without_input: WithoutInput,
}

impl Host {
    /// Its cancel token and its deadline.
    pub(super) fn budget(&self) -> Budget {
        Budget::unlimited().cancelled_by(self.cancel.clone()).until(self.deadline)
    }

    /// Its network, or else the default one.
    pub(super) fn any_rater(&self) -> Result<Rater, LibraryError> {
        Ok(self.rater.clone().map_or_else(|| Rater::shipped(Shipped::Default), Ok)?)
    }

    /// Its engine, or else the best that there is.
    pub(super) fn any_engine(&self) -> EngineChoice {
        let own = self.engine.as_ref().map(EngineChoice::lend);
        own.unwrap_or_else(|| EngineChoice::auto(Default::default()))
    }

    /// The analyzer of a plan that no option changes.
    pub(super) fn analyzer(&self, mut plan: Plan) -> Result<Analyzer, LibraryError> {
        plan.tactics.engine = Some(self.any_engine());
        if let Some(most) = self.record_time {
            plan.cap_time(most);
        }
        plan.build(|| self.any_rater())
    }
}

/// Which library a request may use.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LibraryAccess {
    /// The one that it names, or else the usual one.
    #[default]
    AsNamed,
    /// This one.
    At(PathBuf),
    /// None.
    Barred,
}

/// What a request with no input works on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WithoutInput {
    /// Nothing, and so it gives nothing.
    #[default]
    Nothing,
    /// The library.
    Library,
    /// It is refused.
    Refused,
}

/// The flags that version 1 of the HTTP API heeds on every route.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Carried {
    #[command(flatten)]
    pub(super) detail: DetailArgs,
    #[command(flatten)]
    pub(super) proof: ProofArgs,
}
