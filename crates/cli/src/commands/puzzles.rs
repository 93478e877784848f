//! What the commands share that give puzzles.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use keymove::{
    Plan, Record, Run, Selection,
    formats::{Input, Sections},
};

use crate::{
    args::{EngineArgs, InputArgs, LimitArgs, OutputArgs, RatingArgs, SelectionArgs},
    job::{Job, Outcome},
    results::Results,
};

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    pub rating: RatingArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl PuzzleArgs {
    /// Follows `plan`. `other_sources` are files that the command reads besides its inputs.
    pub fn run<'a>(
        &'a self,
        plan: Plan,
        other_sources: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Outcome> {
        self.run_watching(plan, other_sources, |_| {})
    }

    /// [`Self::run`], showing `watch` each record.
    pub fn run_watching<'a>(
        &'a self,
        mut plan: Plan,
        other_sources: impl IntoIterator<Item = &'a Path>,
        mut watch: impl FnMut(&Record),
    ) -> Result<Outcome> {
        self.apply(&mut plan)?;
        let analyzer = plan.build(|| self.rating.rater())?;
        let mut results =
            self.open(analyzer.sections(), &self.sources(other_sources), self.selection())?;
        let mut job = Job::start(&self.input, analyzer)?;
        while !results.is_full()
            && let Some(record) = job.next()
        {
            watch(&record);
            results.offer(&mut job, record)?;
        }
        let is_whole = job.is_whole();
        results.finish(job, is_whole)
    }

    /// Follows `plan` on `inputs`, and writes nothing.
    pub fn start(&self, mut plan: Plan, inputs: Vec<Input>) -> Result<Run> {
        self.apply(&mut plan)?;
        let analyzer = plan.build(|| self.rating.rater())?;
        Ok(Run::analyze(inputs, analyzer, self.input.stream_options())?.selecting(self.selection()))
    }

    pub fn selection(&self) -> Selection {
        self.selection.selection()
    }

    pub fn apply(&self, plan: &mut Plan) -> Result<()> {
        self.limits.apply(plan);
        self.rating.apply(plan);
        plan.share_cores(self.input.stream_options().threads);
        plan.provide_for(&self.selection());
        self.engine.apply(plan)
    }

    pub fn sources<'a>(&'a self, others: impl IntoIterator<Item = &'a Path>) -> Vec<&'a Path> {
        self.input.paths().chain(self.rating.paths()).chain(others).collect()
    }

    pub fn open(
        &self,
        sections: Sections,
        sources: &[&Path],
        selection: Selection,
    ) -> Result<Results> {
        let options = self.output.write_options(sections)?;
        Ok(Results::new(self.output.open(sources)?, options, selection))
    }
}
