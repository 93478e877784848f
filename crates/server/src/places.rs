//! The places for jobs. A job keeps its place until the last of its searches has ended.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// How long a newcomer waits for a stalled job to end.
const HANDOVER: Duration = Duration::from_secs(1);

pub(crate) type Place = OwnedSemaphorePermit;

/// Counts whoever holds a clone of it.
#[derive(Clone, Default)]
pub(crate) struct Presence(Arc<()>);

impl Presence {
    fn has_any(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

pub(crate) struct Places {
    free: Arc<Semaphore>,
    all: usize,
    stalled: Presence,
    waiting: Presence,
}

impl Places {
    pub fn new(most: usize) -> Self {
        let all = most.min(Semaphore::MAX_PERMITS);
        let free = Arc::new(Semaphore::new(all));
        Self { free, all, stalled: Presence::default(), waiting: Presence::default() }
    }

    pub fn taken(&self) -> usize {
        self.all - self.free.available_permits()
    }

    /// A free place, or that of a job whose client has stopped reading.
    pub async fn take(&self) -> Option<Place> {
        let free = Arc::clone(&self.free).try_acquire_owned().ok();
        if free.is_some() || !self.stalled.has_any() {
            return free;
        }
        let _waiting = self.waiting.clone();
        timeout(HANDOVER, Arc::clone(&self.free).acquire_owned()).await.ok()?.ok()
    }

    /// While it is held, a job offers its place to any newcomer.
    pub fn offer(&self) -> Presence {
        self.stalled.clone()
    }

    /// Whether a newcomer waits for a place that is offered.
    pub fn is_wanted(&self) -> bool {
        self.waiting.has_any()
    }
}
