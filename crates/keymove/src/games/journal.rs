//! The file that lets an interrupted run go on.
//!
//! Its first line names the run. Each later line is a [`Progress`] since the line before, written
//! whole, so a run that is killed loses at most the line that it was writing.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
};

use keymove_core::ContentHash;
use keymove_report::Report;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::analysis::Rejections;

/// Format 1 names a run by its inputs' sizes and some settings. Format 2 adds [`Settings`], and
/// to each step the hash of the games so far.
const FORMAT: u64 = 2;

/// What decides a run's records, by name.
pub(crate) type Settings = BTreeMap<String, String>;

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
    /// It belongs to a run in which this differed.
    #[error("it was written for other inputs or settings: {name} was {then}, and is now {now}")]
    OtherSetting {
        /// What differs.
        name: String,
        /// Its value in the journal.
        then: String,
        /// Its value in this run.
        now: String,
    },
    /// The games that it has done are not the first of this run's.
    #[error("it was written for other inputs or settings: its {0} games are not those read now")]
    OtherGames(usize),
    /// A new run would overwrite the work that it holds.
    #[error("it holds the work on {0} games: --resume goes on with it, and --restart discards it")]
    Unfinished(usize),
}

/// A journal's first line.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Heading {
    format: u64,
    #[serde(default)]
    run: String,
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    settings: Settings,
}

impl Heading {
    pub fn new(run: String, settings: Settings) -> Self {
        Self { format: FORMAT, run, settings }
    }

    pub fn is_of_first_format(&self) -> bool {
        self.format == 1
    }

    /// Fails unless a run with the heading `now` may go on from this one. A setting that a later
    /// release added is not compared.
    pub fn admits(&self, now: &Self) -> Result<(), JournalError> {
        for (name, then) in &self.settings {
            if let Some(now) = now.settings.get(name).filter(|&now| now != then) {
                let [name, then, now] = [name, then, now].map(String::clone);
                return Err(JournalError::OtherSetting { name, then, now });
            }
        }
        if self.run == now.run { Ok(()) } else { Err(JournalError::OtherRun(self.run.clone())) }
    }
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
    /// The hash of all the games up to the last of these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hash: Option<ContentHash>,
    /// The name of an unfinished file that the run writes beside its output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) partial: Option<String>,
    /// The hash of the output that the run left when it was cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) output: Option<ContentHash>,
}

impl Progress {
    /// Counts more rejected candidates.
    pub fn reject(&mut self, rejected: Rejections) {
        rejected
            .into_iter()
            .for_each(|(reason, count)| *self.rejected.entry(reason).or_default() += count);
    }
}

/// The steps of a stored journal. Reading them changes nothing.
pub(crate) struct Steps {
    lines: BufReader<File>,
    number: usize,
    /// The bytes of the whole lines so far.
    length: u64,
}

impl Steps {
    /// The heading and the steps, or `None` if not even the heading was written whole.
    pub fn open(path: &Path) -> Result<Option<(Heading, Self)>, JournalError> {
        const START: &[u8] = b"{\"format\":";
        let mut steps = Self { lines: BufReader::new(File::open(path)?), number: 0, length: 0 };
        let is_journal = steps.lines.fill_buf()?.iter().zip(START).all(|(a, b)| a == b);
        match steps.line::<Heading>()? {
            Some(heading @ Heading { format: 1..=FORMAT, .. }) => Ok(Some((heading, steps))),
            Some(Heading { format, .. }) => Err(JournalError::Format(format)),
            None if is_journal => Ok(None),
            None => Err(JournalError::Damaged(1)),
        }
    }

    fn line<T: DeserializeOwned>(&mut self) -> Result<Option<T>, JournalError> {
        let mut line = Vec::new();
        self.lines.read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            return Ok(None);
        }
        self.number += 1;
        self.length += line.len() as u64;
        serde_json::from_slice(&line).map_err(|_| JournalError::Damaged(self.number))
    }

    pub fn next_step(&mut self) -> Result<Option<Progress>, JournalError> {
        self.line()
    }

    /// Opens the journal for more steps, after those that were read.
    pub fn into_journal(self, path: &Path) -> Result<Journal, JournalError> {
        File::options().write(true).open(path)?.set_len(self.length)?;
        Ok(Journal { file: File::options().append(true).open(path)?, path: path.into() })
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
        Self::begin(path, &Heading { format: 1, run: run.into(), settings: Settings::new() })
    }

    pub(crate) fn begin(path: &Path, heading: &Heading) -> Result<Self, JournalError> {
        let mut journal = Self { file: File::create(path)?, path: path.into() };
        journal.write_line(heading)?;
        Ok(journal)
    }

    /// Opens the journal of the same run, giving `replay` each step that it has done.
    pub fn resume<E: From<JournalError>>(
        path: &Path,
        run: &str,
        mut replay: impl FnMut(Progress) -> Result<(), E>,
    ) -> Result<Self, E> {
        let Some((heading, mut steps)) = Steps::open(path)? else {
            return Ok(Self::create(path, run)?);
        };
        heading.admits(&Heading::new(run.into(), Settings::new()))?;
        while let Some(step) = steps.next_step()? {
            replay(step)?;
        }
        Ok(steps.into_journal(path)?)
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
