//! How good a sound problem is, as the search reckons it.
//!
//! The beauty model scores single lines, and alone it settles for one line with a sacrifice. The
//! other terms are what problemists ask of a whole problem. All are in points of beauty, and were
//! set by reading the composer's output.

use keymove_beauty::Terms;
use keymove_core::{
    motif::{MateKind, mate_kind},
    notation,
    shakmaty::{Bitboard, Chess, Move, Position, Role},
};
use keymove_solver::{Outline, Workbench};

use super::{Rejection, order::flights_changed};

pub(super) const DUAL: Rejection = "every full-length line has a dual";
/// More beauty than this counts for nothing, unless it is ordered.
pub(super) const ENOUGH_BEAUTY: f64 = 3.3;

/// The different second moves of the lines that have no dual.
pub(super) fn continuations(outline: &Outline) -> Vec<Move> {
    let mut moves = Vec::new();
    for line in &outline.clean_lines {
        moves.extend(line.get(2).filter(|second| !moves.contains(*second)));
    }
    moves
}

/// The variations that a judge would count: each has its own second move and its own mate, and does
/// not simply take a defender.
fn variations(outline: &Outline) -> usize {
    let (mut seconds, mut mates) = (Vec::new(), Vec::new());
    for line in &outline.clean_lines {
        let (second, mate) = (line[2], line[line.len() - 1]);
        let mate = (mate.role(), mate.to());
        let is_brutal = line.len() > 3 && takes_a_piece(second);
        if !is_brutal && !seconds.contains(&second) && !mates.contains(&mate) {
            seconds.push(second);
            mates.push(mate);
        }
    }
    seconds.len()
}

fn takes_a_piece(attack: Move) -> bool {
    attack.capture().is_some_and(|victim| victim != Role::Pawn)
}

/// Everything but the beauty.
pub(super) fn structure(position: &Chess, key: Move, outline: &Outline) -> f64 {
    let (mut models, mut quiet) = (Vec::new(), Vec::new());
    for line in &outline.clean_lines {
        let positions = notation::positions(position, line);
        let mate = line[line.len() - 1];
        if mate_kind(&positions[line.len()]) >= Some(MateKind::Model) && !models.contains(&mate) {
            models.push(mate);
        }
        if !positions[3].is_check() && !line[2].is_capture() && !quiet.contains(&line[2]) {
            quiet.push(line[2]);
        }
    }
    let (variations, (given, taken)) = (variations(outline), flights_changed(position, key));
    let brutal = continuations(outline).into_iter().filter(|&second| takes_a_piece(second)).count();
    let in_the_open = position.their(Role::King) & Bitboard(0x007e_7e7e_7e7e_7e00);
    let is_two_mover = outline.clean_lines.first().is_some_and(|line| line.len() == 3);
    // Each is a count, the most that counts, and the worth of one.
    let terms = [
        (variations, if is_two_mover { 7 } else { 5 }, 0.55),
        (brutal, if is_two_mover { 0 } else { 3 }, -0.1),
        (in_the_open.count(), 1, 0.3),
        (outline.clean_lines.len() - variations, 4, 0.04),
        (models.len(), 3, 0.35),
        (quiet.len(), 2, 0.12),
        (given, 2, 0.3),
        (taken, 2, -0.25),
        (outline.duals, 8, -0.15),
        (outline.threats.saturating_sub(1), 3, -0.35),
        (outline.has_short_threat.into(), 1, -0.7),
        (outline.unprovided_checks, 2, -0.9),
        (outline.unprovided_flights, 3, -0.5),
        (position.board().occupied().count(), 32, -0.16),
    ];
    terms.into_iter().map(|(count, most, worth)| count.min(most) as f64 * worth).sum()
}

/// The mean beauty of at most `sample` of the full-length lines.
pub(super) fn beauty(
    bench: &mut Workbench,
    position: &Chess,
    key: Move,
    moves: u16,
    sample: usize,
) -> Option<f64> {
    let lines = bench.lines(position, key, moves, sample).filter(|lines| !lines.is_empty())?;
    Some(
        lines.iter().map(|line| Terms::of(position, line).score()).sum::<f64>()
            / lines.len() as f64,
    )
}

/// Whether a problemist would pass it over.
pub(super) fn is_dull(outline: &Outline) -> bool {
    variations(outline) < 2 || outline.unprovided_checks > 0 || outline.has_short_threat
}
