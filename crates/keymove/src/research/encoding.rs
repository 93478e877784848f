//! Puzzles as the tensors that the trainer reads.

use std::sync::Arc;

use keymove_core::Budget;
use keymove_formats::{Entry, Record};
use keymove_rating::{Embedder, Labels, Shard};
use keymove_report::Message;

use crate::{
    analysis::{Process, Unfit, refuse_whole_game, while_in_budget},
    research::evaluation::{KnownRatingError, input_field, known_rating},
    research::thinning::thinned,
};

/// Encodes each puzzle, with the input's rating, `RatingDeviation` and `Themes` as its labels.
#[derive(Debug, Clone)]
pub struct Encoder {
    rating_field: String,
    embedder: Option<Arc<Embedder>>,
    thins: bool,
}

/// A record, and its tensors unless it is bad.
#[derive(Debug)]
#[non_exhaustive]
pub struct Encoded {
    /// The record.
    pub record: Record,
    /// Its tensors.
    pub shard: Shard,
}

impl AsRef<Record> for Encoded {
    fn as_ref(&self) -> &Record {
        &self.record
    }
}

impl Encoder {
    /// Known ratings are in the input's `rating_field`. A puzzle with none can still be distilled on.
    pub fn new(rating_field: impl Into<String>) -> Self {
        Self { rating_field: rating_field.into(), embedder: None, thins: false }
    }

    /// Gives what a head reads, in place of what a network does.
    #[must_use]
    pub fn for_head(self, embedder: Embedder) -> Self {
        Self { embedder: Some(embedder.into()), ..self }
    }

    /// First takes men off each puzzle while its solution stays the same, as a textbook would.
    /// A puzzle that cannot be thinned gets an empty shard.
    #[must_use]
    pub fn thinning(self) -> Self {
        Self { thins: true, ..self }
    }

    fn shard(&self, record: &Record, budget: &Budget) -> Result<Shard, Message> {
        let Some(puzzle) = record.puzzle() else { return Ok(Shard::default()) };
        let number = |field| match known_rating(&record.report, field) {
            Err(KnownRatingError::Missing(_)) => Ok(None),
            known => known.map(Some).map_err(|error| Message::of(&error)),
        };
        let themes = input_field(&record.report, "Themes");
        let labels = Labels::new(number(&self.rating_field)?, number("RatingDeviation")?, themes);
        if puzzle.line().is_empty() {
            return Err(Message::of(&Unfit::NoLine));
        }
        let puzzle = if self.thins { thinned(puzzle) } else { Some(puzzle.clone()) };
        let shard = puzzle.and_then(|puzzle| match &self.embedder {
            Some(embedder) => embedder.shard(&puzzle, labels, budget).ok(),
            None => Some(Shard::of(&puzzle, labels)),
        });
        Ok(shard.unwrap_or_default())
    }
}

impl Process for Encoder {
    type Output = Encoded;

    fn batch_size(&self, _: &Entry) -> usize {
        64
    }

    fn process(&self, records: Vec<Record>) -> Vec<Encoded> {
        self.process_within(records, &Budget::unlimited())
    }

    fn process_within(&self, records: Vec<Record>, budget: &Budget) -> Vec<Encoded> {
        let encode = |mut record: Record| {
            refuse_whole_game(&mut record);
            let shard = self
                .shard(&record, budget)
                .map_err(|cause| record.fail_with(cause))
                .unwrap_or_default();
            Encoded { record, shard }
        };
        while_in_budget(records, budget, encode)
    }
}
