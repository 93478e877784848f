//! Kinds of move: the special ones, the quiet ones, sacrifices and moves in between.

use keymove_core::{
    Theme,
    shakmaty::{Position, Rank, Role, Square, attacks},
};

use super::{
    Finding, Reading,
    board::{attacked, attackers},
    reading::{Exchange, Ply},
};
use crate::material::balance;

fn by_mover(theme: Theme, ply: Ply) -> Finding {
    Finding::new(theme, ply.index).by(ply.to)
}

/// The rank on which it lands, from its own side.
fn advance(ply: Ply) -> Rank {
    ply.before.turn().relative_rank(ply.to.rank())
}

/// Castling, en passant and promotions, which any kind of play may show.
pub(super) fn special(reading: &Reading) -> Vec<Finding> {
    let shown = |ply: Ply| {
        let is_needed = |to| to == Role::Knight || to != Role::Queen && !ply.after.is_checkmate();
        let is_under = ply.played.promotion().is_some_and(is_needed);
        let is_advanced = ply.played.role() == Role::Pawn && advance(ply) >= Rank::Seventh;
        let themes = [
            (Theme::Castling, ply.played.is_castle()),
            (Theme::EnPassant, ply.played.is_en_passant()),
            (Theme::Promotion, ply.played.is_promotion()),
            (Theme::Underpromotion, is_under),
            (Theme::AdvancedPawn, is_advanced),
        ];
        let held = themes.into_iter().filter(|&(_, holds)| holds);
        let is_telling = |theme| matches!(theme, Theme::Underpromotion | Theme::EnPassant);
        Vec::from_iter(held.map(|(theme, _)| by_mover(theme, ply).telling(is_telling(theme))))
    };
    reading.own().flat_map(shown).collect()
}

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let mut found = Vec::from_iter(sacrifice(reading));
    found.extend(check_escape(reading));
    found.extend(attack_on_f7(reading));
    for ply in reading.own() {
        found.extend(quiet_move(reading, ply));
        found.extend(collinear_move(ply));
    }
    found.extend(reading.exchanges().filter_map(|exchange| intermezzo(reading, exchange)));
    found
}

fn sacrifice(reading: &Reading) -> Option<Finding> {
    let balance = |plies: usize| balance(&reading.positions[plies], reading.solver());
    let short = reading.own().skip(1).find(|ply| balance(ply.index + 1) <= balance(0) - 2)?;
    let mut replies = (1..reading.length()).step_by(2).filter_map(|index| reading.ply(index));
    if replies.clone().any(|reply| reply.played.is_promotion()) {
        return None;
    }
    let dearest = replies
        .by_ref()
        .take(short.index / 2)
        .max_by_key(|reply| balance(reply.index - 1) - balance(reply.index + 2))?;
    let offer = reading.ply(dearest.index - 1)?;
    let is_plain = dearest.victim().is_some() && balance(offer.index) > balance(offer.index + 3);
    let is_striking = dearest.victim() != Some(Role::Pawn);
    let found = Finding::new(Theme::Sacrifice, offer.index).telling(is_plain && is_striking);
    Some(if is_plain { found.by(dearest.to) } else { found })
}

fn quiet_move(reading: &Reading, ply: Ply) -> Option<Finding> {
    let pushes_far = ply.played.role() == Role::Pawn && advance(ply) >= Rank::Sixth;
    let is_forcing = ply.checks() || ply.played.is_capture() || attacked(ply.board(), ply.to).any();
    if is_forcing || pushes_far {
        None
    } else if reading.is_last(ply) {
        (ply.before.legal_moves().len() >= 3).then(|| by_mover(Theme::DefensiveMove, ply))
    } else {
        (!ply.before.is_check() && ply.role() != Role::King)
            .then(|| by_mover(Theme::QuietMove, ply))
    }
}

fn check_escape(reading: &Reading) -> Option<Finding> {
    let is_free_and_calm = |ply: &Ply| {
        !ply.checks() && !ply.played.is_capture() && ply.before.legal_moves().len() >= 3
    };
    let escape = reading.own().take_while(is_free_and_calm).find(|ply| ply.before.is_check())?;
    Some(by_mover(Theme::DefensiveMove, escape))
}

fn attack_on_f7(reading: &Reading) -> Option<Finding> {
    let is_there = |ply: &Ply| ply.victim().is_some() && matches!(ply.to, Square::F2 | Square::F7);
    let ply = reading.own().find(is_there)?;
    let home = if ply.to == Square::F7 { Square::E8 } else { Square::E1 };
    (ply.board().king_of(!reading.solver()) == Some(home))
        .then(|| by_mover(Theme::AttackingF2F7, ply).at(ply.to))
}

fn collinear_move(ply: Ply) -> Option<Finding> {
    let board = ply.before.board();
    let can_take = |enemy| {
        ply.before.legal_moves().iter().any(|m| m.from() == Some(ply.from) && m.to() == enemy)
    };
    let faces = |&enemy: &Square| {
        attacks::aligned(ply.from, enemy, ply.to)
            && board.attacks_from(enemy).contains(ply.from)
            && can_take(enemy)
    };
    let enemy = (attacked(board, ply.from) & board.sliders()).into_iter().find(faces)?;
    (board.sliders().contains(ply.from) && !ply.played.is_capture())
        .then(|| by_mover(Theme::CollinearMove, ply).on([enemy]))
}

fn intermezzo(reading: &Reading, exchange: Exchange) -> Option<Finding> {
    let Exchange { first, reply, second } = exchange;
    let capture = reading.previous(first.index).filter(|it| it.is_capture())?;
    let guards = attackers(first.board(), second.to, !reading.solver());
    let is_put_off = capture.to() == second.to
        && second.played.is_capture()
        && first.to != second.to
        && !guards.contains(reply.from)
        && first.before.is_legal(second.played);
    is_put_off.then(|| by_mover(Theme::Intermezzo, first).on([second.to]).telling(true))
}
