//! Pictures of the endings that help play can reach, by which its search is directed.
//!
//! The *winner* makes the last move. A *picture* says where some of the men end. The pictures of a
//! position leave nothing out: every mate or stalemate of the right length agrees with one of them.
//! So a line is hopeless once each picture needs more moves than one of the sides has left.
//!
//! They are found by mending. The loser's king is put on a square, with a checker if it is to be
//! mated. While those men alone are not the ending, one flaw is chosen, such as a flight or a
//! parry, and every further man that could cure it is tried on every square that it can afford. A
//! real ending has no flaw, so one of its men is among those tried. Every rule here may let too
//! much through, since the search plays the moves out, but none may let too little.

mod cast;
mod finish;
mod gallery;
mod painter;
mod rings;
mod route;
mod sketch;
#[cfg(test)]
mod tests;

use std::{
    iter,
    sync::{
        Arc,
        atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use keymove_core::Budget;

use crate::{
    board::{Board, Ending},
    cores::Cores,
};
pub(crate) use gallery::{Gallery, Identities, Prospect};
pub(crate) use painter::Unpainted;

/// An index into pairs.
type Side = usize;
const WINNER: Side = 0;
const LOSER: Side = 1;

/// Longer play could afford any picture, and its counts would not fit a byte.
pub(crate) const MOST_PLIES: u16 = 40;

/// More pictures than fill this would overflow a prospect's index.
const MOST_BYTES: usize = u32::MAX as usize / 2;

/// The pictures of `ending` after `plies`, if they fit in `bytes`. Spare `cores` share the work,
/// a square of the king at a time, unless the nodes are limited.
pub(crate) fn paint(
    board: &Board,
    ending: Ending,
    plies: u16,
    bytes: usize,
    budget: &mut Budget,
    cores: Option<&Cores>,
) -> Result<Gallery, Unpainted> {
    let cast = cast::Cast::new(board, plies);
    let (kings, taken) = (cast.squares_of_the_king(), AtomicUsize::new(0));
    let room = Arc::new(AtomicIsize::new(bytes.min(MOST_BYTES) as isize));
    let work = |budget: &mut Budget, must_leave: &dyn Fn() -> bool| {
        let gallery = Gallery::new(&cast, Arc::clone(&room));
        let mut painter = painter::Painter::new(&cast, ending, gallery, budget);
        while !must_leave()
            && let Some(&king) = kings.get(taken.fetch_add(1, Relaxed))
        {
            painter.paint(king).inspect_err(|_| taken.store(kings.len(), Relaxed))?;
        }
        Ok(painter.gallery)
    };
    let Some(cores) = cores.filter(|_| budget.nodes_left().is_none()) else {
        return work(budget, &|| false);
    };
    thread::scope(|scope| {
        let helper = || {
            let (mut budget, work) = (budget.without_node_limit(), &work);
            move || (work(&mut budget, &|| cores.are_crowded()), budget.nodes())
        };
        let helpers: Vec<_> =
            iter::from_fn(|| cores.lend(scope, helper)).take(kings.len()).collect();
        let mut gallery = work(budget, &|| false)?;
        for helper in helpers {
            let (part, nodes) =
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            budget.spend(nodes);
            gallery.absorb(part?, &cast)?;
        }
        Ok(gallery)
    })
}
