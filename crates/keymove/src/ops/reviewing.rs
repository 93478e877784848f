//! The games of some players, each once, gathered into their reviews.

use std::{collections::VecDeque, io};

use keymove_core::Budget;
use keymove_formats::Input;
use keymove_report::review::{Review, ReviewedGame};

use super::{Notice, Pass, Step, Steps, Tally};
use crate::{
    analysis::StreamOptions,
    games::review::{Dossier, Reviewed, Reviewer},
};

/// A review in progress. Its steps give each game as it is done.
pub struct Reviewing {
    pass: Pass<Reviewed>,
    pub(super) dossier: Dossier,
    budget: Budget,
    notices: VecDeque<Notice>,
    repeated: usize,
}

impl Reviewing {
    pub(super) fn start(
        inputs: Vec<Input>,
        reviewer: Reviewer,
        options: StreamOptions,
        notices: Vec<Notice>,
    ) -> io::Result<Self> {
        let (dossier, budget) = (Dossier::of(&reviewer), options.budget.clone());
        let pass = Pass::start(inputs, reviewer, options)?.of_games();
        Ok(Self { pass, dossier, budget, notices: notices.into(), repeated: 0 })
    }

    /// For each player, what the games so far have shown.
    pub fn games(&self) -> Vec<Vec<ReviewedGame>> {
        (0..self.dossier.players()).map(|place| self.dossier.games(place)).collect()
    }

    /// Takes the [games](Self::games) that other reviews of the same players have been through.
    pub fn add_games(&mut self, games: &[Vec<ReviewedGame>]) {
        games.iter().enumerate().for_each(|(place, own)| self.dossier.add_earlier(place, own));
    }

    /// The reviews of the games that have been given.
    pub fn into_reviews(self) -> Vec<Review> {
        let is_cut_short = self.pass.tally().is_cut_short();
        self.pass.stream.stop();
        let mut reviews = self.dossier.reviews(&self.budget);
        reviews.iter_mut().for_each(|review| review.is_cut_short = is_cut_short);
        reviews
    }
}

impl Steps for Reviewing {
    type Output = Reviewed;

    fn step(&mut self) -> Option<Step<Reviewed>> {
        if let Some(notice) = self.notices.pop_front() {
            return Some(Step::Notice(notice));
        }
        match self.pass.step() {
            Some(Step::Done(game)) if !self.dossier.add(&game) => {
                self.repeated += 1;
                Some(Step::Waiting)
            }
            None if self.repeated > 0 => {
                Some(Step::Notice(Notice::RepeatedGames(std::mem::take(&mut self.repeated))))
            }
            step => step,
        }
    }

    fn is_ready(&mut self) -> bool {
        !self.notices.is_empty() || self.pass.is_ready()
    }

    fn tally(&self) -> &Tally {
        self.pass.tally()
    }

    fn finish(&mut self) {
        self.pass.finish();
    }
}
