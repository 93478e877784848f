//! What makes two puzzles the same.

use std::{fmt, str::FromStr};

use crate::{ContentHash, HashError, Puzzle, Task, notation};

/// Says how a key was made. Another recipe needs another prefix, and this one must stay readable.
const VERSION_1: &str = "k1-";

/// A puzzle's identity, whatever file, id or game it comes with.
///
/// It is `k1-` and the [`ContentHash`] of these words, joined by spaces: the first four fields of
/// the FEN, with an en passant square only if the capture is legal; the [`Task`]; and for a tactic,
/// its line in UCI. A problem's line follows from its task, and a set-up move is only history.
///
/// ```
/// use keymove_core::{Puzzle, PuzzleKey};
///
/// let early = Puzzle::from_text("k7/8/1K6/8/8/8/8/7R w - - 0 1", "Rh8#")?;
/// let late = Puzzle::from_text("k7/8/1K6/8/8/8/8/7R w - - 12 70", "h1h8")?;
/// assert_eq!(PuzzleKey::of(&early), PuzzleKey::of(&late));
/// # Ok::<(), keymove_core::PuzzleError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleKey(ContentHash);

impl PuzzleKey {
    /// The key of `puzzle`.
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut words = notation::epd(puzzle.position());
        match puzzle.task() {
            Task::Tactic => {
                words += " tactic";
                for &played in puzzle.line() {
                    words.push(' ');
                    notation::uci(played).append_to_string(&mut words);
                }
            }
            task @ (Task::Problem(_) | Task::Study(_)) => words += &format!(" {task}"),
        }
        Self(ContentHash::of(words))
    }

    /// The hash that follows the prefix.
    pub fn hash(self) -> ContentHash {
        self.0
    }
}

impl fmt::Display for PuzzleKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION_1}{}", self.0)
    }
}

impl FromStr for PuzzleKey {
    type Err = HashError;

    fn from_str(text: &str) -> Result<Self, HashError> {
        text.strip_prefix(VERSION_1).ok_or(HashError)?.parse().map(Self)
    }
}

crate::serde_as_text!(PuzzleKey);

#[cfg(test)]
mod tests {
    use super::*;

    const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

    fn key(fen: &str, task: &str, line: &str) -> String {
        let mut puzzle = Puzzle::from_text(fen, line).unwrap();
        puzzle.stipulation = task.parse().ok();
        PuzzleKey::of(&puzzle).to_string()
    }

    /// Users have these stored. The values are `sha256sum`'s, of the words in the type's comment.
    #[test]
    fn keys_are_frozen() {
        assert_eq!(key(MORPHY, "#2", ""), "k1-0084f3e1f4ec27401d6367065e7f57d4");
        assert_eq!(key(MORPHY, "", "Ra6 bxa6 b7#"), "k1-0e0fbd45531f454e34e9ef9f9c1d4d2b");
    }

    #[test]
    fn the_task_counts_and_only_a_tactics_line() {
        assert_eq!(key(MORPHY, "#2", "Ra6 bxa6 b7#"), key(MORPHY, "#2", ""));
        assert_ne!(key(MORPHY, "#2", ""), key(MORPHY, "s#2", ""));
        assert_ne!(key(MORPHY, "", "Ra6"), key(MORPHY, "", "Ra5"));
    }

    #[test]
    fn an_en_passant_square_counts_only_if_the_capture_is_legal() {
        let with = |board: &str, square: &str| key(&format!("{board} b - {square}"), "h#2", "");
        assert_eq!(with("k7/8/8/8/4P3/8/8/K7", "e3"), with("k7/8/8/8/4P3/8/8/K7", "-"));
        assert_ne!(with("k7/8/8/8/3pP3/8/8/K7", "e3"), with("k7/8/8/8/3pP3/8/8/K7", "-"));
    }
}
