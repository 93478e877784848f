//! What is done with a [`Library`]: importing, finding similar puzzles, and teaching from it.
//!
//! A library's file is an input of every [request](crate::ops). This is the teaching:
//!
//! ```
//! use keymove::library::{self, Library, Picker, Register};
//! use keymove::store::{NewAttempt, Query};
//!
//! # let folder = tempfile::tempdir()?;
//! let library = Library::open(folder.path().join("club.sqlite"))?;
//! library::add_starter(&library)?;
//! let (register, now) = (Register::of(&library), library::now());
//! let anna = register.add("Anna Berg", None, Some(1100))?;
//!
//! let mut attempt = NewAttempt::default();
//! attempt.puzzle = Picker::for_pupil(&register, &anna, Query::default(), now)?.next(1)?[0];
//! (attempt.time, attempt.solved) = (now, true);
//! register.record(&anna, &[attempt])?;
//! assert!(register.progress(&anna, now)?.rating.value > 1100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alike;
mod course;
mod dates;
mod error;
mod importer;
mod keeper;
mod logs;
mod marks;
mod picker;
mod reading;
mod recorder;
mod register;
mod repetition;
mod similar;
mod standing;
mod starter;

pub(crate) use course::plan_course;
pub use dates::now;
pub(crate) use dates::{date_of, parse_date};
pub use error::LibraryError;
pub(crate) use importer::{Imported, Importer};
pub(crate) use keeper::Keeper;
pub use keymove_store::Library;
pub(crate) use logs::{Logged, read_log, result_of};
pub use picker::Picker;
pub(crate) use reading::{Reading, find_puzzle, record_of};
pub(crate) use recorder::{Recorded, Recorder};
pub use register::Register;
pub use similar::{Comparer, Comparison};
pub use starter::{STARTER, add_starter};
pub(crate) use starter::{provide_starter, starter};
