//! Reviews as pages that a pupil can be handed.

mod html;
mod pages;

use keymove_core::{Budget, text::printable};
use keymove_formats::Record;
use keymove_report::{MomentKind, review::Review};
use keymove_words::review::{Example, Handout};

use crate::{Orientation, Paper, SheetError, board::View, convert};

/// The reviews as PDF. Each starts on a new page, and ends with its solutions.
pub fn reviews_pdf(
    reviews: &[Review],
    paper: Paper,
    budget: &Budget,
) -> Result<Vec<u8>, SheetError> {
    let pages =
        reviews.iter().map(|review| pages::pages(review, &Handout::of(review), paper, budget));
    convert::pdf(&pages.collect::<Result<Vec<_>, _>>()?.concat(), &title(reviews), budget)
}

/// The reviews as one HTML file with no script, whose solutions unfold on a click.
pub fn reviews_html(reviews: &[Review], paper: Paper) -> String {
    html::document(reviews, &title(reviews), paper)
}

fn title(reviews: &[Review]) -> String {
    match reviews {
        [only] => printable(&format!("Review of {}", only.player)),
        _ => "Reviews".into(),
    }
}

/// Gives `draw` the example's board, from the side of the player who is reviewed.
fn with_view(review: &Review, example: &Example, draw: impl FnOnce(&View)) {
    let Some(moment) = review.moments.get(example.moment) else { return };
    let is_opponents =
        moment.origin.as_ref().is_some_and(|it| it.kind == Some(MomentKind::Allowed));
    let record = Record::from_report(moment.clone());
    let Some(solver) = record.puzzle().map(|puzzle| puzzle.solver()) else { return };
    let viewer = (solver ^ is_opponents).fold_wb(Orientation::White, Orientation::Black);
    View::of(&record, viewer).as_ref().map(draw);
}
