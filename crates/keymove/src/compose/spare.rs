//! The men that a sound problem can do without.

use keymove_core::{
    Diagram, Puzzle,
    shakmaty::{Bitboard, EnPassantMode, Position},
};
use keymove_report::{Attack, Status};
use keymove_solver::Solver;

/// The men whose removal keeps soundness and every variation, and adds no dual. There is no answer
/// unless the problem is proved sound. `solver` must write the play out in full.
pub(super) fn men(solver: &Solver, puzzle: &Puzzle) -> Option<Bitboard> {
    let play = |without: Bitboard| {
        let mut setup = puzzle.position().to_setup(EnPassantMode::Legal);
        without.for_each(|square| setup.board.discard_piece_at(square));
        let mut lighter = Puzzle::new(Diagram::from(setup).into_position().ok()?.0);
        lighter.stipulation = puzzle.stipulation;
        let found = solver.solve(&lighter).solution;
        found
            .play
            .into_iter()
            .next()
            .filter(|_| found.status == Status::Sound)
            .map(|key| key.attack)
    };
    let (whole, board) = (play(Bitboard::EMPTY)?, puzzle.position().board());
    let is_spare = |&square: &_| {
        play(Bitboard::from_square(square))
            .is_some_and(|rest| keeps(&rest, &whole) && rest.duals() <= whole.duals())
    };
    Some((board.occupied() & !board.kings()).into_iter().filter(is_spare).collect())
}

/// Whether `new` is the same move as `old`, with all its threats and variations. Of a dual, one
/// answer is enough.
fn keeps(new: &Attack, old: &Attack) -> bool {
    let keeps_one = |new: &[Attack], old: &[Attack]| {
        old.is_empty() || old.iter().any(|old| new.iter().any(|new| keeps(new, old)))
    };
    new.played == old.played
        && keeps_one(&new.threats, &old.threats)
        && old.variations.iter().all(|old| {
            new.variations.iter().any(|new| {
                new.defences.iter().any(|defence| old.defences.contains(defence))
                    && keeps_one(&new.continuations, &old.continuations)
            })
        })
}
