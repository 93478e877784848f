//! `keymove review`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use keymove::{
    chess::text::counted,
    ops::requests::{Review, ReviewFormat},
    words::Palette,
};

use super::print::{format_of, open};
use crate::{
    args::{InputPaths, stdout_has_color},
    interrupt::{self, Listener},
    job::{Job, Outcome, spinner},
};

#[derive(Args)]
pub struct ReviewArgs {
    /// Write to FILE, whose extension is .txt, .json, .pgn, .html or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// [default: by the extension of -o, else text]
    #[arg(long)]
    format: Option<ReviewFormat>,

    #[command(flatten)]
    request: Review,
    #[command(flatten)]
    input: InputPaths,
}

impl ReviewArgs {
    pub fn run(mut self) -> Result<Outcome> {
        self.input.open_folders()?;
        let (path, host) = (self.output.as_deref(), interrupt::host());
        let format = format_of(self.format, path, ReviewFormat::Text)?;
        let mut destination =
            open(path, format == ReviewFormat::Pdf, &self.input.sources(self.request.files()))?;
        let mut job =
            Job::show(self.input.inputs()?, |inputs| Ok(self.request.start(inputs, &host)?))?;
        let mut games = 0;
        while let Some(game) = job.next() {
            games += usize::from(game.as_ref().report.error.is_none());
            if format == ReviewFormat::Pgn {
                job.without_bar(|| game.write_pgn(&mut destination))?;
            }
        }
        let (is_whole, outcome) = (job.is_whole(), job.finish());
        if games == 0 {
            destination.discard()?;
            return Ok(if outcome == Outcome::AllDone && is_whole {
                Outcome::NothingDone
            } else {
                outcome
            });
        } else if format == ReviewFormat::Pgn {
            return Ok(outcome.after(destination.close(is_whole)?.fate));
        }
        let listener = Listener::new();
        let bar = spinner(&format!("choosing the examples from {}", counted(games, "game")))?;
        let reviews = job.steps.into_reviews();
        bar.finish_and_clear();
        drop(listener);
        let palette = Palette::new(path.is_none() && stdout_has_color());
        // What is done is written, even after Ctrl-C.
        let document = self.request.write(format, &reviews, palette, &Default::default())?;
        let outcome = if interrupt::has_come() { Outcome::Interrupted } else { outcome };
        Ok(outcome.after(destination.deliver(document, is_whole)?))
    }
}
