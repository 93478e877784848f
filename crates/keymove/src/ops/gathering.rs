//! A collection from which a worksheet is chosen, kept in a temporary file.

use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};

use keymove_formats::Record;
use keymove_report::Report;
use tempfile::SpooledTempFile;

use super::worksheet::{Choice, Shortage, is_printable, rating};

/// A few thousand puzzles need no file.
const MOST_IN_MEMORY: usize = 8 << 20;

/// Takes any number of records, and holds only the rating and the place of each.
#[derive(Debug)]
pub struct Gathering {
    spool: SpooledTempFile,
    length: u64,
    rated: Vec<(Option<i32>, u64)>,
    all: usize,
}

impl Default for Gathering {
    fn default() -> Self {
        Self { spool: SpooledTempFile::new(MOST_IN_MEMORY), length: 0, rated: Vec::new(), all: 0 }
    }
}

impl Gathering {
    /// Takes one more record.
    pub fn add(&mut self, mut record: Record) -> io::Result<()> {
        self.all += 1;
        if is_printable(&record) {
            record.trim_for_print();
            let mut line =
                serde_json::to_vec(&(&record.report, record.other_task(), record.asides()))?;
            line.push(b'\n');
            self.spool.write_all(&line)?;
            self.rated.push((rating(&record), self.length));
            self.length += line.len() as u64;
        }
        Ok(())
    }

    /// How many records it has taken.
    pub fn count(&self) -> usize {
        self.all
    }

    /// What `choice` takes, each read when it is asked for, and why that is less than it might be.
    pub fn choose(
        self,
        choice: Choice,
    ) -> (impl ExactSizeIterator<Item = io::Result<Record>>, Vec<Shortage>) {
        let (places, shortages) = choice.among(self.rated, self.all);
        let mut spool = BufReader::new(self.spool);
        let read = move |place| {
            let mut line = String::new();
            spool.seek(SeekFrom::Start(place))?;
            spool.read_line(&mut line)?;
            let (report, other_task, asides): (Report, Option<String>, _) =
                serde_json::from_str(&line)?;
            let mut record = Record::from_report(report);
            record.set_asides(asides);
            if let Some(task) = other_task {
                record.pose_as_other(task);
            }
            Ok(record)
        };
        (places.into_iter().map(read), shortages)
    }
}
