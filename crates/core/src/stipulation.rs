//! What a problem asks for.

use std::{fmt, str::FromStr};

use shakmaty::Color;

use crate::{Coded, Goal, PlayKind, text};

/// How the two sides play in a [`Stipulation`]. Code that must handle every kind matches on
/// [`PlayKind`], which is exhaustive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Play {
    /// `#n`: the side to move mates against any defence.
    Direct,
    /// `h#n`: both sides cooperate, so that the last move mates.
    Help,
    /// `s#n`: the side to move forces the other side to mate it.
    SelfMate,
    /// `+` or `=`: the side to move wins or draws, in any number of moves.
    Study,
}

/// Why some text is not a stipulation that Keymove solves.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StipulationError {
    /// It asks for something else.
    #[error("the stipulation \"{text}\" ({kind}) is not supported: only #n, h#n, s#n, + and = are")]
    Unsupported {
        /// The stipulation as written.
        text: String,
        /// What problemists call that kind.
        kind: &'static str,
    },
    /// Its length is zero or past [`Stipulation::LONGEST`].
    #[error("the stipulation \"{0}\" must be 1 to {max} moves long", max = Stipulation::LONGEST)]
    Length(String),
}

/// A directmate, helpmate or selfmate of a given length, or a study, which has none.
///
/// ```
/// use keymove_core::{Play, Stipulation};
///
/// let stipulation: Stipulation = "h#2.5".parse()?;
/// assert_eq!((stipulation.play(), stipulation.plies()), (Play::Help, 5));
/// # Ok::<(), keymove_core::StipulationError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stipulation {
    play: Play,
    plies: u16,
    goal: Goal,
}

impl Stipulation {
    /// The most moves that may be stipulated.
    pub const LONGEST: u16 = 250;

    /// `#n`, `h#n` or `s#n`.
    pub fn new(play: Play, moves: u16) -> Result<Self, StipulationError> {
        if play == Play::Study {
            return Err(unsupported(&format!("+{moves}")));
        } else if !(1..=Self::LONGEST).contains(&moves) {
            return Err(StipulationError::Length(format!("{}{moves}", prefix(play))));
        }
        Ok(Self { play, plies: 2 * moves - u16::from(play == Play::Direct), goal: Goal::Mate })
    }

    /// `+` or `=`. No study has another goal.
    pub const fn study(goal: Goal) -> Option<Self> {
        match goal {
            Goal::Win | Goal::Draw => Some(Self { play: Play::Study, plies: 0, goal }),
            Goal::Mate | Goal::Stalemate => None,
        }
    }

    /// What must be reached.
    pub const fn goal(self) -> Goal {
        self.goal
    }

    /// How the two sides play.
    pub const fn play(self) -> Play {
        self.play
    }

    /// Single moves in a full-length line. A study has 0.
    pub const fn plies(self) -> u16 {
        self.plies
    }

    /// Moves of the side that starts.
    pub const fn moves(self) -> u16 {
        self.plies.div_ceil(2)
    }

    /// The same task, one move shorter.
    pub fn shortened(self) -> Option<Self> {
        (self.plies > 2).then(|| Self { plies: self.plies - 2, ..self })
    }

    /// What is left of the task for the side that moves after so many `plies`. Only in a helpmate
    /// may that be the other side.
    pub fn after(self, plies: usize) -> Option<Self> {
        let left = self.plies.checked_sub(plies.try_into().ok()?).filter(|&left| left > 0)?;
        (self.play == Play::Help || plies.is_multiple_of(2)).then_some(Self { plies: left, ..self })
    }

    /// Who starts by the problemists' convention: Black in `h#n`, otherwise White.
    pub const fn conventional_starter(self) -> Color {
        match self.play {
            Play::Help if self.plies.is_multiple_of(2) => Color::Black,
            _ => Color::White,
        }
    }
}

const fn prefix(play: Play) -> &'static str {
    match play {
        Play::Direct => "#",
        Play::Help => "h#",
        Play::SelfMate => "s#",
        Play::Study => "+",
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.play {
            Play::Study => f.write_str(self.goal.sign()),
            Play::Help if self.plies % 2 == 1 => write!(f, "h#{}.5", self.plies / 2),
            play => write!(f, "{}{}", prefix(play), self.moves()),
        }
    }
}

impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let compact = compact(written);
        if let Some(study) = study_goal(&compact).and_then(Self::study) {
            return Ok(study);
        }
        let (play, length) = [Play::Direct, Play::Help, Play::SelfMate]
            .into_iter()
            .find_map(|play| Some((play, compact.strip_prefix(prefix(play))?)))
            .ok_or_else(|| unsupported(written))?;
        Ok(Self { play, plies: plies(play.into(), length, written)?, goal: Goal::Mate })
    }
}

/// The goal of a study, as collections write it.
pub(crate) fn study_goal(compact: &str) -> Option<Goal> {
    // A spreadsheet needs the apostrophe, or it takes the sign for a formula.
    match compact.trim_start_matches('\'').trim_end_matches('.') {
        "+" | "+-" | "win" | "gewinn" => Some(Goal::Win),
        "=" | "draw" | "remis" => Some(Goal::Draw),
        _ => None,
    }
}

/// A task in lower case, with no spaces and one sign for mate.
pub(crate) fn compact(written: &str) -> String {
    let compact: String = text::plain(written).to_lowercase().split_whitespace().collect();
    // A star only says that there is set play.
    compact.trim_end_matches('*').replace('‡', "#")
}

pub(crate) fn unsupported(written: &str) -> StipulationError {
    let text = text::excerpt(written.trim());
    StipulationError::Unsupported { text, kind: kind(&compact(written)) }
}

/// The single moves that `length` stands for. Only help play has half moves.
pub(crate) fn plies(play: PlayKind, length: &str, written: &str) -> Result<u16, StipulationError> {
    let (whole, half) = match length.strip_suffix(".5").or(length.strip_suffix(",5")) {
        Some(whole) if play == PlayKind::Help => (whole, 1),
        _ => (length, 0),
    };
    if whole.is_empty() || !whole.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(unsupported(written));
    }
    let moves = whole.parse::<u16>().map_or(0, |whole| whole.saturating_add(half));
    if !(1..=Stipulation::LONGEST).contains(&moves) {
        return Err(StipulationError::Length(text::excerpt(written.trim())));
    }
    Ok(2 * moves - u16::from(play == PlayKind::Direct) - half)
}

fn kind(stipulation: &str) -> &'static str {
    const KINDS: [(&str, &str); 15] = [
        ("ser-", "a series-mover"),
        ("exact-", "exact play"),
        ("reci-", "a reciprocal helpmate"),
        ("semi-r", "a semi-reflexmate"),
        ("r#", "a reflexmate"),
        ("hs", "help-self play"),
        ("hr", "help-reflex play"),
        ("h=", "a helpstalemate"),
        ("s=", "a selfstalemate"),
        ("dia", "a proof game"),
        ("pg", "a proof game"),
        ("#-", "a position in which the side to move is mated"),
        ("-", "a retractor"),
        ("+", "a task to check, or a study with more than its sign"),
        ("=", "a study with more than its sign"),
    ];
    if stipulation.strip_prefix('=').is_some_and(|rest| rest.parse::<u16>().is_ok()) {
        return "a stalemate problem";
    }
    let known = KINDS.iter().find(|(prefix, _)| stipulation.starts_with(prefix));
    known.map_or("another kind of task", |(_, kind)| kind)
}

impl Coded for StipulationError {
    fn code(&self) -> &str {
        match self {
            Self::Unsupported { .. } => "unsupported-task",
            Self::Length(_) => "task-length",
        }
    }
}

crate::serde_as_text!(Stipulation);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_count_plies_and_print_as_read() {
        for (text, plies) in
            [("#1", 1), ("#3", 5), ("h#2", 4), ("h#2.5", 5), ("s#3", 6), ("+", 0), ("=", 0)]
        {
            let stipulation: Stipulation = text.parse().unwrap();
            assert_eq!((stipulation.plies(), stipulation.to_string().as_str()), (plies, text));
        }
        assert_eq!(" H# 2*".parse::<Stipulation>(), "h#2".parse());
    }

    #[test]
    fn other_tasks_are_refused_by_name() {
        for (text, name) in [
            ("r#2", "reflexmate"),
            ("Ser-h#17", "series"),
            ("+3", "to check"),
            ("=3", "stalemate"),
            ("##2", "another kind"),
            ("#2.5", "another kind"),
            ("#0", "1 to 250"),
            ("#99999999", "1 to 250"),
        ] {
            let error = text.parse::<Stipulation>().unwrap_err().to_string();
            assert!(error.contains(name), "{error}");
        }
    }
}
