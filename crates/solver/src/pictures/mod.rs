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
mod shares;
mod sketch;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    atomic::{AtomicIsize, AtomicUsize},
};

use keymove_core::Budget;

use crate::{
    board::{Board, Ending},
    cores::Cores,
};
pub(crate) use gallery::{Gallery, Identities, Prospect};
use painter::Painter;
pub(crate) use painter::Unpainted;
use shares::Share;

/// An index into pairs.
type Side = usize;
const WINNER: Side = 0;
const LOSER: Side = 1;

/// Longer play could afford any picture, and its counts would not fit a byte.
pub(crate) const MOST_PLIES: u16 = 40;

/// More pictures than fill this would overflow a prospect's index.
const MOST_BYTES: usize = u32::MAX as usize / 2;

/// The pictures of `ending` after `plies`, if they fit in `bytes`. Any spare `cores` help.
pub(crate) fn paint(
    board: &Board,
    ending: Ending,
    plies: u16,
    bytes: usize,
    budget: &mut Budget,
    cores: Option<&Cores>,
) -> Result<Gallery, Unpainted> {
    let cast = cast::Cast::new(board, plies);
    let room = Arc::new(AtomicIsize::new(bytes.min(MOST_BYTES) as isize));
    let work = |budget: &mut Budget, share: Option<Share>| {
        Painter::new(&cast, ending, Gallery::new(&cast, Arc::clone(&room)), budget, share).paint()
    };
    let Some(cores) = cores else { return work(budget, None) };
    let undrawn = AtomicUsize::new(0);
    let part = |lender| {
        let mut budget = budget.without_node_limit();
        (work(&mut budget, Some(Share::new(&undrawn, lender))), budget.nodes())
    };
    let parts = cores.join_in(|| || part(Some(cores)), || part(None));
    budget.spend(parts.iter().map(|(_, nodes)| nodes).sum());
    let mut galleries = parts.into_iter().map(|(gallery, _)| gallery);
    let first = galleries.next().unwrap_or(Err(Unpainted::Stopped))?;
    galleries.try_fold(first, |mut all, part| all.absorb(part?, &cast).map(|()| all))
}
