//! Taking a move back.

use keymove_core::shakmaty::{
    Bitboard, Board, CastlingSide, Color, Move, Piece, Rank, Role, Setup, Square, attacks,
};

use crate::mobility::unmoved;

/// A move that may have been the last, and the position before it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retraction {
    /// The move.
    pub played: Move,
    /// The position, with only the rights that the move or the present position needs.
    pub before: Setup,
}

const VICTIMS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Every legal move that leads to `setup`, whether or not the position before it has a past.
///
/// An en passant square says that the double step was the last move. Having none says nothing.
///
/// ```
/// use keymove_core::Diagram;
///
/// let diagram = Diagram::from_fen("k7/8/8/3pP3/8/8/8/K7 w - d6")?;
/// let found = keymove_retro::retractions(&diagram.setup);
/// assert_eq!(found.len(), 1);
/// # Ok::<(), keymove_core::PositionError>(())
/// ```
pub fn retractions(setup: &Setup) -> Vec<Retraction> {
    let mut found = Vec::new();
    any_retraction(setup, |retraction| {
        found.push(retraction);
        false
    });
    found
}

/// Whether `accept` takes any of the [`retractions`]. The pieces' quiet moves come first.
pub(crate) fn any_retraction(setup: &Setup, accept: impl FnMut(Retraction) -> bool) -> bool {
    any_retraction_of(setup, &VICTIMS, accept)
}

/// [`any_retraction`], with only these men as the victims of ordinary captures.
pub(crate) fn any_retraction_of(
    setup: &Setup,
    victims: &[Role],
    mut accept: impl FnMut(Retraction) -> bool,
) -> bool {
    let mover = !setup.turn;
    let mut offer = |played: Move| take_back(setup, played).is_some_and(&mut accept);
    if let Some(passed) = setup.ep_square {
        let on = |rank| Square::from_coords(passed.file(), mover.relative_rank(rank));
        let (from, to) = (on(Rank::Second), on(Rank::Fourth));
        return passed == on(Rank::Third)
            && setup.board.piece_at(to) == Some(mover.pawn())
            && quiet_origins(&setup.board, mover.pawn(), to).contains(from)
            && offer(Move::Normal { role: Role::Pawn, from, capture: None, to, promotion: None });
    }
    let board = &setup.board;
    let movable = board.by_color(mover) & !unmoved(setup);
    let pieces_first = || (movable & !board.pawns()).into_iter().chain(movable & board.pawns());
    let men = || pieces_first().filter_map(|to| Some((to, board.piece_at(to)?)));
    let quiet = men().any(|(to, man)| moves_to(board, man, to, None).any(&mut offer));
    quiet
        || men().any(|(to, man)| {
            let can_stand =
                |&victim: &Role| victim != Role::Pawn || !Bitboard::BACKRANKS.contains(to);
            let mut victims = victims.iter().copied().filter(can_stand);
            victims.any(|victim| moves_to(board, man, to, Some(victim)).any(&mut offer))
        })
        || en_passant_captures(board, mover).any(&mut offer)
        || castlings(board, mover, movable).any(&mut offer)
}

fn quiet_origins(board: &Board, man: Piece, to: Square) -> Bitboard {
    let empty = !board.occupied();
    if man.role != Role::Pawn {
        return attacks::attacks(to, man, board.occupied()) & empty;
    }
    let back =
        |squares: Bitboard| squares.shift(man.color.fold_wb(-8, 8)) & empty & !Bitboard::BACKRANKS;
    let one = back(to.into());
    one | back(one & man.color.relative_rank(Rank::Third))
}

/// The moves, promotions included, by which `man` may have come to `to`.
pub(crate) fn moves_to(
    board: &Board,
    man: Piece,
    to: Square,
    capture: Option<Role>,
) -> impl Iterator<Item = Move> + use<> {
    let origins = |man: Piece| match (man.role, capture) {
        (Role::Pawn, Some(_)) => {
            attacks::pawn_attacks(!man.color, to) & !board.occupied() & !Bitboard::BACKRANKS
        }
        _ => quiet_origins(board, man, to),
    };
    let may_be_promoted =
        to.rank() == (!man.color).backrank() && !matches!(man.role, Role::King | Role::Pawn);
    let as_pawn = if may_be_promoted { origins(man.color.pawn()) } else { Bitboard::EMPTY };
    let by = move |role, promotion| move |from| Move::Normal { role, from, capture, to, promotion };
    origins(man)
        .into_iter()
        .map(by(man.role, None))
        .chain(as_pawn.into_iter().map(by(Role::Pawn, Some(man.role))))
}

fn en_passant_captures(board: &Board, mover: Color) -> impl Iterator<Item = Move> {
    let empty = !board.occupied();
    let pawns = board.by_piece(mover.pawn()) & mover.relative_rank(Rank::Sixth);
    let had_room = pawns & empty.shift(8) & empty.shift(-8);
    had_room.into_iter().flat_map(move |to| {
        (attacks::pawn_attacks(!mover, to) & empty)
            .into_iter()
            .map(move |from| Move::EnPassant { from, to })
    })
}

pub(crate) fn castlings(
    board: &Board,
    mover: Color,
    movable: Bitboard,
) -> impl Iterator<Item = Move> {
    CastlingSide::ALL.into_iter().filter_map(move |side| {
        let relative = |square: Square| mover.fold_wb(square, square.flip_vertical());
        let (king, rook) = (
            relative(Square::E1),
            relative(if side.is_king_side() { Square::H1 } else { Square::A1 }),
        );
        let (king_to, rook_to) = (side.king_to(mover), side.rook_to(mover));
        let path = attacks::between(king, rook).with(king).with(rook);
        let has_castled = board.piece_at(king_to) == Some(mover.king())
            && board.piece_at(rook_to) == Some(mover.rook())
            && movable.contains(king_to)
            && path & board.occupied() == Bitboard::from_square(king_to).with(rook_to);
        let before = (board.occupied() & !path).with(king).with(rook);
        let is_safe = |square| board.attacks_to(square, !mover, before).is_empty();
        (has_castled && is_safe(king) && is_safe(rook_to)).then_some(Move::Castle { king, rook })
    })
}

/// Takes `played`, a move of `mover`, back on the board.
pub(crate) fn undo(board: &mut Board, mover: Color, played: Move) {
    let (from, to) = keymove_core::notation::squares(played);
    board.discard_piece_at(to);
    board.set_piece_at(from, played.role().of(mover));
    match (played, played.capture(), played.castling_side()) {
        (Move::EnPassant { .. }, ..) => {
            board.set_piece_at(Square::from_coords(to.file(), from.rank()), (!mover).pawn())
        }
        (Move::Castle { rook, .. }, _, Some(wing)) => {
            board.discard_piece_at(wing.rook_to(mover));
            board.set_piece_at(rook, mover.rook());
        }
        (_, Some(victim), _) => board.set_piece_at(to, victim.of(!mover)),
        _ => {}
    }
}

/// The position before `played`, unless the side that was not to move would be in check there.
fn take_back(setup: &Setup, played: Move) -> Option<Retraction> {
    let mover = !setup.turn;
    let mut before = Setup {
        turn: mover,
        ep_square: played.is_en_passant().then(|| played.to()),
        ..setup.clone()
    };
    undo(&mut before.board, mover, played);
    if let Move::Castle { rook, .. } = played {
        before.castling_rights.add(rook);
    }
    let board = &before.board;
    let checkers = board.attacks_to(board.king_of(!mover)?, mover, board.occupied());
    checkers.is_empty().then_some(Retraction { played, before })
}
