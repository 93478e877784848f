//! Retro analysis, filling in reports.

use std::time::Instant;

use keymove_core::{
    Diagram, color_name, notation,
    shakmaty::{Bitboard, Chess, EnPassantMode, Move, Position, Setup},
};
use keymove_formats::Record;
use keymove_report::{Legality, Verdict};
use keymove_retro::{Closure, STATISTICS, Summary, USUAL_DEPTH, find_proof_game, obstacle};
use keymove_solver::Limits;

/// Fills in `legality`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Arbiter {
    /// What counts as sensible.
    pub closure: Closure,
    /// How many moves are taken back.
    pub depth: u8,
    /// Whether to search for a proof game.
    pub proves: bool,
    /// The budget of that search.
    pub limits: Limits,
    /// Games from the opening position, any position of which they prove legal.
    pub proof_games: Vec<Vec<Move>>,
    /// Which records are judged.
    pub judging: Judging,
}

/// Which records an [`Arbiter`] takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judging {
    /// Any board as it is stated, even one that no move can be played on, and the end of a whole game.
    AnyBoard,
    /// Every puzzle.
    Puzzles,
    /// Those with a stipulation.
    Problems,
}

impl Default for Arbiter {
    fn default() -> Self {
        Self {
            closure: Closure::of_real_games().clone(),
            depth: USUAL_DEPTH,
            proves: false,
            limits: Limits::nodes(10_000_000),
            proof_games: Vec::new(),
            judging: Judging::Puzzles,
        }
    }
}

impl Arbiter {
    pub(crate) fn apply(&self, record: &mut Record) {
        let puzzle = record.puzzle();
        if self.judging == Judging::Problems
            && puzzle.is_none_or(|puzzle| puzzle.stipulation.is_none())
        {
            return;
        }
        let stated =
            record.diagram().filter(|_| puzzle.is_none_or(|puzzle| puzzle.setup().is_none()));
        let diagram = match (stated, puzzle) {
            (Some(stated), _) if self.judging == Judging::AnyBoard => stated.clone(),
            (_, Some(puzzle)) => {
                let mut diagram = stated.cloned().unwrap_or_else(|| Setup::empty().into());
                diagram.setup = puzzle.position().to_setup(EnPassantMode::Legal);
                diagram
            }
            (_, None) => return,
        };
        let played =
            record.game().and_then(|game| Some(game.moves()[..game.puzzle_starts_after?].to_vec()));
        let legality = self.judge(&diagram, played);
        if !self.proof_games.is_empty() && legality.verdict == Verdict::Unknown {
            record.report.warn("no proof game that was supplied reaches this position");
        }
        record.report.legality = Some(legality);
        record.keep_as_board();
    }

    /// Judges a diagram. `played` is a game that is known to reach it, if there is one.
    pub fn judge(&self, diagram: &Diagram, played: Option<Vec<Move>>) -> Legality {
        let mut legality = Legality::default();
        let mut setup = diagram.setup.clone();
        // Rights that are only assumed prove nothing.
        let obstacle_to = |setup: &Setup| match diagram.states_rights {
            true => obstacle(setup, self.depth),
            false => keymove_retro::obstacle_without_rights(setup, self.depth),
        };
        let mut found = played.is_none().then(|| obstacle_to(&setup)).flatten();
        if let Some(first) = found.clone().filter(|_| !diagram.states_turn) {
            let other = Setup {
                turn: !setup.turn,
                castling_rights: Bitboard::EMPTY,
                ep_square: None,
                ..setup.clone()
            };
            let (assumed, side) = (color_name(setup.turn), color_name(other.turn));
            match obstacle_to(&other) {
                None => {
                    legality
                        .reasons
                        .push(format!("{side} must be to move: with {assumed} to move, {first}"));
                    (setup, found) = (other, None);
                }
                Some(second) if second != first => {
                    legality.reasons.push(format!("with {side} to move, {second}"))
                }
                Some(_) => {}
            }
        }
        if let Some(found) = found {
            legality.verdict = Verdict::Illegal;
            legality.reasons.insert(0, found.to_string());
        } else if let Some(game) = played.or_else(|| self.proof_game(&setup, diagram.states_rights))
        {
            (legality.verdict, legality.proof_game) =
                (Verdict::Legal, Some(game.into_iter().map(Into::into).collect()));
        } else if self.proves {
            legality.reasons.push("no proof game was found within the budget".into());
        }
        let objections = self.closure.objections(&setup);
        legality.sensible = objections.is_empty();
        let is_said = |text: &String| legality.reasons.contains(text);
        let said: Vec<String> =
            objections.iter().map(ToString::to_string).filter(|text| !is_said(text)).collect();
        legality.reasons.extend(said.iter().map(|text| format!("not sensible: {text}")));
        legality.statistics =
            STATISTICS.into_iter().map(String::from).zip(Summary::of(&setup.board).0).collect();
        legality
    }

    fn proof_game(&self, target: &Setup, are_rights_stated: bool) -> Option<Vec<Move>> {
        let supplied = self.proof_games.iter().find_map(|game| {
            let is_target = |(plies, position): &(usize, Chess)| {
                *position.board() == target.board
                    && position.turn() == target.turn
                    && (!are_rights_stated || keymove_retro::reaches(&game[..*plies], target))
            };
            let (plies, _) = notation::positions(&Chess::new(), game)
                .into_iter()
                .enumerate()
                .rfind(is_target)?;
            Some(game[..plies].to_vec())
        });
        let deadline = self.limits.time.and_then(|time| Instant::now().checked_add(time));
        // With no nodes it still knows the opening position.
        let nodes = if self.proves { self.limits.nodes.unwrap_or(u64::MAX) } else { 0 };
        supplied.or_else(|| find_proof_game(target, nodes, deadline))
    }
}
