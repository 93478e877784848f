//! What to find, and within what limits.

use std::{num::NonZeroUsize, time::Duration};

use keymove_report::Percentiles;

use crate::{Watch, solvability::Clock};

/// How much of a solution is wanted. Each includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// One proved key. The status is then `unknown`, unless that much settles it.
    FirstKey,
    /// The status and every key; for a helpmate, every solution.
    Keys,
    /// A main line, and hints if there is no solution.
    MainLine,
    /// Threats, variations, set play, changed mates, and the tries of problems up to three moves.
    #[default]
    Full,
}

/// Bounds on the work for one problem. The default is none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Positions examined. Such a search runs on one thread, so that its result repeats.
    pub nodes: Option<u64>,
    /// Time on the clock.
    pub time: Option<Duration>,
}

impl Limits {
    /// Whichever is reached first.
    pub const fn new(nodes: Option<u64>, time: Option<Duration>) -> Self {
        Self { nodes, time }
    }

    /// A limit on nodes alone.
    pub const fn nodes(nodes: u64) -> Self {
        Self::new(Some(nodes), None)
    }
}

/// How a [`Solver`](crate::Solver) works.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How much is wanted.
    pub detail: Detail,
    /// Whether to find the tries, whatever the detail and the length.
    pub tries: bool,
    /// The clock for solvability, if that is wanted. It needs [`Detail::MainLine`] or more.
    pub solvability: Option<Clock>,
    /// The scores that classes refer to, in place of the built-in ones.
    pub percentiles: Option<Percentiles>,
    /// How many full-length lines to list, at most. It needs [`Detail::MainLine`] or more.
    pub full_length_lines: usize,
    /// How many of a helpmate's solutions to list, at most.
    pub most_helpmates: usize,
    /// The limits for a problem with a stipulation.
    pub limits: Limits,
    /// The limits for a position with none, which may hold no mate at all.
    pub open_limits: Limits,
    /// The most memory for the tables and pictures of each problem in progress.
    pub table_bytes: usize,
    /// How many cores the problems in progress share.
    pub threads: NonZeroUsize,
    /// Whether to report nodes and time.
    pub stats: bool,
    /// Where to show how far each problem has got.
    pub watch: Option<Watch>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            detail: Detail::Full,
            tries: false,
            solvability: None,
            percentiles: None,
            full_length_lines: 0,
            most_helpmates: 1000,
            limits: Limits::default(),
            open_limits: Limits::nodes(100_000_000),
            table_bytes: 128 << 20,
            threads: NonZeroUsize::MIN,
            stats: false,
            watch: None,
        }
    }
}
