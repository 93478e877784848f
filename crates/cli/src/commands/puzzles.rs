//! The commands that write the records of a request.

use anyhow::Result;
use clap::Args;
use keymove::{
    Record,
    ops::{Host, Request, WithoutInput},
};

use crate::{
    args::{InputPaths, OutputArgs},
    job::Outcome,
    results::Results,
};

#[derive(Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false)))]
pub struct Puzzles<R: Args> {
    #[command(flatten)]
    pub request: R,
    #[command(flatten)]
    pub input: InputPaths,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl<R: Args + Request> Puzzles<R> {
    pub fn run(self) -> Result<Outcome> {
        self.run_watching(|_| {})
    }

    /// [`Self::run`], showing `watch` each record.
    pub fn run_watching(&self, watch: impl FnMut(&Record)) -> Result<Outcome> {
        self.run_as(WithoutInput::Refused, watch)
    }

    pub fn run_as(
        &self,
        without_input: WithoutInput,
        watch: impl FnMut(&Record),
    ) -> Result<Outcome> {
        let (options, inputs) = (self.output.write_options()?, self.input.inputs()?);
        let sources = self.input.sources(self.request.files());
        let output = (self.output.open(&sources)?, &sources[..]);
        let start = |inputs, host: &Host| {
            let mut host = host.clone();
            host.without_input = without_input;
            self.request.start(inputs, &host)
        };
        let mut results = Results::start(inputs, start, output, options)?;
        results.write_all(watch)?;
        Ok(results.finish(false)?.0)
    }
}

/// A command that takes whole games too.
#[derive(Args)]
pub struct Games<R: Args> {
    #[command(flatten)]
    pub puzzles: Puzzles<R>,

    /// Write each whole game back as PGN, with the commentary in place
    #[arg(long, help_heading = "Whole games")]
    annotate: bool,
}

impl<R: Args + Request> Games<R> {
    pub fn run(mut self) -> Result<Outcome> {
        self.puzzles.output.whole_games = self.annotate;
        self.puzzles.run()
    }
}
