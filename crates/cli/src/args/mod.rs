//! Groups of flags that several commands share.

mod closure;
mod engine;
mod input;
mod output;
mod rating;
mod selection;
mod solving;

pub use closure::ClosureArgs;
pub use engine::{EngineArgs, TreeArgs};
pub use input::InputArgs;
pub use output::{OutputArgs, SummaryArgs};
pub use rating::RatingArgs;
pub use selection::SelectionArgs;
pub use solving::{LimitArgs, SolvabilityArgs, parse_seconds, read_percentiles};
