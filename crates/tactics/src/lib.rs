//! What needs an engine: finding a tactic's line, checking it, and saying why it is hard.
//!
//! An [`Engine`] is either [`Builtin`] or any [`Uci`] program. An [`Analyst`] puts the questions
//! about one record to it, within that record's budget.
//!
//! ```
//! use keymove_core::Puzzle;
//! use keymove_tactics::{Analyst, Builtin, Effort, verify};
//!
//! let engine = Builtin::new();
//! let mut analyst = Analyst::new(&engine, Default::default())?;
//! let fork = Puzzle::from_text("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "Nc7+ Kd7 Nxa8")?;
//! assert!(verify(&mut analyst, &fork, Effort::nodes(50_000))?.unique);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod builtin;
mod engine;
pub mod explain;
mod line;
mod score;
pub mod tree;
mod uci;
mod verify;

pub use analyst::Analyst;
pub use builtin::{Builtin, Guide};
pub use engine::{Answer, Effort, Engine, EngineError, Query, ScoredMove, Session, Wanted};
pub use line::{NoLine, Tactic, find_line, lichess_line};
pub use score::{NotAScore, Score};
pub use uci::Uci;
pub use verify::verify;
