//! Textbook positions, made from short puzzles by taking men off while the solution stays the same.
//! Games hardly ever give such positions, so a network has to be shown them.

use keymove_core::{
    Budget, ContentHash, Diagram, Play, Puzzle, Stipulation, material_value, notation,
    shakmaty::{Bitboard, EnPassantMode, Move, Position, Square},
};
use keymove_rating::{TEXTBOOK_MEN, TEXTBOOK_MOVES};
use keymove_solver::{Detail, SolveOptions, Solver};
use keymove_tactics::{Analyst, Builtin, Effort, verify};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

/// How many orders of taking men off are tried.
const TRIES: usize = 3;
/// The share that keeps its set-up move, where that is still legal. A book's diagram has none.
const WITH_SETUP: f64 = 0.25;
/// A search of the line's moves. One that needs more nodes in all than these is in doubt.
const CHECK: (Effort, u64) = (Effort::nodes(1500), 8000);

/// `puzzle` with few men left, if its line can be kept. A puzzle always gives the same one.
pub(super) fn thinned(puzzle: &Puzzle) -> Option<Puzzle> {
    if !(1..=TEXTBOOK_MOVES).contains(&puzzle.solver_moves()) || !puzzle.has_a_games_aims() {
        return None;
    }
    let mut dice = Pcg64::seed_from_u64(ContentHash::of(notation::epd(puzzle.position())).short());
    let mut whole = puzzle.clone();
    if !dice.random_bool(WITH_SETUP) {
        whole = Puzzle::new(puzzle.position().clone());
        whole.set_line(puzzle.line().to_vec()).ok()?;
    }
    let mut options = SolveOptions::default();
    options.detail = Detail::Keys;
    let solver = Solver::new(options);
    let most = TEXTBOOK_MEN.min(men(puzzle).count() - 1);
    (0..TRIES).find_map(|_| {
        // Mostly as few as can be.
        let wanted = dice.random_range(0..=most).min(dice.random_range(0..=most));
        let thin = thin_to(wanted, &whole, &solver, &mut dice);
        (men(&thin).count() <= most && (mates(&thin) || only_wins(&thin))).then_some(thin)
    })
}

fn thin_to(wanted: usize, whole: &Puzzle, solver: &Solver, dice: &mut Pcg64) -> Puzzle {
    let board = whole.position().board();
    let mut order = Vec::from_iter(board.occupied() & !board.kings());
    order.shuffle(dice);
    let mut thin = whole.clone();
    // Twice round, since a guard may go once the man that it guarded against has.
    for &square in order.iter().chain(&order) {
        if men(&thin).count() <= wanted {
            break;
        }
        let lighter = (takings(&thin, square, &order).filter_map(|off| without(&thin, off)))
            .find(|it| !mates(it) || has_only_its_key(it, solver));
        thin = lighter.unwrap_or(thin);
    }
    thin
}

/// The ways to take the man on `square` off. Where material decides, one of equal value goes too.
fn takings(puzzle: &Puzzle, square: Square, order: &[Square]) -> impl Iterator<Item = Bitboard> {
    let board = puzzle.position().board();
    let worth = |square| board.piece_at(square).map(|man| (man.color, material_value(man.role)));
    let partners = match worth(square) {
        None => Vec::new(),
        Some(_) if mates(puzzle) => vec![square],
        Some((side, value)) => {
            order.iter().copied().filter(|&other| worth(other) == Some((!side, value))).collect()
        }
    };
    partners.into_iter().map(move |partner| Bitboard::from(square).with(partner))
}

/// The puzzle without the men on `off`, if the same moves still take, check and mate.
fn without(puzzle: &Puzzle, off: Bitboard) -> Option<Puzzle> {
    let (start, moves) = puzzle.from_start();
    let mut setup = start.to_setup(EnPassantMode::Legal);
    off.into_iter().for_each(|square| setup.board.discard_piece_at(square));
    let mut thin = Puzzle::new(Diagram::from(setup).into_position().ok()?.0);
    thin.set_line(moves).ok()?;
    if puzzle.setup().is_some() {
        thin = thin.after_setup_move();
    }
    let signs = |puzzle: &Puzzle| {
        Vec::from_iter(puzzle.positions().iter().map(|it| (it.is_check(), it.is_game_over())))
    };
    (men(&thin) == men(puzzle) & !off && signs(&thin) == signs(puzzle)).then_some(thin)
}

fn men(puzzle: &Puzzle) -> Bitboard {
    puzzle.position().board().occupied()
}

fn mates(puzzle: &Puzzle) -> bool {
    puzzle.mating_side() == Some(puzzle.solver())
}

/// As on Lichess, any mate in one will do.
fn has_only_its_key(puzzle: &Puzzle, solver: &Solver) -> bool {
    let length = puzzle.solver_moves();
    if length == 1 {
        return true;
    }
    let mut problem = Puzzle::new(puzzle.position().clone());
    problem.stipulation = Stipulation::new(Play::Direct, length as u16).ok();
    let solution = solver.solve(&problem).solution;
    let keys = solution.keys.iter().filter_map(|key| key.to_move(puzzle.position()));
    solution.shortest.is_none_or(|it| usize::from(it.moves()) == length)
        && keys.collect::<Vec<Move>>() == puzzle.line()[..1]
}

fn only_wins(puzzle: &Puzzle) -> bool {
    let engine = Builtin::new();
    let found = Analyst::within(&engine, Budget::new(Some(CHECK.1), None))
        .and_then(|mut analyst| verify(&mut analyst, puzzle, CHECK.0));
    found.is_ok_and(|found| found.unique && found.wins)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn men_go_and_the_solution_stays() {
        for (fen, line) in [
            ("r5k1/pp3ppp/2n5/8/8/1P6/r4PPP/3QR1K1 w - -", "Re8+ Rxe8"),
            ("6k1/pp3ppp/1n6/8/8/1P6/r4PPP/4R1K1 w - -", "Re8#"),
            ("4r2k/pp3Npp/8/3Q4/8/7P/1q3PP1/6K1 b - -", "Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#"),
            ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "Nc7+ Kd7 Nxa8"),
        ] {
            let mut puzzle = Puzzle::from_text(fen, line).unwrap();
            if line.starts_with("Kg8") {
                puzzle = puzzle.after_setup_move();
            }
            let Some(thin) = thinned(&puzzle) else {
                assert_eq!(line, "Re8+ Rxe8", "only a line that loses is left out");
                continue;
            };
            assert!(men(&thin).is_subset(men(&puzzle)) && men(&thin).count() <= TEXTBOOK_MEN);
            assert_eq!((thin.line(), mates(&thin)), (puzzle.line(), line.ends_with('#')));
            assert_eq!(thinned(&puzzle).map(|again| men(&again)), Some(men(&thin)));
        }
    }
}
