//! A file on its way into the library: its puzzles as they are, and those that its games hold.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use keymove_core::text::counted;
use keymove_formats::{Entry, Input, Progress, ReadError, Reader, Store, StoredEntries};
use keymove_store::{Library, Query};

use super::{Bench, Order, Work};
use crate::{
    library::Importer,
    ops::{
        Options, Request, RequestError, Steps,
        importing::collection_for,
        requests::{Import, Mine},
    },
};

/// The whole games of a file, or all its other entries.
#[derive(Debug)]
struct Sifted {
    input: Input,
    wants_games: bool,
    progress: Progress,
    /// How many entries of the other kind have been passed over.
    others: Arc<AtomicUsize>,
}

impl Sifted {
    fn new(input: Input, wants_games: bool) -> Arc<Self> {
        Arc::new(Self { input, wants_games, progress: Progress::default(), others: Arc::default() })
    }
}

impl Store for Sifted {
    fn name(&self) -> String {
        self.input.name()
    }

    fn entries(&self) -> Result<StoredEntries, ReadError> {
        let (wants_games, others) = (self.wants_games, Arc::clone(&self.others));
        let is_wanted = move |entry: &Result<Entry, ReadError>| {
            let is_other = entry.as_ref().is_ok_and(|it| it.is_game() != wants_games);
            others.fetch_add(is_other.into(), Ordering::Relaxed);
            !is_other
        };
        let reader = Reader::open_with_progress(self.input.clone(), self.progress.clone())?;
        Ok(Box::new(reader.filter(is_wanted)))
    }
}

impl Bench<'_> {
    pub(super) fn import_all(
        &self,
        uploads: &[i64],
        collection: Option<&str>,
        ignores_ratings: bool,
    ) -> Result<(), RequestError> {
        for &id in uploads.iter().take_while(|_| !self.is_cancelled()) {
            self.import(self.upload(id)?, collection, ignores_ratings)?;
        }
        let mut filled = Vec::new();
        self.update(|status| filled.clone_from(&status.collections));
        filled.iter().filter(|_| !self.is_cancelled()).try_for_each(|it| self.order_ratings(it))
    }

    fn import(
        &self,
        input: Input,
        collection: Option<&str>,
        ignores_ratings: bool,
    ) -> Result<(), RequestError> {
        let file = input.name();
        let size = if let Input::Memory { bytes, .. } = &input { bytes.len() } else { 0 };
        let collection = collection.map_or_else(|| collection_for(&file), String::from);
        let mut options = Options::default();
        options.add("collection", Some(&collection));
        if ignores_ratings {
            options.add("ignore-ratings", None);
        }
        let puzzles = Sifted::new(input, false);
        let mut run =
            options.parse::<Import>()?.start(vec![Input::Stored(puzzles.clone())], self.host)?;
        let read = self.follow(&mut run, |run, _| {
            self.update(|status| {
                status.doing =
                    format!("Reading {file}: {}", counted(run.tally().records, "puzzle"));
                status.share = Some(puzzles.progress.bytes() as f64 / size.max(1) as f64);
            });
            Ok(())
        });
        for count in run.counts() {
            self.has_filled(&collection);
            let known = count.duplicates + count.updated + count.unchanged;
            let known = (known > 0).then(|| format!(", and {known} that the library had already"));
            let added = counted(count.added, "new puzzle");
            self.tell(&format!("\"{file}\" has {added}{}", known.unwrap_or_default()));
        }
        read?;
        let games = puzzles.others.load(Ordering::Relaxed);
        if self.is_cancelled() {
            return Ok(());
        } else if games > 0 {
            self.mine(puzzles.input.clone(), games, &collection)?;
        } else if run.counts().is_empty() && run.tally().broken_inputs == 0 {
            self.tell(&format!("\"{file}\" has no puzzle and no game that can be read"));
        }
        Ok(())
    }

    fn mine(&self, input: Input, games: usize, collection: &str) -> Result<(), RequestError> {
        let (file, mut options, mut found) = (input.name(), Options::default(), 0);
        options.add("profile", Some("coach"));
        let input = Input::Stored(Sifted::new(input, true));
        let mut run = options.parse::<Mine>()?.start(vec![input], self.host)?.run;
        let mined = self.follow(&mut run, |run, record| {
            self.count(&format!("Looking for puzzles in {file}"), run.records(), (games, "game"));
            if let Some(record) = record {
                Importer::shelve(&self.library, collection, vec![record])?;
                self.has_filled(collection);
                found += 1;
            }
            Ok(())
        });
        let (found, games) = (counted(found, "puzzle"), counted(run.records(), "game"));
        self.tell(&format!("found {found} in {games} of \"{file}\""));
        run.stop();
        mined
    }

    /// Leaves the puzzles that have come with no rating to a job of their own.
    fn order_ratings(&self, collection: &str) -> Result<(), RequestError> {
        let mut unrated = Query::default();
        unrated.collections = vec![collection.into()];
        unrated.rating = Some(Query::RATED);
        unrated.is_pending = true;
        let found = self.library.search(&unrated)?.first(Library::MOST_COMPARED)?;
        if !found.is_empty() {
            let numbers = found.iter().map(|it| it.number).collect();
            let work =
                Work::Test { collection: Some(collection.into()), numbers, is_thorough: false };
            Order { title: format!("Solving and rating \"{collection}\""), work }
                .place(&self.library)?;
        }
        Ok(())
    }
}
