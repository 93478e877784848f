//! Figures in columns, for summaries.

use std::fmt;

use comfy_table::{CellAlignment, presets::NOTHING};
use keymove_core::text::printable;

const GAP: u16 = 3;

/// The first column is set to the left, and the others to the right.
pub struct Figures(comfy_table::Table);

impl Figures {
    /// A table with no rows yet.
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

    /// Sets these columns, which hold words, to the left too.
    #[must_use]
    pub fn with_words_in(mut self, columns: &[usize]) -> Self {
        for (_, column) in
            self.0.column_iter_mut().enumerate().filter(|(at, _)| columns.contains(at))
        {
            column.set_cell_alignment(CellAlignment::Left);
        }
        self
    }

    /// Adds a row.
    pub fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        self.0.add_row(cells.into_iter().map(|cell| printable(cell.as_ref())));
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.trim_fmt())
    }
}
