//! Worksheets: puzzles in front, and their solutions at the end.

mod html;
mod pages;
#[cfg(test)]
mod tests;

use keymove_core::{Budget, Stopped};
use keymove_formats::{Record, Wording};
use keymove_report::{LICHESS_SCALE, Notation, RatingBasis};

use crate::{DrawError, Orientation, SheetError, board::View};

/// A size of paper.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// How many puzzles are on a page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[non_exhaustive]
pub enum PerPage {
    /// Two rows of two.
    #[serde(rename = "4")]
    Four,
    /// Three rows of two.
    #[default]
    #[serde(rename = "6")]
    Six,
    /// Four rows of three.
    #[serde(rename = "12")]
    Twelve,
}

impl PerPage {
    /// The columns and the rows.
    fn grid(self) -> (usize, usize) {
        [(2, 2), (2, 3), (3, 4)][self as usize]
    }
}

/// How a worksheet looks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// What stands at the top of each page.
    pub title: String,
    /// The size of the pages.
    pub paper: Paper,
    /// How many puzzles are on each.
    pub per_page: PerPage,
    /// Whether the ratings are printed.
    pub shows_ratings: bool,
    /// Whether the solutions are.
    pub shows_solutions: bool,
    /// Whether the hints of the puzzles that have an answer are.
    pub shows_hints: bool,
    /// Whose side of each board is at the bottom.
    pub orientation: Orientation,
    /// How moves are printed.
    pub notation: Notation,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            title: "Chess puzzles".into(),
            paper: Paper::A4,
            per_page: PerPage::Six,
            shows_ratings: true,
            shows_solutions: true,
            shows_hints: false,
            orientation: Orientation::Solver,
            notation: Notation::San,
        }
    }
}

/// One of several sheets that are printed together, each from a new page, with one answer key.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Part<'a> {
    /// What stands at the top of its pages.
    pub title: &'a str,
    /// Whose it is. Without that, it has a line for the name.
    pub owner: Option<&'a str>,
    /// Its puzzles, which are numbered from 1.
    pub records: &'a [Record],
}

impl<'a> Part<'a> {
    /// A sheet of `records`.
    pub fn new(title: &'a str, owner: Option<&'a str>, records: &'a [Record]) -> Self {
        Self { title, owner, records }
    }

    /// Whether the font of a PDF has every letter of its owner's name.
    pub fn has_printable_owner(&self) -> bool {
        !self.owner.is_some_and(crate::svg::needs_other_fonts)
    }

    /// What the answer key calls it, where the whole is called `title`.
    fn heading(&self, title: &str) -> String {
        let parts = [self.owner, Some(self.title).filter(|own| *own != title)];
        Vec::from_iter(parts.into_iter().flatten()).join(" · ")
    }
}

type Parts<'a> = [(Part<'a>, Vec<Item<'a>>)];

/// One puzzle of a sheet.
struct Item<'a> {
    view: View<'a>,
    words: Wording,
    /// Empty if it is hidden or unknown.
    rating: String,
}

impl Sheet {
    /// The records, in their order, as PDF.
    pub fn pdf(&self, records: &[Record]) -> Result<Vec<u8>, DrawError> {
        self.pdf_within(records, &Budget::unlimited()).map_err(|error| match error {
            SheetError::Draw(error) => error,
            SheetError::Stopped(stopped) => DrawError(stopped.to_string()),
        })
    }

    /// [`Self::pdf`], which stops at the budget's deadline or cancel. It counts no nodes.
    pub fn pdf_within(&self, records: &[Record], budget: &Budget) -> Result<Vec<u8>, SheetError> {
        self.pdf_of_parts(&[Part::new(&self.title, None, records)], budget)
    }

    /// [`Self::pdf_within`] for several sheets.
    pub fn pdf_of_parts(&self, parts: &[Part], budget: &Budget) -> Result<Vec<u8>, SheetError> {
        let pages =
            pages::pages(self, &self.laid_out(parts, budget)?, &self.footnote(parts), budget)?;
        crate::convert::pdf(&pages, &keymove_core::text::printable(&self.title), budget)
    }

    /// The records as one HTML file with no script, whose solutions unfold on a click.
    pub fn html(&self, records: &[Record]) -> String {
        self.html_within(records, &Budget::unlimited()).unwrap_or_default()
    }

    /// [`Self::html`], which stops at the budget's deadline or cancel. It counts no nodes.
    pub fn html_within(&self, records: &[Record], budget: &Budget) -> Result<String, SheetError> {
        self.html_of_parts(&[Part::new(&self.title, None, records)], budget)
    }

    /// [`Self::html_within`] for several sheets.
    pub fn html_of_parts(&self, parts: &[Part], budget: &Budget) -> Result<String, SheetError> {
        Ok(html::document(self, &self.laid_out(parts, budget)?, &self.footnote(parts), budget)?)
    }

    fn laid_out<'a>(&self, parts: &[Part<'a>], budget: &Budget) -> Result<Box<Parts<'a>>, Stopped> {
        parts.iter().map(|&part| Ok((part, self.items(part.records, budget)?))).collect()
    }

    fn items<'a>(&self, records: &'a [Record], budget: &Budget) -> Result<Vec<Item<'a>>, Stopped> {
        let item = |record: &'a Record| {
            let rating =
                record.report.known_rating().filter(|_| self.shows_ratings).map(|rating| {
                    format!("{}{rating}", if is_extrapolated(record) { "≈ " } else { "" })
                });
            let view = View::of(record, self.orientation)?;
            let mut words = Wording::of(record);
            let rows = words.solution.iter_mut().map(|(_, row)| row);
            let sentences = words.notes.iter_mut().chain(&mut words.remarks);
            for text in rows.chain(sentences).chain([&mut words.idea, &mut words.hint]) {
                *text = self.notation.write(text);
            }
            if !self.shows_hints {
                words.hint.clear();
            }
            Some(Item { view, words, rating: rating.unwrap_or_default() })
        };
        let mut items = Vec::new();
        for record in records {
            budget.check_interrupt()?;
            items.extend(item(record));
        }
        Ok(items)
    }

    fn footnote(&self, parts: &[Part]) -> String {
        let records = || parts.iter().flat_map(|part| part.records);
        let legend = if records().any(is_extrapolated) { " ≈ marks a rough guess." } else { "" };
        let mut reports = records().map(|record| &record.report);
        let scale =
            reports.find_map(|report| match report.library.as_ref().and_then(|it| it.rating) {
                Some(_) => Some(LICHESS_SCALE),
                None => Some(report.rating.as_ref()?.scale.as_str()),
            });
        match scale.filter(|_| self.shows_ratings) {
            Some(LICHESS_SCALE) => {
                format!("Ratings are estimates on Lichess’s puzzle scale, not FIDE’s.{legend}")
            }
            Some(scale) => format!("Ratings are estimates on the scale “{scale}”.{legend}"),
            None => String::new(),
        }
    }
}

/// A rating that a file states is taken at its word.
fn is_extrapolated(Record { report, .. }: &Record) -> bool {
    let held = report.library.as_ref().and_then(|held| held.rating);
    held.is_none_or(|it| it.basis == RatingBasis::Network)
        && report.rating.as_ref().is_some_and(|rating| rating.extrapolated)
}
