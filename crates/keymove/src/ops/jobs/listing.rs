//! Asking after jobs, and cancelling them.

use clap::Args;
use keymove_formats::Input;
use keymove_store::{Library, StoredJob};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Order, Status, Work};
use crate::{
    library::date_of,
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "JobState")]
enum State {
    Waiting,
    Running,
    Done,
    Cancelled,
    Failed,
}

/// Work that goes on without its client.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Job {
    id: i64,
    #[schemars(extend("enum" = ["import", "test", "compose", "review"]))]
    kind: &'static str,
    /// What it is, in words.
    title: String,
    /// When it was asked for.
    date: String,
    state: State,
    status: Status,
}

impl Job {
    fn of(stored: StoredJob) -> Option<Self> {
        let Order { title, work } = serde_json::from_str(&stored.work).ok()?;
        let mut status: Status = serde_json::from_str(&stored.status).unwrap_or_default();
        status.failure.take_if(|_| !stored.is_over);
        let state = match stored {
            StoredJob { is_over: false, starts: 0, .. } => State::Waiting,
            StoredJob { is_over: false, .. } => State::Running,
            StoredJob { is_cancelled: true, .. } => State::Cancelled,
            _ if status.failure.is_some() => State::Failed,
            _ => State::Done,
        };
        let kind = match work {
            Work::Import { .. } => "import",
            Work::Test { .. } => "test",
            Work::Compose { .. } => "compose",
            Work::Review { .. } => "review",
        };
        Some(Self { id: stored.id, kind, title, date: date_of(stored.time), state, status })
    }
}

fn reply_on(library: &Library, id: i64) -> Result<Reply, RequestError> {
    let stored = library.jobs(true)?.into_iter().filter(|it| it.id == id);
    Ok(Reply::for_a_page(stored.filter_map(Job::of)))
}

/// Writes a job into the library, and gives it.
pub(super) fn place(library: &Library, title: String, work: Work) -> Result<Reply, RequestError> {
    reply_on(library, Order { title, work }.place(library)?)
}

/// The jobs.
#[derive(Args)]
pub(in crate::ops) struct ListJobs {
    /// Only this one, with the entries that it has refused
    #[arg(long, value_name = "N")]
    job: Option<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ListJobs {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        if let Some(id) = self.job {
            return reply_on(&library, id.into());
        }
        let mut jobs = Vec::from_iter(library.jobs(true)?.into_iter().filter_map(Job::of));
        jobs.iter_mut().for_each(|job| job.status.refusals.clear());
        Ok(Reply::for_a_page(jobs))
    }
}

/// The end of a job.
#[derive(Args)]
pub(in crate::ops) struct CancelJob {
    /// Its number
    #[arg(long, value_name = "N")]
    job: u32,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for CancelJob {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        library.cancel_job(self.job.into())?;
        reply_on(&library, self.job.into())
    }
}
