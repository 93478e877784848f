//! The record of a mined puzzle.

use keymove_core::{
    Play, Puzzle, Stipulation, color_name,
    shakmaty::{Chess, Move, Position},
};
use keymove_formats::Record;
use keymove_report::{Origin, Verification};
use keymove_tactics::{Score, Tactic};

use crate::analysis::id_of;

/// The tags that say which game it was.
const KEPT_TAGS: [&str; 11] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "WhiteElo",
    "BlackElo",
    "WhiteTitle",
    "BlackTitle",
    "Opening",
];

/// The puzzle that starts after `ply` moves. With no engine, the exact solver found it.
pub(super) fn record(
    game: &Record,
    positions: &[Chess],
    moves: &[Move],
    ply: usize,
    tactic: &Tactic,
    engine: Option<&str>,
) -> Record {
    let mut puzzle = Puzzle::new(positions[ply - 1].clone());
    let checked = puzzle.set_line([&moves[ply - 1..ply], &tactic.line].concat());
    // Only the length of such a mate is proved, so that is its task.
    puzzle.stipulation = Stipulation::new(Play::Direct, tactic.scores.len() as u16)
        .ok()
        .filter(|_| engine.is_none());
    let mut record = Record::from(puzzle.after_setup_move());
    checked.unwrap_or_else(|error| record.fail_with(error));

    let (solver, tags) = (positions[ply].turn(), &game.report.meta);
    let mut origin = Origin::default();
    (origin.game, origin.ply, origin.score) =
        (game.report.id.clone(), ply, tactic.score().to_string());
    origin.player = tags.get(color_name(solver)).cloned();
    origin.played = moves.get(ply).map(|&m| m.into());
    origin.followed = moves[ply..].iter().zip(&tactic.line).take_while(|(a, b)| a == b).count();
    origin.found = origin.followed > 0 || positions.get(ply + 1).is_some_and(Chess::is_checkmate);

    let report = &mut record.report;
    (report.id, report.source, report.origin) =
        (id_of(&positions[ply]), game.report.source.clone(), Some(origin));
    report
        .meta
        .extend(KEPT_TAGS.iter().filter_map(|&tag| Some((tag.into(), tags.get(tag)?.clone()))));
    report.meta.insert("Orientation".into(), color_name(solver).to_lowercase());
    report.engine = engine.map(String::from);
    report.verification = engine.map(|engine| {
        let mut found = Verification::default();
        (found.unique, found.wins, found.engine) = (true, true, engine.into());
        found.scores = tactic.scores.iter().map(Score::to_string).collect();
        found
    });
    record
}
