//! The choice between the two searches of help play.
//!
//! Pictures are nearly always quicker, but not where the men are shut in: an empty board then
//! allows countless pictures, and the real one few moves. Nothing in the diagram tells reliably,
//! so the plain search is first given a part of what the pictures are expected to cost. What it
//! proves by then stays in the table.

use keymove_core::Stopped;

use super::{Search, View};
use crate::{
    Limited,
    board::Board,
    pictures::{self, Unpainted},
};

/// Shorter play is searched sooner than its pictures are found.
const FEWEST_PLIES: u16 = 5;
/// About how many times dearer the pictures get with each ply.
const GROWTH_A_PLY: u64 = 3;
/// The plain search's part of their cost from a diagram, and from later positions. Those are
/// weighed only where the diagram's pictures were too many, which already speaks for it.
const PART_AT_THE_DIAGRAM: u64 = 16;
const PART_LATER: u64 = 2;
/// What the pictures of the fewest plies are taken to cost before any have been found.
const FIRST_GUESS: u64 = 2000;
/// A longer trial is worth sharing among the cores, a first move to each.
const LONGEST_TRIAL: u64 = 1_000_000;

/// What the two searches have cost on this problem.
#[derive(Debug, Clone, Default)]
pub(super) struct Costs {
    /// The nodes of the last painting, by its plies.
    paintings: Vec<Option<u64>>,
    /// Whether the plain search won the last trial at the diagram.
    is_plain_ahead: bool,
    /// The fewest plies at which the diagram had too many pictures.
    overflows_at: Option<u16>,
}

impl Costs {
    fn of_painting(&self, plies: u16) -> u64 {
        let known = |at: u16| Some((at, (*self.paintings.get(usize::from(at))?)?));
        let (at, nodes) = (0..=plies).rev().find_map(known).unwrap_or((FEWEST_PLIES, FIRST_GUESS));
        nodes.saturating_mul(GROWTH_A_PLY.saturating_pow((plies - at).into()))
    }

    fn note_painting(&mut self, plies: u16, nodes: u64) {
        self.paintings.resize(usize::from(pictures::MOST_PLIES) + 1, None);
        self.paintings[usize::from(plies)] = Some(nodes);
    }
}

impl Search<'_> {
    fn may_paint(&self, plies: u16) -> bool {
        (FEWEST_PLIES..=pictures::MOST_PLIES).contains(&plies) && self.helping.bytes > 0
    }

    /// The pictures for all the first moves, unless each is better left to choose for itself.
    pub(super) fn view_of_diagram(&mut self, board: &Board, plies: u16) -> Limited<Option<View>> {
        let costs = &self.helping.costs;
        if !self.may_paint(plies) || costs.overflows_at.is_some_and(|fewest| plies >= fewest) {
            return Ok(None);
        }
        let trial = costs.of_painting(plies) / PART_AT_THE_DIAGRAM;
        if costs.is_plain_ahead && trial > LONGEST_TRIAL {
            return Ok(None);
        }
        // Unlike the search itself, this goes on after a solution, as the tests of the moves will.
        let settle_each = |search: &mut Self| {
            let settle = |&m: &_| search.undirected(&board.play(m), plies - 1).map(drop);
            board.moves().iter().try_for_each(settle)
        };
        self.helping.costs.is_plain_ahead =
            self.trial(trial.min(LONGEST_TRIAL), settle_each)?.is_some();
        if self.helping.costs.is_plain_ahead {
            return Ok(None);
        }
        let view = self.paint(board, plies)?;
        if view.is_none() {
            self.helping.costs.overflows_at = Some(plies);
        }
        Ok(view)
    }

    /// Whether there is a line of two plies or more from a position whose pictures are not known.
    pub(super) fn by_best_method(&mut self, board: &Board, plies: u16) -> Limited<bool> {
        if plies > pictures::MOST_PLIES {
            return self.by_every_move(board, plies, Self::by_best_method);
        } else if !self.may_paint(plies) {
            return self.undirected(board, plies);
        }
        let trial = self.helping.costs.of_painting(plies) / PART_LATER;
        if let Some(is_found) = self.trial(trial, |search| search.undirected(board, plies))? {
            return Ok(is_found);
        }
        match self.paint(board, plies)? {
            Some(view) => self.directed(board, plies, &view),
            None => self.by_every_move(board, plies, Self::by_best_method),
        }
    }

    /// The result of `work`, if it takes no more than `nodes`.
    fn trial<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        let result = self.within(self.budget.share(Some(nodes), None), work);
        if result.is_err() && self.must_stop() {
            return Err(Stopped);
        }
        Ok(result.ok())
    }

    /// The pictures, unless they are too many to keep.
    fn paint(&mut self, board: &Board, plies: u16) -> Limited<Option<View>> {
        let (start, ending) = (self.budget.nodes(), self.genre.ending());
        let cores = self.cores_for(self.helping.costs.of_painting(plies));
        let painted =
            pictures::paint(board, ending, plies, self.helping.bytes, &mut self.budget, cores);
        self.helping.costs.note_painting(plies, self.budget.nodes() - start);
        match painted {
            Ok(gallery) => Ok(Some(View::new(gallery))),
            Err(Unpainted::TooMany) => Ok(None),
            Err(Unpainted::Stopped) => Err(Stopped),
        }
    }
}
