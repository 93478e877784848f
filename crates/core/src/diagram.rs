//! From FEN to a position that the rules can be applied to.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, File, Piece, PositionErrorKinds, Rank, Role,
    Setup, Square,
};

use crate::{Coded, color_name, text};

/// Beyond this the legal moves may not fit shakmaty's move list.
const MOST_MEN_A_SIDE: usize = 16;

/// Why some text is not a playable position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text is not FEN.
    #[error("broken FEN \"{fen}\": {cause}")]
    Syntax {
        /// The text as given.
        fen: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The FEN belongs to another game.
    #[error("{0} is not supported: only standard chess is")]
    Variant(&'static str),
    /// No move can be played on this board. Every fault is listed.
    #[error("invalid position: {}", .0.join("; "))]
    Invalid(Vec<String>),
}

impl Coded for PositionError {
    fn code(&self) -> &str {
        match self {
            Self::Syntax { .. } => "broken-fen",
            Self::Variant(_) => "variant",
            Self::Invalid(_) => "invalid-position",
        }
    }
}

/// A right that a FEN states and its board contradicts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DroppedRight {
    /// To castle with the rook on this square.
    #[error("the castling right on {0} is dropped: the king or rook is not at home")]
    Castling(Square),
    /// To capture en passant on this square.
    #[error("the en passant square {0} is dropped: no pawn has just passed it")]
    EnPassant(Square),
}

impl Coded for DroppedRight {
    fn code(&self) -> &str {
        match self {
            Self::Castling(_) => "castling-dropped",
            Self::EnPassant(_) => "en-passant-dropped",
        }
    }
}

/// A board with its side to move and rights, not yet checked against the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The men, the side to move, the rights and the counters.
    pub setup: Setup,
    /// What was assumed in reading it.
    pub warnings: Vec<String>,
    /// Whether the side to move was given.
    pub states_turn: bool,
    /// Whether the castling and en passant rights were given. If not, there are none.
    pub states_rights: bool,
}

impl From<Setup> for Diagram {
    fn from(setup: Setup) -> Self {
        Self { setup, warnings: Vec::new(), states_turn: true, states_rights: true }
    }
}

impl Diagram {
    /// Reads a FEN. Everything after the board is optional, and `S` is a knight.
    pub fn from_fen(fen: &str) -> Result<Self, PositionError> {
        let syntax = |cause| PositionError::Syntax { fen: text::excerpt(fen.trim()), cause };
        let plain = text::plain(fen).replace('_', " ");
        let mut fields = plain.split_whitespace();
        let board = fields.next().ok_or_else(|| syntax("it is empty".into()))?;
        if board.contains('~') || board.ends_with(']') {
            return Err(PositionError::Variant("crazyhouse"));
        }
        let mut diagram = Self::from(Setup::empty());
        diagram.states_turn = fields.clone().count() > 0;
        diagram.states_rights = fields.clone().count() > 1;
        let setup = &mut diagram.setup;
        setup.board = parse_board(board).map_err(syntax)?;
        match fields.next() {
            Some("w" | "W") => {}
            Some("b" | "B") => setup.turn = Color::Black,
            Some(other) => {
                return Err(syntax(format!("the side to move is \"{other}\", not w or b")));
            }
            None => diagram.warnings.push("no side to move is given: White is assumed".into()),
        }
        for letter in fields.next().unwrap_or("-").chars() {
            match letter {
                'K' | 'H' => setup.castling_rights.add(Square::H1),
                'Q' | 'A' => setup.castling_rights.add(Square::A1),
                'k' | 'h' => setup.castling_rights.add(Square::H8),
                'q' | 'a' => setup.castling_rights.add(Square::A8),
                '-' => {}
                'B'..='G' | 'b'..='g' => return Err(PositionError::Variant("Chess960")),
                _ => return Err(syntax(format!("'{letter}' is not a castling right"))),
            }
        }
        if let Some(square) = fields.next().filter(|&field| field != "-") {
            let cause = || syntax(format!("\"{square}\" is not an en passant square"));
            setup.ep_square = Some(square.to_lowercase().parse().map_err(|_| cause())?);
        }
        let mut counter = || match fields.next() {
            None | Some("-") => Ok(0),
            Some(field) => {
                field.parse().map_err(|_| syntax(format!("\"{field}\" is not a move counter")))
            }
        };
        setup.halfmoves = counter()?;
        setup.fullmoves = NonZeroU32::new(counter()?).unwrap_or(NonZeroU32::MIN);
        match fields.next() {
            Some(extra) => Err(syntax(format!("\"{extra}\" follows its last field"))),
            None => Ok(diagram),
        }
    }

    /// Checks the diagram, and returns the position with all that was assumed or dropped.
    ///
    /// Rights that the board contradicts are dropped. A position that no game can reach is
    /// accepted as long as the rules say what may be played in it.
    pub fn into_position(self) -> Result<(Chess, Vec<String>), PositionError> {
        let (position, dropped) = self.to_position()?;
        let mut warnings = self.warnings;
        warnings.extend(dropped.iter().map(ToString::to_string));
        Ok((position, warnings))
    }

    /// [`Self::into_position`], with only the rights that were dropped.
    pub fn to_position(&self) -> Result<(Chess, Vec<DroppedRight>), PositionError> {
        let (mut setup, mut dropped) = (self.setup.clone(), Vec::new());
        let faults = faults(&setup);
        if !faults.is_empty() {
            return Err(PositionError::Invalid(faults));
        }
        for rook in setup.castling_rights & !Self::rooks_at_home(&setup.board) {
            setup.castling_rights.discard(rook);
            dropped.push(DroppedRight::Castling(rook));
        }
        let en_passant = setup.ep_square;
        let position = setup.position(CastlingMode::Standard).or_else(|error| {
            if let Some(square) = en_passant
                && error.kinds().contains(PositionErrorKinds::INVALID_EP_SQUARE)
            {
                dropped.push(DroppedRight::EnPassant(square));
            }
            error
                .ignore_invalid_ep_square()
                .or_else(shakmaty::PositionError::ignore_too_much_material)
                .or_else(shakmaty::PositionError::ignore_impossible_check)
                .map_err(|error| PositionError::Invalid(vec![error.to_string()]))
        })?;
        Ok((position, dropped))
    }

    /// The rooks that stand at home with their king, and so might still castle.
    pub fn rooks_at_home(board: &Board) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        for color in Color::ALL {
            if board.king_of(color) == Some(Square::from_coords(File::E, color.backrank())) {
                rooks |= board.by_piece(color.rook()) & color.backrank() & Bitboard::CORNERS;
            }
        }
        rooks
    }

    /// Whether `word` has the shape of a FEN's first field, even if a broken one.
    pub fn resembles_board(word: &str) -> bool {
        word.matches('/').count() >= 5
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "/~[]".contains(c))
    }
}

fn parse_board(text: &str) -> Result<Board, String> {
    let ranks: Vec<&str> = text.trim_end_matches('/').split('/').collect();
    if ranks.len() != 8 {
        return Err(format!("it has {}, not 8", text::counted(ranks.len(), "rank")));
    }
    let mut board = Board::empty();
    for (rank, row) in Rank::ALL.into_iter().rev().zip(ranks) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = match letter {
                'S' => Color::White.knight(),
                's' => Color::Black.knight(),
                _ => Piece::from_char(letter).ok_or(format!("'{letter}' is not a chessman"))?,
            };
            if let Some(&file) = File::ALL.get(width) {
                board.set_piece_at(Square::from_coords(file, rank), piece);
            }
            width += 1;
        }
        if width != 8 {
            return Err(format!("rank {rank} has {}, not 8", text::counted(width, "square")));
        }
    }
    Ok(board)
}

fn faults(setup: &Setup) -> Vec<String> {
    let board = &setup.board;
    let mut faults = Vec::new();
    for color in [Color::White, Color::Black] {
        let side = color_name(color);
        match board.by_piece(Role::King.of(color)).count() {
            0 => faults.push(format!("{side} has no king")),
            1 => {}
            kings => faults.push(format!("{side} has {kings} kings")),
        }
        let men = board.by_color(color).count();
        if men > MOST_MEN_A_SIDE {
            faults.push(format!("{side} has {men} men"));
        }
    }
    for pawn in board.pawns() & Bitboard::BACKRANKS {
        faults.push(format!("a pawn stands on {pawn}"));
    }
    if let Some(king) = board.king_of(!setup.turn)
        && board.attacks_to(king, setup.turn, board.occupied()).any()
    {
        faults.push(format!("{}, the side not to move, is in check", color_name(!setup.turn)));
    }
    faults
}

/// Reads and checks a FEN, dropping the warnings.
pub(crate) fn position_from_fen(fen: &str) -> Result<Chess, PositionError> {
    Ok(Diagram::from_fen(fen)?.into_position()?.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::fen;

    fn read(text: &str) -> Result<(String, Vec<String>), String> {
        let read = Diagram::from_fen(text).and_then(Diagram::into_position);
        read.map(|(position, warnings)| (fen(&position), warnings)).map_err(|e| e.to_string())
    }

    #[test]
    fn pasted_and_partial_fens_read_like_clean_ones() {
        let clean = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
        for (text, warnings) in [
            ("kbK5/pp6/1P6/8/8/8/8/R7 w – – 0 1", 0),
            (" kbK5/pp6/1P6/8/8/8/8/R7\u{a0}w - - 0 0 ", 0),
            ("kbK5/pp6/1P6/8/8/8/8/R7_w_-_-_0_1", 0),
            ("kbK5/pp6/1P6/8/8/8/8/R7", 1),
            ("kbK5/pp6/1P6/8/8/8/8/R7 w Q e6", 2),
        ] {
            let (fen, said) = read(text).unwrap();
            assert_eq!((fen.as_str(), said.len()), (clean, warnings), "{text}");
        }
    }

    #[test]
    fn only_the_contradicted_right_is_dropped() {
        let (fen, warnings) = read("r3k3/8/8/8/8/8/8/R3K2R w KQkq -").unwrap();
        assert_eq!(fen, "r3k3/8/8/8/8/8/8/R3K2R w KQq - 0 1");
        assert!(warnings[0].contains("h8"));
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("4k3/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
            ("4k3/4R3/8/8/8/8/8/4K3 w - -", "Black, the side not to move, is in check"),
            ("P3k3/8/8/8/8/8/8/3KK3 w", "White has 2 kings; a pawn stands on a8"),
            ("4k3/8/8/8/8/8/4K3 w", "7 ranks"),
            ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 has 9 squares"),
            ("4k3/8/8/8/8/8/8/4K2X w", "'X' is not a chessman"),
            ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
            ("4k3/8/8/8/8/8/8/1R2K3 w B -", "Chess960"),
            ("4k3/8/8/8/8/8/8/4K3[Pp] w", "crazyhouse"),
            ("7k/8/8/8/8/8/NNNNNNNN/NNNNNNNN w", "White has no king"),
            ("7k/8/8/8/8/K7/NNNNNNNN/NNNNNNNN w", "White has 17 men"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
