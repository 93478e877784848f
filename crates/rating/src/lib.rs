//! How hard a puzzle is, and its themes, from a network that has seen nobody attempt it.
//!
//! A puzzle is [encoded](encode), one position for each of the solver's moves; a [`Model`] turns
//! that into a raw [`Prediction`]; and a [`Calibration`] corrects it into the report's rating.
//!
//! ```
//! use keymove_core::Puzzle;
//! use keymove_rating::{Kernel, Model, Shipped};
//!
//! let model = Model::shipped(Shipped::Fast, Kernel::fastest())?;
//! let puzzle = Puzzle::from_text("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -", "Rd8#")?;
//! let prediction = model.predict(&[&puzzle]).remove(0).expect("the puzzle has a line");
//! assert!(prediction.rating < 1000.0);
//! assert!(prediction.themes().contains(&"backRankMate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calibration;
mod encoder;
mod glicko;
mod head;
mod kernel;
mod model;
mod network;
mod prediction;
mod results;
mod shard;
mod shipped;
mod weights;

pub use calibration::{Calibration, CalibrationError, Candidate, Example, Fit, Method};
pub use encoder::{EncodedPosition, encode};
pub use glicko::Glicko;
pub use head::{Embedder, TEXTBOOK_MEN, TEXTBOOK_MOVES};
pub use kernel::Kernel;
pub use model::Model;
pub use prediction::{Guesses, MovePrediction, Prediction, THEMES};
pub use results::Results;
pub use shard::{Labels, Shard};
pub use shipped::Shipped;
pub use weights::ModelError;
