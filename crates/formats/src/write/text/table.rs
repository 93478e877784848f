//! One row a puzzle.

use std::io::{self, Write};

use keymove_core::{Puzzle, notation, text::printable};
use keymove_report::Report;
use unicode_width::UnicodeWidthStr;

use super::{Palette, rating_with_sd, scale_name};
use crate::{
    Record, Sections, WriteOptions,
    write::{play, spaced},
};

struct Column {
    title: &'static str,
    width: usize,
    cell: fn(&Report, &Puzzle) -> Option<String>,
}

const RATING: Column = Column {
    title: "Rating",
    width: 11,
    cell: |report, _| {
        let rating = report.rating.as_ref()?;
        let padding = if rating.value < 1000 { " " } else { "" };
        Some(format!(
            "{padding}{}{}",
            rating_with_sd(rating),
            if rating.extrapolated { "*" } else { "" }
        ))
    },
};

const HARDEST: Column = Column {
    title: "Hardest",
    width: 11,
    cell: |report, puzzle| {
        let ply = report.rating.as_ref()?.hardest.checked_mul(2)?;
        Some(notation::numbered(puzzle.positions().get(ply)?, *puzzle.line().get(ply)?))
    },
};

const LINE: Column = Column {
    title: "Line",
    width: 34,
    cell: |_, puzzle| Some(shortened(play::main_line(puzzle), LINE.width)),
};

const THEMES: Column =
    Column { title: "Themes", width: 0, cell: |report, _| Some(report.themes.as_ref()?.join(" ")) };

const TASK: Column = Column {
    title: "Task",
    width: 5,
    cell: |report, _| Some(report.solution.as_ref()?.stipulation?.to_string()),
};

const STATUS: Column = Column {
    title: "Status",
    width: 11,
    cell: |report, _| Some(report.solution.as_ref()?.status.name().into()),
};

const KEYS: Column = Column {
    title: "Keys",
    width: 16,
    cell: |report, puzzle| {
        let keys =
            report.solution.as_ref()?.keys.iter().filter_map(|key| key.to_move(puzzle.position()));
        Some(shortened(spaced(keys.map(|key| notation::san(puzzle.position(), key))), KEYS.width))
    },
};

const SOLVABILITY: Column = Column {
    title: "Solvability",
    width: 15,
    cell: |report, _| {
        let found = report.solvability.as_ref()?;
        Some(format!("{:>5.0} {}", found.score, found.class.map_or("", |class| class.name())))
    },
};

/// The words of ASCII `text` that fit.
fn shortened(mut text: String, width: usize) -> String {
    if text.len() > width {
        text.truncate(text[..width - 1].rfind(' ').unwrap_or(width - 2));
        text += " …";
    }
    text
}

fn columns(sections: Sections) -> Vec<Column> {
    let Sections { rating, solution, solvability, .. } = sections;
    // With every section, a row has room for only the headline of each.
    let wanted = [
        (TASK, solution),
        (STATUS, solution),
        (KEYS, solution && !rating),
        (SOLVABILITY, solvability),
        (RATING, rating),
        (HARDEST, rating && !solution),
        (LINE, rating || solvability || !solution),
        (THEMES, rating),
    ];
    wanted.into_iter().filter_map(|(column, wanted)| wanted.then_some(column)).collect()
}

pub(super) struct Table {
    palette: Palette,
    id_width: usize,
    columns: Vec<Column>,
    scale: Option<String>,
    any_extrapolated: bool,
}

impl Table {
    pub fn begin(
        first: &[Record],
        options: &WriteOptions,
        out: &mut impl Write,
    ) -> io::Result<Self> {
        let widest = first.iter().map(|record| record.report.id.width()).max().unwrap_or(0);
        let table = Self {
            palette: Palette { color: options.color },
            // Later ids are often longer: counters grow, and so do names.
            id_width: (widest + 4).clamp(6, 40),
            columns: columns(first.iter().fold(options.sections, Sections::with_those_of)),
            scale: None,
            any_extrapolated: false,
        };
        let titles = table.cells("Id", |column| column.title.into());
        writeln!(out, "{}", table.palette.strong(&titles))?;
        Ok(table)
    }

    fn cells(&self, id: &str, cell: impl Fn(&Column) -> String) -> String {
        let cells = self.columns.iter().map(|column| padded(&cell(column), column.width));
        (padded(id, self.id_width) + &cells.collect::<String>()).trim_end().into()
    }

    pub fn row(&mut self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        let report = &record.report;
        let indent = padded("", self.id_width);
        let Some(puzzle) = record.puzzle() else {
            let error = format!("error: {}", printable(report.error.as_deref().unwrap_or("")));
            return writeln!(
                out,
                "{}{}",
                padded(&report.id, self.id_width),
                self.palette.alarming(&error)
            );
        };
        if let Some(rating) = &report.rating {
            self.scale.get_or_insert_with(|| scale_name(rating));
            self.any_extrapolated |= rating.extrapolated;
        }
        let cell = |column: &Column| (column.cell)(report, puzzle).unwrap_or_default();
        writeln!(out, "{}", self.cells(&report.id, cell))?;
        let solution = report.solution.iter();
        let stats = solution.clone().flat_map(|found| &found.stats);
        let notes = solution.flat_map(|found| &found.notes).map(|note| format!("note: {note}"));
        let mut remarks = notes
            .chain(stats.map(|stats| format!("{} nodes in {} s", stats.nodes, stats.seconds)))
            .chain(report.warnings.iter().map(|warning| format!("warning: {warning}")));
        remarks.try_for_each(|remark| {
            writeln!(out, "{indent}{}", self.palette.faint(&printable(&remark)))
        })
    }

    pub fn end(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(scale) = &self.scale else { return Ok(()) };
        let mut legend = format!("Ratings are on {scale}; ± is one standard deviation.");
        if self.any_extrapolated {
            legend +=
                "\n* Extrapolated: the network learnt from game positions with one winning line.";
        }
        writeln!(out, "\n{}", self.palette.faint(&legend))
    }
}

/// The text, safe for a terminal, filled out to `width`, and then the gap to the next column.
fn padded(text: &str, width: usize) -> String {
    let text = printable(text);
    let padding = width.saturating_sub(text.width()) + 2;
    text + &" ".repeat(padding)
}
