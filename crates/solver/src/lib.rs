//! An exact solver of directmates, helpmates and selfmates, and Iqbal's solvability.
//!
//! ```
//! use keymove_core::Puzzle;
//! use keymove_report::Status;
//! use keymove_solver::{SolveOptions, Solver};
//!
//! let mut morphy = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "")?;
//! morphy.stipulation = Some("#2".parse()?);
//! let solution = Solver::new(SolveOptions::default()).solve(&morphy).solution;
//! assert_eq!(solution.status, Status::Sound);
//! assert_eq!(solution.keys[0].to_string(), "a1a6");
//! assert!(solution.play[0].attack.zugzwang);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Like Popeye, it applies neither the fifty-move rule nor repetition.

mod board;
mod budget;
mod changes;
mod crew;
mod hints;
mod keys;
mod lines;
mod main_line;
mod options;
mod play;
mod problem;
mod search;
pub mod solvability;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod workbench;

pub use options::{Detail, Limits, SolveOptions};
pub use solver::{Solved, Solver};
pub use workbench::{Outline, Workbench};

/// A stack of this size holds the search of the longest stipulation.
pub const STACK_BYTES: usize = 16 << 20;
