//! Courses.

use std::ops::RangeInclusive;

use clap::{Args, value_parser};

use super::Sheet;
use crate::{analysis::Selection, ops::booklet::Weeks};

/// Some weeks of rising sheets.
#[derive(Args)]
#[command(
    mut_arg("rating", |rating| rating.value_parser(parse_ratings).value_name("RATING|FIRST..LAST").help_heading("Pupils").help("For a solver of this rating, who is no pupil; or from one rating to another")),
    mut_arg("count", |count| count.help("How many puzzles a week [default: 12]")),
    mut_arg("pupil", |pupil| pupil.help("For this pupil; the library remembers the sheets that are printed. Repeat it for several")),
    mut_arg("title", |title| title.help("What the document and its answer key are called")),
    mut_args(|it| if ["again", "like", "level", "sort", "reverse", "top", "sound", "min_beauty"].contains(&it.get_id().as_str()) { it.hide(true) } else { it }),
)]
pub struct Course {
    /// How many weeks, with one sheet each
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(1..=52))]
    weeks: u8,

    /// By how many points each week is harder than the last [default: 25]
    #[arg(long, value_name = "POINTS", value_parser = value_parser!(i32).range(0..=500))]
    step: Option<i32>,

    #[command(flatten)]
    sheet: Sheet,
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<i32>, &'static str> {
    let range = text.parse().map(|one| one..=one).or_else(|_| Selection::parse_rating(text));
    let is_closed = |range: &RangeInclusive<i32>| *range.start() >= 0 && *range.end() <= 4000;
    range.ok().filter(is_closed).ok_or("write it as 1200, or as 1200..1400")
}

impl Course {
    /// The request for its sheets.
    pub fn into_sheet(mut self) -> Sheet {
        self.sheet.weeks = Some(Weeks { count: self.weeks.into(), step: self.step });
        self.sheet
    }
}
