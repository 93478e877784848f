//! Reviews of players.

use keymove::{
    chess::Coded,
    ops::{Host, Step, Steps, requests::Review},
    render::{Paper, reviews_html},
    words::{Palette, review::Handout},
};
use pyo3::prelude::*;

use crate::{
    Source,
    errors::{PuzzleError, raise},
    inputs,
    requests::{self, Pairs},
};

/// Each review as JSON, and each note with its code.
type Reviews = (Vec<String>, Vec<(String, String)>);

/// A bad game is an error unless `skips_bad`.
#[pyfunction]
pub fn review(
    py: Python,
    options: Pairs,
    sources: Vec<Source>,
    skips_bad: bool,
) -> PyResult<Reviews> {
    let request: Review = requests::options(options).parse().map_err(raise)?;
    let mut run = py.detach(|| request.start(inputs(sources), &Host::default())).map_err(raise)?;
    let mut notes = Vec::new();
    while let Some(step) = py.detach(|| run.step()) {
        py.check_signals()?;
        match step {
            Step::Bad(game) if !skips_bad => {
                return Err(PuzzleError::new_err(game.report.located_error().unwrap_or_default()));
            }
            Step::Unreadable(error) => return Err(raise(error)),
            Step::Failed(error) => return Err(raise(error)),
            Step::Notice(notice) => notes.push((notice.to_string(), notice.code().into())),
            Step::Bad(_) | Step::Done(_) | Step::Waiting => {}
        }
    }
    let reviews = py.detach(|| run.into_reviews());
    Ok((reviews.iter().map(serde_json::to_string).collect::<Result<_, _>>().map_err(raise)?, notes))
}

/// A review as the terminal shows it, or as a web page.
#[pyfunction]
pub fn review_page(json: &str, html: bool) -> PyResult<String> {
    let review = serde_json::from_str(json).map_err(raise)?;
    Ok(if html {
        reviews_html(&[review], Paper::A4)
    } else {
        Handout::of(&review).text(Palette::new(false))
    })
}
