//! One row a puzzle.

use std::io::{self, Write};

use keymove_core::{Puzzle, shakmaty::Chess, text::printable};
use keymove_report::{RankingGroup, Verdict};
use unicode_width::UnicodeWidthStr;

use super::{
    Palette,
    columns::{ABOVE, Column, columns},
    scale_name,
};
use crate::{Record, Sections, WriteOptions};

pub(super) struct Table {
    palette: Palette,
    id_width: usize,
    columns: Vec<Column>,
    scale: Option<String>,
    any_extrapolated: bool,
    any_rough_beauty: bool,
    /// In a ranking, the group of the last row, if there is one yet.
    ranking: Option<Option<RankingGroup>>,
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
            columns: columns(first.iter().fold(options.sections, Sections::with_those_of), first),
            scale: None,
            any_extrapolated: false,
            any_rough_beauty: false,
            ranking: options.ranking.then_some(None),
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
        self.head_group(RankingGroup::of(report), out)?;
        self.any_rough_beauty |=
            report.beauty.as_ref().is_some_and(|beauty| beauty.partial || beauty.unvalidated);
        // The columns of a bare board do not look at a puzzle.
        let stand_in = Puzzle::new(Chess::new());
        let Some(puzzle) = record.puzzle().or(report.error.is_none().then_some(&stand_in)) else {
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
        let has_reasons = self.columns.iter().any(|column| column.title == "Reasons");
        let illegal = report
            .legality
            .iter()
            .filter(|found| found.verdict == Verdict::Illegal && !has_reasons);
        let mut remarks = notes
            .chain(
                illegal
                    .flat_map(|found| found.reasons.first())
                    .map(|reason| format!("illegal: {reason}")),
            )
            .chain(stats.map(|stats| format!("{} nodes in {} s", stats.nodes, stats.seconds)))
            .chain(report.warnings.iter().map(|warning| format!("warning: {warning}")));
        remarks.try_for_each(|remark| {
            writeln!(out, "{indent}{}", self.palette.faint(&printable(&remark)))
        })
    }

    fn head_group(&mut self, group: RankingGroup, out: &mut impl Write) -> io::Result<()> {
        if self.ranking.as_mut().is_none_or(|last| last.replace(group) == Some(group)) {
            return Ok(());
        }
        let heading = match group {
            RankingGroup::Problems(task) => format!("Sound {task}"),
            RankingGroup::Unsound => "Not ranked: unsound, or not proved sound".into(),
            RankingGroup::Illegal => "Not ranked: illegal".into(),
            RankingGroup::Bad => "Not ranked: could not be read".into(),
            _ => return Ok(()),
        };
        writeln!(out, "\n{}", self.palette.strong(&heading))
    }

    pub fn end(&self, out: &mut impl Write) -> io::Result<()> {
        let has = |wanted: &Column| self.columns.iter().any(|column| column.title == wanted.title);
        let legend = [
            self.scale.as_ref().map(|scale| format!("Ratings are on {scale}; ± is one standard deviation.")),
            self.any_extrapolated.then(|| "* Extrapolated: the network learnt from game positions with one winning line.".into()),
            has(&ABOVE).then(|| "Above: the share of reference games or compositions of that length that score lower.".into()),
            self.any_rough_beauty.then(|| "~ Partial (no mate), or unvalidated (a helpmate or selfmate).".into()),
        ];
        let legend: Vec<String> = legend.into_iter().flatten().collect();
        if legend.is_empty() {
            Ok(())
        } else {
            writeln!(out, "\n{}", self.palette.faint(&legend.join("\n")))
        }
    }
}

/// The text, safe for a terminal, filled out to `width`, and then the gap to the next column.
fn padded(text: &str, width: usize) -> String {
    let text = printable(text);
    let padding = width.saturating_sub(text.width()) + 2;
    text + &" ".repeat(padding)
}
