//! The commands that read puzzles and give puzzles.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use anyhow::{Context, Result};
use clap::Args;
use keymove::{
    Plan, Record, Selector, SortKey,
    chess::text::counted,
    formats::{Format, Writer},
};

use crate::{
    args::{InputArgs, LimitArgs, OutputArgs, RatingArgs, SelectionArgs},
    console,
    job::{Job, Outcome},
};

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rating: RatingArgs,
}

impl PuzzleArgs {
    /// Follows `plan`. `other_sources` are files that the command reads besides its inputs.
    pub fn run<'a>(
        &'a self,
        mut plan: Plan,
        other_sources: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Outcome> {
        self.limits.apply(&mut plan);
        plan.share_cores(self.input.stream_options().threads);
        plan.provide_for(&self.selection.selection());
        let analyzer = plan.build(|| self.rating.rater())?;
        let mut options = self.output.write_options(analyzer.sections())?;
        options.ranking = self.selection.selection().sort == Some(SortKey::Beauty);
        let sources: Vec<_> =
            self.input.paths().chain(self.rating.paths()).chain(other_sources).collect();
        let destination = self.output.open(&sources)?;
        let is_live = destination.is_live();
        let shares_screen = is_live && io::stdout().is_terminal();
        let has_no_warnings = options.format == Format::Epd;
        let mut writer = Writer::new(destination, options);
        let mut selector = Selector::new(self.selection.selection());
        let mut job = Job::start(&self.input, analyzer)?;

        let mut written = 0;
        let mut write = |job: &mut Job, record: Option<Record>| {
            if let Some(record) = record.as_ref().filter(|_| has_no_warnings) {
                job.repeat_warnings(&record.report);
            }
            written += usize::from(record.is_some());
            let flush = shares_screen || (is_live && !job.is_ready());
            let write = || {
                record.map_or(Ok(()), |record| writer.write(record))?;
                if flush { writer.flush() } else { Ok(()) }
            };
            if shares_screen { job.without_bar(write) } else { write() }.context(CANNOT_WRITE)
        };
        while !selector.is_full()
            && let Some(record) = job.next()
        {
            write(&mut job, selector.offer(record))?;
        }
        selector.finish().into_iter().try_for_each(|record| write(&mut job, Some(record)))?;

        let (whole, good) = (job.is_whole(), job.good_records());
        let outcome = job.finish();
        let destination = writer.finish().context(CANNOT_WRITE)?;
        if outcome != Outcome::NothingDone && (good > 0 || whole) {
            destination.close(whole)?;
            if written == 0 && good > 0 {
                console::note(&format!(
                    "the selection matches none of {}",
                    counted(good, "puzzle")
                ));
            }
        }
        Ok(outcome)
    }
}

const CANNOT_WRITE: &str = "cannot write the results";
