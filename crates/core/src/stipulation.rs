//! What a problem asks for.

use std::{fmt, str::FromStr};

use shakmaty::{Chess, Color, Move, Position};

use crate::{Coded, Goal, PlayKind, Task, notation, text};

/// How the two sides play in a [`Stipulation`]. Code that must handle every kind matches on
/// [`PlayKind`], which is exhaustive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Play {
    /// `#n` or `=n`: the side to move mates, or stalemates, against any defence.
    Direct,
    /// `h#n` or `h=n`: both sides cooperate, so that the last move mates, or stalemates.
    Help,
    /// `s#n` or `s=n`: the side to move forces the other side to mate it, or to stalemate it.
    SelfMate,
    /// `+` or `=`: the side to move wins or draws, in any number of moves.
    Study,
    /// `r#n` or `r=n`: self play in which either side must reach the goal in one move if it can.
    Reflex,
    /// `semi-r#n` or `semi-r=n`: reflex play in which only the defender is so bound.
    SemiReflex,
}

/// Why some text is not a stipulation that Keymove solves.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StipulationError {
    /// It asks for something else.
    #[error(
        "the stipulation \"{text}\" ({kind}) is not supported: only #n, h#n, s#n, r#n and \
         semi-r#n are, their stalemates such as h=n, and the studies + and ="
    )]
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

/// A mate or stalemate in some kind of play and of a given length, or a study, which has none.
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

    /// A mate in so many moves: `#n`, `h#n`, `s#n`, `r#n` or `semi-r#n`.
    pub fn new(play: Play, moves: u16) -> Result<Self, StipulationError> {
        if play == Play::Study {
            return Err(unsupported(&format!("+{moves}")));
        } else if !(1..=Self::LONGEST).contains(&moves) {
            let prefix = PlayKind::from(play).prefix();
            return Err(StipulationError::Length(format!("{prefix}#{moves}")));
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

    /// Whether it is `#n`. Direct play may also aim at stalemate.
    pub const fn is_directmate(self) -> bool {
        matches!((self.play, self.goal), (Play::Direct, Goal::Mate))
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

    /// What is left of the task for the side that moves after so many `plies`. Only in help play
    /// may that be the other side.
    pub fn after(self, plies: usize) -> Option<Self> {
        let left = self.plies.checked_sub(plies.try_into().ok()?).filter(|&left| left > 0)?;
        (self.play == Play::Help || plies.is_multiple_of(2)).then_some(Self { plies: left, ..self })
    }

    /// The moves of which the rule of reflex play makes the side to move play one, if any: those
    /// that reach the goal at once. `is_defender` says that it is not the side that started.
    pub fn obligatory_moves(self, position: &Chess, is_defender: bool) -> Vec<Move> {
        let is_bound = match PlayKind::from(self.play) {
            PlayKind::Direct | PlayKind::Help | PlayKind::SelfPlay => false,
            PlayKind::Reflex => true,
            PlayKind::SemiReflex => is_defender,
        };
        if !is_bound {
            return Vec::new();
        }
        let ends = |&m: &Move| self.goal.is_reached(&notation::after(position, m));
        position.legal_moves().into_iter().filter(ends).collect()
    }

    /// The moves that the defender, who is to move, may play.
    pub fn defences(self, position: &Chess) -> Vec<Move> {
        let obligatory = self.obligatory_moves(position, true);
        if obligatory.is_empty() { position.legal_moves().to_vec() } else { obligatory }
    }

    /// Who starts by the problemists' convention: Black in `h#n` and `h=n`, otherwise White.
    pub const fn conventional_starter(self) -> Color {
        match self.play {
            Play::Help if self.plies.is_multiple_of(2) => Color::Black,
            _ => Color::White,
        }
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Task::from(*self).fmt(f)
    }
}

impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        Self::try_from(written.parse::<Task>()?)
    }
}

impl TryFrom<Task> for Stipulation {
    type Error = StipulationError;

    /// Every task but a tactic is a stipulation.
    fn try_from(task: Task) -> Result<Self, Self::Error> {
        let stipulation = match task {
            Task::Tactic => None,
            Task::Study(goal) => Self::study(goal),
            Task::Problem(demand) => {
                let play = match demand.play() {
                    PlayKind::Direct => Play::Direct,
                    PlayKind::Help => Play::Help,
                    PlayKind::SelfPlay => Play::SelfMate,
                    PlayKind::Reflex => Play::Reflex,
                    PlayKind::SemiReflex => Play::SemiReflex,
                };
                let is_problem = matches!(demand.goal(), Goal::Mate | Goal::Stalemate);
                is_problem.then_some(Self { play, plies: demand.plies(), goal: demand.goal() })
            }
        };
        stipulation.ok_or_else(|| unsupported(&task.to_string()))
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
    let plain = text::plain(&written.replace('½', ".5")).to_lowercase();
    let compact = plain.split_whitespace().collect::<String>().replace("semir", "semi-r");
    // A star only says that there is set play.
    compact.trim_end_matches('*').replace('‡', "#")
}

pub(crate) fn unsupported(written: &str) -> StipulationError {
    let text = text::excerpt(written.trim());
    let first_word = written.trim().split_once(char::is_whitespace).map(|(first, _)| first);
    let kind = match first_word.map(str::parse) {
        Some(Ok(Task::Problem(_))) => {
            "a task with a count, an option or a fairy condition after it"
        }
        _ => kind(&compact(written)),
    };
    StipulationError::Unsupported { text, kind }
}

/// The single moves that `length` stands for. Only help play has half moves.
pub(crate) fn plies(play: PlayKind, length: &str, written: &str) -> Result<u16, StipulationError> {
    let (whole, half) = match length.strip_suffix(".5").or(length.strip_suffix(",5")) {
        Some(whole) if play == PlayKind::Help => (whole, 1),
        _ => (length.strip_suffix(".0").unwrap_or(length), 0),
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
        ("ser", "a series-mover"),
        ("pser", "a series-mover"),
        ("phser", "a series-mover"),
        ("sh#", "a series-mover"),
        ("sh=", "a series-mover"),
        ("exact-", "exact play"),
        ("reci-", "a reciprocal helpmate"),
        ("hs", "help-self play"),
        ("hr", "help-reflex play"),
        ("dia", "a proof game"),
        ("pg", "a proof game"),
        ("#-", "a position in which the side to move is mated"),
        ("-", "a retractor"),
        ("+", "a task to check, or a study with more than its sign"),
        ("=", "a study with more than its sign"),
    ];
    if !stipulation.is_empty() && stipulation.bytes().all(|c| c.is_ascii_digit()) {
        return "a bare number, as a spreadsheet makes of =n unless an apostrophe comes first";
    } else if stipulation.contains("==") && !stipulation.contains("ser") {
        return "a double stalemate";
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
        for (text, plies) in [("=2", 3), ("h=0.5", 1), ("s=3", 6), ("r#2", 4), ("semi-r#2", 4)] {
            let stipulation: Stipulation = text.parse().unwrap();
            assert_eq!((stipulation.plies(), stipulation.to_string().as_str()), (plies, text));
            assert!(!stipulation.is_directmate());
        }
        assert_eq!(" H# 2*".parse::<Stipulation>(), "h#2".parse());
    }

    #[test]
    fn other_tasks_are_refused_by_name() {
        for (text, name) in [
            ("hs#2", "help-self"),
            ("sh#3", "series"),
            ("ser.h#3", "series"),
            ("pser-h#3", "series"),
            ("h==3", "double stalemate"),
            ("h#2 Circe", "fairy condition"),
            ("Ser-h#17", "series"),
            ("+3", "to check"),
            ("==3", "double stalemate"),
            ("2", "spreadsheet"),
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
