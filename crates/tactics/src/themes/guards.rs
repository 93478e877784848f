//! Ways with a guard: luring it, taking it, cutting its line, and clearing one's own.

use keymove_core::{
    Theme, material_value,
    motif::worth,
    shakmaty::{Position, Role, Square, attacks},
};

use super::{
    Finding, Reading,
    board::{attackers, hangs, is_loose},
    reading::{Exchange, Ply},
};

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let mut found = Vec::new();
    for exchange in reading.exchanges() {
        found.extend(attraction(reading, exchange));
        found.extend(deflection(exchange).or_else(|| decoy(exchange)));
        found.extend(capturing_defender(exchange).or_else(|| undermining(exchange)));
        found.extend(interference(exchange));
        found.extend(clearance(exchange));
    }
    found
}

fn attraction(reading: &Reading, Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let is_lured =
        reply.to == first.to && second.board().attacks_from(second.to).contains(reply.to);
    let is_punished = match reply.role() {
        Role::King => true,
        Role::Queen | Role::Rook => {
            reading.ply(first.index + 4).is_some_and(|it| it.to == reply.to)
        }
        _ => false,
    };
    (is_lured && is_punished).then(|| {
        let found = Finding::new(Theme::Attraction, first.index).by(first.to);
        found.on([reply.from]).at(first.to).telling(true)
    })
}

/// Whether the reply takes its man off the guard of `square`.
fn abandons(reply: Ply, square: Square) -> bool {
    reply.before.board().attacks_from(reply.from).contains(square)
        && !reply.board().attacks_from(reply.to).contains(square)
}

fn deflection(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let is_modest = match second.victim() {
        Some(victim) => worth(victim) <= worth(second.role()),
        None => second.played.is_promotion(),
    };
    // The tagger compares the victim's value with the taker's place in the order of the men.
    let is_offer = first.victim().is_none_or(|victim| material_value(victim) < first.role() as u8);
    let is_forced = reply.to == first.to || first.checks();
    let guarded = first.board().attacks_from(reply.from);
    let held_the_pawn = second.played.is_promotion()
        && second.to.file() == reply.from.file()
        && guarded.contains(second.from)
        && !reply.board().attacks_from(reply.to).contains(second.to);
    let is_drawn_off =
        ![reply.to, first.to].contains(&second.to) && (abandons(reply, second.to) || held_the_pawn);
    (is_modest && is_offer && is_forced && is_drawn_off).then(|| {
        let found = Finding::new(Theme::Deflection, first.index).by(first.to);
        found.on([reply.from]).at(second.to).telling(true)
    })
}

/// A deflection that the tagger does not count: by an even trade, for a dearer man, or for a mate.
fn decoy(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let is_king = reply.role() == Role::King;
    let is_prize = second.victim().is_some_and(|victim| victim != Role::Pawn)
        || second.played.is_promotion()
        || second.after.is_checkmate() && !is_king;
    let is_forced = reply.to == first.to || first.checks();
    let opens_the_way = second.crosses(reply.from) && reply.to == first.to && !is_king;
    let is_drawn_off =
        ![reply.to, first.to].contains(&second.to) && (abandons(reply, second.to) || opens_the_way);
    (is_prize && is_forced && is_drawn_off).then(|| {
        let found = Finding::new(Theme::Decoy, first.index).by(first.to);
        found.on([reply.from]).at(second.to).telling(true)
    })
}

/// Whether the first move takes a man that guarded the square of the second.
fn takes_the_guard(Exchange { first, second, .. }: Exchange) -> bool {
    first.victim().is_some()
        && first.to != second.from
        && first.before.board().attacks_from(first.to).contains(second.to)
}

fn removal(theme: Theme, Exchange { first, second, .. }: Exchange) -> Finding {
    let left_alone = first.after.us().contains(second.to).then_some(second.to);
    Finding::new(theme, first.index).by(first.to).on(left_alone).at(second.to).telling(true)
}

fn capturing_defender(exchange @ Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let takes_for_free =
        second.victim().is_some_and(|victim| worth(victim) <= worth(second.role()))
            && second.role() != Role::King
            && hangs(second.before.board(), second.to)
            && reply.to != second.to;
    let is_calm = !first.checks() && !first.before.is_check();
    (takes_the_guard(exchange) && is_calm && (takes_for_free || second.after.is_checkmate()))
        .then(|| removal(Theme::CapturingDefender, exchange))
}

/// The same with a check, or for a man that has other guards.
fn undermining(exchange @ Exchange { reply, second, .. }: Exchange) -> Option<Finding> {
    let is_prize = second.victim().is_some_and(|victim| victim != Role::Pawn)
        && reply.to != second.to
        || second.played.is_promotion()
        || second.after.is_checkmate();
    (takes_the_guard(exchange) && is_prize).then(|| removal(Theme::Undermining, exchange))
}

fn interference(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    second.victim().filter(|_| hangs(second.before.board(), second.to))?;
    let cut_by = |ply: Ply| {
        let board = ply.before.board();
        let guard = attackers(board, second.to, reply.before.turn()).first()?;
        attacks::between(guard, second.to).contains(ply.to).then_some(guard)
    };
    let guard = cut_by(reply).or_else(|| cut_by(first).filter(|_| reply.to != second.to))?;
    let is_still_there = first.after.us().contains(guard);
    let found = Finding::new(Theme::Interference, first.index).by(first.to).at(second.to);
    Some(found.on(is_still_there.then_some(guard)).telling(is_still_there))
}

fn clearance(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let follows = second.victim().is_none()
        && matches!(second.role(), Role::Bishop | Role::Rook | Role::Queen)
        && (second.to == first.from || second.crosses(first.from))
        && ![second.from, second.to].contains(&first.to);
    let is_free = !reply.checks() && (!second.checks() || reply.role() != Role::King);
    let only_makes_way = !first.played.is_promotion()
        && (first.victim().is_none() || is_loose(first.board(), first.to));
    (follows && is_free && only_makes_way).then(|| {
        let found = Finding::new(Theme::Clearance, first.index).by(second.from).at(first.from);
        found.telling(!second.played.is_promotion() && !second.played.is_castle())
    })
}
