//! Keymove grades chess puzzles and problems.
//!
//! There is one way through: read → [`Puzzle`] → analyses → [`Report`] → select → write.
//!
//! # One puzzle
//!
//! A [`Puzzle`] is a valid position with its line. An [`Analyzer`] fills in a [`Report`], in which
//! each section is `None` unless it was computed.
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
//! # What a command computes
//!
//! A [`Plan`] holds a command's defaults, which can be changed before it is built. The network is
//! loaded only if the plan needs it.
//!
//! ```
//! use keymove::{Plan, Puzzle, Rater, rating::Shipped, report::Status};
//!
//! let mut plan = Plan::solve();
//! plan.sections.beauty = true;
//! let analyzer = plan.build(|| Rater::shipped(Shipped::Default))?;
//! let report = analyzer.report(Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "")?);
//! assert_eq!(report.solution.unwrap().status, Status::Sound);
//! assert!(report.beauty.is_some() && report.rating.is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Whole files
//!
//! A [`Stream`] reads any format, works in parallel, and gives [`Record`]s in the input's order. A bad
//! record is one whose report has an `error`, so it never ends a run.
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
//!
//! # New puzzles
//!
//! A [`Run`] is any command as an iterator of [`Event`]s, mining and composing too. Dropping it stops
//! the work.
//!
//! ```
//! use keymove::mine::{MineOptions, Miner};
//! use keymove::{Event, Plan, Rater, Run, StreamOptions, formats::Input, rating::Shipped};
//!
//! let mut options = MineOptions::default();
//! options.mates_within = Some(2);
//! let miner = Miner::new(options, Plan::mine(), || Rater::shipped(Shipped::Fast))?;
//! let game = Input::text("game.pgn", "[White \"A\"]\n\n1. f3 e5 2. g4 Nc6 *");
//! let mut run = Run::mine(vec![game], miner, StreamOptions::default())?;
//! let missed = run.find_map(|event| match event {
//!     Event::Puzzle(record) => record.report.moves,
//!     _ => None,
//! });
//! assert_eq!(missed.unwrap()[0].to_string(), "d8h4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate's `examples` are whole programs: `rate_file` and `worksheet`. The analyses can also be
//! used alone, through [`solver`], [`rating`], [`tactics`], [`beauty`] and [`retro`].

mod analysis;
pub mod compose;
pub mod games;
pub mod library;
pub mod ops;
mod research;

pub use analysis::{
    Analyzer, Arbiter, EngineChoice, Finishes, Judge, Judging, Plan, Process, Rater, Selection,
    SelectionError, Selector, Solving, SortKey, Standard, Stream, StreamOptions, Tactician,
    UciSettings,
};
pub use games as mine;
pub use keymove_beauty as beauty;
pub use keymove_core::{self as chess, Puzzle, Stipulation};
pub use keymove_formats::{self as formats, Record};
pub use keymove_rating as rating;
pub use keymove_render as render;
pub use keymove_report::{self as report, Report};
pub use keymove_retro as retro;
pub use keymove_solver as solver;
pub use keymove_store as store;
pub use keymove_tactics as tactics;
pub use keymove_words as words;
pub use ops::{Event, Run, worksheet};
pub use research::{attempts, calibrate, encoding, evaluation, study};
