//! A whole game as PGN, with a review's moments as comments and variations.

use std::io::{self, Write};

use keymove_core::{
    Theme, notation,
    shakmaty::{Chess, Move},
};
use keymove_report::{MomentKind, Origin, Report, Uci};

use super::{pgn, pgn_answer::comment};
use crate::Record;

/// Writes `game` with its own notes, and those of its `moments`. A threat that was met gets none.
pub fn write_reviewed_game(
    game: &Record,
    moments: &[&Report],
    out: &mut impl Write,
) -> io::Result<()> {
    let Some((start, played)) = game.puzzle().map(|puzzle| puzzle.from_start()) else {
        return Ok(());
    };
    let positions = notation::positions(start, &played);
    let origins = Vec::from_iter(moments.iter().filter_map(|it| Some((it.origin.as_ref()?, *it))));
    let has = |ply: usize, holds: &dyn Fn(&Origin) -> bool| {
        origins.iter().any(|(it, _)| it.ply == ply && holds(it))
    };
    let is_own_error = |it: &Origin| !it.found && it.kind != Some(MomentKind::Allowed);
    let mut notes = Vec::new();
    for &(origin, moment) in &origins {
        let (Some(text), Some(position)) = (&origin.text, positions.get(origin.ply)) else {
            continue;
        };
        let (ply, mut shows_line) = (origin.ply, !origin.found);
        let is_gross =
            |theme: &String| matches!(theme.parse(), Ok(Theme::MateIn1 | Theme::HangingPiece));
        let mark = if origin.theme.as_ref().is_some_and(is_gross) { "$4" } else { "$2" };
        match origin.kind {
            Some(MomentKind::Threat) if origin.found => continue,
            Some(MomentKind::Allowed) => {
                let earlier = ply.saturating_sub(1);
                let is_told =
                    has(earlier, &|it| is_own_error(it) && it.kind == Some(MomentKind::Threat));
                notes.extend((!has(earlier, &is_own_error)).then(|| (ply, mark.into())));
                notes.extend((!is_told).then(|| (ply, comment(text))));
                // If the opponent is reviewed too, the line is there already.
                shows_line &= !has(ply, &is_own_error);
            }
            _ => {
                notes.extend((!origin.found).then(|| (ply + 1, mark.into())));
                notes.push((ply + 1, comment(text)));
            }
        }
        let line = playable(position, moment.moves.as_deref().unwrap_or_default());
        if shows_line && !line.is_empty() && ply < played.len() {
            notes
                .push((ply + 1, format!("({})", pgn::annotated_line(position, &line, &[]).trim())));
        }
    }
    let movetext = pgn::annotated_line(start, &played, &pgn::merged(pgn::given_notes(game), notes));
    let mut tags = pgn::tags(game, None);
    if game.game().is_none() {
        tags.extend([("SetUp".into(), "1".into()), ("FEN".into(), notation::fen(start))]);
    }
    pgn::write_game(&tags, movetext, out)
}

fn playable(start: &Chess, line: &[Uci]) -> Vec<Move> {
    let step = |position: &mut Chess, uci: &Uci| {
        let played = uci.to_move(position)?;
        *position = notation::after(position, played);
        Some(played)
    };
    line.iter().scan(start.clone(), step).collect()
}
