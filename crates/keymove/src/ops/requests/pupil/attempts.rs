//! Recording attempts and reviews, and listing the attempts.

use clap::{ArgGroup, Args};
use keymove_core::text::{counted, sentence};
use keymove_formats::Input;
use keymove_rating::Shipped;
use keymove_report::review::Review;
use keymove_store::Library;
use keymove_words::pupil::history_table;

use super::{Whose, reply_on};
use crate::{
    analysis::{EngineChoice, Plan, Rater},
    library::{
        LibraryError, Logged, Recorded, Recorder, Register, find_puzzle, now, parse_date, read_log,
    },
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

/// A recorder for all the attempts of `pupil`, or of those whom the attempts name.
pub(in crate::ops::requests) fn recorder(
    library: Library,
    pupil: Option<&str>,
    host: &Host,
) -> Result<Recorder, LibraryError> {
    let mut plan = Plan::rate();
    plan.tactics.engine =
        Some(host.engine.as_ref().map_or_else(EngineChoice::builtin, EngineChoice::lend));
    let pupil = pupil.map(|name| Register::of(&library).find(name)).transpose()?;
    let rater = || host.rater.clone().map_or_else(|| Rater::shipped(Shipped::Default), Ok);
    let mut recorder = Recorder::new(library, plan.build(rater)?);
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
    /// It was solved
    #[arg(long)]
    solved: bool,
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
        let attempt = Logged { time: self.date, ..Logged::at_id(&self.puzzle, self.solved) };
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
        let library = match self.add_pupils {
            true => self.library.open(host)?,
            false => self.library.open_existing(&[], host)?,
        };
        if let Some(name) = self.pupil.as_deref().filter(|_| self.add_pupils)
            && let Err(LibraryError::NoPupil { .. }) = Register::of(&library).find(name)
        {
            Register::of(&library).add(name, None, None)?;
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

/// Reviews of pupils' games.
#[derive(Args)]
pub struct AttachReviews {
    /// Whose it is, if the games have another name [default: the pupil of the player's name]
    #[arg(long, value_name = "NAME")]
    pupil: Option<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

/// Each review in some inputs, with its file and line, or what is wrong there.
fn reviews_in(inputs: Vec<Input>) -> Result<Vec<(String, Result<Review, String>)>, RequestError> {
    let mut reviews = Vec::new();
    for input in inputs {
        let (file, text) = (input.name(), input.read_text()?);
        let mut stream = serde_json::Deserializer::from_str(&text).into_iter::<Review>();
        while let Some(review) = stream.next() {
            let line = match &review {
                Ok(_) => text[..stream.byte_offset()].lines().count(),
                Err(error) => error.line(),
            };
            let review = review
                .ok()
                .filter(|it| !it.player.is_empty() && it.schema == keymove_report::SCHEMA);
            let cause = || {
                "it is no review that this Keymove reads; `keymove review GAMES --format jsonl` writes them".into()
            };
            let is_foreign = review.is_none();
            reviews.push((format!("{file}:{line}"), review.ok_or_else(cause)));
            if is_foreign {
                break;
            }
        }
    }
    Ok(reviews)
}

impl Errand for AttachReviews {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (reviews, library) = (reviews_in(inputs)?, self.library.open_existing(&[], host)?);
        let register = Register::of(&library);
        let given = self.pupil.as_deref().map(|name| register.find(name)).transpose()?;
        if given.is_some() && reviews.len() > 1 {
            return Err(RequestError::Option(
                "--pupil takes one review: give --player to `keymove review`".into(),
            ));
        }
        let (mut pupils, mut refusals, mut added) = (Vec::new(), Vec::new(), 0);
        for (place, review) in reviews {
            let whose = |review: Review| {
                let pupil = given.clone().map_or_else(|| register.find(&review.player), Ok);
                Ok((pupil.map_err(|error| error.to_string())?, review))
            };
            match review.and_then(whose) {
                Ok((pupil, review)) => {
                    added += usize::from(library.add_review(pupil.id, now(), &review)?);
                    pupils.extend(Some(pupil).filter(|it| !pupils.contains(it)));
                }
                Err(cause) => refusals.push(format!("{place}: {cause}")),
            }
        }
        let done = format!("Attached {}", counted(added, "new review"));
        Ok(Reply { refusals, ..reply_on(&library, &pupils, &done)? })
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
