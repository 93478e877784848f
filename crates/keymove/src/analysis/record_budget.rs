//! One record's share of a run's budget.

use std::time::{Duration, Instant};

use keymove_core::Budget;
use keymove_formats::Record;
use keymove_solver::Limits;

/// What a stage gets though an earlier one has used up the record's time. Most need no more.
const LEAST_TIME: Duration = Duration::from_millis(80);

/// Time limits count from the record's start, so that its stages together keep to them. A node
/// limit is each search's own, so that no result depends on which other sections are wanted.
pub(crate) struct RecordBudget<'a> {
    run: &'a Budget,
    start: Instant,
}

impl<'a> RecordBudget<'a> {
    pub fn starting_now(run: &'a Budget, record: &Record) -> Self {
        let now = Instant::now();
        Self { run, start: now.checked_sub(record.checking_time()).unwrap_or(now) }
    }

    /// The budget of a stage that starts now.
    pub fn stage(&self, limits: Limits) -> Budget {
        let left =
            |limit: Duration| limit.saturating_sub(self.start.elapsed()).max(limit.min(LEAST_TIME));
        self.run.share(limits.nodes, limits.time.map(left))
    }

    /// [`Self::stage`] for a search that counts its own nodes.
    pub fn time(&self, limit: Option<Duration>) -> Budget {
        self.stage(Limits::new(None, limit))
    }

    /// The run's own deadline and cancel.
    pub fn run(&self) -> &Budget {
        self.run
    }
}
