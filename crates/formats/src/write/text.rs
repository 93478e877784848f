//! Output for people: a page for one puzzle, a table for many.

use std::io::{self, Write};

use keymove_words::{Palette, Proofs, Row, Table, board_page, puzzle_page};

use super::WriteOptions;
use crate::{Record, Subject};

/// How many records the table's column widths are measured on.
const RECORDS_TO_MEASURE: usize = 2;

pub(super) struct Text {
    options: WriteOptions,
    /// The first records, until it is known whether there are several.
    held: Vec<Record>,
    table: Option<Table>,
    pages: usize,
    proofs: Proofs,
}

impl Text {
    pub fn new(options: WriteOptions) -> Self {
        Self { options, held: Vec::new(), table: None, pages: 0, proofs: Proofs::default() }
    }

    pub fn write(&mut self, record: Record, out: &mut impl Write) -> io::Result<()> {
        if self.options.proofs {
            self.proofs.add(&record.report, record.puzzle());
        }
        if self.options.full {
            return self.page(&record, out);
        }
        self.held.push(record);
        if self.table.is_none() && self.held.len() == RECORDS_TO_MEASURE {
            let WriteOptions { sections, ranking, color, .. } = self.options;
            let first: Vec<Row> = self.held.iter().map(row).collect();
            let table = Table::begin(&first, sections.into(), ranking, Palette::new(color), out)?;
            self.table = Some(table);
        }
        match &mut self.table {
            Some(table) => self.held.drain(..).try_for_each(|record| table.row(row(&record), out)),
            None => Ok(()),
        }
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        match (&self.table, self.held.pop()) {
            (Some(table), _) => table.end(out),
            (None, Some(only)) => self.page(&only, out),
            (None, None) => Ok(()),
        }?;
        // One exercise has its faults on its page.
        if self.proofs.count() > 1 { write!(out, "\n{}", self.proofs.text()) } else { Ok(()) }
    }

    /// A bad record has no page: its error goes to whoever reports errors.
    fn page(&mut self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        let (report, palette) = (&record.report, Palette::new(self.options.color));
        let page = match record.subject() {
            Some(Subject::Puzzle(puzzle)) => puzzle_page(report, puzzle, palette),
            Some(Subject::Game(game)) => puzzle_page(report, &game.whole, palette),
            Some(Subject::Board(diagram)) => board_page(report, &diagram.setup, palette),
            None => return Ok(()),
        };
        if self.pages > 0 {
            writeln!(out)?;
        }
        self.pages += 1;
        out.write_all(page.as_bytes())
    }
}

fn row(record: &Record) -> Row<'_> {
    Row::new(&record.report, record.puzzle(), record.game().is_some())
}
