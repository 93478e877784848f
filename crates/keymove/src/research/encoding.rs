//! Puzzles as the tensors that the trainer reads.

use keymove_formats::{Entry, Record};
use keymove_rating::{Labels, Shard};
use keymove_report::Message;

use crate::{
    analysis::Process,
    analysis::{Unfit, refuse_whole_game},
    research::evaluation::{KnownRatingError, input_field, known_rating},
};

/// Encodes each puzzle, with the input's rating, `RatingDeviation` and `Themes` as its labels.
#[derive(Debug, Clone)]
pub struct Encoder {
    rating_field: String,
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
        Self { rating_field: rating_field.into() }
    }

    fn shard(&self, record: &Record) -> Result<Shard, Message> {
        let Some(puzzle) = record.puzzle() else { return Ok(Shard::default()) };
        let number = |field| match known_rating(&record.report, field) {
            Err(KnownRatingError::Missing(_)) => Ok(None),
            known => known.map(Some).map_err(|error| Message::of(&error)),
        };
        let themes = input_field(&record.report, "Themes");
        let labels = Labels::new(number(&self.rating_field)?, number("RatingDeviation")?, themes);
        let shard = Shard::of(puzzle, labels);
        if shard.puzzles() == 0 { Err(Message::of(&Unfit::NoLine)) } else { Ok(shard) }
    }
}

impl Process for Encoder {
    type Output = Encoded;

    fn batch_size(&self, _: &Entry) -> usize {
        64
    }

    fn process(&self, records: Vec<Record>) -> Vec<Encoded> {
        let encode = |mut record: Record| {
            refuse_whole_game(&mut record);
            let shard =
                self.shard(&record).map_err(|cause| record.fail_with(cause)).unwrap_or_default();
            Encoded { record, shard }
        };
        records.into_iter().map(encode).collect()
    }
}
