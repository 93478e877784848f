//! Calibrating.

use std::path::Path;

use clap::Args;

use crate::{
    analysis::StreamOptions,
    ops::{
        Host, RequestError,
        args::{RatingArgs, ReadArgs, ThreadArgs},
    },
    research::{attempts::Attempt, calibrate::Calibrator},
};

/// A fit of the ratings to known ones, or to attempts.
#[derive(Args)]
pub struct Calibrate {
    /// The column, tag or key that holds the known rating
    #[arg(long, value_name = "NAME", default_value = "Rating")]
    rating_field: String,

    /// What ratings on the new scale say that it is called [default: calibrated]
    #[arg(long, value_name = "NAME")]
    scale: Option<String>,

    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl Calibrate {
    /// The calibrator, and how to stream the puzzles through its [predictor](Calibrator::predictor).
    pub fn prepare(
        &self,
        attempts: Vec<Attempt>,
        host: &Host,
    ) -> Result<(Calibrator, StreamOptions), RequestError> {
        let calibrator = Calibrator::new(self.rating.rater()?, &self.rating_field, attempts);
        let calibrator = self.scale.iter().fold(calibrator, Calibrator::naming);
        Ok((calibrator, self.threads.stream_options(self.read.options(), host)))
    }

    /// The files that it may read besides its inputs, which no output may replace.
    pub fn files(&self) -> Vec<&Path> {
        self.rating.paths().into()
    }
}
