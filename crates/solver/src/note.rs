//! The remarks that go with a solution.

use std::fmt;

use keymove_core::{
    Stipulation, StipulationError, color_name,
    shakmaty::{Chess, Color, Position, Square},
    text::{counted, listed},
};
use keymove_report::Solution;

/// It prints as a sentence. Its name is its code in reports, and must not change.
#[derive(Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Note {
    Unsupported(StipulationError),
    CannotMate,
    Checkmate,
    Stalemate,
    NoMateWithin {
        moves: u16,
    },
    BudgetEnded,
    /// The longest length that was finished, and whether nothing solves the problem that soon.
    SearchedTo {
        finished: Stipulation,
        is_clean: bool,
    },
    /// In reflex play, the move in SAN by which the starter would have to end the game at once.
    ObligedToEnd {
        starter: Color,
        played: String,
    },
    TooManySolutions {
        listed: usize,
    },
    TooManyVariations {
        moves_shown: u16,
    },
    /// The keys, in SAN, that an insoluble problem would have.
    Hint {
        keys: Vec<String>,
        assumption: Assumption,
    },
}

/// What a composer may have meant, and a FEN does not say.
#[derive(Debug)]
pub(crate) enum Assumption {
    MayNotCastle(Color),
    MayCastle(Color),
    DoubleStep { from: Square, to: Square },
    UsualStarter(Color, Stipulation),
}

impl Note {
    /// That the game is over in `position`, if it is.
    pub fn of_the_end(position: &Chess) -> Option<Self> {
        let kind = if position.is_check() { Self::Checkmate } else { Self::Stalemate };
        position.legal_moves().is_empty().then_some(kind)
    }

    pub fn add_to(self, solution: &mut Solution) {
        solution.notes.push(self.to_string());
        solution.note_codes.push(<&str>::from(self).into());
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(error) => error.fmt(f),
            Self::CannotMate => f.write_str("the side to move can never mate"),
            Self::Checkmate => f.write_str("it is checkmate already"),
            Self::Stalemate => f.write_str("it is stalemate already"),
            Self::NoMateWithin { moves } => {
                write!(f, "there is no mate within {}", counted((*moves).into(), "move"))
            }
            Self::BudgetEnded => {
                f.write_str("the budget ended before the solution was written out in full")
            }
            Self::SearchedTo { finished, is_clean: true } => {
                write!(f, "it is proved clean up to {finished}: no solution is that short")
            }
            Self::SearchedTo { finished, is_clean: false } => {
                write!(f, "every key up to {finished} is found; longer ones may be missing")
            }
            Self::ObligedToEnd { starter, played } => {
                write!(f, "{} can end the game by {played}, and so must", color_name(*starter))
            }
            Self::TooManySolutions { listed } => {
                write!(f, "only the first {listed} solutions are listed")
            }
            Self::TooManyVariations { moves_shown } => {
                write!(f, "the variations are too many to give beyond move {moves_shown}")
            }
            Self::Hint { keys, assumption } => {
                let verb = if keys.len() == 1 { "solves" } else { "solve" };
                write!(f, "{} {verb} it if {assumption}", listed(keys.iter().cloned()))
            }
        }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MayNotCastle(side) => write!(f, "{} may not castle", color_name(side)),
            Self::MayCastle(side) => write!(f, "{} may castle", color_name(side)),
            Self::DoubleStep { from, to } => {
                write!(f, "the last move was {from}-{to}, which allows en passant")
            }
            Self::UsualStarter(side, task) => {
                write!(f, "{} starts, as is usual in {task}", color_name(side))
            }
        }
    }
}
