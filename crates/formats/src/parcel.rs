//! Entries packed for another process, so that a file of any format can be shared out.

use std::io::BufRead;

use crate::{Entry, Input, ReadError, Reader};

/// Only the release that wrote a parcel reads it. Parcels are for sending, not for keeping.
const HEADING: &str = concat!("keymove-parcel ", env!("CARGO_PKG_VERSION"), "\n");

/// Cuts an input at its records' boundaries. Each parcel is an [`Input::Parcel`], whose records keep
/// the ids and the line numbers that they have in the whole. An error ends the parcels.
///
/// ```
/// use keymove_formats::{Input, Parcels, ReadOptions, Reader};
///
/// let three = Input::text("a.epd", "k7/8/8/8/8/8/8/K6R w - -\n".repeat(3));
/// let last = Parcels::open(three, 2)?.last().unwrap()?;
/// let entry = Reader::open(Input::Parcel(last))?.next().unwrap()?;
/// assert_eq!(entry.check(&ReadOptions::default()).report.id, "3");
/// # Ok::<(), keymove_formats::ReadError>(())
/// ```
pub struct Parcels {
    entries: std::iter::Peekable<Reader>,
    size: usize,
}

impl Parcels {
    /// Parcels of `size` records.
    pub fn open(input: Input, size: usize) -> Result<Self, ReadError> {
        Ok(Self { entries: Reader::open(input)?.peekable(), size })
    }
}

impl Iterator for Parcels {
    type Item = Result<Vec<u8>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.entries.next()?;
        let more = std::iter::from_fn(|| self.entries.next_if(Result::is_ok)?.ok());
        Some(first.map(|first| {
            let mut parcel = Vec::from(HEADING);
            for entry in [first].into_iter().chain(more.take(self.size.saturating_sub(1))) {
                serde_json::to_writer(&mut parcel, &entry).expect("an entry's keys are strings");
                parcel.push(b'\n');
            }
            parcel
        }))
    }
}

pub(crate) fn unpack(parcel: &[u8]) -> Result<Vec<Entry>, ReadError> {
    let entry = |line: std::io::Result<String>| serde_json::from_str(&line.ok()?).ok();
    let entries = parcel.strip_prefix(HEADING.as_bytes()).map(|rest| rest.lines().map(entry));
    entries.and_then(Iterator::collect).ok_or_else(|| ReadError::Unrecognised {
        file: "parcel".into(),
        line: 1,
        cause: "it is damaged, or another release of Keymove packed it".into(),
    })
}
