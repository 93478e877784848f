//! The flags that only the command line has: where input comes from, and where output goes.

mod input;
mod output;

pub use input::{InputArgs, InputPaths};
pub use keymove::ops::args::{
    ClosureArgs, EngineArgs, LimitArgs, ProgramArgs, RatingArgs, SolvabilityArgs, TreeArgs,
    parse_seconds,
};
pub use output::{OutputArgs, SummaryArgs, SummaryFormat, stdout_has_color};
