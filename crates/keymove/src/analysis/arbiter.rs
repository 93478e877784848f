//! Retro analysis, filling in reports.

use keymove_core::{
    Budget, ContentHash, Diagram, Stopped, color_name, notation,
    shakmaty::{Bitboard, Chess, EnPassantMode, Move, Position, Setup},
};
use keymove_formats::Record;
use keymove_report::{Legality, Section, Verdict};
use keymove_retro::{
    Closure, Obstacle, STATISTICS, Summary, USUAL_DEPTH, find_proof_game_within, obstacle_within,
    obstacle_without_rights_within,
};
use keymove_solver::Limits;

use super::{RecordBudget, messages::Warning, settings_hash};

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
    /// The nodes of that search, and the time of all the judging.
    pub limits: Limits,
    /// The nodes of the search for an obstacle, which also ends of itself within seconds.
    pub(super) obstacle_nodes: Option<u64>,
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
            obstacle_nodes: None,
            proof_games: Vec::new(),
            judging: Judging::Puzzles,
        }
    }
}

impl Arbiter {
    pub(super) fn settings(&self) -> ContentHash {
        let proof_games: Vec<_> =
            self.proof_games.iter().map(|it| notation::uci_line(it)).collect();
        let nodes = (self.limits.nodes, self.obstacle_nodes);
        settings_hash((self.closure.to_json(), self.depth, self.proves, nodes, proof_games))
    }

    pub(super) fn apply(&self, record: &mut Record, settings: ContentHash, budget: &RecordBudget) {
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
        let (legality, search) = self.inquire(&diagram, played, &budget.time(self.limits.time));
        if legality.verdict == Verdict::Unknown {
            if search.is_err() {
                record.report.warn_of(Warning::ObstacleSearchCut);
            }
            if !self.proof_games.is_empty() {
                record.report.warn_of(Warning::NoProofGameReaches);
            }
        }
        record.report.legality = Some(legality);
        record.stamp(Section::Legality, settings);
        record.keep_as_board();
    }

    /// Judges a diagram. `played` is a game that is known to reach it, if there is one.
    pub fn judge(&self, diagram: &Diagram, played: Option<Vec<Move>>) -> Legality {
        self.inquire(diagram, played, &Budget::new(None, self.limits.time)).0
    }

    fn obstacle(
        &self,
        setup: &Setup,
        are_rights_stated: bool,
        budget: &Budget,
    ) -> Result<Option<Obstacle>, Stopped> {
        let budget = &mut budget.share(self.obstacle_nodes, None);
        // Rights that are only assumed prove nothing.
        match are_rights_stated {
            true => obstacle_within(setup, self.depth, budget),
            false => obstacle_without_rights_within(setup, self.depth, budget),
        }
    }

    /// The judgement, and whether the search for an obstacle came to its end.
    fn inquire(
        &self,
        diagram: &Diagram,
        played: Option<Vec<Move>>,
        budget: &Budget,
    ) -> (Legality, Result<(), Stopped>) {
        let mut legality = Legality::default();
        let mut setup = diagram.setup.clone();
        let mut search = Ok(());
        let mut obstacle_to = |setup: &Setup| {
            let found = self.obstacle(setup, diagram.states_rights, budget);
            found.inspect_err(|&stopped| search = Err(stopped)).ok().flatten()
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
        } else if let Some(game) =
            played.or_else(|| self.proof_game(&setup, diagram.states_rights, budget))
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
        (legality, search)
    }

    fn proof_game(
        &self,
        target: &Setup,
        are_rights_stated: bool,
        budget: &Budget,
    ) -> Option<Vec<Move>> {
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
        // With no nodes it still knows the opening position.
        let nodes = if self.proves { self.limits.nodes } else { Some(0) };
        supplied.or_else(|| find_proof_game_within(target, &mut budget.share(nodes, None)).ok()?)
    }
}
