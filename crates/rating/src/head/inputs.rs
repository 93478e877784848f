//! What a head reads: the facts of the line, and then each network's view of it.

use crate::{
    EncodedPosition, Prediction,
    encoder::{LEVEL_MATERIAL, bit, scalar},
    prediction::{RATING_SPREAD, standard},
};

/// The most men in a textbook position.
pub const TEXTBOOK_MEN: usize = 16;
/// The most moves that the solver makes in one.
pub const TEXTBOOK_MOVES: usize = 3;

const FACTS: usize = 8;
const FIGURES: usize = 8;
pub(super) const EMBEDDING: usize = 256;

/// The input that is 1 if the puzzle is as small as a textbook's, and else 0.
pub(super) const IS_SMALL: usize = 0;

/// How many inputs there are with so many networks.
pub(super) const fn count(networks: usize) -> usize {
    FACTS + networks * (FIGURES + EMBEDDING)
}

/// The inputs for one line, given what each network made of it.
pub(super) fn of(line: &[EncodedPosition], views: &[Prediction]) -> Vec<f32> {
    let mut inputs = facts(line).to_vec();
    for view in views {
        inputs.extend(figures(view, &views[0]));
        inputs.extend(&view.embedding);
    }
    inputs
}

fn facts(line: &[EncodedPosition]) -> [f32; FACTS] {
    let first = &line[0];
    let has_man = |square: &usize| (0..12).any(|man| first.has(*square, bit::MAN + man));
    let men = (0..64).filter(has_man).count();
    let is = |place: usize| first.scalars[place] > 0;
    let lead = |place: usize| (f32::from(first.scalars[place]) - f32::from(LEVEL_MATERIAL)) / 10.0;
    [
        (men <= TEXTBOOK_MEN && line.len() <= TEXTBOOK_MOVES).into(),
        is(scalar::CHECKS).into(),
        is(scalar::CAPTURED).into(),
        is(scalar::ENDS_IN_MATE).into(),
        (line.len() as f32).ln(),
        (men as f32).ln(),
        lead(scalar::BALANCE).tanh(),
        lead(scalar::FINAL_BALANCE).tanh(),
    ]
}

fn figures(view: &Prediction, first_view: &Prediction) -> [f32; FIGURES] {
    let ratings = view.moves.iter().map(|m| standard(m.rating));
    let surprise: f32 = view.moves.iter().map(|m| m.surprise).sum();
    let rating = standard(view.rating);
    [
        rating,
        rating - standard(first_view.rating),
        view.sd.map_or(0.0, |sd| (sd / RATING_SPREAD).ln()),
        standard(view.moves[0].rating) - rating,
        ratings.clone().fold(f32::MIN, f32::max) - rating,
        ratings.fold(f32::MAX, f32::min) - rating,
        view.moves[0].surprise.ln_1p(),
        surprise.ln_1p(),
    ]
}
