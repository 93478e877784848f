//! Themes, read from a line by rule.
//!
//! Lichess's themes follow the rules of its tagger, so that the same puzzle gets the same names.
//! Beside them are the ideas that it has no name for, and that a coach would point at.
//!
//! ```
//! use keymove_core::{Puzzle, Theme};
//!
//! let fork = Puzzle::from_text("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "Nc7+ Kd7 Nxa8")?;
//! assert!(keymove_tactics::themes::of(&fork).contains(&Theme::Fork));
//! # Ok::<(), keymove_core::PuzzleError>(())
//! ```

mod attacks;
mod board;
mod endings;
mod guards;
mod idea;
mod mates;
mod moves;
mod pins;
mod reading;
mod setting;
mod threats;

use keymove_core::{
    Puzzle, Theme,
    shakmaty::{Move, Role, Square},
};

pub use self::setting::phase;
pub(crate) use self::{
    idea::chief_idea,
    reading::{Ply, Reading},
};
use crate::Score;

/// A theme, with the men that show it. Its squares are those after the move at `index`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Finding {
    pub theme: Theme,
    pub index: usize,
    pub by: Option<Square>,
    pub targets: Vec<Square>,
    /// The square at stake.
    pub square: Option<Square>,
    /// What is threatened after a pass, or how a capture is punished.
    pub line: Vec<Move>,
    /// Whether the play turns on it. A pin may be on the board, and be beside the point.
    pub is_telling: bool,
}

impl Finding {
    pub fn new(theme: Theme, index: usize) -> Self {
        let (targets, line) = Default::default();
        Self { theme, index, by: None, targets, square: None, line, is_telling: false }
    }

    pub fn by(self, man: Square) -> Self {
        Self { by: Some(man), ..self }
    }

    pub fn on(self, targets: impl IntoIterator<Item = Square>) -> Self {
        Self { targets: targets.into_iter().collect(), ..self }
    }

    pub fn at(self, square: Square) -> Self {
        Self { square: Some(square), ..self }
    }

    pub fn with_line(self, line: Vec<Move>) -> Self {
        Self { line, ..self }
    }

    pub fn telling(self, is_telling: bool) -> Self {
        Self { is_telling, ..self }
    }
}

/// The themes that the puzzle's line shows, each once. Zugzwang and the outcome need a search.
pub fn of(puzzle: &Puzzle) -> Vec<Theme> {
    let mut themes: Vec<Theme> = find(puzzle, &[]).into_iter().map(|found| found.theme).collect();
    themes.sort();
    themes.dedup();
    themes
}

/// Lichess's name for the score at the end of a line that does not mate. A lost one has none.
pub fn of_outcome(score: Score) -> Option<Theme> {
    match score.as_centipawns() {
        601.. => Some(Theme::Crushing),
        201.. => Some(Theme::Advantage),
        -200.. => Some(Theme::Equality),
        _ => None,
    }
}

/// What the first move does, as another defence shows it: `side_line` starts with that move.
/// Only ideas that hold whatever the reply count, and under names that are not Lichess's, whose
/// themes are of the main line.
pub(crate) fn of_side_line(puzzle: &Puzzle, side_line: Vec<Move>) -> Option<Finding> {
    let mut other = puzzle.clone();
    other.set_line(side_line).ok()?;
    let mut opening = find(&other, &[]);
    opening.retain(|it| it.index == 0 && it.is_telling);
    // A piece taken for nothing is reason enough.
    let takes_a_piece = other.line().first()?.capture() > Some(Role::Pawn);
    if takes_a_piece && opening.iter().any(|it| it.theme == Theme::FreeCapture) {
        return None;
    }
    opening.into_iter().find_map(|finding| {
        let theme = match finding.theme {
            Theme::Fork | Theme::DoubleAttack => Theme::DoubleAttack,
            Theme::CapturingDefender | Theme::Undermining => Theme::Undermining,
            Theme::DiscoveredAttack => Theme::Discovery,
            same @ (Theme::RelativePin | Theme::Unpin | Theme::PassedPawn) => same,
            _ => return None,
        };
        Some(Finding { theme, ..finding })
    })
}

/// The findings at the moves of the line, in its order. `sequel` shows which of them tell.
pub(crate) fn find(puzzle: &Puzzle, sequel: &[Move]) -> Vec<Finding> {
    if puzzle.line().is_empty() {
        return Vec::new();
    }
    let reading = Reading::new(puzzle, sequel);
    let mut found = setting::find(&reading);
    found.extend(mates::find(&reading));
    found.extend(moves::special(&reading));
    // In other play, nothing is won or defended.
    if puzzle.has_a_games_aims() {
        for rules in [attacks::find, pins::find, guards::find, moves::find, threats::find] {
            found.extend(rules(&reading));
        }
        found.extend(endings::find(&reading));
        if !found.iter().any(|it| matches!(it.theme, Theme::Fork | Theme::BackRankMate)) {
            found.extend(setting::wing_attack(&reading));
        }
    }
    found.retain(|finding| finding.index < puzzle.line().len());
    found.sort_by_key(|finding| (finding.index, finding.theme, !finding.is_telling));
    found.dedup_by_key(|finding| (finding.index, finding.theme));
    found
}
