//! The kinds of problem that the solver has a search for.

use keymove_core::{Demand, Goal, Play, PlayKind, Stipulation, StipulationError, Task};

use crate::board::Ending;

/// A goal with a kind of play. Match it in full, with no `_`, so that a new one is never taken
/// for another. It has no `==` for that reason.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Genre {
    Directmate,
    Help(Ending),
    /// Any other play against a defence.
    Forced(Ending, Duty),
}

/// Who must reach the ending, and what obliges it to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Duty {
    /// The attacker, who wants to.
    Direct,
    /// The defender, for want of any other move.
    SelfPlay,
    /// The defender, as soon as it can.
    SemiReflex,
    /// The same, and the attacker fails as soon as it could reach the ending itself.
    Reflex,
}

impl Genre {
    fn of(demand: Demand) -> Option<Self> {
        let ending = match demand.goal() {
            Goal::Mate => Ending::Mate,
            Goal::Stalemate => Ending::Stalemate,
            Goal::Win | Goal::Draw => return None,
        };
        Some(match demand.play() {
            PlayKind::Direct if ending == Ending::Mate => Self::Directmate,
            PlayKind::Direct => Self::Forced(ending, Duty::Direct),
            PlayKind::Help => Self::Help(ending),
            PlayKind::SelfPlay => Self::Forced(ending, Duty::SelfPlay),
            PlayKind::Reflex => Self::Forced(ending, Duty::Reflex),
            PlayKind::SemiReflex => Self::Forced(ending, Duty::SemiReflex),
        })
    }

    pub fn ending(self) -> Ending {
        match self {
            Self::Directmate => Ending::Mate,
            Self::Help(ending) | Self::Forced(ending, _) => ending,
        }
    }
}

/// A stipulation that the solver has a search for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Supported {
    pub genre: Genre,
    pub stipulation: Stipulation,
}

impl Supported {
    pub fn new(stipulation: Stipulation) -> Result<Self, StipulationError> {
        match Genre::of(stipulation.into()) {
            Some(genre) => Ok(Self { genre, stipulation }),
            None => Err(StipulationError::Unsupported {
                text: stipulation.to_string(),
                kind: "neither mate nor stalemate",
            }),
        }
    }

    /// What `task` stipulates. A tactic stipulates nothing.
    pub fn of_task(task: Task) -> Result<Option<Self>, StipulationError> {
        match task {
            Task::Tactic => Ok(None),
            Task::Problem(_) | Task::Study(_) => Self::new(task.try_into()?).map(Some),
        }
    }

    /// `#moves`, unless no stipulation has that length.
    pub fn directmate(moves: u16) -> Option<Self> {
        Stipulation::new(Play::Direct, moves).and_then(Self::new).ok()
    }

    pub fn plies(self) -> u16 {
        self.stipulation.plies()
    }

    pub fn moves(self) -> u16 {
        self.stipulation.moves()
    }
}
