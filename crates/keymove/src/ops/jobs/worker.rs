//! Doing a library's jobs, a few at a time.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use keymove_core::Cancel;
use keymove_store::{Library, StoreError, StoredJob};

use super::{Bench, Order, Status, json};
use crate::{
    library::now,
    ops::{Host, LibraryAccess, RequestError, WithoutInput},
};

const MOST_AT_ONCE: usize = 3;
/// A job that has been broken off so often may be what ends the program.
const MOST_STARTS: u32 = 5;
const TICK: Duration = Duration::from_millis(100);
const REPORT_EVERY: Duration = Duration::from_millis(700);

enum Call {
    Look,
    Stop,
}

/// Does the jobs of a library, on threads of its own. When it is dropped, those that are not over
/// are left for the next worker.
#[derive(Debug)]
pub struct Worker {
    calls: Sender<Call>,
    foreman: Option<JoinHandle<()>>,
}

impl Worker {
    /// Starts with any jobs that an earlier worker has left. `host` gives each job's surroundings.
    pub fn start(path: PathBuf, host: impl Fn() -> Host + Send + 'static) -> io::Result<Self> {
        let (calls, inbox) = crossbeam_channel::unbounded();
        let foreman = thread::Builder::new().spawn(move || {
            Foreman { path, host: &host, running: HashMap::new() }.work(&inbox);
        })?;
        Ok(Self { calls, foreman: Some(foreman) })
    }

    /// Says that a job may have been added or cancelled.
    pub fn look(&self) {
        _ = self.calls.send(Call::Look);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.calls.send(Call::Stop);
        _ = self.foreman.take().map(JoinHandle::join);
    }
}

struct Running {
    cancel: Cancel,
    status: Arc<Mutex<Status>>,
    thread: JoinHandle<()>,
    reported: Instant,
}

impl Running {
    fn status(&self) -> Status {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct Foreman<'a> {
    path: PathBuf,
    host: &'a dyn Fn() -> Host,
    running: HashMap<i64, Running>,
}

impl Foreman<'_> {
    fn work(mut self, inbox: &Receiver<Call>) {
        // It is open only while there is work, so that an idle server holds no file.
        let mut library = None;
        loop {
            library = library.or_else(|| Library::open_existing(&self.path).ok());
            // What the library refuses now is tried again, for as long as anything is running.
            let has_work = library.as_ref().is_some_and(|it| self.oversee(it).unwrap_or(false));
            let call = if has_work || !self.running.is_empty() {
                inbox.recv_timeout(TICK)
            } else {
                library = None;
                inbox.recv().map_err(|_| RecvTimeoutError::Disconnected)
            };
            if let Ok(Call::Stop) | Err(RecvTimeoutError::Disconnected) = call {
                break;
            }
        }
        self.running.values().for_each(|job| job.cancel.cancel());
        for (id, job) in self.running {
            _ = job.thread.join();
            // If this fails, the next worker waits until the job has been silent for long enough.
            _ = library.as_ref().map(|library| library.release_job(id));
        }
    }

    /// Says whether any job is not over.
    fn oversee(&mut self, library: &Library) -> Result<bool, StoreError> {
        let jobs = library.jobs(false)?;
        for job in jobs.iter().rev() {
            let is_full = self.running.len() >= MOST_AT_ONCE;
            match self.running.get_mut(&job.id) {
                Some(running) if running.thread.is_finished() => {
                    library.end_job(job.id, &json(&running.status()))?;
                    self.running.remove(&job.id);
                }
                Some(running) if job.is_cancelled || running.reported.elapsed() >= REPORT_EVERY => {
                    if job.is_cancelled {
                        running.cancel.cancel();
                    }
                    library.report_job(job.id, &json(&running.status()), now())?;
                    running.reported = Instant::now();
                }
                None if job.is_cancelled || !is_full => {
                    if let Some(job) = library.claim_job(job.id, now())? {
                        self.take_up(library, job)?;
                    }
                }
                Some(_) | None => {}
            }
        }
        // Another worker may have ended one.
        self.running
            .retain(|id, job| jobs.iter().any(|it| it.id == *id) || !job.thread.is_finished());
        Ok(!jobs.is_empty())
    }

    fn take_up(&mut self, library: &Library, job: StoredJob) -> Result<(), StoreError> {
        let failed =
            |cause: &str| json(&Status { failure: Some(cause.into()), ..Status::default() });
        let order = match serde_json::from_str::<Order>(&job.work) {
            _ if job.is_cancelled => return library.end_job(job.id, &job.status),
            Ok(order) if job.starts <= MOST_STARTS => order,
            Ok(_) => return library.end_job(job.id, &failed("It was broken off too often.")),
            Err(_) => return library.end_job(job.id, &failed("This Keymove cannot do it.")),
        };
        let mut host = (self.host)();
        host.library = LibraryAccess::At(self.path.clone());
        host.without_input = WithoutInput::Library;
        let (cancel, status) = (host.cancel.clone(), Arc::<Mutex<Status>>::default());
        let (path, own_status) = (self.path.clone(), Arc::clone(&status));
        match thread::Builder::new().spawn(move || carry_out(&order, &path, &host, &own_status)) {
            Ok(thread) => {
                self.running
                    .insert(job.id, Running { cancel, status, thread, reported: Instant::now() });
                Ok(())
            }
            Err(error) => library.end_job(job.id, &failed(&RequestError::from(error).in_words())),
        }
    }
}

fn carry_out(order: &Order, path: &Path, host: &Host, status: &Mutex<Status>) {
    let set_failure =
        |failure| status.lock().unwrap_or_else(PoisonError::into_inner).failure = failure;
    // It stands if the thread should panic.
    set_failure(Some("It ended unexpectedly.".into()));
    let library = Library::open_existing(path).map_err(RequestError::from);
    let done = library.and_then(|library| Bench { library, host, status }.run(&order.work));
    set_failure(done.err().map(|error| error.in_words()));
}
