//! The solver against its plain twin, against Popeye's verdicts, and on known problems.

mod agreement;
mod budgets;
mod help;
mod known;
pub(crate) mod mutated;
mod popeye;
pub(crate) mod positions;
mod signatures;
pub(crate) mod twin;

use keymove_core::{Puzzle, shakmaty::Chess};
use keymove_report::Uci;

use crate::{SolveOptions, Solved, Solver};

fn problem(position: &Chess, task: &str) -> Puzzle {
    let mut puzzle = Puzzle::new(position.clone());
    puzzle.stipulation = task.parse().ok();
    puzzle
}

pub(crate) fn from_fen(fen: &str, task: &str) -> Puzzle {
    problem(Puzzle::from_text(fen, "").unwrap().position(), task)
}

fn solve_with(puzzle: &Puzzle, change: impl FnOnce(&mut SolveOptions)) -> Solved {
    let mut options = SolveOptions::default();
    change(&mut options);
    Solver::new(options).solve(puzzle)
}

fn spaced(moves: &[Uci]) -> String {
    moves.iter().map(Uci::to_string).collect::<Vec<_>>().join(" ")
}
