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
    /// "23.Qd2 misses a fork: 23.Nf7+ Kg8 24.Nxd8 wins a rook."
    pub fn in_words(&self) -> String {
        let [played, best] = [self.played, self.best].map(|m| notation::numbered(self.position, m));
        let line = notation::numbered_line(self.tactic.position(), self.tactic.line());
        let winning =
            |verb: &str| self.prize.map_or(line.clone(), |prize| format!("{line}{verb} {prize}"));
        let idea = match (self.theme, self.tactic.solver_moves()) {
            (Theme::Mate, moves) => format!("mate in {moves}"),
            (theme, _) => named(theme).one.into(),
        };
        match (self.kind, self.is_found) {
            (MomentKind::Threat, true) => {
                format!("{played} meets the threat of {}.", winning(", winning"))
            }
            (MomentKind::Threat, false) => {
                format!(
                    "{played} overlooks the threat of {}. {best} was better.",
                    winning(", winning")
                )
            }
            (MomentKind::Allowed, is_found) => {
                let sequel = if is_found { "" } else { " The opponent missed it." };
                format!("{played} allows {idea}: {}.{sequel}", winning(" wins"))
            }
            (_, false) => format!("{played} misses {idea}: {}.", winning(" wins")),
            (_, true) if self.tactic.line().first() == Some(&self.played) => {
                format!("Found {idea}: {}.", winning(" wins"))
            }
            (_, true) => format!("{played} does as well as {}.", winning(", which wins")),
        }
    }
}
