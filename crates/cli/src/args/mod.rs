//! Groups of flags that several commands share.

mod closure;
mod engine;
mod input;
mod output;
mod rating;
mod selection;
mod solving;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use closure::ClosureArgs;
pub use engine::{EngineArgs, ProgramArgs, TreeArgs};
pub use input::InputArgs;
pub use output::{OutputArgs, SummaryArgs, SummaryFormat};
pub use rating::RatingArgs;
pub use selection::SelectionArgs;
pub use solving::{LimitArgs, SolvabilityArgs, parse_seconds, read_percentiles};

/// Parses one of `names` as the library's type spells it in JSON.
pub fn named<T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names)
        .try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}
