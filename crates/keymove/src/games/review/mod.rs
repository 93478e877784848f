//! Reviewing players: what each could win, had to stop and gave away, and what that says of them.
//!
//! ```
//! use keymove::formats::Input;
//! use keymove::games::review::{Dossier, ReviewOptions, Reviewer, Roster};
//! use keymove::{EngineChoice, Rater, Stream, StreamOptions, rating::Shipped};
//!
//! let games = vec![Input::text("a.pgn", "[White \"Anna\"]\n[Black \"Dan\"]\n\n1. f3 e5 2. g4 Nc6 *")];
//! let options = StreamOptions::default();
//! let players = vec![Roster::read(&games, &options).find("dan")?.0];
//! let rater = Rater::shipped(Shipped::Fast)?;
//! let reviewer = Reviewer::new(players, ReviewOptions::default(), EngineChoice::builtin(), rater);
//! let mut dossier = Dossier::of(&reviewer);
//! for game in Stream::start(games, reviewer, options)? {
//!     dossier.add(&game?);
//! }
//! let review = &dossier.reviews(&keymove::chess::Budget::unlimited())[0];
//! assert_eq!((review.attack.themes["mateIn1"].missed(), review.strength), (1, None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dossier;
mod focus;
mod roster;
mod strength;
mod trend;
mod turns;

use std::io::{self, Write};

pub use dossier::Dossier;
pub(crate) use dossier::is_worth_solving;
use keymove_core::{Budget, Cancel, shakmaty::Color};
use keymove_formats::{Entry, Record, write_reviewed_game};
use keymove_report::{
    Report,
    review::{Focus, Strength},
};
use keymove_solver::Limits;
use keymove_tactics::{Analyst, Effort, EngineError};
pub use roster::{Player, Roster};

use self::turns::Turns;
use super::replay::Replay;
use crate::analysis::{EngineChoice, Process, Rater, while_in_budget};

/// The strength that any of a player's `moments` show, and the themes to work on, with no examples.
/// Too few show neither.
pub fn assess(moments: &[Report]) -> (Option<Strength>, Vec<Focus>) {
    let trials = Vec::from_iter(moments.iter().filter_map(strength::Trial::of));
    let strength = strength::fit(&trials);
    (strength, strength.map(|_| focus::themes_to_work_on(&trials)).unwrap_or_default())
}

/// How the games are searched.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The search of a position that seems to hold something. Every position gets a fifth of it,
    /// and a miss is confirmed with five times as much.
    pub effort: Effort,
    /// The budget of each game. One that it cuts short is left out.
    pub limits: Limits,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { effort: Effort::nodes(12_000), limits: Limits::default() }
    }
}

/// Finds the moments of some players' games. It can be shared by threads.
#[derive(Debug)]
pub struct Reviewer {
    players: Vec<Player>,
    options: ReviewOptions,
    engine: EngineChoice,
    rater: Rater,
    stop: Cancel,
}

/// What one game showed.
#[derive(Debug)]
pub struct Reviewed {
    game: Record,
    /// For each of its players who is reviewed: the place among them, and the moments.
    sides: Vec<(usize, Vec<Report>)>,
}

impl AsRef<Record> for Reviewed {
    fn as_ref(&self) -> &Record {
        &self.game
    }
}

impl Reviewed {
    /// The whole game as PGN, with what was found, missed and allowed. A bad record gives nothing.
    pub fn write_pgn(&self, out: &mut impl Write) -> io::Result<()> {
        let moments = self.sides.iter().flat_map(|(_, moments)| moments);
        write_reviewed_game(&self.game, &Vec::from_iter(moments), out)
    }
}

impl Reviewer {
    /// A reviewer of `players`, who are from a [`Roster`] of the same games.
    pub fn new(
        players: Vec<Player>,
        options: ReviewOptions,
        engine: EngineChoice,
        rater: Rater,
    ) -> Self {
        Self { players, options, engine, rater, stop: Cancel::new() }
    }

    /// The moments of both sides in one game, whoever played it, in its order.
    pub fn moments_in(&self, game: &Record, budget: &Budget) -> Result<Vec<Report>, EngineError> {
        let Some(replay) = Replay::of(game) else { return Ok(Vec::new()) };
        let sides = self.moments(game, &replay, &Color::ALL.map(|side| (0, side)), budget)?;
        let mut moments = Vec::from_iter(sides.into_iter().flat_map(|(_, moments)| moments));
        moments.sort_by_key(|it| it.origin.as_ref().map(|origin| origin.ply));
        Ok(moments)
    }

    fn review(&self, mut game: Record, budget: &Budget) -> Reviewed {
        let place = |side| {
            let identity = roster::identity_of(&game.report, side)?;
            Some((self.players.iter().position(|it| it.goes_by(&identity))?, side))
        };
        let wanted = Vec::from_iter(Color::ALL.into_iter().filter_map(place));
        let mut sides = Vec::new();
        match Replay::of(&game) {
            None => {}
            Some(_) if wanted.is_empty() => game.skip("games without a player who is reviewed"),
            Some(replay) if replay.moves.is_empty() => game.skip("games with no moves"),
            Some(replay) => match self.moments(&game, &replay, &wanted, budget) {
                Ok(found) => sides = found,
                Err(EngineError::OutOfBudget) => game.skip("games that the limits cut short"),
                Err(error) => game.fail_with(error),
            },
        }
        Reviewed { game, sides }
    }

    fn moments(
        &self,
        game: &Record,
        replay: &Replay,
        wanted: &[(usize, Color)],
        budget: &Budget,
    ) -> Result<Vec<(usize, Vec<Report>)>, EngineError> {
        let ReviewOptions { effort, limits } = self.options;
        let budget =
            budget.clone().cancelled_by(self.stop.clone()).share(limits.nodes, limits.time);
        // Each side starts afresh, so that a review does not depend on who else is reviewed.
        let of_side = |&(place, side): &(usize, Color)| {
            let mut analyst =
                Analyst::within(self.engine.engine_for(&replay.positions[0]), budget.clone())?;
            let estimates = replay.screen(&mut analyst, &Default::default(), effort.times(0.2))?;
            let turns = Turns { game, replay, estimates, effort, rater: &self.rater };
            Ok((place, turns.moments(&mut analyst, side)?))
        };
        wanted.iter().map(of_side).collect()
    }
}

impl Process for Reviewer {
    type Output = Reviewed;

    fn batch_size(&self, _: &Entry) -> usize {
        1
    }

    fn process(&self, games: Vec<Record>) -> Vec<Reviewed> {
        self.process_within(games, &Budget::unlimited())
    }

    fn process_within(&self, games: Vec<Record>, budget: &Budget) -> Vec<Reviewed> {
        while_in_budget(games, budget, |game| self.review(game, budget))
    }

    // The engine is still needed for the examples, and ends with the dossier.
    fn stop(&self) {
        self.stop.cancel();
    }
}
