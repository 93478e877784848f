//! Figures in columns, for summaries.

use std::fmt;

use comfy_table::{CellAlignment, presets::NOTHING};
use keymove::chess::text::printable;

const GAP: u16 = 3;

/// The first column is set to the left, and the others to the right.
pub struct Table(comfy_table::Table);

impl Table {
    pub fn new<S: AsRef<str>>(titles: impl IntoIterator<Item = S>) -> Self {
        let mut table = Self(comfy_table::Table::new());
        table.0.load_preset(NOTHING);
        table.row(titles);
        for (at, column) in table.0.column_iter_mut().enumerate() {
            column.set_padding((if at == 0 { 0 } else { GAP }, 0));
            column.set_cell_alignment(if at == 0 {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        table
    }

    pub fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        self.0.add_row(cells.into_iter().map(|cell| printable(cell.as_ref())));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.trim_fmt())
    }
}
