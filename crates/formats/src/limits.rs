//! The most that a record may hold. All are far above real use, and `docs/formats.md` states them.

/// The bytes in a line, or in a record that spans several.
pub(crate) const LONGEST_RECORD: usize = 16 << 20;
/// The moves of both sides in a line or a game. The longest game on record has 538.
pub(crate) const MOST_PLIES: usize = 5000;
/// Columns, tags, operations or keys.
pub(crate) const MOST_FIELDS: usize = 1000;
/// PGN variations within each other.
pub(crate) const DEEPEST_VARIATION: usize = 1000;
