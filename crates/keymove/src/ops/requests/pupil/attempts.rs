//! Recording attempts, listing them, and taking them back.

use clap::{ArgGroup, Args};
use keymove_core::text::{counted, sentence};
use keymove_formats::Input;
use keymove_store::{Attempt, Library};
use keymove_words::pupil::history_table;

use super::{Whose, reply_on};
use crate::{
    analysis::Plan,
    library::{
        LibraryError, Logged, Recorded, Recorder, Register, find_puzzle, parse_date, read_log,
    },
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

/// A recorder for all the attempts of `pupil`, or of those whom the attempts name.
pub(in crate::ops::requests) fn recorder(
    library: Library,
    pupil: Option<&str>,
    host: &Host,
) -> Result<Recorder, LibraryError> {
    let pupil = pupil.map(|name| Register::of(&library).find(name)).transpose()?;
    let mut recorder =
        Recorder::new(library, host.analyzer(Plan::rate())?, host.analyzer(Plan::check())?);
    recorder.pupil = pupil;
    Ok(recorder)
}

fn reply(recorder: &Recorder, recorded: &Recorded) -> Result<Reply, RequestError> {
    let (pupils, done) =
        (recorded.pupils.values().map(|it| &it.0), sentence(&recorded.to_string()));
    let mut reply = reply_on(&recorder.library, pupils, done.trim_end_matches('.'))?;
    for (place, cause) in &recorded.refusals {
        reply
            .refusals
            .push(place.as_ref().map_or(cause.clone(), |place| format!("{place}: {cause}")));
    }
    Ok(reply)
}

/// One attempt.
#[derive(Args)]
#[command(group(ArgGroup::new("result").args(["solved", "failed"]).required(true)))]
pub struct RecordAttempt {
    #[command(flatten)]
    whose: Whose,
    /// The puzzle's id, or @ and its number in the library
    #[arg(value_name = "PUZZLE")]
    puzzle: String,
    /// It was solved; or with =false, it was not
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    solved: Option<bool>,
    /// It was not
    #[arg(long)]
    failed: bool,
    /// When [default: now]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    date: Option<i64>,
    /// The collection that the id is from
    #[arg(long, value_name = "NAME")]
    collection: Vec<String>,
}

impl Errand for RecordAttempt {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.whose.library.open_existing(&[], host)?;
        let mut recorder = recorder(library, Some(&self.whose.pupil), host)?;
        recorder.collections.clone_from(&self.collection);
        find_puzzle(&recorder.library, &self.puzzle, &self.collection)?;
        let attempt =
            Logged { time: self.date, ..Logged::at_id(&self.puzzle, self.solved == Some(true)) };
        let recorded = recorder.record(vec![attempt], &host.budget())?;
        reply(&recorder, &recorded)
    }
}

/// The attempts in some files.
#[derive(Args)]
pub struct ImportAttempts {
    /// Whose they are [default: as the column Pupil says]
    #[arg(long, value_name = "NAME")]
    pupil: Option<String>,
    /// Add the pupils whom the library does not have yet
    #[arg(long)]
    add_pupils: bool,
    /// The collection that the ids are from
    #[arg(long, value_name = "NAME")]
    collection: Vec<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ImportAttempts {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let logs = inputs.into_iter().map(read_log).collect::<Result<Vec<_>, _>>()?;
        let mut attempts = logs.iter().flatten().flatten().peekable();
        if self.pupil.is_none()
            && attempts.peek().is_some()
            && attempts.all(|it| it.pupil.is_none())
        {
            return Err(RequestError::Option(
                "no column Pupil says whose attempts these are: give --pupil".into(),
            ));
        }
        let library = match self.add_pupils {
            true => self.library.open(host)?,
            false => self.library.open_existing(&[], host)?,
        };
        if let Some(name) = self.pupil.as_deref().filter(|_| self.add_pupils)
            && let Err(LibraryError::NoPupil { .. }) = Register::of(&library).find(name)
        {
            Register::of(&library).add(name.trim_start_matches('='), None, None)?;
        }
        let mut query = keymove_store::Query::default();
        query.collections.clone_from(&self.collection);
        library.search(&query)?;
        let mut recorder = recorder(library, self.pupil.as_deref(), host)?;
        (recorder.adds_pupils, recorder.collections) = (self.add_pupils, query.collections);
        let mut recorded = Recorded::default();
        for log in logs {
            let mut attempts = Vec::new();
            for row in log {
                match row {
                    Ok(attempt) => attempts.push(attempt),
                    Err(cause) => recorded.refusals.push((None, cause)),
                }
            }
            recorder.start_file();
            recorded.add(recorder.record(attempts, &host.budget())?);
        }
        reply(&recorder, &recorded)
    }
}

/// A pupil's attempts.
#[derive(Args)]
pub struct History {
    #[command(flatten)]
    whose: Whose,
    /// Only those that failed
    #[arg(long)]
    failed: bool,
}

impl Errand for History {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, pupil) = self.whose.open(host)?;
        let mut attempts = Register::of(&library).history(&pupil)?;
        attempts.retain(|attempt| !(self.failed && attempt.solved));
        let text = match attempts.is_empty() {
            true => format!("{} has no such attempts.", pupil.name),
            false => history_table(&attempts),
        };
        Ok(Reply::new(attempts, text))
    }
}

/// Attempts or reviews that were recorded by mistake.
#[derive(Args)]
#[command(group(ArgGroup::new("what").args(["puzzle", "last", "reviews"]).required(true).multiple(true)))]
pub struct Forget {
    #[command(flatten)]
    whose: Whose,
    /// Every attempt at the puzzle with this id; repeat it for several
    #[arg(long, value_name = "ID")]
    puzzle: Vec<String>,
    /// The attempts that were recorded last: one, a sheet's, or a file's
    #[arg(long)]
    last: bool,
    /// The attached reviews
    #[arg(long)]
    reviews: bool,
}

impl Errand for Forget {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, pupil) = self.whose.open(host)?;
        let last =
            library.attempts(pupil.id)?.iter().map(|it| it.batch).max().filter(|_| self.last);
        let is_named = |attempt: &Attempt, id: &String| {
            attempt.puzzle_id == *id || *id == format!("@{}", attempt.made.puzzle)
        };
        let is_unwanted =
            |it: &Attempt| last == Some(it.batch) || self.puzzle.iter().any(|id| is_named(it, id));
        let mut forgotten =
            vec![counted(Register::of(&library).forget(&pupil, is_unwanted)?, "attempt")];
        if self.reviews {
            forgotten.push(counted(library.remove_reviews(pupil.id)?, "review"));
        }
        reply_on(&library, [&pupil], &format!("Forgot {}", forgotten.join(" and ")))
    }
}
