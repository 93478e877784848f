//! Output for people: a page for one puzzle, a table for many.

mod beauty;
mod board;
mod columns;
mod page;
mod solution;
mod table;
mod tactics;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use keymove_report::{LICHESS_SCALE, Rating};

use self::table::Table;
use super::WriteOptions;
use crate::Record;

/// How many records the table's column widths are measured on.
const RECORDS_TO_MEASURE: usize = 2;

pub(super) struct Text {
    options: WriteOptions,
    /// The first records, until it is known whether there are several.
    held: Vec<Record>,
    table: Option<Table>,
    pages: usize,
}

impl Text {
    pub fn new(options: WriteOptions) -> Self {
        Self { options, held: Vec::new(), table: None, pages: 0 }
    }

    pub fn write(&mut self, record: Record, out: &mut impl Write) -> io::Result<()> {
        if self.options.full {
            return self.page(&record, out);
        }
        self.held.push(record);
        if self.table.is_none() && self.held.len() == RECORDS_TO_MEASURE {
            self.table = Some(Table::begin(&self.held, &self.options, out)?);
        }
        match &mut self.table {
            Some(table) => self.held.drain(..).try_for_each(|record| table.row(&record, out)),
            None => Ok(()),
        }
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        match (&self.table, self.held.pop()) {
            (Some(table), _) => table.end(out),
            (None, Some(only)) => self.page(&only, out),
            (None, None) => Ok(()),
        }
    }

    /// A bad record has no page: its error goes to whoever reports errors.
    fn page(&mut self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        let palette = Palette { color: self.options.color };
        let page = match (record.puzzle(), record.diagram()) {
            (Some(puzzle), _) => page::page(&record.report, puzzle, palette),
            (None, Some(diagram)) if record.report.error.is_none() => {
                page::bare_page(&record.report, &diagram.setup, palette)
            }
            (None, _) => return Ok(()),
        };
        if self.pages > 0 {
            writeln!(out)?;
        }
        self.pages += 1;
        out.write_all(page.as_bytes())
    }
}

#[derive(Clone, Copy)]
struct Palette {
    color: bool,
}

impl Palette {
    fn paint(self, style: Style, text: &str) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.into() }
    }

    fn strong(self, text: &str) -> String {
        self.paint(Style::new().bold(), text)
    }

    fn faint(self, text: &str) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    fn alarming(self, text: &str) -> String {
        self.paint(AnsiColor::Red.on_default(), text)
    }
}

fn scale_name(rating: &Rating) -> String {
    match rating.scale.as_str() {
        LICHESS_SCALE => "Lichess's puzzle scale, not FIDE's".into(),
        other => format!("the scale \"{}\"", keymove_core::text::printable(other)),
    }
}

/// "1893 ± 171"
fn rating_with_sd(rating: &Rating) -> String {
    match rating.sd {
        Some(sd) => format!("{} ± {sd}", rating.value),
        None => rating.value.to_string(),
    }
}

/// "Anderssen - Kieseritzky", if the record names both.
fn players(report: &keymove_report::Report) -> Option<String> {
    let [white, black] =
        ["White", "Black"].map(|tag| report.meta.get(tag).filter(|name| name.len() > 1));
    Some(keymove_core::text::printable(&format!("{} - {}", white?, black?)))
}
