//! Operations on a library that give a short reply, and no records.

use keymove_formats::Input;
use serde::Serialize;

use super::{Host, RequestError};

/// A request to list, show or change something in a library.
pub trait Errand {
    /// Does it. Most take no `inputs`.
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError>;
}

/// What an [`Errand`] has found or done. Any change is on the disk by now.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// For programs: one JSON object for each collection, pupil or attempt.
    pub objects: Vec<serde_json::Value>,
    /// The same for people.
    pub text: String,
    /// What in the inputs could not be taken, each after its file and line.
    pub refusals: Vec<String>,
    /// A document in place of all that, if one was asked for.
    pub pdf: Option<Vec<u8>>,
}

impl Reply {
    pub(super) fn new<T: Serialize>(
        objects: impl IntoIterator<Item = T>,
        text: impl Into<String>,
    ) -> Self {
        let mut text = text.into();
        if !text.ends_with('\n') {
            text = keymove_core::text::printable(&text) + "\n";
        }
        let objects = objects.into_iter().flat_map(serde_json::to_value).collect();
        Self { objects, text, ..Self::default() }
    }

    /// One that is meant for a page to show, and so has no other text than its JSON.
    pub(super) fn for_a_page<T: Serialize>(objects: impl IntoIterator<Item = T>) -> Self {
        let objects = Vec::from_iter(objects.into_iter().flat_map(serde_json::to_value));
        let text = objects.iter().map(|object| format!("{object:#}\n")).collect();
        Self { objects, text, ..Self::default() }
    }

    /// The objects, each on a line.
    pub fn json_lines(&self) -> String {
        self.objects.iter().map(|object| format!("{object}\n")).collect()
    }
}
