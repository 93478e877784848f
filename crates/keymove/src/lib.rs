//! Keymove grades chess puzzles and problems.
//!
//! There is one way through: read → [`Puzzle`] → analyses → [`Report`] → select → write.
//!
//! One puzzle:
//!
//! ```
//! use keymove::{Analyzer, Puzzle, Rater, rating::Shipped};
//!
//! let analyzer = Analyzer::new().with_rater(Rater::shipped(Shipped::Fast)?);
//! let puzzle = Puzzle::from_text("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#")?;
//! let report = analyzer.report(puzzle);
//! assert!(report.themes.unwrap().contains(&"smotheredMate".to_owned()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Whole files, in parallel and in order:
//!
//! ```
//! use keymove::formats::{Format, Input, WriteOptions, Writer};
//! use keymove::{Analyzer, Rater, Stream, StreamOptions, rating::Shipped};
//!
//! let analyzer = Analyzer::new().with_rater(Rater::shipped(Shipped::Fast)?);
//! let input = Input::text("mine.epd", "6k1/5ppp/8/8/8/8/8/3RK3 w - - pv Rd8#;");
//! let mut writer = Writer::new(Vec::new(), WriteOptions::new(Format::Jsonl));
//! for record in Stream::start(vec![input], analyzer, StreamOptions::default())? {
//!     writer.write(record?)?;
//! }
//! assert!(String::from_utf8(writer.finish()?)?.contains("backRankMate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyzer;
mod arbiter;
pub mod attempts;
pub mod calibrate;
pub mod compose;
pub mod encoding;
mod engines;
pub mod evaluation;
mod finishes;
mod judge;
pub mod mine;
mod plan;
mod rater;
mod run;
mod selection;
mod solving;
mod statistics;
mod stream;
pub mod study;
mod tactician;
pub mod worksheet;

pub use analyzer::Analyzer;
pub use arbiter::{Arbiter, Judging};
pub use engines::{EngineChoice, UciSettings};
pub use finishes::Finishes;
pub use judge::Judge;
pub use keymove_beauty as beauty;
pub use keymove_core::{self as chess, Puzzle, Stipulation};
pub use keymove_formats::{self as formats, Record};
pub use keymove_rating as rating;
pub use keymove_render as render;
pub use keymove_report::{self as report, Report};
pub use keymove_retro as retro;
pub use keymove_solver as solver;
pub use keymove_tactics as tactics;
pub use plan::Plan;
pub use rater::Rater;
pub use run::{Event, Run};
pub use selection::{Selection, SelectionError, Selector, SortKey};
pub use solving::Solving;
pub use stream::{Process, Stream, StreamOptions};
pub use tactician::Tactician;
