//! The papers' experiments, and measuring, calibrating and training the ratings.

pub mod attempts;
pub mod calibrate;
pub mod encoding;
pub mod evaluation;
mod statistics;
pub mod study;
mod thinning;
