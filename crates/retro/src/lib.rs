//! Whether a position could arise in a game.
//!
//! Three answers are kept apart. [`obstacle`] proves that it could not. [`find_proof_game`] proves
//! that it could. [`Closure::objections`] says only whether it looks as if it could.
//!
//! Each search has a `_within` form that is charged to a [`Budget`](keymove_core::Budget), so that
//! one budget bounds all the questions about a position.
//!
//! ```
//! use keymove_core::Diagram;
//!
//! let diagram = Diagram::from_fen("8/4K1k1/8/8/8/8/1P6/B7 w - -")?;
//! let found = keymove_retro::obstacle(&diagram.setup, keymove_retro::USUAL_DEPTH).unwrap();
//! assert_eq!(found.to_string(), "the white bishop cannot have reached a1");
//! # Ok::<(), keymove_core::PositionError>(())
//! ```

mod cage;
pub mod census;
mod history;
mod kernel;
mod material;
mod mobility;
mod obstacle;
mod parity;
mod proof;
mod retraction;
mod rights;
mod sensible;

pub use history::{
    USUAL_DEPTH, obstacle, obstacle_within, obstacle_without_rights, obstacle_without_rights_within,
};
pub use obstacle::Obstacle;
pub use proof::{find_proof_game, find_proof_game_within, reaches};
pub use retraction::{Retraction, retractions};
pub use rights::{Rights, RightsReason, conventional_rights, conventional_rights_within};
pub use sensible::{Closure, ClosureError, Objection, STATISTICS, Summary};
