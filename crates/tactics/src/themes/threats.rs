//! Threats and checks that leave the defender no time.

use keymove_core::{
    Theme, notation,
    shakmaty::{Chess, Move, Position, Role},
};

use super::{
    Finding, Reading,
    board::attacked,
    reading::{Exchange, Ply},
};

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let mut found = Vec::new();
    for ply in reading.own() {
        found.extend(mate_threat(reading, ply));
        found.extend(parry(ply));
    }
    for exchange in reading.exchanges() {
        found.extend(tempo(reading, exchange));
        found.extend(forcing_check(exchange));
        found.extend(trade(exchange));
        found.extend(interposition(reading, exchange));
    }
    found
}

fn mate_in_one(position: &Chess) -> Option<Move> {
    position.legal_moves().into_iter().find(|&m| notation::after(position, m).is_checkmate())
}

/// With any man that the same move attacks, and that then falls.
fn mate_threat(reading: &Reading, ply: Ply) -> Option<Finding> {
    let mate = mate_in_one(&notation::passed(ply.after)?)?;
    let falls = |&man: &_| {
        let capture = reading.capture_of(man, ply.index, 2);
        capture.is_some_and(|it| it.to == man && it.from == ply.to && !it.after.is_checkmate())
    };
    let also = attacked(ply.board(), ply.to).into_iter().filter(falls);
    let found = Finding::new(Theme::MateThreat, ply.index).by(notation::squares(mate).0);
    Some(found.on(also).at(mate.to()).with_line(vec![mate]).telling(true))
}

/// A calm move that stops the opponent's mate in one.
fn parry(ply: Ply) -> Option<Finding> {
    if ply.checks() {
        return None;
    }
    let mate = mate_in_one(&notation::passed(ply.before)?)?;
    let found = Finding::new(Theme::Parry, ply.index).by(ply.to).at(mate.to());
    mate_in_one(ply.after).is_none().then(|| found.telling(true))
}

/// A capture that comes first, while a piece that was already attacked waits.
fn tempo(reading: &Reading, Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let waits = second.victim().is_some_and(|victim| victim != Role::Pawn)
        && ![first.to, reply.to].contains(&second.to)
        && first.to != second.from
        && first.before.is_legal(second.played)
        && reading.gains_by(second)
        && !second.after.is_checkmate();
    (waits && first.victim().is_some() && (first.checks() || reply.to == first.to))
        .then(|| Finding::new(Theme::Tempo, first.index).by(first.to).on([second.to]).telling(true))
}

/// A check to which every reply is by one man.
fn forcing_check(Exchange { first, reply, .. }: Exchange) -> Option<Finding> {
    let checker = first.after.checkers().first()?;
    let is_forced = first.after.legal_moves().iter().all(|m| m.from() == Some(reply.from));
    let found = Finding::new(Theme::ForcingCheck, first.index).by(checker);
    is_forced.then(|| found.on([reply.from]).at(reply.to).telling(true))
}

/// A check that the defender meets with a piece, which is then lost where it stands.
fn interposition(reading: &Reading, Exchange { first, reply, .. }: Exchange) -> Option<Finding> {
    let checker = first.after.checkers().first()?;
    let blocks = reply.role() != Role::King && reply.to != checker && reply.role() != Role::Pawn;
    let falls = reading
        .capture_of(reply.to, reply.index, 5)
        .is_some_and(|it| it.to == reply.to && reading.gains_by(it));
    let found = Finding::new(Theme::Interposition, first.index).by(checker).on([reply.from]);
    (blocks && falls).then(|| found.at(reply.to).telling(true))
}

/// A first move that takes and is taken, after which the play goes on elsewhere.
fn trade(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    (first.index == 0 && first.victim().is_some() && reply.to == first.to && second.to != first.to)
        .then(|| Finding::new(Theme::Trade, 0).by(first.to).on([reply.from]).telling(true))
}
