//! The collection that is built in. `scripts/make_starter` makes it.

use keymove_formats::{Input, ReadOptions, Reader};
use keymove_store::{Library, StoreError};

use super::Importer;

/// The name of the collection that is built in.
pub const STARTER: &str = "starter";

pub(crate) fn starter() -> Input {
    Input::text(STARTER, &include_bytes!("../../../../models/starter.csv.zst")[..])
}

/// Puts the starter collection into `library`.
pub fn add_starter(library: &Library) -> Result<(), StoreError> {
    let entries = Reader::open(starter()).into_iter().flatten().flatten();
    let records = entries.map(|entry| entry.check(&ReadOptions::default()));
    Importer::shelve(library, STARTER, records.collect()).map(drop)
}

/// Adds the starter collection if it is among those `wanted`, or if there is nothing else to train
/// with. Says whether it did.
pub(crate) fn provide_starter(
    library: &Library,
    wanted: &[String],
    is_for_training: bool,
) -> Result<bool, StoreError> {
    let is_needed = match wanted {
        [] => is_for_training && library.collections()?.iter().all(|it| it.puzzles == 0),
        _ => {
            wanted.iter().any(|name| name.trim().eq_ignore_ascii_case(STARTER))
                && !library.has_collection(STARTER)?
        }
    };
    if is_needed {
        add_starter(library)?;
    }
    Ok(is_needed)
}
