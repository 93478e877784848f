//! Finding the moments of one game that make puzzles.

use keymove_core::{
    Budget, color_name, notation,
    shakmaty::{Color, Position},
};
use keymove_formats::Record;
use keymove_tactics::{Analyst, EngineError, NoLine, Prospect, Score, Tactic};

use super::{
    Miner, Profile, Rejections,
    candidate::{Candidate, Verdict, skipped_by_lichess},
    mates, names,
    replay::Replay,
};

/// The same first move within so many plies is the same chance, still there.
const STILL_THERE: usize = 12;

/// A puzzle's line, which starts after so many plies of its game.
pub(crate) struct Moment {
    pub ply: usize,
    pub tactic: Tactic,
}

/// What one game gave, before its puzzles are analysed.
#[derive(Default)]
pub(crate) struct Moments {
    pub found: Vec<Moment>,
    pub rejected: Rejections,
    pub is_cut_short: bool,
}

/// Whose replies a line has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replies {
    Best,
    /// The game's, for as long as the player keeps to the line. Its moves need only be the only good ones.
    AsPlayed,
}

struct Search<'a> {
    miner: &'a Miner,
    replay: &'a Replay,
    /// The sides that are the wanted player's.
    sides: Vec<Color>,
    moments: Moments,
    /// The positions before this ply are on the line of a puzzle already found.
    covered: usize,
}

pub(super) fn search(
    miner: &Miner,
    game: &mut Record,
    replies: Replies,
    budget: &Budget,
) -> Moments {
    let Some(replay) = Replay::of(game) else { return Moments::default() };
    let name = |side| game.report.meta.get(color_name(side)).map_or("", String::as_str);
    let wanted = miner.options.player.as_deref();
    let is_wanted = |&side: &Color| wanted.is_none_or(|wanted| names::fits(wanted, name(side)));
    let sides = Vec::from_iter(Color::ALL.into_iter().filter(is_wanted));
    if let Some(nearest) = &miner.nearest {
        nearest.offer(Color::ALL.map(name));
    }
    if sides.is_empty() {
        game.skip("games without that player");
        return Moments::default();
    }
    let mut search =
        Search { miner, replay: &replay, sides, moments: Moments::default(), covered: 0 };
    let outcome = match miner.options.mates_within {
        Some(most) => search.for_mates(most, budget),
        None => search.with_engine(game, replies, budget),
    };
    if replies == Replies::Best {
        search.drop_saves_that_tell();
    }
    match outcome {
        Ok(()) => {}
        Err(error @ EngineError::OutOfBudget) => {
            search.moments.is_cut_short = true;
            search.reject(&error.to_string());
        }
        Err(error) => game.fail_with(error),
    }
    search.moments
}

impl Search<'_> {
    /// Whether the chance at `ply` is the player's own, and whether it is one that the player gave.
    fn roles(&self, ply: usize) -> (bool, bool) {
        let (options, solver) = (&self.miner.options, self.replay.positions[ply].turn());
        (
            self.sides.contains(&solver) && (options.missed || !options.blunders),
            options.blunders && self.sides.contains(&!solver),
        )
    }

    fn plies(&self) -> Vec<usize> {
        let positions = &self.replay.positions;
        let is_open =
            |&ply: &usize| self.roles(ply) != (false, false) && !positions[ply].is_game_over();
        (1..positions.len()).filter(is_open).collect()
    }

    fn reject(&mut self, reason: &str) {
        *self.moments.rejected.entry(reason.into()).or_default() += 1;
    }

    /// Applies the rules that need no search, then `build`, and files the result.
    fn consider(&mut self, ply: usize, build: impl FnOnce() -> Verdict) -> Result<(), EngineError> {
        let (replay, options) = (self.replay, &self.miner.options);
        let position = &replay.positions[ply];
        let objection = match options.profile {
            _ if ply < self.covered => Some("it continues an earlier puzzle"),
            _ if position.legal_moves().len() < 2 => Some(NoLine::NoChoice.reason()),
            _ if replay.positions[..ply].contains(position) => Some("the position is a repetition"),
            Profile::Lichess => skipped_by_lichess(replay, ply),
            Profile::Coach => None,
        };
        let tactic = match objection.map_or_else(build, |reason| Ok(Err(reason)))? {
            Ok(tactic) => tactic,
            Err(reason) => {
                self.reject(reason);
                return Ok(());
            }
        };
        self.covered = ply + replay.followed(ply, &tactic.line) + 1;
        let is_the_same = |earlier: &Moment| {
            let squares = |tactic: &Tactic| notation::squares(tactic.line[0]);
            ply - earlier.ply <= STILL_THERE && squares(&earlier.tactic) == squares(&tactic)
        };
        if self.moments.found.iter().any(is_the_same) {
            self.reject("the same chance came a few moves before");
        } else if options.missed
            && !self.roles(ply).1
            && replay.departure(ply, &tactic.line).is_none_or(|(at, _)| at > 0)
        {
            self.reject("the player did not miss it");
        } else {
            self.moments.found.push(Moment { ply, tactic });
        }
        Ok(())
    }

    /// A missed save and the win that followed are one moment, and each gives the other away.
    fn drop_saves_that_tell(&mut self) {
        let found = &mut self.moments.found;
        let wins =
            Vec::from_iter(found.iter().filter(|it| it.tactic.line.len() > 1).map(|it| it.ply));
        let tells =
            |it: &mut Moment| it.tactic.score() < Score::WINNING && wins.contains(&(it.ply + 1));
        for _ in 0..found.extract_if(.., tells).count() {
            self.reject("the next move's puzzle shows the same");
        }
    }

    /// The game's time is for all its positions, but each may take all the nodes: one that holds no
    /// mate can use any number, and would starve the rest.
    fn for_mates(&mut self, most: u16, budget: &Budget) -> Result<(), EngineError> {
        let miner = self.miner;
        for ply in self.plies() {
            let position = &self.replay.positions[ply];
            match miner.solver.mating_line_within(position, position.turn(), most, budget) {
                Some(mate) => {
                    self.consider(ply, || mates::as_only_win(miner, position, mate, budget))?
                }
                None => budget.check_interrupt()?,
            }
        }
        Ok(())
    }

    fn with_engine(
        &mut self,
        game: &Record,
        replies: Replies,
        budget: &Budget,
    ) -> Result<(), EngineError> {
        let (replay, options) = (self.replay, &self.miner.options);
        let engine = self.miner.engine.engine_for(&replay.positions[0]);
        let analyst = &mut Analyst::within(engine, budget.clone())?;
        let estimates = replay.screen(analyst, &game.evaluations(), options.screening)?;
        let caution = options.caution.unwrap_or(engine.caution());
        let usual = &Prospect::new(&replay.positions[0], options.effort, caution);
        for ply in self.plies() {
            let (candidate, is_a_blunder) =
                (Candidate::new(replay, &estimates, ply), self.roles(ply).1);
            match (options.profile, replies) {
                (Profile::Coach, Replies::Best) if candidate.seems_instructive() => {
                    self.consider(ply, || candidate.teaching_puzzle(analyst, usual, is_a_blunder))?
                }
                (Profile::Lichess, Replies::Best) if candidate.seems_a_gift() => {
                    self.consider(ply, || candidate.lichess_puzzle(analyst, usual))?
                }
                (_, Replies::AsPlayed) if candidate.seems_after_a_mistake() => {
                    self.consider(ply, || candidate.line_of_the_game(analyst, usual))?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use keymove_core::{Cancel, Puzzle, shakmaty::Chess};
    use keymove_rating::Shipped;
    use keymove_solver::Limits;

    use super::*;
    use crate::{
        analysis::{EngineChoice, Plan, Rater},
        games::{MineOptions, Mined},
    };

    fn mine(mates_within: Option<u16>, limits: Limits, budget: &Budget) -> Mined {
        let mut plan = Plan::mine();
        plan.tactics.engine = Some(EngineChoice::builtin());
        plan.tactics.limits = limits;
        let options = MineOptions { mates_within, ..MineOptions::default() };
        let miner = Miner::new(options, plan, || Rater::shipped(Shipped::Fast)).unwrap();
        let start = notation::fen(&Chess::new());
        let game = Puzzle::from_text(&start, "f3 e5 g4 Nc6 Nc3").unwrap();
        miner.mine_within(Record::from(game), budget)
    }

    #[test]
    fn a_game_is_cut_short_by_its_time_or_a_cancel() {
        let cancel = Cancel::new();
        cancel.cancel();
        let cancelled = Budget::unlimited().cancelled_by(cancel);
        let no_time = Limits::new(None, Some(Duration::ZERO));
        for mates_within in [Some(8), None] {
            assert!(mine(mates_within, no_time, &Budget::unlimited()).is_cut_short);
            assert!(mine(mates_within, Limits::default(), &cancelled).is_cut_short);
        }
    }

    #[test]
    fn a_node_limit_bounds_each_search_for_a_mate() {
        let mined = mine(Some(8), Limits::default(), &Budget::new(Some(1000), None));
        assert_eq!((mined.puzzles.len(), mined.is_cut_short), (1, false));
    }
}
