//! Attacks that cannot all be met: forks, skewers, discoveries, and men that hang or are trapped.

use keymove_core::{
    Theme, material_value,
    motif::{targets, worth},
    shakmaty::{Bitboard, Move, Position, Role},
};

use super::{
    Finding, Reading,
    board::{attacked, attackers, dearest_first, hangs, is_loose, is_trapped, worth_on},
    reading::{Exchange, Ply},
};
use crate::material::balance;

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let mut found = Vec::from_iter(hanging_piece(reading));
    for ply in reading.own() {
        let fork = fork(reading, ply);
        let is_told = fork.as_ref().is_some_and(|fork| fork.is_telling);
        found.extend(fork.into_iter().chain(double_attack(reading, ply).filter(|_| !is_told)));
        found.extend(free_capture(reading, ply));
        found.extend(uncovered_checks(ply));
    }
    let mut may_discover = true;
    for exchange in reading.exchanges() {
        found.extend(skewer(exchange));
        found.extend(trapped_piece(exchange));
        found.extend(x_ray(exchange).or_else(|| outnumbering(reading, exchange)));
        // The tagger looks no further than the first recapture.
        may_discover &= !exchange.second.played.is_capture() || !recaptures(exchange);
        found.extend(discovered_attack(exchange).filter(|it| may_discover || it.is_telling));
    }
    found
}

fn recaptures(Exchange { reply, second, .. }: Exchange) -> bool {
    reply.to == second.to
}

/// Whether one of `men` falls to one of the solver's next two moves.
fn one_falls(reading: &Reading, ply: Ply, men: Bitboard) -> bool {
    men.into_iter().any(|man| reading.capture_of(man, ply.index, 4).is_some())
}

fn fork(reading: &Reading, ply: Ply) -> Option<Finding> {
    let board = ply.board();
    let is_prey = |&target: &_| {
        worth_on(board, target) > worth(ply.role())
            || hangs(board, target) && !board.attacks_from(target).contains(ply.to)
    };
    let prey: Bitboard =
        (attacked(board, ply.to) & !board.pawns()).into_iter().filter(is_prey).collect();
    let is_firm = ply.role() != Role::King && !is_loose(board, ply.to);
    (prey.more_than_one() && is_firm && !reading.is_last(ply)).then(|| {
        let fork = Finding::new(Theme::Fork, ply.index).by(ply.to).on(dearest_first(board, prey));
        fork.telling(one_falls(reading, ply, prey))
    })
}

/// A fork that the tagger does not count: by the king, of a pawn, or of a man that is guarded.
fn double_attack(reading: &Reading, ply: Ply) -> Option<Finding> {
    let board = ply.board();
    let next =
        reading.ply(ply.index + 2).filter(|&next| next.from == ply.to && reading.gains_by(next))?;
    let falls = |&man: &_| reading.capture_of(man, ply.index, 2).is_some();
    let taken = attacked(board, ply.to).into_iter().find(falls)?;
    let mut prey = targets(board, ply.to).with(taken);
    if (prey & !board.pawns()).more_than_one() {
        prey = (prey & !board.pawns()).with(taken);
    }
    let is_new = !ply.before.board().attacks_from(ply.from).is_superset(prey);
    let is_worthwhile = next.victim() != Some(Role::Pawn) || !next.after.is_checkmate();
    (prey.more_than_one() && is_new && is_worthwhile).then(|| {
        let found = Finding::new(Theme::DoubleAttack, ply.index).by(ply.to);
        found.on(dearest_first(board, prey)).telling(true)
    })
}

fn uncovered_checks(ply: Ply) -> Vec<Finding> {
    let (checkers, king) = (ply.after.checkers(), ply.board().king_of(ply.after.turn()));
    let Some(uncovered) = checkers.without(ply.to).first() else { return Vec::new() };
    let check = |theme| Finding::new(theme, ply.index).by(uncovered).on(king);
    if checkers.more_than_one() {
        vec![check(Theme::DoubleCheck).telling(true)]
    } else if ply.played.is_castle() {
        Vec::new()
    } else {
        vec![check(Theme::DiscoveredCheck).telling(true), check(Theme::DiscoveredAttack)]
    }
}

fn discovered_attack(exchange @ Exchange { first, second, .. }: Exchange) -> Option<Finding> {
    let is_uncovered = second.played.is_capture()
        && second.crosses(first.from)
        && !recaptures(exchange)
        && ![second.to, second.from].contains(&first.to)
        && !first.played.is_castle();
    is_uncovered.then(|| {
        let is_open = attacked(first.board(), second.from).contains(second.to);
        let found = Finding::new(Theme::DiscoveredAttack, first.index).by(second.from);
        found.on(is_open.then_some(second.to)).at(second.to).telling(is_open)
    })
}

fn skewer(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    // The tagger asks for a loose man. One that is taken for nothing will do as well.
    let is_free = second.from == first.to
        && second.victim() > Some(Role::Pawn)
        && second.after.legal_moves().iter().all(|m| m.to() != second.to);
    let wins_the_rear_man = second.crosses(reply.from)
        && reply.to != second.to
        && worth(reply.role()) > worth(second.victim()?)
        && (is_free || is_loose(second.before.board(), second.to))
        && !second.after.is_checkmate();
    wins_the_rear_man.then(|| {
        let found = Finding::new(Theme::Skewer, first.index).by(second.from);
        found.on([reply.from, second.to]).telling(second.from == first.to)
    })
}

fn hanging_piece(reading: &Reading) -> Option<Finding> {
    let first = reading.ply(0)?;
    let victim = first.victim().filter(|&victim| victim != Role::Pawn)?;
    let just_lost = reading.previous(0).filter(|setup| setup.to() == first.to);
    let is_recapture = just_lost
        .and_then(|setup| setup.capture())
        .is_some_and(|lost| material_value(lost) >= material_value(victim));
    let after = |plies: usize| balance(&reading.positions[plies], reading.solver());
    let is_kept = reading.length() < 3 || after(3) >= after(1);
    (hangs(first.before.board(), first.to) && !is_recapture && is_kept)
        .then(|| Finding::new(Theme::HangingPiece, 0).by(first.to).at(first.to).telling(true))
}

/// A capture that no man can answer. A later one is told only if it takes a piece afresh.
fn free_capture(reading: &Reading, ply: Ply) -> Option<Finding> {
    let is_fresh = ply.index == 0
        || ply.victim() > Some(Role::Pawn) && reading.moves[ply.index - 1].to() != ply.to;
    let is_free = || ply.after.legal_moves().iter().all(|m| m.to() != ply.to);
    (ply.victim().is_some() && is_fresh && is_free() && !ply.after.is_checkmate())
        .then(|| Finding::new(Theme::FreeCapture, ply.index).by(ply.to).at(ply.to).telling(true))
}

fn trapped_piece(exchange @ Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    second.victim()?;
    let square = if recaptures(exchange) { reply.from } else { second.to };
    let hunters = attackers(first.board(), square, first.before.turn());
    let hunter = Some(first.to).filter(|&moved| hunters.contains(moved)).or(hunters.first())?;
    is_trapped(first.after, square).then(|| {
        Finding::new(Theme::TrappedPiece, first.index).by(hunter).on([square]).telling(true)
    })
}

fn x_ray(Exchange { first, reply, second }: Exchange) -> Option<Finding> {
    let is_through = [reply.to, second.to] == [first.to; 2]
        && reply.role() != Role::King
        && second.crosses(reply.from);
    is_through.then(|| {
        let found = Finding::new(Theme::XRay, first.index).by(second.from);
        found.on([reply.from]).at(first.to).telling(true)
    })
}

/// A capture that wins because the solver has the last word on its square.
fn outnumbering(reading: &Reading, exchange: Exchange) -> Option<Finding> {
    let Exchange { first, reply, second } = exchange;
    let took_there = |previous: Move| previous.is_capture() && previous.to() == first.to;
    let starts_there = first.index == 0 || !took_there(reading.previous(first.index)?);
    let on_the_square = (first.index..).map_while(|at| reading.ply(at));
    let last = on_the_square.take_while(|ply| ply.to == first.to).last()?;
    let gain = balance(last.after, reading.solver()) - balance(first.before, reading.solver());
    let can_retake = last.after.legal_moves().iter().any(|m| m.to() == first.to);
    (starts_there
        && first.played.is_capture()
        && [reply.to, second.to] == [first.to; 2]
        && last.before.turn() == reading.solver()
        && gain > 0
        && !can_retake)
        .then(|| {
            Finding::new(Theme::Outnumbering, first.index).by(first.to).at(first.to).telling(true)
        })
}
