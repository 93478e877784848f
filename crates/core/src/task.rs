//! What a puzzle asks of its solver.
//!
//! These enums are exhaustive on purpose: a new goal or kind of play must not compile until every
//! solver and every wording handles it.

use std::{fmt, str::FromStr};

use shakmaty::{Chess, Color, Position};

use crate::{Play, Stipulation, StipulationError, color_name, stipulation};

/// What the solver must reach.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Goal {
    /// Checkmate.
    Mate,
    /// Stalemate.
    Stalemate,
    /// A won position.
    Win,
    /// A drawn position.
    Draw,
}

/// What each side is after, and so which of its moves count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
pub enum PlayKind {
    /// The side to move reaches the goal against any defence.
    Direct,
    /// Both sides cooperate, so that the last move reaches the goal.
    Help,
    /// The side to move forces the other side to reach the goal.
    SelfPlay,
    /// Self play in which either side must reach the goal in one move if it can.
    Reflex,
    /// Reflex play in which only the defender is so bound.
    SemiReflex,
}

/// A problem's demand: a goal, a kind of play and a length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Demand {
    goal: Goal,
    play: PlayKind,
    plies: u16,
}

/// What a puzzle asks. It is written as problemists write it: `#2`, `h=3`, `r#2`, `+`, `=`.
///
/// ```
/// use keymove_core::{Goal, Stipulation, Task};
///
/// let task: Task = "h=3".parse()?;
/// assert_eq!(task.goal(), Some(Goal::Stalemate));
/// assert_eq!(Stipulation::try_from(task)?.plies(), 6);
/// assert_eq!(Task::from("s#2".parse::<Stipulation>()?).to_string(), "s#2");
/// # Ok::<(), keymove_core::StipulationError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    /// Nothing is stipulated: the best play is asked for, and the goal follows from the position.
    Tactic,
    /// A goal within a number of moves.
    Problem(Demand),
    /// A goal, to win or to draw, in any number of moves.
    Study(Goal),
}

impl Goal {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the side to move is mated, or stalemated, as this goal asks. A win or a draw is
    /// never plain from the rules alone.
    pub fn is_reached(self, position: &Chess) -> bool {
        match self {
            Self::Mate => position.is_checkmate(),
            Self::Stalemate => position.is_stalemate(),
            Self::Win | Self::Draw => false,
        }
    }

    /// Its sign before a problem's length.
    pub(crate) const fn sign(self) -> &'static str {
        match self {
            Self::Mate => "#",
            Self::Stalemate | Self::Draw => "=",
            Self::Win => "+",
        }
    }
}

impl PlayKind {
    pub(crate) const fn prefix(self) -> &'static str {
        match self {
            Self::Direct => "",
            Self::Help => "h",
            Self::SelfPlay => "s",
            Self::Reflex => "r",
            Self::SemiReflex => "semi-r",
        }
    }
}

impl From<Play> for PlayKind {
    fn from(play: Play) -> Self {
        match play {
            Play::Direct | Play::Study => Self::Direct,
            Play::Help => Self::Help,
            Play::SelfMate => Self::SelfPlay,
            Play::Reflex => Self::Reflex,
            Play::SemiReflex => Self::SemiReflex,
        }
    }
}

impl Demand {
    /// What must be reached: mate or stalemate.
    pub const fn goal(self) -> Goal {
        self.goal
    }

    /// How the two sides play.
    pub const fn play(self) -> PlayKind {
        self.play
    }

    /// Single moves in a full-length line.
    pub const fn plies(self) -> u16 {
        self.plies
    }

    /// Moves of the side that starts.
    pub const fn moves(self) -> u16 {
        self.plies.div_ceil(2)
    }

    /// What problemists call its kind: "Mate", "Helpstalemate", "Semi-reflexmate".
    pub fn genre(self) -> String {
        let goal = self.goal.name();
        match self.play {
            PlayKind::Direct => goal[..1].to_uppercase() + &goal[1..],
            PlayKind::Help => format!("Help{goal}"),
            PlayKind::SelfPlay => format!("Self{goal}"),
            PlayKind::Reflex => format!("Reflex{goal}"),
            PlayKind::SemiReflex => format!("Semi-reflex{goal}"),
        }
    }

    /// What it asks of `starter`, with no sign or term that needs a problemist to read it.
    pub fn in_words(self, starter: Color) -> String {
        let (side, other) = (color_name(starter), color_name(!starter));
        let (goal, moves) = (self.goal.name(), self.moves());
        let victim = if self.goal == Goal::Mate { String::new() } else { format!(" {side}") };
        let forcing = format!("{side} to play and force {other} to {goal}{victim} in {moves}");
        match self.play {
            PlayKind::Direct => format!("{side} to play and {goal} in {moves}"),
            PlayKind::Help if self.plies.is_multiple_of(2) => {
                format!("{side} plays first, and helps {other} to {goal} in {moves}")
            }
            PlayKind::Help => {
                format!("{side} plays first, and {goal}s in {moves} with {other}'s help")
            }
            PlayKind::SelfPlay => forcing,
            PlayKind::Reflex => format!("{forcing}; either side must {goal} if it can"),
            PlayKind::SemiReflex => format!("{forcing}; {other} must {goal} if it can"),
        }
    }
}

impl Task {
    /// The stipulated goal. A tactic has none until it is solved.
    pub const fn goal(self) -> Option<Goal> {
        match self {
            Self::Tactic => None,
            Self::Problem(demand) => Some(demand.goal),
            Self::Study(goal) => Some(goal),
        }
    }
}

impl From<Stipulation> for Demand {
    fn from(stipulation: Stipulation) -> Self {
        Self {
            goal: stipulation.goal(),
            play: stipulation.play().into(),
            plies: stipulation.plies(),
        }
    }
}

impl From<Stipulation> for Task {
    fn from(stipulation: Stipulation) -> Self {
        match stipulation.play() {
            Play::Direct | Play::Help | Play::SelfMate | Play::Reflex | Play::SemiReflex => {
                Self::Problem(stipulation.into())
            }
            Play::Study => Self::Study(stipulation.goal()),
        }
    }
}

impl From<Option<Stipulation>> for Task {
    fn from(stipulation: Option<Stipulation>) -> Self {
        stipulation.map_or(Self::Tactic, Self::from)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tactic => f.write_str("tactic"),
            Self::Study(goal) => f.write_str(goal.sign()),
            Self::Problem(demand) => {
                write!(f, "{}{}", demand.play.prefix(), demand.goal.sign())?;
                if demand.play == PlayKind::Help && demand.plies % 2 == 1 {
                    write!(f, "{}.5", demand.plies / 2)
                } else {
                    write!(f, "{}", demand.moves())
                }
            }
        }
    }
}

impl FromStr for Task {
    type Err = StipulationError;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let compact = stipulation::compact(written);
        if compact == "tactic" {
            return Ok(Self::Tactic);
        } else if let Some(goal) = stipulation::study_goal(&compact) {
            return Ok(Self::Study(goal));
        }
        for (play, goal) in genres() {
            let rest = compact.strip_prefix(play.prefix());
            if let Some(length) = rest.and_then(|rest| rest.strip_prefix(goal.sign())) {
                let plies = stipulation::plies(play, length, written)?;
                return Ok(Self::Problem(Demand { goal, play, plies }));
            }
        }
        demand_in_words(written).map(Self::Problem).ok_or_else(|| stipulation::unsupported(written))
    }
}

/// The demand, if that is all that `text` says: "Helpmate in two", "White mates in 3 moves".
fn demand_in_words(text: &str) -> Option<Demand> {
    const NUMBERS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    const FILLERS: [&str; 8] = ["white", "black", "to", "play", "and", "move", "moves", "plays"];
    let text = text.to_lowercase();
    let words = text.split([' ', ',']).map(|word| word.trim_end_matches('.'));
    let words = words.filter(|word| !word.is_empty() && !FILLERS.contains(word));
    let [verb, "in", length] = words.take(4).collect::<Vec<_>>()[..] else { return None };
    let verb = verb.trim_start_matches("check").trim_end_matches('s');
    let in_words = NUMBERS.iter().position(|&number| number == length);
    let length = in_words.map_or(length.into(), |at| (at + 1).to_string());
    let (play, goal) = genres()
        .find(|&(play, goal)| Demand { goal, play, plies: 0 }.genre().eq_ignore_ascii_case(verb))?;
    Some(Demand { goal, play, plies: stipulation::plies(play, &length, &text).ok()? })
}

/// Every kind of play with every goal that a problem may have.
fn genres() -> impl Iterator<Item = (PlayKind, Goal)> {
    let plays = <PlayKind as strum::VariantArray>::VARIANTS.iter();
    plays.flat_map(|&play| [Goal::Mate, Goal::Stalemate].map(|goal| (play, goal)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_print_as_they_are_read() {
        for text in
            ["tactic", "#2", "h#2.5", "s#3", "=2", "h=3", "s=4", "r#2", "semi-r#3", "+", "="]
        {
            assert_eq!(text.parse::<Task>().unwrap().to_string(), text);
        }
        assert_eq!("Win".parse(), Ok(Task::Study(Goal::Win)));
        assert!("ser-h#5".parse::<Task>().is_err() && "r#2.5".parse::<Task>().is_err());
    }

    #[test]
    fn tasks_are_read_as_people_write_them() {
        for (written, task) in [
            ("h=2½", "h=2.5"),
            ("h#3.0", "h#3"),
            ("semi r#2", "semi-r#2"),
            ("Semir#2", "semi-r#2"),
            ("helpmate in 2.5", "h#2.5"),
            ("Stalemate in two", "=2"),
            ("White checkmates in 3 moves.", "#3"),
            ("reflexmate in 2", "r#2"),
        ] {
            assert_eq!(written.parse::<Task>().map(|task| task.to_string()), Ok(task.into()));
        }
    }

    #[test]
    fn each_demand_has_its_own_words() {
        for (task, genre, words) in [
            ("#2", "Mate", "White to play and mate in 2"),
            ("=3", "Stalemate", "White to play and stalemate in 3"),
            ("h=2", "Helpstalemate", "White plays first, and helps Black to stalemate in 2"),
            ("h#1.5", "Helpmate", "White plays first, and mates in 2 with Black's help"),
            ("s=2", "Selfstalemate", "White to play and force Black to stalemate White in 2"),
            (
                "r#2",
                "Reflexmate",
                "White to play and force Black to mate in 2; either side must mate if it can",
            ),
            (
                "semi-r#1",
                "Semi-reflexmate",
                "White to play and force Black to mate in 1; Black must mate if it can",
            ),
        ] {
            let demand = Demand::from(task.parse::<Stipulation>().unwrap());
            assert_eq!((&*demand.genre(), &*demand.in_words(Color::White)), (genre, words));
        }
    }

    #[test]
    fn every_task_but_a_tactic_is_a_stipulation() {
        for text in ["#2", "h#2.5", "s#3", "=2", "h=3", "r#2", "semi-r#3", "+", "="] {
            let stipulation: Stipulation = text.parse().unwrap();
            assert_eq!(text.parse(), Ok(Task::from(stipulation)));
            assert_eq!(Task::from(stipulation).try_into(), Ok(stipulation));
        }
        assert!(Stipulation::try_from(Task::Tactic).is_err());
    }
}
