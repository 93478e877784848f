//! Tactics: finding a line, checking it, answering it, marking attempts, and saying why it is hard.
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
mod answer;
mod book;
mod builtin;
mod chance;
mod check;
pub mod endgame;
mod ending;
mod engine;
mod exact;
pub mod explain;
mod finding;
mod line;
mod marking;
mod material;
mod only_move;
mod prospect;
mod refutation;
mod score;
mod sequence;
mod survey;
mod syzygy;
mod teaching;
pub mod themes;
pub mod tree;
mod uci;
mod verify;

pub use analyst::Analyst;
pub use answer::{Lesson, answer_problem, answer_study, answer_tactic};
pub use book::{verify_book, verify_book_problem};
pub use builtin::{Builtin, Guide};
pub use chance::{Chance, Turn};
pub use check::check;
pub use engine::{Answer, Effort, Engine, EngineError, Query, ScoredMove, Session, Wanted};
pub use finding::find_line;
pub use line::{NoLine, Tactic, lichess_line, lichess_line_of, rival_to_mate};
pub use material::balance;
pub use prospect::Prospect;
pub use score::{NotAScore, Score};
pub use sequence::only_good_moves;
pub use syzygy::{Fate, RankedMove, Rules, Tables, TablesError};
pub use teaching::teaching_line;
pub use uci::{EngineOption, NotAnOption, Uci};
pub use verify::verify;
