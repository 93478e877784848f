//! Why no game reaches a position.

use std::fmt;

use keymove_core::{
    color_name,
    motif::role_name,
    shakmaty::{Bitboard, Color, Piece, Square},
    text::{counted, listed},
};

/// A proof that no game reaches a position. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A side has this many kings, and not one.
    Kings(Color, usize),
    /// A pawn stands on the first or the last rank.
    PawnOnEdge(Square),
    /// The side that is not to move is in check.
    OppositeCheck(Color),
    /// No one move gives the checks from these squares.
    Checks(Bitboard),
    /// A side has these pawns and needs these promotions, which make more than eight.
    Material(Color, usize, usize),
    /// A side's pawns need this many captures, and only that many men are missing.
    Captures(Color, usize, usize),
    /// No man can have got to these pawns' squares.
    Pawns(Color),
    /// The rook on this square has a castling right, though it or its king is not at home.
    Castling(Square),
    /// No pawn has just passed this square.
    EnPassant(Square),
    /// This man cannot have come to its square.
    Unreachable(Piece, Square),
    /// These men cannot all have come to their squares.
    Cage(Bitboard),
    /// No order of captures and promotions gives the pawns and the material. The men that start on
    /// these squares are shut in.
    Kernel(Bitboard),
    /// The other side must be to move.
    Parity(Color),
    /// This side has no last move. If it has some that are legal, here is what is wrong before one.
    LastMove(Color, Option<Box<(String, Obstacle)>>),
}

fn squares(set: Bitboard) -> String {
    listed(set.into_iter().map(|square| square.to_string()))
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |side: &Color| color_name(*side);
        match self {
            Self::Kings(side, 0) => write!(f, "{} has no king", name(side)),
            Self::Kings(side, count) => write!(f, "{} has {count} kings", name(side)),
            Self::PawnOnEdge(square) => write!(f, "a pawn stands on {square}"),
            Self::OppositeCheck(side) => {
                write!(f, "{}, the side not to move, is in check", name(side))
            }
            Self::Checks(checkers) => {
                write!(f, "no last move can have given check from {}", squares(*checkers))
            }
            Self::Material(side, pawns, 0) => write!(f, "{} has {pawns} pawns", name(side)),
            Self::Material(side, pawns, promotions) => write!(
                f,
                "{} has {}, and its other men need {} (each colour of bishop counts apart): more than 8 in all",
                name(side),
                counted(*pawns, "pawn"),
                counted(*promotions, "promotion")
            ),
            Self::Captures(side, needed, missing) => {
                write!(
                    f,
                    "{}'s pawns need {} to reach their files, and {} has lost {missing}",
                    name(side),
                    counted(*needed, "capture"),
                    name(&!*side)
                )
            }
            Self::Pawns(side) => {
                write!(f, "{}'s pawns cannot all have come from different squares", name(side))
            }
            Self::Castling(rook) => write!(
                f,
                "there is a right to castle with {rook}, but the rook or its king is not at home"
            ),
            Self::EnPassant(square) => {
                write!(f, "en passant is allowed on {square}, but no pawn can have just passed it")
            }
            Self::Unreachable(man, square) => {
                write!(
                    f,
                    "the {} {} cannot have reached {square}",
                    name(&man.color).to_lowercase(),
                    role_name(man.role)
                )
            }
            Self::Cage(men) if men.more_than_one() => write!(
                f,
                "the men on {} cannot all have got there: no order of taking moves back frees them",
                squares(*men)
            ),
            Self::Cage(man) => write!(
                f,
                "the man on {} cannot have got there: no order of taking moves back frees it",
                squares(*man)
            ),
            Self::Kernel(shut_in) => {
                write!(
                    f,
                    "no order of captures and promotions gives these pawn files and this material"
                )?;
                shut_in.first().map_or(Ok(()), |_| {
                    write!(
                        f,
                        " (what started on {} was shut in, and no pawn could capture it)",
                        squares(*shut_in)
                    )
                })
            }
            Self::Parity(side) => write!(
                f,
                "no man can have lost a tempo, and counting the moves shows that {} is not to move",
                name(side)
            ),
            Self::LastMove(side, None) => write!(f, "{} has no possible last move", name(side)),
            Self::LastMove(side, Some(example)) => {
                write!(
                    f,
                    "{} has no possible last move: before {}, for one, {}",
                    name(side),
                    example.0,
                    example.1
                )
            }
        }
    }
}
