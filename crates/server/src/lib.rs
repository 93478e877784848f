//! Keymove's HTTP API, and the web app that uses it. `openapi.json` describes every route.
//!
//! ```no_run
//! use keymove::{EngineChoice, Rater, rating::Shipped};
//! use keymove_server::{Settings, serve};
//!
//! let settings = Settings::new(Rater::shipped(Shipped::Default)?, EngineChoice::default());
//! serve(std::net::TcpListener::bind("127.0.0.1:8080")?, settings, || false)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod guard;
mod info;
mod job;
mod openapi;
mod pages;
mod places;
mod query;
mod refusal;
mod reply;
mod routes;
mod served;

use std::{
    io,
    net::TcpListener,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use keymove::{EngineChoice, Rater, StreamOptions, chess::Cancel, ops::Worker};

use crate::places::Places;

/// How a server runs. No request can change any of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Settings {
    /// The network and its calibration.
    pub rater: Rater,
    /// The engine, which all jobs share.
    pub engine: EngineChoice,
    /// The threads of each job.
    pub threads: NonZeroUsize,
    /// How many jobs may run at once. More get 429.
    pub most_jobs: usize,
    /// The most bytes in a request's body, once it is decompressed. More get 413.
    pub largest_body: usize,
    /// The most time for one record.
    pub record_time: Duration,
    /// The most time for a whole job.
    pub job_time: Duration,
    /// The names by which it may be reached, besides `localhost` and its addresses.
    pub hosts: Vec<String>,
    /// The player whose chance is given with each rating, unless a request names another.
    pub player_rating: Option<i32>,
    /// The library, which is made when it is first wanted. With none, its routes are refused.
    pub library: Option<PathBuf>,
    /// What a request for the library must bear. Without one, only a server on loopback lets any in.
    pub token: Option<String>,
}

impl Settings {
    /// Eight jobs at once, each with 64 MiB, 30 seconds a record, and half an hour in all.
    pub fn new(rater: Rater, engine: EngineChoice) -> Self {
        Self {
            rater,
            engine,
            threads: StreamOptions::default().threads,
            most_jobs: 8,
            largest_body: 64 << 20,
            record_time: Duration::from_secs(30),
            job_time: Duration::from_secs(1800),
            hosts: Vec::new(),
            player_rating: None,
            library: None,
            token: None,
        }
    }
}

/// What all requests share.
struct Shared {
    settings: Settings,
    places: Places,
    is_on_loopback: bool,
    /// It does the library's jobs, until the server ends.
    worker: Mutex<Option<Worker>>,
}

/// Answers requests until `should_stop`, which is asked ten times a second, says so.
pub fn serve(
    listener: TcpListener,
    settings: Settings,
    should_stop: impl Fn() -> bool,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let of_jobs = settings.clone();
    let host = move || job::own_host(&of_jobs, Cancel::new());
    let worker = settings.library.clone().map(|path| Worker::start(path, host)).transpose()?;
    let shared = Arc::new(Shared {
        worker: Mutex::new(worker),
        places: Places::new(settings.most_jobs),
        is_on_loopback: listener.local_addr()?.ip().is_loopback(),
        settings,
    });
    // Jobs have threads of their own, so one is enough for the sockets.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |socket| _ = socket.set_nodelay(true),
        );
        tokio::spawn(axum::serve(listener, routes::router(Arc::clone(&shared))).into_future());
        while !should_stop() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        io::Result::Ok(())
    })?;
    runtime.shutdown_background();
    drop(shared.worker.lock().unwrap_or_else(PoisonError::into_inner).take());
    shared.settings.engine.shut_down();
    Ok(())
}
