//! Tactical motifs: their geometry, on which beauty and the rules for themes both stand.
//!
//! [`Played`] gives the bare geometry of a move, which a formula may weigh as it likes. [`motifs`]
//! names what a player would, and says it in a sentence.
//!
//! ```
//! use keymove_core::{Puzzle, motif};
//!
//! let puzzle = Puzzle::from_text("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#")?;
//! let found = motif::motifs(puzzle.position(), puzzle.line(), puzzle.solver());
//! assert!(found.iter().any(|motif| motif.text == "3.Nf7# is a smothered mate"));
//! # Ok::<(), keymove_core::PuzzleError>(())
//! ```

pub mod bare;
mod geometry;
mod mate;
mod named;
#[cfg(test)]
mod tests;

pub use geometry::{Discovery, Lineup, Played, is_threat, paths, targets, worth};
pub use mate::{MateKind, mate_kind};
pub use named::{Motif, MotifKind, man_on, motifs, numbered_motifs, role_name};
