//! A line laid out for the rules.

use keymove_core::{
    Puzzle,
    motif::worth,
    notation,
    shakmaty::{Board, Chess, Color, Move, Position, Role, Square},
};

/// A puzzle's line and the play after it, with every position.
pub(crate) struct Reading<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: Vec<Move>,
    pub positions: Vec<Chess>,
}

/// One move of a [`Reading`].
#[derive(Clone, Copy)]
pub(crate) struct Ply<'a> {
    pub puzzle: &'a Puzzle,
    pub index: usize,
    pub played: Move,
    pub from: Square,
    pub to: Square,
    pub before: &'a Chess,
    pub after: &'a Chess,
}

/// A move of the solver's, the reply, and the solver's next.
#[derive(Clone, Copy)]
pub(super) struct Exchange<'a> {
    pub first: Ply<'a>,
    pub reply: Ply<'a>,
    pub second: Ply<'a>,
}

impl<'a> Ply<'a> {
    /// The board after it.
    pub fn board(&self) -> &'a Board {
        self.after.board()
    }

    /// The man that moves, as it is when it lands.
    pub fn role(&self) -> Role {
        self.played.promotion().unwrap_or(self.played.role())
    }

    /// What stood on the square where it lands.
    pub fn victim(&self) -> Option<Role> {
        self.played.capture().filter(|_| !self.played.is_en_passant())
    }

    pub fn checks(&self) -> bool {
        self.after.is_check()
    }

    /// Whether it passes over `square`.
    pub fn crosses(&self, square: Square) -> bool {
        keymove_core::shakmaty::attacks::between(self.from, self.to).contains(square)
    }
}

impl<'a> Reading<'a> {
    pub fn new(puzzle: &'a Puzzle, sequel: &[Move]) -> Self {
        let moves = [puzzle.line(), sequel].concat();
        Self { puzzle, positions: notation::positions(puzzle.position(), &moves), moves }
    }

    pub fn solver(&self) -> Color {
        self.puzzle.solver()
    }

    /// The plies of the line itself.
    pub fn length(&self) -> usize {
        self.puzzle.line().len()
    }

    /// The position at the end of the line itself.
    pub fn end(&self) -> &Chess {
        &self.positions[self.length()]
    }

    pub fn ply(&self, index: usize) -> Option<Ply<'_>> {
        let played = *self.moves.get(index)?;
        let ((from, to), pair) = (notation::squares(played), &self.positions[index..]);
        Some(Ply {
            puzzle: self.puzzle,
            index,
            played,
            from,
            to,
            before: &pair[0],
            after: &pair[1],
        })
    }

    /// The solver's moves in the line itself.
    pub fn own(&self) -> impl Iterator<Item = Ply<'_>> {
        (0..self.length()).step_by(2).filter_map(|index| self.ply(index))
    }

    /// Whether the line has no later move of the solver's.
    pub fn is_last(&self, ply: Ply) -> bool {
        ply.index + 2 >= self.length()
    }

    /// The opponent's move before the one at `index`, which may be the set-up move.
    pub fn previous(&self, index: usize) -> Option<Move> {
        match index.checked_sub(1) {
            Some(earlier) => self.moves.get(earlier).copied(),
            None => self.puzzle.setup().map(|setup| setup.played),
        }
    }

    /// Those that start in the line.
    pub(super) fn exchanges(&self) -> impl Iterator<Item = Exchange<'_>> {
        self.own().filter_map(|first| {
            let (reply, second) = (self.ply(first.index + 1)?, self.ply(first.index + 2)?);
            Some(Exchange { first, reply, second })
        })
    }

    /// Whether `capture` is more than a trade: it takes a dearer man, or is not taken back.
    pub fn gains_by(&self, capture: Ply) -> bool {
        let is_taken_back =
            self.moves.get(capture.index + 1).is_some_and(|it| it.to() == capture.to);
        !is_taken_back || capture.victim().map_or(0, worth) > worth(capture.role())
    }

    /// The move that takes the man which stands on `square` after the move at `index`, wherever it
    /// has gone, if that is within so many `plies`.
    pub fn capture_of(&self, mut square: Square, index: usize, plies: usize) -> Option<Ply<'_>> {
        for ply in (index + 1..=index + plies).map_while(|later| self.ply(later)) {
            if ply.from == square {
                square = ply.to;
            } else if ply.to == square && ply.played.is_capture() {
                return Some(ply);
            }
        }
        None
    }
}
