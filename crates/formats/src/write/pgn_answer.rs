//! An answer as PGN's comments and variations.
//!
//! Lichess's interactive lesson shows only a move's first comment, and none of a variation's later
//! moves. So each variation says all that it has to say right after its first move.

use keymove_core::{Aside, Puzzle, notation, parse_move, shakmaty::Chess};
use keymove_report::{Answer, Uci};
use keymove_words::play::step;

pub(super) fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace(['{', '}'], ""))
}

fn variation(
    position: &Chess,
    first: Uci,
    glyph: &str,
    text: &str,
    rest: &[Uci],
) -> Option<String> {
    let (name, mut reached) = step(position, first)?;
    let mut written =
        format!("({} {name}{glyph} {}", notation::move_number(position), comment(text));
    for &played in rest {
        let (name, next) = step(&reached, played)?;
        written += &format!(" {} {name}", notation::move_number(&reached));
        reached = next;
    }
    Some(written + ")")
}

/// Whether one of the author's lines starts with `played` in place of the move at `index`.
pub(super) fn is_given(asides: &[Aside], positions: &[Chess], index: usize, played: Uci) -> bool {
    let is_it =
        |written: &String| parse_move(&positions[index], written).is_ok_and(|m| played == m.into());
    asides.iter().any(|it| it.after == index && it.moves.first().is_some_and(is_it))
}

/// The notes for the puzzle's line, each after so many of its moves. A move for which `is_taken`
/// holds at that index has its variation already.
pub(super) fn notes(
    answer: &Answer,
    puzzle: &Puzzle,
    is_taken: impl Fn(usize, Uci) -> bool,
) -> Vec<(usize, String)> {
    let (positions, length) = (puzzle.positions(), puzzle.line().len());
    let mut notes = vec![(0, comment(&format!("{}.", answer.task)))];
    let mut untold = answer.summary.as_str();
    for ply in 1..=length {
        let facts = answer.facts.iter().filter(|fact| fact.ply == ply);
        let mut told = Vec::from_iter(facts.filter_map(|fact| fact.text.as_deref()));
        told.sort_by_key(|text| answer.summary.find(text));
        for text in &told {
            untold = untold.split_once(text).map_or(untold, |(_, rest)| rest);
        }
        told.extend(Some(untold.trim()).filter(|rest| ply == length && !rest.is_empty()));
        notes.extend((!told.is_empty()).then(|| (ply, comment(&told.join(" ")))));
    }
    for (index, found) in (0..length).step_by(2).zip(&answer.steps) {
        let is_new = |at, played| !is_taken(at, played);
        let others = found.accepted.iter().filter(|&&it| it != found.played && is_new(index, it));
        let also = "Also right, but the main line goes on with another move.";
        let others = others.map(|&played| variation(&positions[index], played, "", also, &[]));
        let mistakes = found.mistakes.iter().filter(|it| is_new(index, it.played));
        let mistakes = mistakes
            .map(|it| variation(&positions[index], it.played, " $2", &it.text, &it.refutation));
        notes.extend(others.chain(mistakes).flatten().map(|written| (index + 1, written)));
        let defences = found.defences.iter().filter(|it| is_new(index + 1, it.played));
        if index + 1 < length {
            let written = defences.filter_map(|it| {
                variation(&positions[index + 1], it.played, "", &it.text, &it.line)
            });
            notes.extend(written.map(|written| (index + 2, written)));
        } else {
            // PGN has no variation after the last move.
            notes.extend(defences.map(|defence| (index + 1, comment(&defence.text))));
        }
    }
    notes
}
