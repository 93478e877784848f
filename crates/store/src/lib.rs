//! The library: puzzles, their analyses, and pupils' attempts, in one SQLite file.
//!
//! Nothing here analyses or rates. It keeps what it is given, and finds it again. Each change is
//! one transaction, and is on the disk once it returns.
//!
//! ```
//! use keymove_core::Puzzle;
//! use keymove_report::Report;
//! use keymove_store::{Accession, Library, Query};
//!
//! # let folder = tempfile::tempdir()?;
//! let library = Library::open(folder.path().join("club.sqlite"))?;
//! let puzzle = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6 bxa6 b7#")?;
//! let mut report = Report::of(&puzzle);
//! report.meta.insert("Author".into(), "Morphy, Paul".into());
//! library.shelve(Some("Classics"), &[Accession::new(&puzzle, &report, Default::default())])?;
//!
//! let mut query = Query::default();
//! query.filter.author = Some("morphy".into());
//! let found = library.search(&query)?.first(10)?;
//! assert_eq!(library.puzzle(found[0].number, &query)?.unwrap().puzzle, puzzle);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accession;
mod analyses;
mod attempts;
mod bin;
mod collections;
mod comparing;
mod connection;
mod error;
mod jobs;
mod merging;
mod ordering;
mod pupils;
mod reading;
mod row;
mod search;
mod shelving;
mod terms;
#[cfg(test)]
mod tests;
mod upkeep;

pub use accession::{Accession, Writing, has_unread_rating, stated_rating, stated_themes};
pub use attempts::{Attempt, Estimate, NewAttempt};
pub use bin::{Binned, Removed};
pub use connection::Library;
pub use error::{Fault, StoreError};
pub use jobs::StoredJob;
pub use pupils::{Pupil, Sheet};
pub use reading::{Held, Listed};
pub use search::{Found, Query, Search};
pub use shelving::{Shelved, Shelving};
pub use terms::Mark;
