//! Which network rates, and on what scale.

use std::path::{Path, PathBuf};

use clap::Args;
use keymove_rating::{Calibration, Kernel, Model, Shipped};

use super::RequestError;
use crate::analysis::Rater;

/// The network, and its scale.
#[derive(Args)]
#[command(next_help_heading = "Rating")]
pub struct RatingArgs {
    /// The model: default (head-2-256), fast (head-1-256), line-192-7-3 or line-96-3-1 (the first release's), or a safetensors file
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    model: PathBuf,

    /// default (the model's own correction), none (its raw output), or a calibration file
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    calibration: PathBuf,

    /// Give the chance that a player with this puzzle rating solves each
    #[arg(long, value_name = "RATING", value_parser = clap::value_parser!(i32).range(0..=5000))]
    player_rating: Option<i32>,

    /// The instructions to use: plain, avx2, avx2-vnni, avx512, avx512-vnni, neon or neon-dot [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = parse_kernel, hide_short_help = true)]
    kernel: Option<Kernel>,
}

impl RatingArgs {
    /// The player whose chance is wanted.
    pub fn player_rating(&self) -> Option<i32> {
        self.player_rating
    }

    /// The network with its calibration.
    pub fn rater(&self) -> Result<Rater, RequestError> {
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        let rater = match (self.model.to_str().and_then(Shipped::named), self.kernel) {
            (Some(which), None) => Rater::shipped(which),
            (Some(which), Some(_)) => Model::shipped(which, kernel).map(Rater::new),
            (None, _) => Model::from_file(&self.model, kernel).map(Rater::new),
        };
        let rater = rater.map_err(|cause| RequestError::Model(self.model.clone(), cause))?;
        let calibration = match self.calibration.to_str() {
            Some("default") => return Ok(rater),
            Some("none") => Ok(Calibration::none()),
            _ => Calibration::from_file(&self.calibration),
        };
        let calibrate = match self.model.to_str() {
            Some("default" | "fast") => Rater::with_calibration,
            _ => Rater::keeping_model_with,
        };
        (calibration.and_then(|calibration| calibrate(rater, calibration)))
            .map_err(|cause| RequestError::Calibration(self.calibration.clone(), cause))
    }

    /// Whether the user has asked for no rating in particular.
    pub(super) fn is_usual(&self) -> bool {
        self.paths() == ["default"; 2].map(Path::new)
    }

    /// The arguments that may be files, which no output may replace.
    pub fn paths(&self) -> [&Path; 2] {
        [&self.model, &self.calibration]
    }
}

fn parse_kernel(name: &str) -> Result<Kernel, String> {
    let available = Kernel::available();
    let names = available.iter().map(|kernel| kernel.name()).collect::<Vec<_>>().join(", ");
    let found = available.into_iter().find(|kernel| kernel.name() == name);
    found.ok_or(format!("this processor has {names}"))
}
