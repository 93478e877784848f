//! The built-in engine on a position whose captures have no end.

use std::{thread, time::Duration};

use keymove_core::{Budget, Cancel};
use keymove_tactics::{
    Analyst, Builtin, Effort, EngineError,
    tree::{TreeOptions, grow},
};

use crate::puzzle;

const QUEENS: &str = "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - -";

/// Of the first revision, which follows every capture.
fn error_within(budget: Budget) -> EngineError {
    let engine = Builtin::of_revision(1).unwrap();
    let mut analyst = Analyst::within(&engine, budget).unwrap();
    analyst.best(puzzle(QUEENS, "").position(), Effort::nodes(1000)).unwrap_err()
}

#[test]
fn the_first_iteration_obeys_nodes_deadline_and_cancel() {
    let moment = Duration::from_millis(20);
    assert_eq!(error_within(Budget::new(Some(1), None)), EngineError::OutOfBudget);
    assert_eq!(error_within(Budget::new(None, Some(moment))), EngineError::OutOfBudget);

    let cancel = Cancel::new();
    let endless = Budget::new(Some(u64::MAX - 1), None).cancelled_by(cancel.clone());
    let search = thread::spawn(|| error_within(endless));
    thread::sleep(moment);
    cancel.cancel();
    assert_eq!(search.join().unwrap(), EngineError::OutOfBudget);
}

#[test]
fn a_tree_that_runs_out_leaves_nothing_for_a_second_analyst() {
    let engine = Builtin::new();
    let mut analyst = Analyst::within(&engine, Budget::new(Some(5000), None)).unwrap();
    let tree = grow(&mut analyst, &puzzle(QUEENS, ""), &TreeOptions::default());
    assert_eq!(tree, Err(EngineError::OutOfBudget));
    assert_eq!(analyst.budget().nodes_left(), Some(0));
}

#[test]
fn with_no_limit_it_ends_in_an_error_and_not_a_guess() {
    assert_eq!(error_within(Budget::unlimited()), EngineError::TooManyCaptures);
}

#[test]
fn the_second_revision_comes_to_an_end_of_them_unless_its_budget_does_first() {
    let (engine, queens) = (Builtin::new(), puzzle(QUEENS, ""));
    let best = |budget| {
        Analyst::within(&engine, budget).unwrap().best(queens.position(), Effort::nodes(1000))
    };
    assert!(best(Budget::unlimited()).unwrap().unwrap().played.is_capture());
    assert_eq!(best(Budget::new(Some(1), None)), Err(EngineError::OutOfBudget));
}
