//! A library as the stock from which puzzles are chosen.

use std::sync::{Mutex, PoisonError};

use keymove_formats::{Input, Record};
use keymove_store::{Library, Query};

use crate::{
    analysis::{Plan, StreamOptions},
    library::{Keeper, record_of},
    ops::{Host, Notice, RequestError, requests::OnInputs},
};

/// With so many rated puzzles to choose from, no others are rated for it.
const ENOUGH_RATED: usize = 300;

pub(in crate::ops) struct Stock<'a> {
    on: &'a OnInputs,
    host: &'a Host,
    pub library: Library,
    pub query: Query,
    pub options: StreamOptions,
    pub notice: Option<Notice>,
}

impl<'a> Stock<'a> {
    pub fn open(on: &'a OnInputs, inputs: &[Input], host: &'a Host) -> Result<Self, RequestError> {
        let options = on.common.stream_options(Default::default(), host);
        let (library, notice) = on.shelf.open((inputs, host), true)?;
        Ok(Self { on, host, library, query: on.query(&on.selection()), options, notice })
    }

    pub fn records(
        &self,
        numbers: impl IntoIterator<Item = i64>,
    ) -> Result<Vec<Record>, RequestError> {
        Ok(self.library.puzzles(numbers, &self.query)?.into_iter().map(record_of).collect())
    }

    /// The puzzles of these numbers, rated. The library remembers that, if it can be written.
    pub fn rated(
        &self,
        numbers: impl IntoIterator<Item = i64>,
    ) -> Result<Vec<Record>, RequestError> {
        let mut records = self.records(numbers)?;
        if !records.is_empty() {
            analyze_each(self.on, Plan::rate(), &mut records, (&self.options, self.host))?;
            _ = Keeper::keep(&self.library, &records);
        }
        Ok(records)
    }

    /// Rates puzzles that `query` may then find, until it finds `wanted` or none is left.
    pub fn rate_pending(&self, query: &Query, wanted: usize) -> Result<(), RequestError> {
        const AT_ONCE: usize = 100;
        let mut pending = query.clone();
        pending.is_pending = true;
        let (matching, pending) = (self.library.search(query)?, self.library.search(&pending)?);
        let mut last = 0;
        while matching.first(wanted)?.len() < wanted && !self.options.budget.is_interrupted() {
            let numbers = Vec::from_iter(pending.after(last, AT_ONCE)?.iter().map(|it| it.number));
            let Some(&next) = numbers.last() else { break };
            last = next;
            self.rated(numbers)?;
        }
        Ok(())
    }

    /// Only a rated puzzle can be matched to a pupil.
    pub fn rate_enough(&self) -> Result<(), RequestError> {
        let mut query = self.query.clone();
        query.rating.get_or_insert(Query::RATED);
        self.rate_pending(&query, ENOUGH_RATED)
    }
}

/// Analyses a few records, each on the next free thread. One that fails, or for which no time is left, stays as it was.
pub(in crate::ops) fn analyze_each(
    on: &OnInputs,
    mut plan: Plan,
    records: &mut [Record],
    (options, host): (&StreamOptions, &Host),
) -> Result<(), RequestError> {
    on.common.apply(&mut plan, host)?;
    let (analyzer, budget) = (plan.build(|| on.common.rater(host))?, &options.budget);
    // A sheet ends with its hardest puzzles, which take longest.
    let waiting = Mutex::new(records.chunks_mut(1).rev());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while let Some(record) = next().filter(|_| !budget.is_interrupted()) {
            let mut analysed = record.to_vec();
            let is_done = analyzer.analyze_within(&mut analysed, budget) == 1;
            if is_done && analysed[0].report.error.is_none() {
                record.swap_with_slice(&mut analysed);
            }
        }
    };
    std::thread::scope(|scope| (0..options.threads.get()).for_each(|_| _ = scope.spawn(work)));
    Ok(())
}
