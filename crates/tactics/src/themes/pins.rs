//! Pins, and what they win.

use keymove_core::{
    Theme,
    motif::Lineup,
    shakmaty::{Position, Role, Square, attacks},
};

use super::{
    Finding, Reading,
    board::{attacked, hangs, pins, worth_on},
    reading::Ply,
};

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let mut found = Vec::new();
    for ply in reading.own() {
        let to_the_king = pins(ply.board(), !reading.solver());
        found.extend(to_the_king.filter_map(|pin| absolute(reading, ply, pin)));
        let lineups = Lineup::all(ply.board(), ply.after.them());
        found.extend(lineups.into_iter().filter_map(|lineup| relative(reading, ply, lineup)));
        found.extend(unpin(reading, ply));
    }
    found
}

fn finding(theme: Theme, ply: Ply, pin: Lineup) -> Finding {
    Finding::new(theme, ply.index).by(pin.attacker).on([pin.front, pin.rear])
}

/// Whether the move makes the pin, or attacks the man that is pinned.
fn bears_on(ply: Ply, pin: Lineup) -> bool {
    ply.to == pin.attacker
        || attacks::between(pin.attacker, pin.front).contains(ply.from)
        || ply.board().attacks_from(ply.to).contains(pin.front)
}

fn absolute(reading: &Reading, ply: Ply, pin: Lineup) -> Option<Finding> {
    let (board, line) = (ply.board(), attacks::ray(pin.attacker, pin.rear));
    let is_dearer = |one, other| worth_on(board, one) > worth_on(board, other);
    let spared = attacked(board, pin.front) & !line & !board.kings();
    let is_prize = |&man: &Square| is_dearer(man, pin.front) || hangs(board, man);
    let spares_mover = spared.contains(ply.to) && is_prize(&ply.to);
    let could_flee = (keymove_core::motif::bare::reach(board, pin.front) & !line).any();
    let is_won = is_dearer(pin.front, pin.attacker)
        || hangs(board, pin.front)
            && !board.attacks_from(pin.front).contains(pin.attacker)
            && could_flee;
    let falls = bears_on(ply, pin) && reading.capture_of(pin.front, ply.index, 4).is_some();
    let found = finding(Theme::Pin, ply, pin);
    if spares_mover && !(falls && is_won) {
        Some(found.at(ply.to).telling(true))
    } else if is_won || spared.into_iter().any(|man| is_prize(&man)) {
        Some(found.telling(falls && !ply.checks()))
    } else {
        let is_piece = board.role_at(pin.front) != Some(Role::Pawn);
        (falls && is_piece && !ply.checks()).then(|| found.telling(true))
    }
}

/// A man that may move, but only by losing a dearer one behind it.
fn relative(reading: &Reading, ply: Ply, pin: Lineup) -> Option<Finding> {
    let board = ply.board();
    if board.kings().contains(pin.rear) || !pin.is_pin(board) {
        return None;
    }
    let (reply, next) = (reading.ply(ply.index + 1)?, reading.ply(ply.index + 2));
    let rear_falls = reply.from == pin.front
        && next.is_some_and(|next| (next.from, next.to) == (pin.attacker, pin.rear));
    let is_off_the_line = !attacks::aligned(pin.attacker, pin.rear, ply.to);
    let is_offered = board.attacks_from(pin.front).contains(ply.to)
        && is_off_the_line
        && (hangs(board, ply.to) || worth_on(board, ply.to) > worth_on(board, pin.front));
    let found = finding(Theme::RelativePin, ply, pin).telling(true);
    if is_offered && (reply.to != ply.to || rear_falls) {
        // Taking must cost the defender more than it brings.
        let brings = worth_on(board, ply.to);
        let costs = worth_on(board, pin.rear);
        let pinner = if hangs(board, pin.rear) { 0 } else { worth_on(board, pin.attacker) };
        return (rear_falls || costs > brings + pinner).then(|| found.at(ply.to));
    }
    let front_falls =
        reading.capture_of(pin.front, ply.index, 4).is_some_and(|it| it.to == pin.front);
    let is_piece = board.role_at(pin.front) != Some(Role::Pawn);
    (bears_on(ply, pin) && !ply.checks() && (front_falls && is_piece || rear_falls))
        .then_some(found)
}

/// A move that frees a pinned man of the solver's, which then captures.
fn unpin(reading: &Reading, ply: Ply) -> Option<Finding> {
    let next = reading.ply(ply.index + 2).filter(|next| next.victim() > Some(Role::Pawn))?;
    let board = ply.before.board();
    let pin = pins(board, reading.solver())
        .find(|pin| pin.front == next.from && pin.front != ply.from)?;
    let is_freed = pins(ply.board(), reading.solver()).all(|it| it.front != pin.front);
    let waits = attacked(board, next.from).contains(next.to)
        && next.to != pin.attacker
        && next.to != ply.to;
    let found = Finding::new(Theme::Unpin, ply.index).by(next.from).on([next.to]);
    (is_freed && waits).then(|| found.telling(true))
}
