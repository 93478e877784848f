//! Where a record disagrees with what the solver found.

use keymove_core::{Coded, Stipulation, text::counted};

/// A claim of the input that the solution does not bear out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveWarning {
    /// A sound problem has fewer solutions than its composer meant.
    #[error("it has {} where {intended} are intended", counted(*found, "solution"))]
    TooFewSolutions {
        /// How many it has.
        found: usize,
        /// How many the input states.
        intended: usize,
    },
    /// The given line starts none of a helpmate's solutions.
    #[error("the given line is not a solution")]
    WrongLine,
    /// A move of the given line fails.
    #[error("the given line's {played} does not solve {task}")]
    WrongMove {
        /// The move in SAN, with its number.
        played: String,
        /// What it does not achieve.
        task: Stipulation,
    },
    /// A defence of the given line breaks the rule of reflex play.
    #[error("the given line's {played} is not allowed in {task}: it passes over a {}", task.goal().name())]
    BrokenReflex {
        /// The move in SAN, with its number.
        played: String,
        /// Whose rule it breaks.
        task: Stipulation,
    },
}

impl Coded for SolveWarning {
    fn code(&self) -> &str {
        match self {
            Self::TooFewSolutions { .. } => "too-few-solutions",
            Self::WrongLine => "wrong-line",
            Self::WrongMove { .. } => "wrong-move",
            Self::BrokenReflex { .. } => "broken-reflex",
        }
    }
}
