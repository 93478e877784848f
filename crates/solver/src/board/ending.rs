//! The two ways in which a problem's play ends.

use super::{Board, Move};

/// The side to move has no move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Mate,
    Stalemate,
}

impl Board {
    #[inline(always)]
    pub fn has_ended_in(&self, ending: Ending) -> bool {
        match ending {
            Ending::Mate => self.is_mated(),
            Ending::Stalemate => self.is_stalemated(),
        }
    }

    /// A move that reaches the ending, if there is one.
    #[inline(always)]
    pub fn last_move(&self, ending: Ending) -> Option<Move> {
        match ending {
            Ending::Mate => self.mate_in_one(),
            Ending::Stalemate => self.stalemate_in_one(),
        }
    }

    fn is_stalemated(&self) -> bool {
        !self.any_move(|_| true) && !self.in_check()
    }

    fn stalemate_in_one(&self) -> Option<Move> {
        let mut found = None;
        self.any_paralysing_move(|m| {
            found = Some(m).filter(|&m| self.play(m).is_stalemated());
            found.is_some()
        });
        found
    }
}
