//! What is known of endings without a search: which armies cannot win, the plain fortresses, and
//! how a bare king is mated.

use keymove_core::{
    material_value,
    shakmaty::{Bitboard, Board, Chess, Color, File, Position, Rank, Square},
};

/// With more men, no rule here applies but to a bare king, which then needs no help to be mated.
const MOST_MEN: usize = 10;
/// What a sure mate of a bare king is worth, before the men and the progress are counted.
const SURE_MATE: i32 = 2500;

/// The network's `score` for the side to move, corrected by these rules.
pub(super) fn corrected(position: &Chess, score: i32) -> i32 {
    let board = position.board();
    if board.occupied().count() > MOST_MEN {
        return score;
    }
    let (us, leader) =
        (position.turn(), if score > 0 { position.turn() } else { !position.turn() });
    if let Some(winner) = Color::ALL.into_iter().find(|&side| mates_bare_king(board, side)) {
        return progress_to_mate(board, winner) * if winner == us { 1 } else { -1 };
    }
    if is_fortress(board, leader) {
        0
    } else if cannot_force_mate(board, leader) {
        // A mate with the help of the other side's men is left to the search, with a nudge.
        score / 16
    } else {
        score
    }
}

fn mates_bare_king(board: &Board, side: Color) -> bool {
    let (bishops, own) = (board.bishops(), board.by_color(side));
    let has_both_bishops =
        bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES);
    !board.by_color(!side).more_than_one()
        && own.more_than_one()
        && (board.rooks_and_queens().any()
            || has_both_bishops
            || (bishops.any() && board.knights().any()))
}

/// More for more men, for a bare king near the edge, and for the two kings near each other. Bishop
/// and knight mate only in a corner of the bishop's colour.
fn progress_to_mate(board: &Board, winner: Color) -> i32 {
    let (Some(own), Some(bare)) = (board.king_of(winner), board.king_of(!winner)) else { return 0 };
    let steps =
        |a: Square, b: Square| (a.file().distance(b.file()) + a.rank().distance(b.rank())) as i32;
    let is_any_corner = board.rooks_and_queens().any() || board.bishops().more_than_one();
    let corners = Bitboard::CORNERS.into_iter().filter(|corner| {
        is_any_corner
            || board.bishops().first().is_some_and(|it| it.is_light() == corner.is_light())
    });
    let from_corner = corners.map(|corner| steps(bare, corner)).min().unwrap_or(0);
    let men: i32 = board.iter().map(|(_, man)| i32::from(material_value(man.role))).sum();
    SURE_MATE + 100 * men - 30 * from_corner - 12 * steps(own, bare)
}

/// A lone minor piece, or two knights against a bare king.
fn cannot_force_mate(board: &Board, side: Color) -> bool {
    let men = board.by_color(side) & !board.kings();
    let are_two_knights = men.count() == 2 && men.is_subset(board.knights());
    (!men.more_than_one() && men.is_subset(board.knights() | board.bishops()))
        || (are_two_knights && !board.by_color(!side).more_than_one())
}

/// Whether the other king stands in the corner of [`safe_corner`].
pub(crate) fn is_fortress(board: &Board, side: Color) -> bool {
    let corner_and_king = safe_corner(board, side).zip(board.king_of(!side));
    corner_and_king.is_some_and(|(corner, king)| king.distance(corner) <= 1)
}

/// The corner from which `side` cannot drive a king, if it has pawns on that file and no piece but
/// bishops that cannot reach it. Pawns of the defender on the next file could be taken, and so turn the file.
pub(crate) fn safe_corner(board: &Board, side: Color) -> Option<Square> {
    let men = board.by_color(side) & !board.kings();
    let (pawns, pieces) = (men & board.pawns(), men & !board.pawns());
    [(File::A, File::B), (File::H, File::G)].into_iter().find_map(|(file, next_file)| {
        let corner = Square::from_coords(file, side.relative_rank(Rank::Eighth));
        let other_colour =
            if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
        let is_safe = pawns.any()
            && pawns.is_subset(file)
            && pieces.is_subset(board.bishops() & other_colour)
            && !(board.pawns() & board.by_color(!side)).intersects(next_file);
        is_safe.then_some(corner)
    })
}
