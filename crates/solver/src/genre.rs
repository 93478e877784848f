//! The kinds of problem that the solver has a search for.

use keymove_core::{Demand, Goal, Play, PlayKind, Stipulation, StipulationError, Task};

/// A goal with a kind of play. Match it in full, with no `_`, so that a new one is never taken
/// for another. It has no `==` for that reason.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Genre {
    Directmate,
    Helpmate,
    Selfmate,
}

impl Genre {
    fn of(demand: Demand) -> Option<Self> {
        match demand.goal() {
            Goal::Mate => match demand.play() {
                PlayKind::Direct => Some(Self::Directmate),
                PlayKind::Help => Some(Self::Helpmate),
                PlayKind::SelfPlay => Some(Self::Selfmate),
                PlayKind::Reflex | PlayKind::SemiReflex => None,
            },
            Goal::Stalemate | Goal::Win | Goal::Draw => None,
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
                kind: "not an orthodox mate",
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
