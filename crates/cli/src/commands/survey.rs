//! What the commands share that analyse a collection and say one thing about it.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use keymove::{Plan, Rater, Record, rating::Shipped};

use crate::{
    args::{InputArgs, LimitArgs},
    job::{Job, Outcome},
};

#[derive(Args)]
pub struct SurveyArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl SurveyArgs {
    pub fn paths(&self) -> Vec<&Path> {
        self.input.paths().collect()
    }

    /// Gives `take` every good record. Returns the outcome, and whether all the input was read.
    pub fn run(&self, mut plan: Plan, take: impl FnMut(Record)) -> Result<(Outcome, bool)> {
        self.limits.apply(&mut plan);
        (plan.tactics.engine, plan.sections.legality) = (None, false);
        plan.share_cores(self.input.stream_options().threads);
        let mut job = Job::start(&self.input, plan.build(|| Rater::shipped(Shipped::Default))?)?;
        job.by_ref().filter(|record| record.report.error.is_none()).for_each(take);
        let is_whole = job.is_whole();
        Ok((job.finish(), is_whole))
    }
}
