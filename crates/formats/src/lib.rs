//! Reading and writing the files that puzzles come in.
//!
//! A [`Reader`] detects an [`Input`]'s format from its content and streams unchecked [`Entry`]s.
//! Checking one, which any thread may do, gives a [`Record`]; a [`Writer`] takes records.
//! A bad record is a record with an error in its report, so it never ends a run.
//!
//! ```
//! use keymove_formats::{Format, Input, ReadOptions, Reader, WriteOptions, Writer};
//!
//! let csv = "FEN;Solution\nkbK5/pp6/1P6/8/8/8/8/R7 w - -;1.Ra6 bxa6 2.b7#\n";
//! let mut epd = Vec::new();
//! let mut writer = Writer::new(&mut epd, WriteOptions::new(Format::Epd));
//! for entry in Reader::open(Input::text("morphy.csv", csv))? {
//!     writer.write(entry?.check(&ReadOptions::default()))?;
//! }
//! writer.finish()?;
//! assert!(String::from_utf8(epd)?.contains("pv Ra6 bxa6 b7#;"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contradiction;
mod entry;
mod fault;
mod fields;
mod game;
mod input;
mod languages;
mod limits;
mod lines;
mod parcel;
mod read;
mod record;
mod rights;
mod scattered_line;
mod sections;
mod solution_field;
mod solving_side;
mod stale;
mod tag_limits;
mod twins;
mod warning;
mod write;

pub use entry::{Entry, ReadOptions};
pub use game::{Annotations, Game};
pub use input::{Encoding, Input, Progress, ReadError, Store, StoredEntries};
pub use parcel::Parcels;
pub use read::Reader;
pub use read::address::fen_in_address;
pub use record::{Record, Subject};
pub use sections::Sections;
pub use twins::Twinning;
pub use write::{
    Format, Loss, MOST_CHAPTERS, NoSetupMove, Objection, Wording, WriteOptions, Writer,
    write_reviewed_game,
};
