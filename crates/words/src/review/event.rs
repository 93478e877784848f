//! One moment of a game, in a sentence or two.

use keymove_core::{
    Puzzle, Theme, notation,
    shakmaty::{Chess, Move},
};
use keymove_report::MomentKind;

use super::themes::named;

/// What a player did about a tactic.
#[derive(Debug, Clone, Copy)]
pub struct Event<'a> {
    /// Whether the tactic was the player's, was threatened, or was allowed.
    pub kind: MomentKind,
    /// The position in which the player moved.
    pub position: &'a Chess,
    /// The move.
    pub played: Move,
    /// The best move there, against a threat.
    pub best: Move,
    /// Whether the tactic was found or met; if it was allowed, whether the opponent found it.
    pub is_found: bool,
    /// The tactic.
    pub tactic: &'a Puzzle,
    /// Its theme.
    pub theme: Theme,
    /// What it wins, unless it mates.
    pub prize: Option<&'a str>,
}

impl Event<'_> {
    /// "23.Qd2 misses 23.Nf7+ Kg8 24.Nxd8, winning a rook (a fork)."
    pub fn in_words(&self) -> String {
        let [played, best] = [self.played, self.best].map(|m| notation::numbered(self.position, m));
        let line = notation::numbered_line(self.tactic.position(), self.tactic.line());
        let tactic = match (self.prize, named(self.theme).one) {
            (None, _) => format!("mate in {}: {line}", self.tactic.solver_moves()),
            (Some(prize), "") => format!("{line}, winning {prize}"),
            (Some(prize), idea) => format!("{line}, winning {prize} ({idea})"),
        };
        match (self.kind, self.is_found) {
            (MomentKind::Threat, true) => format!("{played} meets the threat of {tactic}."),
            (MomentKind::Threat, false) => {
                format!("{played} overlooks the threat of {tactic}. {best} was better.")
            }
            (MomentKind::Allowed, true) => format!("{played} allows {tactic}."),
            (MomentKind::Allowed, false) => {
                format!("{played} allows {tactic}. The opponent missed it.")
            }
            (_, false) => format!("{played} misses {tactic}."),
            (_, true) if self.tactic.line().first() == Some(&self.played) => {
                format!("Right. The point is {tactic}.")
            }
            (_, true) => format!("{played} is good. Another way was {tactic}."),
        }
    }
}
