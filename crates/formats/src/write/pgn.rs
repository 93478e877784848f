//! PGN in the standard's export format.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use keymove_core::{
    FirstMove, Puzzle, notation,
    shakmaty::{Chess, Color, Move, Position},
};
use keymove_report::{Meta, Solution, Uci};

use super::{pgn_answer, pgn_remarks, pgn_solution, quoted, results};
use crate::{Game, Record, fields, record::Original, tag_limits};

/// The Seven Tag Roster, with the values that mean "unknown".
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const LINE_WIDTH: usize = 79;

/// Notes, each after so many plies, in order.
type Notes = Vec<(usize, String)>;

pub(super) fn write(
    record: &Record,
    puzzle: &Puzzle,
    whole_games: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let game = record.game().filter(|game| whole_games || game.puzzle_starts_after.is_none());
    let tags = tags(record, game.is_none().then_some(puzzle));
    let movetext = match game {
        Some(game) => whole_game(record, puzzle, game),
        None => {
            let (start, line) = puzzle.from_start();
            // A game's own notes are about moves that a puzzle from it may not have.
            let given = if record.game().is_some() { Notes::new() } else { given_notes(record) };
            annotated_line(
                start,
                &line,
                &merged(given, results_notes(record, puzzle, puzzle.setup().is_some().into())),
            )
        }
    };
    write_game(&tags, movetext, out)
}

pub(super) fn write_game(
    tags: &Meta,
    mut movetext: String,
    out: &mut impl Write,
) -> io::Result<()> {
    for (name, value) in tag_limits::fitted(tags) {
        writeln!(out, "[{name} {}]", quoted(&value))?;
    }
    let result = tags["Result"].as_str();
    movetext.push(' ');
    movetext.push_str(if matches!(result, "1-0" | "0-1" | "1/2-1/2") { result } else { "*" });
    writeln!(out, "\n{}\n", wrapped(&movetext))
}

/// The game with the puzzle's notes in place. Where the puzzle leaves the game, it is a variation.
fn whole_game(record: &Record, puzzle: &Puzzle, game: &Game) -> String {
    let (played, before) = (game.moves(), game.puzzle_starts_after.unwrap_or(0));
    let line = [&played[..before], puzzle.line()].concat();
    let mut added = results_notes(record, puzzle, before);
    let shared = played.iter().zip(&line).take_while(|(a, b)| a == b).count();
    if shared < line.len() && !played.is_empty() {
        // PGN continues a game only as an alternative to its last move.
        let fork = shared.min(played.len() - 1);
        let beyond =
            added.extract_if(.., |(ply, _)| *ply > shared).map(|(ply, note)| (ply - fork, note));
        let position = &notation::positions(game.start(), &line[..fork])[fork];
        let variation =
            annotated_line(position, &line[fork..], &merged(Notes::new(), beyond.collect()));
        added.push((fork + 1, format!("({})", variation.trim())));
    }
    annotated_line(game.start(), played, &merged(given_notes(record), added))
}

pub(super) fn given_notes(record: &Record) -> Notes {
    match &record.original {
        Original::Notes(notes) => notes.clone(),
        _ => Notes::new(),
    }
}

/// The notes on the puzzle's line, when `offset` plies come before it.
fn results_notes(record: &Record, puzzle: &Puzzle, offset: usize) -> Notes {
    let solution =
        record.report.solution.iter().flat_map(|solution| pgn_solution::notes(solution, puzzle));
    let (asides, positions) = (record.asides(), puzzle.positions());
    let has_tree = record.report.solution.as_ref().filter(|found| !found.play.is_empty());
    let is_taken = |index: usize, played: Uci| {
        let is_given = pgn_answer::is_given(&asides, &positions, index, played);
        // A solution's tree has the keys, the tries, and all the play after them.
        let is_solved = |found: &Solution| {
            let mut tries = found.tries.iter().flatten();
            index > 0 || found.keys.contains(&played) || tries.any(|it| it.attack.played == played)
        };
        is_given || has_tree.is_some_and(is_solved)
    };
    let answer = record.report.answer.iter().flat_map(|it| pgn_answer::notes(it, puzzle, is_taken));
    answer
        .chain(solution)
        .chain(pgn_remarks::notes(&record.report))
        .map(|(ply, note)| (ply + offset, note))
        .collect()
}

/// The input's own notes, then Keymove's, but for those that an earlier run has left there.
pub(super) fn merged(mut notes: Notes, added: Notes) -> Notes {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let given: HashMap<usize, String> =
        notes.iter().map(|(ply, note)| (*ply, squeezed(note))).collect();
    let is_new = |(ply, note): &(usize, String)| {
        !given.get(ply).is_some_and(|given| given.contains(&squeezed(note)))
    };
    notes.extend(added.into_iter().filter(is_new).map(|(ply, note)| (ply, format!(" {note}"))));
    put_variations_last(&mut notes);
    notes
}

/// Sorts by ply. A glyph or a comment after a variation would be taken for that variation's.
pub(super) fn put_variations_last(notes: &mut [(usize, String)]) {
    let place = |note: &str| match note {
        _ if note.starts_with(" {") => 1,
        _ if note.contains(" (") => 2,
        _ => 0,
    };
    notes.sort_by_key(|(ply, note)| (*ply, place(note)));
}

/// The tags of a puzzle, or without one, of a whole game.
pub(super) fn tags(record: &Record, puzzle: Option<&Puzzle>) -> Meta {
    let report = &record.report;
    let mut tags = Meta::new();
    for (name, unknown) in ROSTER {
        // Lichess names a study's chapters after this tag.
        let unknown = if name == "Event" && puzzle.is_some() {
            format!("Puzzle {}", report.id)
        } else {
            unknown.into()
        };
        tags.insert(name.into(), report.meta.get(name).cloned().unwrap_or(unknown));
    }
    let mut add = |name: &str, value: String| {
        tags.insert(fields::unused_name(name, |name| tags.contains_key(name)), value);
    };
    if let Some(puzzle) = puzzle {
        add("SetUp", "1".into());
        add("FEN", notation::fen(puzzle.from_start().0));
        puzzle.stipulation.iter().for_each(|task| add(fields::STIPULATION, task.to_string()));
        puzzle.intended_solutions.iter().for_each(|count| add(fields::INTENDED, count.to_string()));
    }
    for (name, value) in &report.meta {
        if ROSTER.iter().all(|(listed, _)| listed != name) {
            add(name, value.clone());
        }
    }
    if let Some(puzzle) = puzzle {
        add(fields::ID, report.id.clone());
        let first = if puzzle.setup().is_some() { FirstMove::Setup } else { FirstMove::Solution };
        add(fields::FIRST_MOVE, fields::first_move_name(first).into());
    }
    let fingerprint = puzzle.and_then(|puzzle| results::fingerprint(report, puzzle));
    results::values(report).chain(fingerprint).for_each(|(name, value)| add(name, value));
    if !report.warnings.is_empty() {
        add(fields::WARNINGS, report.warnings.join("; "));
    }
    tags
}

/// The moves, with each note after its number of plies.
pub(super) fn annotated_line(start: &Chess, line: &[Move], notes: &[(usize, String)]) -> String {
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

pub(super) fn wrapped(movetext: &str) -> String {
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
