//! The seven principles.

use keymove_core::{
    material_value,
    motif::{Played, bare, is_threat},
    notation,
    shakmaty::{Bitboard, Board, Chess, Color, Position, Rank, Role, Square, attacks},
};

use crate::combination::{Combination, material_lead, power, power_of, value};

const QUEEN: f64 = 9.0;

/// P1, equation 1: the mean of four ways in which the first move breaks the rules of good play.
pub(crate) fn heuristic_violations(line: &Combination) -> f64 {
    let violations = |key: &Played| {
        exposed_king(key) + capture_declined(key) + left_en_prise(key) + mobility_lost(key)
    };
    line.winners_moves().next().map_or(0.0, violations) / 4.0
}

/// The king goes where it can be checked: from 1/4 on the edge to 1 in the centre.
fn exposed_king(key: &Played) -> f64 {
    let can_check =
        || key.after.legal_moves().into_iter().any(|m| notation::after(key.after, m).is_check());
    if key.played.role() != Role::King || !can_check() {
        return 0.0;
    }
    let (_, to) = notation::squares(key.played);
    let from_edge = [to.file().to_u32(), to.rank().to_u32()].map(|line| line.min(7 - line));
    f64::from(1 + from_edge[0].min(from_edge[1])) / 4.0
}

/// The men other than pawns that the side to move can legally capture with gain.
fn men_to_win(position: &Chess) -> Bitboard {
    let board = position.board();
    let can_win = |&target: &Square| {
        let attackers = board.attacks_to(target, position.turn(), board.occupied());
        attackers
            .into_iter()
            .any(|from| is_threat(board, from, target) && bare::is_safe(board, from, target))
    };
    (position.them() & !board.pawns() & !board.kings()).into_iter().filter(can_win).collect()
}

fn captured(key: &Played) -> f64 {
    key.played.capture().map_or(0, material_value).into()
}

fn capture_declined(key: &Played) -> f64 {
    let left = men_to_win(key.before).without(key.played.to());
    let values = || left.into_iter().map(|square| value(key.before.board(), square));
    if values().any(|value| value > captured(key)) { values().sum::<f64>() / QUEEN } else { 0.0 }
}

fn left_en_prise(key: &Played) -> f64 {
    let values = men_to_win(key.after).into_iter().map(|square| value(key.after.board(), square));
    values.filter(|&value| value >= captured(key)).sum::<f64>() / QUEEN
}

fn mobility_lost(key: &Played) -> f64 {
    let (before, after) = (mobility(key.before, key.side()), mobility(key.after, key.side()));
    if after < before { (before - after) / before } else { 0.0 }
}

/// The moves that `side` would have if it were to move, whoever is in check.
fn mobility(position: &Chess, side: Color) -> f64 {
    let board = position.board();
    let moves_of = |from: Square| {
        let promotes =
            board.pawns().contains(from) && from.rank() == side.relative_rank(Rank::Seventh);
        bare::destinations(board, from).count() * if promotes { 4 } else { 1 }
    };
    let can_castle = |&rook: &Square| {
        board.king_of(side).is_some_and(|king| {
            let between = attacks::between(king, rook);
            let mut walked =
                between.with(king).into_iter().filter(|square| square.distance(king) <= 2);
            (between & board.occupied()).is_empty()
                && walked.all(|square| board.attacks_to(square, !side, board.occupied()).is_empty())
        })
    };
    let castlings = (position.castles().castling_rights() & side.backrank())
        .into_iter()
        .filter(can_castle)
        .count();
    (board.by_color(side).into_iter().map(moves_of).sum::<usize>() + castlings) as f64
}

/// P2, equation 2: the weaker the mating man, the better.
pub(crate) fn weakest_piece(line: &Combination) -> Option<f64> {
    Some(4.0 / power(line.end.board(), line.mate()?.0))
}

/// P3, equation 3: the share of its power that each of the winner's moves uses, and the mate.
pub(crate) fn piece_power(line: &Combination) -> f64 {
    let share = |role: Role, (from, to): (Square, Square)| {
        f64::from(if role == Role::Knight { 3 } else { from.distance(to) }) / power_of(role)
    };
    let moves: f64 = line
        .winners_moves()
        .map(|step| share(step.played.role(), notation::squares(step.played)))
        .sum();
    let mate = line.mate().and_then(|mate| Some(share(line.end.board().role_at(mate.0)?, mate)));
    moves + mate.unwrap_or(0.0)
}

/// P4, equation 4: how far behind the winner starts, of the 38 pawns' worth that it could be.
pub(crate) fn less_material(line: &Combination) -> f64 {
    (-material_lead(line.start, line.winner)).max(0.0) / 38.0
}

/// P5, equation 5: the material lost, of the most that the loser's moves could take from an army.
pub(crate) fn sacrifice(line: &Combination) -> f64 {
    const ARMY: [f64; 15] =
        [9.0, 5.0, 5.0, 3.0, 3.0, 3.0, 3.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
    let most: f64 = ARMY.iter().take(line.steps.len() - line.winners_moves().count()).sum();
    let lost = material_lead(line.start, line.winner) - material_lead(line.end, line.winner);
    if lost > 0.0 && most > 0.0 { lost / most } else { 0.0 }
}

/// The most squares that a man can control of the nine round and under the king.
fn largest_field(board: &Board, square: Square) -> u32 {
    match board.role_at(square) {
        Some(Role::Queen) => 6,
        Some(Role::Rook) => 4,
        Some(Role::Bishop | Role::King) => 3,
        _ => 2,
    }
}

/// P6, equation 6: the use made of the men that the mate needs, less overlaps and idle men.
pub(crate) fn economy(line: &Combination) -> Option<f64> {
    let (board, (_, king)) = (line.end.board(), line.mate()?);
    let mut men: Vec<Square> = board.by_color(line.winner).into_iter().collect();
    men.sort_by_key(|&square| removal_order(board, square, king, line.winner));
    let (mut needed, mut idle) = (board.clone(), 0);
    for &square in &men {
        let mut without = needed.clone();
        without.discard_piece_at(square);
        if bare::is_mated(&without, !line.winner) {
            (needed, idle) = (without, idle + largest_field(board, square));
        }
    }
    let (domain, through_king) =
        (attacks::king_attacks(king).with(king), needed.occupied().without(king));
    let (mut used, mut once, mut shared) = (0.0, Bitboard::EMPTY, Bitboard::EMPTY);
    for (square, man) in needed.iter().filter(|(_, man)| man.color == line.winner) {
        let field = attacks::attacks(square, man, through_king) & domain;
        used += field.count() as f64 / f64::from(largest_field(board, square));
        shared |= once & field;
        once |= field;
    }
    Some((used - (shared.count() as f64 + f64::from(idle)) / 9.0) / men.len() as f64)
}

/// Largest field first. Ties are broken in a way that swapping colours or wings cannot change.
fn removal_order(board: &Board, square: Square, king: Square, winner: Color) -> impl Ord + use<> {
    let wing = if king.file().to_u32() < 4 { square } else { square.flip_horizontal() };
    let place = winner.fold_wb(wing, wing.flip_vertical());
    std::cmp::Reverse((largest_field(board, square), square.distance(king), place))
}

/// P7, equation 7: the fewer neighbours the men have at the start, the better.
pub(crate) fn sparsity(line: &Combination) -> f64 {
    let men = line.start.board().occupied();
    let neighbours: usize =
        men.into_iter().map(|square| (attacks::king_attacks(square) & men).count()).sum();
    1.0 / (1.0 + neighbours as f64 / men.count() as f64)
}
