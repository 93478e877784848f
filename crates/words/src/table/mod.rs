//! One row a puzzle.

mod columns;

use std::io::{self, Write};

use keymove_core::{Puzzle, shakmaty::Chess, text::printable};
use keymove_report::{RankingGroup, Report, SectionSet, Verdict};
use unicode_width::UnicodeWidthStr;

use self::columns::{Column, Layout, layout};
use crate::{Palette, page::library::similar_lines, phrases::scale_name};

/// What a row of a [`Table`] is made from.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    report: &'a Report,
    puzzle: Option<&'a Puzzle>,
    is_from_game: bool,
}

impl<'a> Row<'a> {
    /// A bad record or a bare board has no `puzzle`.
    pub fn new(report: &'a Report, puzzle: Option<&'a Puzzle>, is_from_game: bool) -> Self {
        Self { report, puzzle, is_from_game }
    }
}

/// Results in columns. It is written row by row, so its widths are fixed by its first rows.
pub struct Table {
    palette: Palette,
    id_width: usize,
    layout: Layout,
    scale: Option<String>,
    any_extrapolated: bool,
    any_rough_beauty: bool,
    any_merit: bool,
    any_rough_merit: bool,
    /// In a ranking, the group of the last row, if there is one yet.
    ranking: Option<Option<RankingGroup>>,
}

impl Table {
    /// Writes the titles, for `sections` and any that the `first` rows have. In a `ranking`,
    /// each group of rows gets a heading.
    pub fn begin(
        first: &[Row],
        sections: SectionSet,
        ranking: bool,
        palette: Palette,
        out: &mut impl Write,
    ) -> io::Result<Self> {
        let widest = first.iter().map(|row| row.report.id.width()).max().unwrap_or(0);
        let sections = first.iter().fold(sections, |all, row| all | SectionSet::of(row.report));
        let table = Self {
            palette,
            // Later ids are often longer: counters grow, and so do names.
            id_width: (widest + 4).clamp(6, 40),
            layout: layout(sections, first),
            scale: None,
            any_extrapolated: false,
            any_rough_beauty: false,
            any_merit: first.iter().any(|row| row.report.merit.is_some()),
            any_rough_merit: false,
            ranking: ranking.then_some(None),
        };
        let titles = table.cells("Id", |column| column.title.into());
        writeln!(out, "{}", table.palette.strong(&titles))?;
        Ok(table)
    }

    fn cells(&self, id: &str, cell: impl Fn(&Column) -> String) -> String {
        let cells = self.layout.columns.iter().map(|column| padded(&cell(column), column.width));
        (padded(id, self.id_width) + &cells.collect::<String>()).trim_end().into()
    }

    /// Writes one row, with its notes and warnings below it.
    pub fn row(&mut self, row: Row, out: &mut impl Write) -> io::Result<()> {
        let report = row.report;
        let indent = padded("", self.id_width);
        self.head_group(RankingGroup::of(report), out)?;
        self.any_rough_beauty |=
            report.beauty.as_ref().is_some_and(|beauty| beauty.partial || beauty.unvalidated);
        self.any_rough_merit |= report.merit.as_ref().is_some_and(|merit| merit.unvalidated);
        // The columns of a bare board do not look at a puzzle.
        let stand_in = Puzzle::new(Chess::new());
        let Some(puzzle) = row.puzzle.or(report.error.is_none().then_some(&stand_in)) else {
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
        if let Some(answer) = report.answer.as_ref().filter(|it| !it.summary.is_empty()) {
            writeln!(out, "{indent}{}", printable(&answer.summary))?;
        }
        for line in report.similar.iter().flat_map(|similar| similar_lines(similar)) {
            writeln!(out, "{indent}{line}")?;
        }
        let solution = report.solution.iter();
        let stats = solution.clone().flat_map(|found| &found.stats);
        let notes = solution.flat_map(|found| &found.notes).map(|note| format!("note: {note}"));
        let illegal = report
            .legality
            .iter()
            .filter(|found| found.verdict == Verdict::Illegal && !self.layout.has_reasons);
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

    /// Writes the legend.
    pub fn end(&self, out: &mut impl Write) -> io::Result<()> {
        let legend = [
            self.scale.as_ref().map(|scale| format!("Ratings are on {scale}; ± is one standard deviation.")),
            self.any_extrapolated.then(|| "* Extrapolated: it is unlike puzzles from games, so the rating is a rough guess.".into()),
            self.any_merit.then(|| "Merit: how a judge would rank it, and the share of published problems with its task that score lower.".into()),
            (self.any_merit && self.any_rough_merit).then(|| "~ beside a merit: the model was tested on mates in two and three.".into()),
            self.layout.has_percentile.then(|| "Above: the share of reference games or compositions of that length that score lower.".into()),
            self.any_rough_beauty.then(|| "~ Partial (no mate), or unvalidated (no directmate).".into()),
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
