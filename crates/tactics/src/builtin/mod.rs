//! The built-in engine: an alpha-beta search with a small learnt evaluation.

mod deepening;
mod endings;
mod exchange;
mod features;
mod first;
mod history;
mod moves;
mod network;
mod picker;
mod quiescence;
mod root;
mod search;
mod searcher;
mod table;
mod tabled;
#[cfg(test)]
mod tests;

use std::{fmt::Debug, sync::Arc};

use keymove_core::shakmaty::Chess;

pub(crate) use self::endings::{is_fortress, safe_corner};
use self::searcher::Searcher;
use crate::{Answer, Engine, EngineError, Query, Session, Tables};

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
    tables: Option<Tables>,
    is_first_revision: bool,
}

impl Builtin {
    pub(crate) const NAME: &str = "builtin";

    /// Any change of search or evaluation that alters a score needs a new revision, since a
    /// classifier fits only the scores that it learnt from. Every released revision is kept, in
    /// [`Self::of_revision`], for the classifiers that users have stored.
    pub(crate) const REVISION: u32 = 2;

    /// The engine as it was at `revision`, with no guide, if this build has that one.
    pub fn of_revision(revision: u32) -> Option<Self> {
        match revision {
            1 => Some(Self { is_first_revision: true, ..Self::new() }),
            Self::REVISION => Some(Self::new()),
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

    /// The same engine, probing `tables`. The first revision does not.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), ..self }
    }
}

impl Engine for Builtin {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn revision(&self) -> Option<u32> {
        Some(if self.is_first_revision { 1 } else { Self::REVISION })
    }

    fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(if self.is_first_revision {
            Box::new((self, first::Searcher::new()))
        } else {
            Box::new((self, Searcher::new()))
        })
    }

    fn caution(&self) -> f64 {
        if self.is_first_revision { 0.22 } else { -0.2 }
    }
}

impl Builtin {
    /// The guide's chances for the moves, or none.
    fn chances(&self, query: &Query) -> Vec<f32> {
        let is_large = query.effort.depth.is_none()
            && query.effort.nodes.is_some_and(|nodes| nodes >= GUIDED_FROM_NODES);
        let guide = self.guide.as_ref().filter(|_| is_large);
        guide.map(|guide| guide.chances(query.position)).unwrap_or_default()
    }
}

impl Session for (&Builtin, first::Searcher) {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        let (engine, searcher) = self;
        searcher.answer(query, &engine.chances(query))
    }
}

impl Session for (&Builtin, Searcher) {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        let (engine, searcher) = self;
        let mut known = None;
        if let Some(tables) = engine.tables.as_ref().filter(|it| it.reach(query.position)) {
            known =
                tables.ranked_moves(query.position, query.rules)?.map(|ranked| (tables, ranked));
        }
        // With every line ending in the tables at once, no mate would be found.
        searcher.tables = engine.tables.clone().filter(|_| known.is_none());
        let searched = searcher.answer(query, &engine.chances(query))?;
        match known {
            Some((tables, ranked)) => Ok(tabled::corrected(searched, &ranked, tables, query)?),
            None => Ok(searched),
        }
    }
}
