//! The first revision of the built-in engine, with an evaluation set by judgement. It is frozen:
//! stored tree classifiers fit only its scores.

mod evaluate;
mod ordering;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub(super) use self::search::Searcher;
