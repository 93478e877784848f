//! The answer to one puzzle, and the marking of an attempt at it.

use keymove_core::{Puzzle, text::printable};
use keymove_report::{Answer, Check};

use super::Page;
use crate::{
    answer::{self, Length},
    play,
};

pub(super) fn items(page: &mut Page, found: &Answer, puzzle: &Puzzle) {
    page.paragraph("Answer", &printable(&found.summary));
    if let Some(others) = answer::also_right(found, puzzle) {
        page.paragraph("", &others);
    }
    list(page, "Side lines", answer::side_lines(found, puzzle, Length::Whole));
    list(page, "Mistakes", answer::mistakes(found));
}

fn list(page: &mut Page, mut label: &str, sentences: impl IntoIterator<Item = String>) {
    for sentence in sentences {
        page.hanging(std::mem::take(&mut label), &sentence, 3);
    }
}

pub(super) fn check_items(page: &mut Page, check: &Check, puzzle: &Puzzle) {
    if !check.moves.is_empty() {
        page.paragraph("Attempt", &play::numbered_for(puzzle, &check.moves));
    }
    page.item("Verdict", &page.palette.strong(check.verdict.name()));
    page.paragraph("", &printable(&check.text));
}
