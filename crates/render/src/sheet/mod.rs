//! Worksheets: puzzles in front, and their solutions at the end.

mod html;
mod pages;
#[cfg(test)]
mod tests;

use keymove_core::{Budget, Stopped};
use keymove_formats::{Record, Wording};
use keymove_report::LICHESS_SCALE;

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
        }
    }
}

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
        let items = self.items(records, budget)?;
        let pages = pages::pages(self, &items, &self.footnote(records), budget)?;
        crate::convert::pdf(&pages, &keymove_core::text::printable(&self.title), budget)
    }

    /// The records as one HTML file with no script, whose solutions unfold on a click.
    pub fn html(&self, records: &[Record]) -> String {
        self.html_within(records, &Budget::unlimited()).unwrap_or_default()
    }

    /// [`Self::html`], which stops at the budget's deadline or cancel. It counts no nodes.
    pub fn html_within(&self, records: &[Record], budget: &Budget) -> Result<String, SheetError> {
        Ok(html::document(self, &self.items(records, budget)?, &self.footnote(records), budget)?)
    }

    fn items<'a>(&self, records: &'a [Record], budget: &Budget) -> Result<Vec<Item<'a>>, Stopped> {
        let item = |record: &'a Record| {
            let rating =
                record.report.rating.as_ref().filter(|_| self.shows_ratings).map(|rating| {
                    format!("{}{}", if rating.extrapolated { "≈ " } else { "" }, rating.value)
                });
            let view = View::of(record, self.orientation)?;
            let mut words = Wording::of(record);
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

    fn footnote(&self, records: &[Record]) -> String {
        let rating = records.iter().find_map(|record| record.report.rating.as_ref());
        match rating.filter(|_| self.shows_ratings).map(|rating| rating.scale.as_str()) {
            Some(LICHESS_SCALE) => {
                "Ratings are estimates on Lichess’s puzzle scale, not FIDE’s.".into()
            }
            Some(scale) => format!("Ratings are estimates on the scale “{scale}”."),
            None => String::new(),
        }
    }
}
