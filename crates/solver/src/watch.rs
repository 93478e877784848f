//! How far the problems in progress have got.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::Instant,
};

use keymove_core::{
    Puzzle, Stipulation,
    shakmaty::{self, Chess},
};

use crate::{board::Move, problem::public_line};

/// The state of one search.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Progress {
    /// The problem's diagram.
    pub position: Chess,
    /// Its task, if it has one.
    pub stipulation: Option<Stipulation>,
    /// The length being searched.
    pub searching: Stipulation,
    /// The longest length that is finished. The search for one key passes over shorter ones.
    pub finished: Option<Stipulation>,
    /// The keys so far. In help play each comes with one whole solution that it starts.
    pub solutions: Vec<Vec<shakmaty::Move>>,
    /// When the search began.
    pub since: Instant,
}

/// Lets another thread look at a solver's searches. Clones see the same ones.
#[derive(Debug, Clone, Default)]
pub struct Watch(Arc<Mutex<Vec<Weak<Mutex<Progress>>>>>);

/// Where one search tells of its progress, for as long as it lasts.
#[derive(Debug, Clone, Default)]
pub(crate) struct Bulletin(Option<Arc<Mutex<Progress>>>);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    /// A watch with nothing to see until it is put in a solver's options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The searches in progress, oldest first.
    pub fn searches(&self) -> Vec<Progress> {
        let searches = lock(&self.0);
        searches.iter().filter_map(Weak::upgrade).map(|search| lock(&search).clone()).collect()
    }

    pub(crate) fn open(&self, puzzle: &Puzzle, searching: Stipulation) -> Bulletin {
        let progress = Arc::new(Mutex::new(Progress {
            position: puzzle.position().clone(),
            stipulation: puzzle.stipulation,
            searching,
            finished: None,
            solutions: Vec::new(),
            since: Instant::now(),
        }));
        let mut searches = lock(&self.0);
        searches.retain(|search| search.strong_count() > 0);
        searches.push(Arc::downgrade(&progress));
        Bulletin(Some(progress))
    }
}

impl Bulletin {
    pub fn searching(&self, length: Stipulation) {
        if let Some(progress) = &self.0 {
            lock(progress).searching = length;
        }
    }

    pub fn finished(&self, length: Stipulation) {
        if let Some(progress) = &self.0 {
            lock(progress).finished = Some(length);
        }
    }

    /// Two threads may prove the same key, which is told once.
    pub fn found(&self, line: &[Move]) {
        if let Some(progress) = &self.0 {
            let mut progress = lock(progress);
            let line = public_line(&progress.position, line);
            if !progress.solutions.iter().any(|known| known.first() == line.first()) {
                progress.solutions.push(line);
            }
        }
    }
}
