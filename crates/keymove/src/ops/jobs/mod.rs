//! Work that goes on when whoever asked for it has left, and again after a restart.
//!
//! A request only writes a job into the library. A [`Worker`] does it. Every job can be started
//! again from its beginning: what it has stored already is found to be there.

mod composing;
mod importing;
mod listing;
mod orders;
mod reviewing;
mod testing;
mod uploads;
mod worker;

use std::sync::{Mutex, PoisonError};

use keymove_core::text::counted;
use keymove_formats::{Input, ReadError, Record};
use keymove_store::Library;
use keymove_words::screen::{self, plainly};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use worker::Worker;

pub(super) use self::{
    listing::{CancelJob, Job, ListJobs},
    orders::{OrderImport, OrderProblems, OrderReview, OrderTest},
    uploads::{AddUpload, Entrant, ListPlayers, Upload},
};
use super::{Host, Notice, Options, RequestError, RunError, Step, Steps};
use crate::library::now;

/// Of more refused entries, a job keeps only the count.
const MOST_REFUSALS: usize = 10_000;

/// What a job is to do. Its JSON is stored, and so is part of the library's format.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Order {
    title: String,
    #[serde(flatten)]
    work: Work,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Work {
    Import {
        uploads: Vec<i64>,
        collection: Option<String>,
        ignores_ratings: bool,
    },
    Test {
        collection: Option<String>,
        numbers: Vec<i64>,
        is_thorough: bool,
    },
    Compose {
        collection: String,
        options: Options,
    },
    /// Each pupil's number, with the names that the games have.
    Review {
        uploads: Vec<i64>,
        players: Vec<(i64, Vec<String>)>,
        is_afresh: bool,
    },
}

impl Order {
    /// Writes it into the library, and gives its number.
    fn place(&self, library: &Library) -> Result<i64, RequestError> {
        let uploads = match &self.work {
            Work::Import { uploads, .. } | Work::Review { uploads, .. } => &uploads[..],
            Work::Test { .. } | Work::Compose { .. } => &[],
        };
        let names_pupils = matches!(self.work, Work::Review { .. });
        Ok(library.add_job(&json(self), uploads, names_pupils, now())?)
    }
}

fn json(value: &impl Serialize) -> String {
    // Every key is a string, so this cannot fail.
    serde_json::to_string(value).unwrap_or_default()
}

/// How far a job has got. Its JSON is stored too.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "JobStatus")]
struct Status {
    /// What it is doing, such as "12 of 80 games".
    doing: String,
    /// How much of that is done, from 0 to 1, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<f64>,
    /// What it has done, assumed or left out, in sentences.
    outcome: Vec<String>,
    /// The collections that it has put puzzles into.
    collections: Vec<String>,
    /// How many entries of its files could not be taken.
    refused: usize,
    /// Which, and why. Only a request for this one job has them.
    refusals: Vec<String>,
    /// Why it could not go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

/// What a job works with.
struct Bench<'a> {
    library: Library,
    host: &'a Host,
    status: &'a Mutex<Status>,
}

impl Bench<'_> {
    fn run(&self, work: &Work) -> Result<(), RequestError> {
        match work {
            Work::Import { uploads, collection, ignores_ratings } => {
                self.import_all(uploads, collection.as_deref(), *ignores_ratings)
            }
            Work::Test { collection, numbers, is_thorough } => {
                self.test(collection.as_deref(), numbers, *is_thorough)
            }
            Work::Compose { collection, options } => self.compose(collection, options),
            Work::Review { uploads, players, is_afresh } => {
                let inputs = uploads.iter().map(|&it| self.upload(it));
                self.review(inputs.collect::<Result<_, _>>()?, players, *is_afresh)
            }
        }
    }

    fn upload(&self, id: i64) -> Result<Input, RequestError> {
        upload(&self.library, id)
    }

    fn is_cancelled(&self) -> bool {
        self.host.budget().is_cancelled()
    }

    fn update(&self, change: impl FnOnce(&mut Status)) {
        change(&mut self.status.lock().unwrap_or_else(PoisonError::into_inner));
    }

    fn tell(&self, sentence: &str) {
        self.update(|status| status.outcome.push(plainly(sentence)));
    }

    fn has_filled(&self, collection: &str) {
        self.update(|status| {
            if !status.collections.iter().any(|it| it == collection) {
                status.collections.push(collection.into());
            }
        });
    }

    /// Says that so many `of` some things are done.
    fn count(&self, verb: &str, done: usize, (of, noun): (usize, &str)) {
        self.update(|status| {
            status.doing = format!("{verb}: {done} of {}", counted(of, noun));
            status.share = Some((done as f64 / of.max(1) as f64).min(1.0));
        });
    }

    fn refuse(&self, cause: String) {
        self.update(|status| {
            status.refused += 1;
            if status.refusals.len() < MOST_REFUSALS {
                status.refusals.push(cause);
            }
        });
    }

    /// Takes a run to its end. `see` is given each output, and nothing while there is none.
    fn follow<S: Steps>(
        &self,
        run: &mut S,
        mut see: impl FnMut(&S, Option<S::Output>) -> Result<(), RequestError>,
    ) -> Result<(), RequestError> {
        while let Some(step) = run.step() {
            match step {
                Step::Done(output) => see(run, Some(output))?,
                Step::Waiting => see(run, None)?,
                Step::Bad(record) => self.refuse(refusal_of(&record)),
                Step::Unreadable(ReadError::Unrecognised { file, .. }) => {
                    self.tell(&format!(
                        "\"{file}\" is in no format of puzzles or games that Keymove reads"
                    ));
                }
                Step::Unreadable(error) => self.tell(&error.to_string()),
                Step::Failed(RunError::Library(error)) => return Err(error.into()),
                Step::Failed(error) => return Err(RequestError::Option(error.to_string())),
                Step::Notice(Notice::Mined(_) | Notice::Skipped { .. }) => {}
                Step::Notice(notice) => self.tell(&notice.to_string()),
            }
        }
        Ok(())
    }
}

fn no_upload() -> RequestError {
    RequestError::Option("the file is no longer on the server: choose it again".into())
}

fn upload(library: &Library, id: i64) -> Result<Input, RequestError> {
    let (name, bytes) = library.upload(id)?.ok_or_else(no_upload)?;
    Ok(Input::text(name, bytes))
}

/// "book.pgn, line 12, entry 3 (Loyd, 1859): 2.Qh8 is not a legal move."
fn refusal_of(record: &Record) -> String {
    let (report, credit) = (&record.report, screen::credit(&record.report));
    let place = report.source.as_ref().map(|it| format!("{}, line {}", it.file, it.line));
    let name = match credit.is_empty() || credit == report.id {
        true => format!("entry {}", report.id),
        false => format!("entry {} ({credit})", report.id),
    };
    let name = Vec::from_iter(place.into_iter().chain([name])).join(", ");
    format!("{name}: {}", plainly(&record.error_in_words().unwrap_or_default()))
}
