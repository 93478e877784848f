//! Finding the moments of one game that make puzzles.

use keymove_core::{
    Budget, Play, Puzzle, Stipulation, material_value, notation,
    shakmaty::{Chess, Color, Move, Position},
};
use keymove_formats::Record;
use keymove_report::Status;
use keymove_tactics::{Analyst, Effort, EngineError, NoLine, Score, Tactic, Wanted, lichess_line};

use super::{Miner, Profile, Rejections, puzzle};

/// By how much the opponent's move must raise the solver's winning chances, on Lichess.
const SWING: f64 = 0.6;
/// Above this, the solver was already winning.
const ALREADY_WINNING: i32 = 300;
/// A cheap search is rough, and a comment's scale unknown, so they are held to these in place of Lichess's +200, 0.6 and 0.7.
const ROUGH_WIN: i32 = 140;
const ROUGH_SWING: f64 = 0.35;
const ROUGH_LEAD: f64 = 0.45;
/// The search between the screening and the full one.
const SECOND_LOOK: Effort = Effort::nodes(30_000);

type Verdict = Result<Result<Tactic, &'static str>, EngineError>;

/// A position's score, and whether it is only from the screening.
#[derive(Clone, Copy)]
struct Estimate {
    score: Score,
    is_rough: bool,
}

struct Search<'a> {
    miner: &'a Miner,
    game: &'a Record,
    budget: &'a Budget,
    positions: Vec<Chess>,
    moves: Vec<Move>,
    puzzles: Vec<Record>,
    rejected: Rejections,
    /// The positions before this ply are on the line of a puzzle already found.
    covered: usize,
}

/// What one game gave, before its puzzles are analysed.
#[derive(Default)]
pub(super) struct Moments {
    pub puzzles: Vec<Record>,
    pub rejected: Rejections,
    pub is_cut_short: bool,
}

pub(super) fn search(miner: &Miner, game: &mut Record, budget: &Budget) -> Moments {
    let Some((start, moves)) = game.puzzle().map(Puzzle::from_start) else {
        return Default::default();
    };
    let positions = notation::positions(start, &moves);
    let mut search = Search {
        miner,
        game,
        budget,
        positions,
        moves,
        puzzles: Vec::new(),
        rejected: Rejections::new(),
        covered: 0,
    };
    let has_player =
        miner.options.player.is_none() || Color::ALL.into_iter().any(|side| search.is_player(side));
    let outcome = match miner.options.mates_within {
        _ if !has_player => Ok(()),
        Some(most) => search.for_mates(most),
        None => search.with_engine(),
    };
    let Search { puzzles, mut rejected, .. } = search;
    let is_cut_short = outcome == Err(EngineError::OutOfBudget);
    match outcome {
        Ok(()) if !has_player => game.skip("games without that player"),
        Ok(()) => {}
        Err(error @ EngineError::OutOfBudget) => {
            *rejected.entry(error.to_string()).or_default() += 1
        }
        Err(error) => game.fail_with(error),
    }
    Moments { puzzles, rejected, is_cut_short }
}

fn material_lead(position: &Chess) -> i32 {
    let sign = |side: Color| if side == position.turn() { 1 } else { -1 };
    position
        .board()
        .iter()
        .map(|(_, man)| sign(man.color) * i32::from(material_value(man.role)))
        .sum()
}

impl Search<'_> {
    fn is_player(&self, side: Color) -> bool {
        let words = |name: &str| {
            name.to_lowercase()
                .split([' ', ',', '.'])
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let tag = words(
            self.game.report.meta.get(keymove_core::color_name(side)).map_or("", String::as_str),
        );
        self.miner
            .options
            .player
            .as_deref()
            .is_none_or(|name| words(name).iter().all(|word| tag.contains(word)))
    }

    /// Whether the chance at `ply` is the player's own, and whether it is one that the player gave.
    fn roles(&self, ply: usize) -> (bool, bool) {
        let (options, solver) = (&self.miner.options, self.positions[ply].turn());
        (
            self.is_player(solver) && (options.missed || !options.blunders),
            options.blunders && self.is_player(!solver),
        )
    }

    fn plies(&self) -> Vec<usize> {
        (1..self.positions.len())
            .filter(|&ply| self.roles(ply) != (false, false) && !self.positions[ply].is_game_over())
            .collect()
    }

    /// Applies the rules that need no search, then `build`, and files the result.
    fn consider(
        &mut self,
        ply: usize,
        build: impl FnOnce(&Self) -> Verdict,
    ) -> Result<(), EngineError> {
        let position = &self.positions[ply];
        let verdict = match () {
            () if ply < self.covered => Err("it continues an earlier puzzle"),
            () if position.legal_moves().len() < 2 => Err(NoLine::NoChoice.reason()),
            () if self.positions[..ply].contains(position) => Err("the position is a repetition"),
            () if self.miner.options.profile == Profile::Lichess && material_lead(position) > 0 => {
                Err("the solver was already ahead in material")
            }
            () => build(self)?,
        };
        let reason = match verdict {
            Ok(tactic) => {
                let engine = self
                    .miner
                    .options
                    .mates_within
                    .is_none()
                    .then(|| self.miner.engine.engine_for(&self.positions[0]).name());
                let record =
                    puzzle::record(self.game, &self.positions, &self.moves, ply, &tactic, engine);
                let origin = record.report.origin.clone().unwrap_or_default();
                self.covered = ply + origin.followed + 1;
                if !self.miner.options.missed
                    || self.roles(ply).1
                    || (!origin.found && origin.played.is_some())
                {
                    self.puzzles.push(record);
                    return Ok(());
                }
                "the player did not miss it"
            }
            Err(reason) => reason,
        };
        *self.rejected.entry(reason.into()).or_default() += 1;
        Ok(())
    }

    /// The game's time is for all its positions, but each may take all the nodes: one that holds no
    /// mate can use any number, and would starve the rest.
    fn for_mates(&mut self, most: u16) -> Result<(), EngineError> {
        for ply in self.plies() {
            let position = &self.positions[ply];
            match self.miner.solver.mating_line_within(position, position.turn(), most, self.budget)
            {
                Some(line) => self.consider(ply, |search| search.as_only_mate(ply, line))?,
                None => self.budget.check_interrupt()?,
            }
        }
        Ok(())
    }

    /// The mate, if no other move mates as quickly at any point before the last.
    fn as_only_mate(&self, ply: usize, line: Vec<Move>) -> Verdict {
        let length = line.len().div_ceil(2);
        for (step, position) in notation::positions(&self.positions[ply], &line)
            .into_iter()
            .step_by(2)
            .take(length - 1)
            .enumerate()
        {
            let mut problem = Puzzle::new(position);
            problem.stipulation = Stipulation::new(Play::Direct, (length - step) as u16).ok();
            if self.miner.solver.solve_within(&problem, self.budget).solution.status
                != Status::Sound
            {
                self.budget.check_interrupt()?;
                let fault = if step == 0 { NoLine::SeveralWin } else { NoLine::DualInMate };
                return Ok(Err(fault.reason()));
            }
        }
        Ok(Ok(Tactic::new(line, (1..=length as i32).rev().map(Score::mate_in).collect())))
    }

    fn with_engine(&mut self) -> Result<(), EngineError> {
        let engine = self.miner.engine.engine_for(&self.positions[0]);
        let mut analyst = Analyst::within(engine, self.budget.clone())?;
        let estimates = self.screen(&mut analyst)?;
        for ply in self.plies() {
            let (before, now) = (estimates[ply - 1], estimates[ply]);
            let played = estimates.get(ply + 1).map(|next| next.score.one_ply_earlier());
            // A strong move that was played shows a win that the screening may not see.
            let score =
                played.filter(|_| now.is_rough).map_or(now.score, |played| played.max(now.score));
            let (win, swing) = (Score::centipawns(ROUGH_WIN), ROUGH_SWING);
            let is_spoilt = self.miner.options.profile == Profile::Coach
                && played.is_some_and(|played| score.chances() - played.chances() > SWING);
            if score.is_winning_mate()
                || (score >= win && (score.chances() + before.score.chances() > swing || is_spoilt))
            {
                self.consider(ply, |search| search.build(&mut analyst, ply, before, is_spoilt))?;
            }
        }
        Ok(())
    }

    /// A score for every position. The search goes backwards, so that it knows what came of each.
    fn screen(&self, analyst: &mut Analyst) -> Result<Vec<Estimate>, EngineError> {
        let given = self.game.evaluations();
        let estimate = |(ply, position): (usize, &Chess)| -> Result<Estimate, EngineError> {
            if let Some(white) = given.get(&ply).and_then(|text| text.parse::<Score>().ok()) {
                return Ok(Estimate {
                    score: position.turn().fold_wb(white, -white),
                    is_rough: false,
                });
            }
            let best = analyst
                .unchecked_moves(position, Wanted::Best(1), self.miner.options.screening)?
                .pop();
            let at_the_end =
                if position.is_check() { Score::mate_in(0) } else { Score::centipawns(0) };
            Ok(Estimate { score: best.map_or(at_the_end, |best| best.score), is_rough: true })
        };
        let mut estimates =
            self.positions.iter().enumerate().rev().map(estimate).collect::<Result<Vec<_>, _>>()?;
        estimates.reverse();
        Ok(estimates)
    }

    fn build(
        &self,
        analyst: &mut Analyst,
        ply: usize,
        before: Estimate,
        is_spoilt: bool,
    ) -> Verdict {
        let (position, options) = (&self.positions[ply], &self.miner.options);
        if let [best, second] = &analyst.moves(position, Wanted::Best(2), SECOND_LOOK)?[..] {
            if best.score < Score::centipawns(ROUGH_WIN) && before.is_rough {
                return Ok(Err(NoLine::NoWin.reason()));
            }
            let is_rival = second.score >= Score::centipawns(ROUGH_WIN) || before.is_rough;
            if best.score.chances() - second.score.chances() < ROUGH_LEAD
                && is_rival
                && best.score != Score::mate_in(1)
            {
                return Ok(Err(NoLine::SeveralWin.reason()));
            }
        }
        let caution = options.caution.unwrap_or(analyst.engine.caution());
        let tactic = match lichess_line(analyst, position, options.effort, caution)? {
            Ok(tactic) if tactic.score().is_winning_mate() || is_spoilt => {
                return Ok(Ok(tactic));
            }
            Ok(tactic) => tactic,
            Err(none) => return Ok(Err(none.reason())),
        };
        let earlier = match before.is_rough {
            true => analyst
                .best(&self.positions[ply - 1], options.effort)?
                .map_or(before.score, |best| best.score),
            false => before.score,
        };
        Ok(match -earlier {
            had if options.profile == Profile::Lichess
                && had > Score::centipawns(ALREADY_WINNING) =>
            {
                Err("the solver was already winning")
            }
            had if tactic.score().chances() - had.chances() <= SWING => {
                Err("the opponent's move changed too little")
            }
            _ => Ok(tactic),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use keymove_core::Cancel;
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
        assert_eq!((mined.puzzles.len(), mined.is_cut_short), (2, false));
    }
}
