//! PGN in the standard's export format.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use keymove_core::{
    FirstMove, Puzzle, notation,
    shakmaty::{Chess, Color, Move, Position},
};
use keymove_report::Meta;

use super::{pgn_solution, quoted, results, symbol};
use crate::{Record, fields, record::Original};

/// The Seven Tag Roster, with the values that mean "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const LINE_WIDTH: usize = 79;

pub(super) fn write(record: &Record, puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let (start, line) = puzzle.from_start();
    let tags = tags(record, puzzle, start);
    for (name, value) in &tags {
        writeln!(out, "[{name} {}]", quoted(value))?;
    }
    let mut movetext = annotated_line(start, &line, &notes(record, puzzle));
    let result = tags["Result"].as_str();
    movetext.push(' ');
    movetext.push_str(if matches!(result, "1-0" | "0-1" | "1/2-1/2") { result } else { "*" });
    writeln!(out, "\n{}\n", wrapped(&movetext))
}

/// The input's own notes, then Keymove's, but for those that an earlier run has left there.
fn notes(record: &Record, puzzle: &Puzzle) -> Vec<(usize, String)> {
    let mut notes = match &record.original {
        Original::Notes(notes) => notes.clone(),
        _ => Vec::new(),
    };
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let given: HashMap<usize, String> =
        notes.iter().map(|(ply, note)| (*ply, squeezed(note))).collect();
    let added =
        record.report.solution.iter().flat_map(|solution| pgn_solution::notes(solution, puzzle));
    for (ply, note) in added {
        let ply = ply + usize::from(puzzle.setup().is_some());
        if !given.get(&ply).is_some_and(|given| given.contains(&squeezed(&note))) {
            notes.push((ply, format!(" {note}")));
        }
    }
    // A glyph or a comment after a variation would be taken for that variation's.
    notes.sort_by_key(|(ply, note)| (*ply, note.contains(" (") && !note.starts_with(" {")));
    notes
}

fn tags(record: &Record, puzzle: &Puzzle, start: &Chess) -> Meta {
    let report = &record.report;
    let mut tags = Meta::new();
    for (name, unknown) in ROSTER {
        // Lichess names a study's chapters after this tag.
        let unknown =
            if name == "Event" { format!("Puzzle {}", report.id) } else { unknown.into() };
        tags.insert(name.into(), report.meta.get(name).cloned().unwrap_or(unknown));
    }
    let mut add = |name: &str, value: String| {
        tags.insert(fields::unused_name(name, |name| tags.contains_key(name)), value);
    };
    add("SetUp", "1".into());
    add("FEN", notation::fen(start));
    if let Some(stipulation) = puzzle.stipulation {
        add(fields::STIPULATION, stipulation.to_string());
    }
    if let Some(count) = puzzle.intended_solutions {
        add(fields::INTENDED, count.to_string());
    }
    for (name, value) in &report.meta {
        if ROSTER.iter().all(|(listed, _)| listed != name) {
            add(&symbol(name), value.clone());
        }
    }
    add(fields::ID, report.id.clone());
    let first = if puzzle.setup().is_some() { FirstMove::Setup } else { FirstMove::Solution };
    add(fields::FIRST_MOVE, fields::first_move_name(first).into());
    results::values(report).for_each(|(name, value)| add(name, value));
    if !report.warnings.is_empty() {
        add(fields::WARNINGS, report.warnings.join("; "));
    }
    tags
}

/// The moves, with each note after its number of plies.
fn annotated_line(start: &Chess, line: &[Move], notes: &[(usize, String)]) -> String {
    let mut text = String::new();
    let mut position = start.clone();
    let mut notes = notes.iter().peekable();
    for ply in 0..=line.len() {
        let mut interrupted = ply == 0;
        while let Some((_, note)) = notes.next_if(|(after, _)| *after == ply) {
            text.push_str(note);
            interrupted = true;
        }
        let Some(&m) = line.get(ply) else { break };
        if interrupted || position.turn() == Color::White {
            text += &format!(" {}", notation::move_number(&position));
        }
        text += &format!(" {}", notation::san(&position, m));
        position.play_unchecked(m);
    }
    text
}

fn wrapped(movetext: &str) -> String {
    let mut text = String::new();
    let mut width = 0;
    for word in movetext.replace("( ", "(").split_whitespace() {
        // At the start of a line these would be an escape and a tag.
        let may_start_line = !word.starts_with(['%', '[']);
        if width > 0 && width + 1 + word.len() > LINE_WIDTH && may_start_line {
            text.push('\n');
            width = 0;
        } else if width > 0 {
            text.push(' ');
            width += 1;
        }
        text.extend(word.chars().filter(|c| !c.is_control()));
        width += word.len();
    }
    text
}
