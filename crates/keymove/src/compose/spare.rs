//! The men that a sound problem can do without.

use keymove_core::{
    Budget, Diagram, Puzzle, Stopped,
    shakmaty::{Bitboard, EnPassantMode, Position},
};
use keymove_report::{Attack, Status};
use keymove_solver::Solver;

/// The men whose removal keeps soundness and every variation, and adds no dual. There is no answer
/// unless the problem is proved sound. `solver` must write the play out in full, and each position
/// that it solves may take all the budget's nodes.
pub(super) fn men(
    solver: &Solver,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Option<Bitboard>, Stopped> {
    let Some(whole) = sound_play(solver, puzzle, Bitboard::EMPTY, budget)? else { return Ok(None) };
    let (board, mut spare) = (puzzle.position().board(), Bitboard::EMPTY);
    for square in board.occupied() & !board.kings() {
        let rest = sound_play(solver, puzzle, square.into(), budget)?;
        if rest.is_some_and(|rest| keeps(&rest, &whole) && rest.duals() <= whole.duals()) {
            spare.add(square);
        }
    }
    Ok(Some(spare))
}

/// The key with its play, if the problem is sound without these men.
fn sound_play(
    solver: &Solver,
    puzzle: &Puzzle,
    without: Bitboard,
    budget: &Budget,
) -> Result<Option<Attack>, Stopped> {
    let mut setup = puzzle.position().to_setup(EnPassantMode::Legal);
    without.for_each(|square| setup.board.discard_piece_at(square));
    let Ok((position, _)) = Diagram::from(setup).into_position() else { return Ok(None) };
    let mut lighter = Puzzle::new(position);
    lighter.stipulation = puzzle.stipulation;
    let found = solver.solve_within(&lighter, budget).solution;
    if matches!(found.status, Status::Sound | Status::Unknown)
        && super::is_cut_short(&found, budget)
    {
        return Err(Stopped);
    }
    let key = found.play.into_iter().next().filter(|_| found.status == Status::Sound);
    Ok(key.map(|key| key.attack))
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
