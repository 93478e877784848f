//! The file that lets an interrupted run go on.
//!
//! Its first line names the run. Each later line is a [`Progress`] since the line before, written
//! whole, so a run that is killed loses at most the line that it was writing.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use keymove_report::Report;
use serde::{Deserialize, Serialize};

use super::Rejections;

const FORMAT: u64 = 1;

/// Why a run cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not such a file.
    #[error("line {0} is damaged")]
    Damaged(usize),
    /// A later Keymove wrote it.
    #[error("it has format {0}; this Keymove reads {FORMAT}")]
    Format(u64),
    /// It belongs to another run.
    #[error("it was written for other inputs or settings, namely {0}")]
    OtherRun(String),
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u64,
    #[serde(default)]
    run: String,
}

/// What some games gave.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// How many records were read, good or bad.
    pub games: usize,
    /// Their puzzles, without duplicates, before any selection.
    pub puzzles: Vec<Report>,
    /// Their other candidates.
    pub rejected: Rejections,
}

impl Progress {
    /// Counts more rejected candidates.
    pub fn reject(&mut self, rejected: Rejections) {
        rejected
            .into_iter()
            .for_each(|(reason, count)| *self.rejected.entry(reason).or_default() += count);
    }
}

/// An open journal.
#[derive(Debug)]
pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Starts a journal for the run that `run` describes, in place of any earlier one.
    pub fn create(path: &Path, run: &str) -> Result<Self, JournalError> {
        let mut journal = Self { file: File::create(path)?, path: path.into() };
        journal.write_line(&Heading { format: FORMAT, run: run.into() })?;
        Ok(journal)
    }

    /// Opens the journal of the same run, giving `replay` each step that it has done.
    pub fn resume<E: From<JournalError>>(
        path: &Path,
        run: &str,
        mut replay: impl FnMut(Progress) -> Result<(), E>,
    ) -> Result<Self, E> {
        let file =
            File::options().read(true).append(true).open(path).map_err(JournalError::from)?;
        let (mut lines, mut line, mut whole) = (io::BufReader::new(&file), Vec::new(), 0);
        for number in 1.. {
            line.clear();
            io::BufRead::read_until(&mut lines, b'\n', &mut line).map_err(JournalError::from)?;
            if !line.ends_with(b"\n") {
                break;
            }
            whole += line.len() as u64;
            let damaged = |_| JournalError::Damaged(number);
            if number > 1 {
                replay(serde_json::from_slice(&line).map_err(damaged)?)?;
                continue;
            }
            match serde_json::from_slice(&line).map_err(damaged)? {
                Heading { format: FORMAT, run: other } if other == run => {}
                Heading { format: FORMAT, run: other } => {
                    return Err(JournalError::OtherRun(other).into());
                }
                Heading { format, .. } => return Err(JournalError::Format(format).into()),
            }
        }
        if whole == 0 {
            return Ok(Self::create(path, run)?);
        }
        File::options()
            .write(true)
            .open(path)
            .and_then(|file| file.set_len(whole))
            .map_err(JournalError::from)?;
        Ok(Self { file, path: path.into() })
    }

    /// Records one more step.
    pub fn append(&mut self, step: &Progress) -> Result<(), JournalError> {
        self.write_line(step)
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result<(), JournalError> {
        let mut line = serde_json::to_vec(value).map_err(io::Error::from)?;
        line.push(b'\n');
        Ok(self.file.write_all(&line)?)
    }

    /// Deletes it, once the run's results are safe.
    pub fn remove(self) -> Result<(), JournalError> {
        drop(self.file);
        Ok(fs::remove_file(self.path)?)
    }
}
