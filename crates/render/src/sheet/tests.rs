//! Worksheets within a budget.

use std::{thread, time::Duration};

use keymove_core::{Budget, Cancel, Puzzle, Stopped};
use keymove_formats::Record;

use crate::{Sheet, SheetError};

fn records(count: usize) -> Vec<Record> {
    let puzzle = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6 bxa6 b7#").unwrap();
    (0..count).map(|_| Record::from(puzzle.clone())).collect()
}

#[test]
fn a_deadline_stops_a_sheet_and_a_node_limit_does_not() {
    let (sheet, records) = (Sheet::default(), records(1));
    let late = Budget::new(None, Some(Duration::ZERO));
    assert_eq!(sheet.pdf_within(&records, &late), Err(Stopped.into()));
    assert_eq!(sheet.html_within(&records, &late), Err(Stopped.into()));

    let no_nodes = Budget::new(Some(0), None);
    assert!(sheet.pdf_within(&records, &no_nodes).unwrap().starts_with(b"%PDF"));
    assert_eq!(sheet.html_within(&records, &no_nodes), Ok(sheet.html(&records)));
}

#[test]
fn a_cancel_stops_a_long_sheet() {
    let cancel = Cancel::new();
    let budget = Budget::unlimited().cancelled_by(cancel.clone());
    let records = records(4000);
    let drawing = thread::spawn(move || Sheet::default().pdf_within(&records, &budget));
    thread::sleep(Duration::from_millis(100));
    cancel.cancel();
    assert_eq!(drawing.join().unwrap().err(), Some(SheetError::Stopped(Stopped)));
}
