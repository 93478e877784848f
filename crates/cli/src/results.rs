//! Records on their way through the selection to the output.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use keymove::{
    Record, Selection, Selector, SortKey,
    chess::text::counted,
    formats::{Format, WriteOptions, Writer},
};

use crate::{
    console,
    destination::Destination,
    job::{Job, Outcome},
};

const CANNOT_WRITE: &str = "cannot write the results";

pub struct Results {
    selector: Selector,
    output: Output,
    /// The good records that were offered.
    good: usize,
}

struct Output {
    writer: Writer<Destination>,
    format: Format,
    /// Whether someone may be waiting for each record, and whether they see the progress bar too.
    is_live: bool,
    shares_screen: bool,
    written: usize,
}

impl Results {
    pub fn new(destination: Destination, mut options: WriteOptions, selection: Selection) -> Self {
        options.ranking = selection.sort == Some(SortKey::Beauty);
        let (format, is_live) = (options.format, destination.is_live());
        let shares_screen = is_live && io::stdout().is_terminal();
        let output = Output {
            writer: Writer::new(destination, options),
            format,
            is_live,
            shares_screen,
            written: 0,
        };
        Self { selector: Selector::new(selection), output, good: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.selector.is_full()
    }

    /// Takes a record while there is no job to keep out of the way of.
    pub fn offer_early(&mut self, record: Record) -> Result<()> {
        self.good += usize::from(record.report.error.is_none());
        self.output.write(self.selector.offer(record), false)
    }

    /// [`Self::offer_early`] for a record that someone may be waiting for.
    pub fn offer_now(&mut self, record: Record) -> Result<()> {
        self.offer_early(record)?;
        self.output.write(None, true)
    }

    pub fn offer<T: AsRef<Record>>(&mut self, job: &mut Job<T>, record: Record) -> Result<()> {
        self.good += usize::from(record.report.error.is_none());
        let selected = self.selector.offer(record);
        self.output.write_during(job, selected)
    }

    /// Writes what was held back, and ends the job. If the results are not `whole`, they do not
    /// replace an earlier file.
    pub fn finish<T: AsRef<Record>>(mut self, mut job: Job<T>, whole: bool) -> Result<Outcome> {
        let held = std::mem::replace(&mut self.selector, Selector::new(Selection::default()));
        held.finish()
            .into_iter()
            .try_for_each(|one| self.output.write_during(&mut job, Some(one)))?;
        let outcome = job.finish();
        let is_whole = whole && (self.good > 0 || outcome != Outcome::NothingDone);
        self.close(is_whole).map(|()| outcome)
    }

    /// [`Self::finish`] where there is no job. Results that are neither whole nor any leave no file.
    pub fn close(self, whole: bool) -> Result<()> {
        let Self { selector, mut output, good } = self;
        selector.finish().into_iter().try_for_each(|record| output.write(Some(record), false))?;
        let destination = output.writer.finish().context(CANNOT_WRITE)?;
        if good > 0 || whole {
            destination.close(whole)?;
        }
        if output.written == 0 && good > 0 {
            console::note(&format!("the selection matches none of {}", counted(good, "puzzle")));
        }
        Ok(())
    }
}

impl Output {
    fn write_during<T: AsRef<Record>>(
        &mut self,
        job: &mut Job<T>,
        record: Option<Record>,
    ) -> Result<()> {
        if let Some(record) =
            record.as_ref().filter(|_| matches!(self.format, Format::Epd | Format::Lichess))
        {
            job.repeat_warnings(&record.report);
            if self.format == Format::Lichess
                && record.puzzle().is_some_and(|puzzle| puzzle.setup().is_none())
            {
                job.reject(
                    &record.report,
                    "it has no set-up move, which Lichess's CSV needs; --format csv takes it",
                );
            }
        }
        let flush = self.shares_screen || (self.is_live && !job.is_ready());
        if self.shares_screen {
            job.without_bar(|| self.write(record, flush))
        } else {
            self.write(record, flush)
        }
    }

    fn write(&mut self, record: Option<Record>, flush: bool) -> Result<()> {
        self.written += usize::from(record.is_some());
        record.map_or(Ok(()), |record| self.writer.write(record)).context(CANNOT_WRITE)?;
        if flush { self.writer.flush().context(CANNOT_WRITE) } else { Ok(()) }
    }
}
