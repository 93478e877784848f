//! Writing positions and moves.

use shakmaty::{
    Chess, EnPassantMode, Move, Position, Square,
    fen::{Epd, Fen},
    san::SanPlus,
    uci::UciMove,
};

use crate::{Diagram, Goal, Play, Stipulation};

/// The position as FEN, with an en passant square only if the capture is legal.
pub fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// The first four fields of [`fen`].
pub fn epd(position: &Chess) -> String {
    Epd::from_position(position, EnPassantMode::Legal).to_string()
}

/// The move in UCI, with castling as the king's two-square step.
pub fn uci(m: Move) -> UciMove {
    UciMove::from_standard(m)
}

/// The move in SAN, with its sign for check or mate.
pub fn san(position: &Chess, m: Move) -> String {
    SanPlus::from_move(position.clone(), m).to_string()
}

/// Where the moving man starts and lands. In castling that man is the king.
pub fn squares(m: Move) -> (Square, Square) {
    let from = m.from().unwrap_or(m.to());
    match m.castling_side() {
        Some(side) => (from, Square::from_coords(side.king_to_file(), from.rank())),
        None => (from, m.to()),
    }
}

/// The position after a legal move.
pub fn after(position: &Chess, m: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(m);
    next
}

/// The position before each move of a legal line, then the one at its end.
pub fn positions(start: &Chess, line: &[Move]) -> Vec<Chess> {
    let mut positions = Vec::with_capacity(line.len() + 1);
    positions.push(start.clone());
    for (ply, &m) in line.iter().enumerate() {
        positions.push(after(&positions[ply], m));
    }
    positions
}

/// The position after a pass, unless the side to move is in check.
pub fn passed(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.fold_wb(0, 1));
    (setup.turn, setup.ep_square) = (!setup.turn, None);
    Diagram::from(setup).into_position().ok().map(|(position, _)| position)
}

/// Each move of a legal line in SAN.
pub fn san_moves(position: &Chess, line: &[Move]) -> Vec<String> {
    let mut position = position.clone();
    let play = |&m| SanPlus::from_move_and_play_unchecked(&mut position, m).to_string();
    line.iter().map(play).collect()
}

/// What stands before a move of the side to move: "12." or "12...".
pub fn move_number(position: &Chess) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// The move with its number: "3.Nf7#" or "3...Kh8".
pub fn numbered(position: &Chess, m: Move) -> String {
    move_number(position) + &san(position, m)
}

/// Which signs follow a move in text that people read. PGN's and EPD's own moves are plain SAN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Signs {
    /// Those of SAN, for check and mate.
    #[default]
    Usual,
    /// Also `=` for stalemate, as in a problem that asks for one.
    WithStalemate,
}

impl Signs {
    /// The signs of a puzzle with this task.
    pub fn of(task: Option<Stipulation>) -> Self {
        match task.map(Stipulation::goal) {
            Some(Goal::Stalemate) => Self::WithStalemate,
            Some(Goal::Mate | Goal::Win | Goal::Draw) | None => Self::Usual,
        }
    }

    /// The move in SAN, with its sign.
    pub fn san(self, position: &Chess, m: Move) -> String {
        let is_marked = self == Self::WithStalemate && after(position, m).is_stalemate();
        san(position, m) + if is_marked { "=" } else { "" }
    }
}

/// How the moves of one puzzle are numbered and signed. The default is a game's way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Numbering {
    /// By how many plies the numbers are ahead of the positions' own.
    shift: i64,
    signs: Signs,
}

fn plies_before(position: &Chess) -> i64 {
    2 * (i64::from(position.fullmoves().get()) - 1) + position.turn().fold_wb(0, 1)
}

impl Numbering {
    /// The way of a task that starts at `start`. In help play the side that is mated or stalemated
    /// has the numbers, from 1.
    pub fn of(start: &Chess, task: Option<Stipulation>) -> Self {
        let help = task.filter(|task| task.play() == Play::Help);
        let shift = help.map_or(0, |task| i64::from(task.plies() % 2) - plies_before(start));
        Self { shift, signs: Signs::of(task) }
    }

    /// How many plies count as played before the next move: 0 before "1.", and 1 before "1...".
    pub fn ply(self, position: &Chess) -> usize {
        usize::try_from(plies_before(position) + self.shift).unwrap_or(0)
    }

    /// The move with its number.
    pub fn numbered(self, position: &Chess, m: Move) -> String {
        let ply = self.ply(position);
        format!("{}{}{}", ply / 2 + 1, [".", "..."][ply % 2], self.signs.san(position, m))
    }

    /// A legal line as a book prints it.
    pub fn line(self, position: &Chess, line: &[Move]) -> String {
        let mut position = position.clone();
        let mut words = Vec::new();
        for &m in line {
            let has_number = words.is_empty() || self.ply(&position).is_multiple_of(2);
            words.push(match has_number {
                true => self.numbered(&position, m),
                false => self.signs.san(&position, m),
            });
            position.play_unchecked(m);
        }
        words.join(" ")
    }
}

/// A legal line as a book prints it: "24...Rxe7 25.Qb1+ Nc1".
pub fn numbered_line(position: &Chess, line: &[Move]) -> String {
    Numbering::default().line(position, line)
}

/// A line in UCI, with spaces between the moves.
pub fn uci_line(line: &[Move]) -> String {
    line.iter().map(|&m| uci(m).to_string()).collect::<Vec<_>>().join(" ")
}
