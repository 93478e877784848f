//! What a library knows of a puzzle, and which of its puzzles are like it.

use keymove_core::text::{counted, printable};
use keymove_report::{Holding, RatingBasis, Report, Similar};

use super::Page;

/// Of more sources or similar puzzles, the rest are only counted.
const MOST_LISTED: usize = 20;

pub(super) fn holding_items(page: &mut Page, holding: &Holding, report: &Report) {
    let mut label = "Library";
    if let Some(rating) = holding.rating {
        let basis = match rating.basis {
            RatingBasis::File => "as it was imported",
            _ => "by the network",
        };
        let basis = match rating.attempts {
            0 => basis.into(),
            attempts => format!("after {}", counted(attempts as usize, "attempt")),
        };
        let words = format!("rated {} ± {}, {basis}", rating.value, rating.sd);
        page.paragraph(std::mem::take(&mut label), &words);
    }
    let sources = holding.sources.iter().filter_map(|listing| {
        Some(format!("{} in {}, from {}", listing.id, listing.collection.as_ref()?, listing.source))
    });
    for line in at_most(sources.collect()) {
        page.hanging(std::mem::take(&mut label), &line, 3);
    }
    if let Some(themes) =
        holding.themes.as_ref().filter(|it| report.themes.is_none() && !it.is_empty())
    {
        page.paragraph("Themes", &printable(&themes.join(", ")));
    }
}

pub(super) fn similar_items(page: &mut Page, similar: &[Similar]) {
    let mut label = "Similar";
    for line in similar_lines(similar) {
        page.hanging(std::mem::take(&mut label), &line, 3);
    }
}

/// "12 in Classics (Loyd, 1859): the same position, mirrored"
pub(crate) fn similar_lines(similar: &[Similar]) -> Vec<String> {
    let line = |it: &Similar| {
        let rating = it.rating.map(|rating| format!("rated {rating}"));
        let details =
            Vec::from_iter(Some(it.credit.clone()).filter(|it| !it.is_empty()).or(rating));
        let details = String::from_iter(details.iter().map(|it| format!(" ({it})")));
        format!("{} in {}{details}: {}", it.id, it.collection, it.text)
    };
    match similar {
        [] => vec!["nothing in the library is like it".into()],
        _ => at_most(similar.iter().map(line).collect()),
    }
}

fn at_most(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LISTED {
        let more = lines.split_off(MOST_LISTED - 1).len();
        lines.push(format!("and {more} more, which --format jsonl lists"));
    }
    lines.iter().map(|line| printable(line)).collect()
}
