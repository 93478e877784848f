//! A puzzle with its true solution, whatever its file says.

use keymove_core::{Budget, Puzzle};
use keymove_formats::Record;
use keymove_report::{Report, Section, Status};
use keymove_store::{Library, Query};
use keymove_words::screen;

use crate::{
    analysis::{Analyzer, Plan, Process},
    library::{Keeper, LibraryError, record_of},
};

/// The puzzle of this number, as the first of its sources in `collections` has it.
pub(super) fn held(
    library: &Library,
    number: u32,
    collections: &[String],
) -> Result<Record, LibraryError> {
    let mut query = Query::default();
    query.collections = collections.to_vec();
    let held = library.puzzle(number.into(), &query)?;
    held.map(record_of).ok_or(LibraryError::NoPuzzle(format!("@{number}"), None))
}

/// What a pupil is shown afterwards, where the library does not have it yet.
pub(super) fn plan() -> Plan {
    let mut plan = Plan::sheet();
    plan.want(Section::Answer);
    plan
}

pub(super) fn analysed(record: Record, analyzer: &Analyzer, budget: &Budget) -> Record {
    analyzer.process_within(vec![record.clone()], budget).pop().unwrap_or(record)
}

fn has_false_line(report: &Report) -> bool {
    screen::has_wrong_move(report) || report.answer.as_ref().is_some_and(|it| it.outcome.is_none())
}

/// The same problem with no line, if its line is known to fail and another move to solve it.
pub(super) fn without_false_line(record: &Record) -> Option<Record> {
    let has_key = record.report.solution.as_ref().is_some_and(|it| !it.keys.is_empty());
    let is_mended =
        |puzzle: &&Puzzle| puzzle.stipulation.is_some() && puzzle.study().is_none() && has_key;
    let mut puzzle =
        record.puzzle().filter(|_| has_false_line(&record.report)).filter(is_mended)?.clone();
    puzzle.set_line(Vec::new()).ok()?;
    let mut bare = Record::from(puzzle);
    bare.report.id.clone_from(&record.report.id);
    bare.report.meta.clone_from(&record.report.meta);
    Some(bare)
}

/// Analyses a record, which its `library` remembers. Where its line gives way to the true solution,
/// it also says what was wrong with that line.
pub(super) fn learn(
    record: Record,
    library: Option<&Library>,
    analyzer: &Analyzer,
    budget: &Budget,
) -> (Record, Option<String>) {
    let record = analysed(record, analyzer, budget);
    if let Some(library) = library.filter(|_| !budget.is_interrupted()) {
        // What cannot be stored is only computed again.
        _ = Keeper::keep(library, [&record]);
    }
    match without_false_line(&record) {
        Some(bare) => (analysed(bare, analyzer, budget), record.report.answer.map(|it| it.summary)),
        None => (record, None),
    }
}

/// Why it cannot be set as an exercise, as far as that is known.
pub(super) fn flaw(record: &Record) -> Option<String> {
    let report = &record.report;
    let status =
        report.solution.as_ref().filter(|_| report.stipulation.is_some()).map(|it| it.status);
    match status {
        Some(Status::NoSolution) => Some("It has no solution.".into()),
        _ if has_false_line(report) && without_false_line(record).is_none() => {
            report.answer.as_ref().map(|answer| answer.summary.clone())
        }
        _ => None,
    }
}
