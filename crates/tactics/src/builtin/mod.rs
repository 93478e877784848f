//! The built-in engine: an alpha-beta search that sees tactics well and strategy poorly.

mod evaluate;
mod exchange;
mod ordering;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::{fmt::Debug, sync::Arc};

use keymove_core::shakmaty::Chess;

use self::search::Searcher;
use crate::{Answer, Engine, EngineError, Query, Session};

/// A guide is asked only before searches this large, which its time does not matter to.
const GUIDED_FROM_NODES: u64 = 30_000;

/// A quick guess at which moves deserve a deeper look.
pub trait Guide: Debug + Send + Sync {
    /// For each of the position's legal moves, in shakmaty's order, the chance that it is the best.
    fn chances(&self, position: &Chess) -> Vec<f32>;
}

/// The engine that needs nothing installed.
#[derive(Debug, Clone, Default)]
pub struct Builtin {
    guide: Option<Arc<dyn Guide>>,
}

impl Builtin {
    pub(crate) const NAME: &str = "builtin";

    /// Any change of search or evaluation that alters a score needs a new revision, since a
    /// classifier fits only the scores that it learnt from. Every released revision is kept, in
    /// [`Self::of_revision`], for the classifiers that users have stored.
    pub(crate) const REVISION: u32 = 1;

    /// The engine as it was at `revision`, with no guide, if this build has that one.
    pub(crate) fn of_revision(revision: u32) -> Option<Self> {
        match revision {
            1 => Some(Self::new()),
            _ => None,
        }
    }

    /// The engine with no guide.
    pub fn new() -> Self {
        Self::default()
    }

    /// The engine, searching deeper after the moves that `guide` likes.
    pub fn guided_by(guide: Arc<dyn Guide>) -> Self {
        Self::new().with_guide(guide)
    }

    /// The same revision, searching deeper after the moves that `guide` likes.
    #[must_use]
    pub fn with_guide(mut self, guide: Arc<dyn Guide>) -> Self {
        self.guide = Some(guide);
        self
    }
}

impl Engine for Builtin {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn revision(&self) -> Option<u32> {
        Some(Self::REVISION)
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(Box::new(BuiltinSession { guide: self.guide.as_deref(), searcher: Searcher::new() }))
    }

    fn caution(&self) -> f64 {
        0.22
    }
}

struct BuiltinSession<'a> {
    guide: Option<&'a dyn Guide>,
    searcher: Searcher,
}

impl Session for BuiltinSession<'_> {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        let is_large = query.effort.depth.is_none()
            && query.effort.nodes.is_some_and(|nodes| nodes >= GUIDED_FROM_NODES);
        let chances = self.guide.filter(|_| is_large).map(|guide| guide.chances(query.position));
        self.searcher.answer(query, &chances.unwrap_or_default())
    }
}
