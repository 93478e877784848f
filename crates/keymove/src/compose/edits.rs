//! Random boards, and random changes to one.

use keymove_core::shakmaty::{
    Bitboard, Board, Chess, Color, EnPassantMode, Move, Piece, Position, Role, Setup, Square,
    attacks,
};
use keymove_retro::{Retraction, retractions};
use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};
use rand_pcg::Pcg64;

use super::Order;

const PIECES: [Role; 7] =
    [Role::Queen, Role::Rook, Role::Rook, Role::Bishop, Role::Bishop, Role::Knight, Role::Knight];

fn any_of(squares: Bitboard, dice: &mut Pcg64) -> Option<Square> {
    squares.into_iter().nth(dice.random_range(0..squares.count().max(1) as u32) as usize)
}

/// Puts `man` on an empty square, mostly near the black king.
fn place(board: &mut Board, man: Piece, dice: &mut Pcg64) -> Option<()> {
    let mut open = !board.occupied();
    if man.role == Role::Pawn {
        open &= !Bitboard::BACKRANKS;
    }
    let is_short = matches!(man.role, Role::Pawn | Role::Knight | Role::King);
    let is_near = dice.random_bool(if is_short { 0.75 } else { 0.3 });
    if let Some(king) = board.king_of(Color::Black).filter(|_| is_near) {
        open = open.into_iter().filter(|square| square.distance(king) <= 3).collect();
    }
    board.set_piece_at(any_of(open, dice)?, man);
    Some(())
}

fn any_man(side: Color, dice: &mut Pcg64) -> Option<Piece> {
    Some(if dice.random_bool(0.45) { side.pawn() } else { PIECES.choose(dice)?.of(side) })
}

pub(super) fn random_board(order: &Order, dice: &mut Pcg64) -> Option<Board> {
    let mut men = match order.material {
        Some(material) => material.pieces().filter(|&man| man != Color::Black.king()).collect(),
        None => {
            let mut pieces = PIECES.map(|role| role.of(Color::White));
            pieces.shuffle(dice);
            let mut men = [&[Color::White.king()], &pieces[..dice.random_range(2..=4)]].concat();
            men.extend((0..dice.random_range(1..=3)).filter_map(|_| any_man(Color::Black, dice)));
            men
        }
    };
    men.truncate(order.max_men - 1);
    let mut board = Board::empty();
    [Color::Black.king()]
        .into_iter()
        .chain(men)
        .try_for_each(|man| place(&mut board, man, dice))?;
    Some(board)
}

/// Moves, adds, removes or changes a man, or shifts them all. The board may become invalid.
pub(super) fn change(board: &mut Board, keeps_material: bool, dice: &mut Pcg64) -> Option<()> {
    let kind = dice.random_range(0..if keeps_material { 57 } else { 100 });
    let from =
        any_of(board.occupied() & if kind < 57 { Bitboard::FULL } else { !board.kings() }, dice)?;
    let (man, empty) = (board.piece_at(from)?, !board.occupied());
    match kind {
        0..34 => {
            let reach = attacks::king_attacks(from) | attacks::attacks(from, man, !empty);
            board.set_piece_at(any_of(reach & empty, dice)?, man);
            board.discard_piece_at(from);
        }
        34..50 => {
            board.discard_piece_at(from);
            place(board, man, dice)?;
        }
        50..53 => {
            let other = any_of(!empty, dice)?;
            board.set_piece_at(from, board.piece_at(other)?);
            board.set_piece_at(other, man);
        }
        53..57 => {
            let (files, ranks) = (dice.random_range(-1..=1), dice.random_range(-1..=1));
            let mut shifted = Board::empty();
            for (square, man) in board.iter() {
                let (file, rank) = (square.file().offset(files)?, square.rank().offset(ranks)?);
                shifted.set_piece_at(Square::from_coords(file, rank), man);
            }
            *board = shifted;
        }
        57..80 => place(board, any_man(Color::from_white(dice.random_bool(0.35)), dice)?, dice)?,
        80..90 => board.discard_piece_at(from),
        _ => board.set_piece_at(from, any_man(man.color ^ dice.random_bool(0.3), dice)?),
    }
    Some(())
}

/// A move that may have led to `position`, and the board before it.
pub(super) fn retract(position: &Setup, captures: bool, dice: &mut Pcg64) -> Option<Retraction> {
    let is_wanted = |last: &Retraction| {
        matches!(last.played, Move::Normal { promotion: None, .. })
            && last.played.is_capture() == captures
    };
    retractions(position).into_iter().filter(is_wanted).choose(dice)
}

/// The position a move of each side earlier. Black's may have accepted a sacrifice.
pub(super) fn extend(position: &Chess, sacrifices: bool, dice: &mut Pcg64) -> Option<Retraction> {
    let captures = sacrifices && dice.random_bool(0.3);
    let defence = retract(&position.to_setup(EnPassantMode::Legal), captures, dice)?;
    retract(&defence.before, false, dice)
}
