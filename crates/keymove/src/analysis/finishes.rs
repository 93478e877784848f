//! Taking the final mating combination from a whole game.

use keymove_core::{
    notation,
    shakmaty::{Chess, Color, Move, Position},
};
use keymove_formats::Record;
use keymove_solver::Solver;

use super::{RecordBudget, messages::Warning};

/// How a game's finish is taken.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finishes {
    /// How many of the winner's last moves. If set, it also cuts puzzles' lines that end in mate.
    pub length: Option<u16>,
    /// If set, a won game that stops this many moves or fewer before a forced mate is played out.
    pub resigned_within: Option<u16>,
}

impl Finishes {
    /// The length of the paper's combinations.
    pub const USUAL_LENGTH: u16 = 3;

    pub(super) fn apply(
        &self,
        solver: Option<&Solver>,
        record: &mut Record,
        budget: &RecordBudget,
    ) {
        let Some(puzzle) = record.puzzle() else { return };
        let is_game = record.game().is_some();
        if !is_game && (self.length.is_none() || puzzle.stipulation.is_some()) {
            return;
        }
        let (start, mut moves) = puzzle.from_start();
        let played = moves.len();
        let mut end = start.clone();
        moves.iter().for_each(|&m| end.play_unchecked(m));
        if !end.is_checkmate() || moves.is_empty() {
            match self.unplayed_mate(solver, record, &end, budget).filter(|_| is_game) {
                Some(rest) => moves.extend(rest),
                None if is_game => return record.skip("games that do not end in mate"),
                None => return,
            }
        }
        let wanted = 2 * usize::from(self.length.unwrap_or(Self::USUAL_LENGTH).max(1)) - 1;
        // The combination starts with the winner's move, and no later than the game's end.
        let before = moves.len().checked_sub(wanted).unwrap_or(1 - moves.len() % 2).min(played);
        if moves.len() > played {
            let rest = notation::numbered_line(&end, &moves[played..]);
            record.report.warn_of(Warning::MateNotPlayed(rest));
        }
        record.take_from_game(before, &moves[before..]);
    }

    fn unplayed_mate(
        &self,
        solver: Option<&Solver>,
        record: &Record,
        end: &Chess,
        budget: &RecordBudget,
    ) -> Option<Vec<Move>> {
        let moves = self.resigned_within?;
        let winner = match record.report.meta.get("Result")?.as_str() {
            "1-0" => Color::White,
            "0-1" => Color::Black,
            _ => return None,
        };
        let budget = budget.time(solver?.options().open_limits.time);
        solver?.mating_line_within(end, winner, moves, &budget)
    }
}
