//! Messages that programs can tell apart without reading them.

use std::fmt::Display;

/// An error, a warning or a note: a sentence for people, and a code for programs.
///
/// The sentence may be reworded in any release. The code is in lower case with hyphens, and stays.
pub trait Coded: Display {
    /// What kind of message it is.
    fn code(&self) -> &str;
}

/// The code of a message that is known only as text.
pub const OTHER_CODE: &str = "other";
