//! A reply whose body is sent as it is written.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use axum::{
    body::{Body, Bytes},
    http::HeaderMap,
    response::IntoResponse,
};
use tokio::sync::mpsc::{self, error::TrySendError};
use tokio_stream::{StreamExt, wrappers::ReceiverStream};

use super::Head;
use crate::{
    job::Leash,
    places::{Place, Places},
    refusal::Refusal,
};

pub(super) const CHUNK: usize = 32 << 10;
/// A client that takes nothing for this long gives way to any that finds the server busy.
const STALL: Duration = Duration::from_secs(2);
/// After this long it is dropped in any case.
const PATIENCE: Duration = Duration::from_secs(20);

/// A client that has not been answered yet.
pub(super) struct Client<'a> {
    // Fields are dropped in order, and the place must be free before the reply ends.
    place: Place,
    head: Head,
    leash: Leash,
    places: &'a Places,
}

/// The body of a reply. Unless it is finished it is broken off, so that it cannot pass for whole.
pub(super) struct Outlet<'a> {
    _place: Place,
    chunks: mpsc::Sender<Bytes>,
    is_whole: Arc<AtomicBool>,
    places: &'a Places,
}

impl<'a> Client<'a> {
    pub fn new(head: Head, place: Place, leash: Leash, places: &'a Places) -> Self {
        Self { place, head, leash, places }
    }

    pub fn refuse(self, refusal: Refusal) {
        drop(self.place);
        _ = self.head.send(Err(refusal));
    }

    /// Sends status 200 with `headers`.
    pub fn begin(self, headers: HeaderMap) -> Outlet<'a> {
        let Self { place, head, leash, places } = self;
        let (chunks, receiver) = mpsc::channel(8);
        let is_whole = Arc::new(AtomicBool::new(false));
        let ends_well = Arc::clone(&is_whole);
        let ending = tokio_stream::once(()).filter_map(move |()| {
            let _held_by_the_body = &leash;
            let broken = Err(io::Error::from(io::ErrorKind::ConnectionAborted));
            (!ends_well.load(Ordering::SeqCst)).then_some(broken)
        });
        let body = Body::from_stream(ReceiverStream::new(receiver).map(Ok).chain(ending));
        _ = head.send(Ok((headers, body).into_response()));
        Outlet { _place: place, chunks, is_whole, places }
    }
}

impl Outlet<'_> {
    pub fn finish(self) {
        self.is_whole.store(true, Ordering::SeqCst);
    }

    fn put(&self, mut chunk: Bytes) -> io::Result<()> {
        let (since, mut offer) = (Instant::now(), None);
        loop {
            chunk = match self.chunks.try_send(chunk) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(chunk)) => chunk,
                Err(TrySendError::Closed(_)) => return Err(io::ErrorKind::BrokenPipe.into()),
            };
            if since.elapsed() > STALL {
                offer.get_or_insert_with(|| self.places.offer());
                if self.places.is_wanted() || since.elapsed() > PATIENCE {
                    return Err(io::ErrorKind::TimedOut.into());
                }
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Write for &Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        self.put(Bytes::copy_from_slice(chunk)).map(|()| chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
