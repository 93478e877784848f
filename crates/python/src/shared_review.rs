//! A review whose games are shared out on a cluster.

use keymove::{
    chess::Coded,
    ops::{AnyRequest, Host, Operation, Reviewing, Step, Steps, requests::Review},
};
use pyo3::prelude::*;

use crate::{
    Source,
    errors::{OptionError, raise},
    inputs,
};

/// The request that these flags make. Players and games go in and out as JSON.
#[pyclass(frozen)]
pub struct SharedReview(Vec<String>);

impl SharedReview {
    fn request(&self) -> PyResult<Box<Review>> {
        match Operation::Review.request_from_flags(&self.0).map_err(raise)? {
            AnyRequest::Review(request) => Ok(request),
            _ => Err(OptionError::new_err("these are not the flags of a review")),
        }
    }

    fn start(&self, py: Python, players: &str, sources: Vec<Source>) -> PyResult<Reviewing> {
        let (request, players) = (self.request()?, serde_json::from_str(players).map_err(raise)?);
        py.detach(|| request.start_for(players, inputs(sources), &Host::default())).map_err(raise)
    }
}

#[pymethods]
impl SharedReview {
    #[new]
    fn new(py: Python, flags: Vec<String>) -> PyResult<Self> {
        let review = Self(flags);
        review.start(py, "[]", Vec::new())?;
        Ok(review)
    }

    /// Who is reviewed, and perhaps a note with its code.
    fn players(
        &self,
        py: Python,
        sources: Vec<Source>,
    ) -> PyResult<(String, Option<(String, String)>)> {
        let request = self.request()?;
        let found = py.detach(|| request.players(&inputs(sources), &Host::default()));
        let (players, notice) = found.map_err(raise)?;
        let note = notice.map(|notice| (notice.to_string(), notice.code().into()));
        Ok((serde_json::to_string(&players).map_err(raise)?, note))
    }

    /// Each player's games with their moments, and the records of the games that are bad.
    fn search(&self, py: Python, players: &str, source: Source) -> PyResult<(String, Vec<String>)> {
        let (mut run, mut bad) = (self.start(py, players, vec![source])?, Vec::new());
        while let Some(step) = py.detach(|| run.step()) {
            match step {
                Step::Bad(game) => bad.push(serde_json::to_string(&game.report).map_err(raise)?),
                Step::Unreadable(error) => return Err(raise(error)),
                Step::Failed(error) => return Err(raise(error)),
                Step::Done(_) | Step::Notice(_) | Step::Waiting => {}
            }
        }
        Ok((serde_json::to_string(&run.games()).map_err(raise)?, bad))
    }

    /// The reviews, from all the games that were searched.
    fn gather(&self, py: Python, players: &str, games: &str) -> PyResult<Vec<String>> {
        let mut run = self.start(py, players, Vec::new())?;
        run.add_games(&serde_json::from_str::<Vec<_>>(games).map_err(raise)?);
        let reviews = py.detach(|| run.into_reviews());
        reviews.iter().map(serde_json::to_string).collect::<Result<_, _>>().map_err(raise)
    }
}
