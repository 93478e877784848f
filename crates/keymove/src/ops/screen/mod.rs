//! The requests that a page makes, and their replies: all that it shows, judged and in words.

pub(super) mod board;
pub(super) mod browsing;
pub(super) mod game;
pub(super) mod handout;
pub(super) mod hints;
mod lesson;
mod presentation;
pub(super) mod training;

pub(super) use presentation::Presentation;
