//! Retro analysis: what a position's past must have been.

mod history;
mod material;
mod retraction;
mod rights;

pub use retraction::{Retraction, retractions};
pub use rights::{Rights, conventional_rights};
