//! PGN as Lichess's importer of studies needs it, with one chapter for each puzzle.
//!
//! A tag's name is letters alone, or the game is refused. The pupil of an interactive lesson gets the
//! side of the last move, but White if there is a result. Games past the 64th are dropped in silence.

use std::io::{self, Write};

use keymove_core::{FirstMove, Play, Puzzle, notation};
use keymove_words::Wording;

use super::{pgn, pgn_answer, quoted};
use crate::{Record, fields, tag_limits::LONGEST_VALUE};

/// The most chapters in one study.
pub const MOST_CHAPTERS: usize = 64;
const LONGEST_NAME: usize = 80;
/// A chapter may have 100,000 characters and 3,000 moves. The author's notes get a share of both.
const LONGEST_NOTES: usize = 8000;

/// Writes the chapter of puzzle `number`.
pub(super) fn write(
    record: &Record,
    puzzle: &Puzzle,
    number: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let (report, (start, mut line)) = (&record.report, puzzle.from_start());
    let words = Wording::new(report, Some(puzzle), None);
    let rating = report.rating.as_ref().map_or(String::new(), |it| format!(" ({})", it.value));
    let name: String =
        format!("{number}. {}{rating}", words.task).chars().take(LONGEST_NAME).collect();
    let first = if puzzle.setup().is_some() { FirstMove::Setup } else { FirstMove::Solution };
    let mut tags = Vec::from(pgn::ROSTER.map(|(tag, unknown)| {
        let given = report.meta.get(tag).filter(|_| tag != "Result");
        (tag, given.map_or(if tag == "Event" { &name } else { unknown }, String::as_str).to_owned())
    }));
    tags.extend([("ChapterName", name), ("SetUp", "1".into()), ("FEN", notation::fen(start))]);
    tags.extend(puzzle.stipulation.map(|task| (fields::STIPULATION, task.to_string())));
    tags.extend([
        (fields::ID, report.id.clone()),
        (fields::FIRST_MOVE, fields::first_move_name(first).into()),
    ]);
    for (tag, value) in tags {
        writeln!(out, "[{tag} {}]", quoted(&value[..value.floor_char_boundary(LONGEST_VALUE)]))?;
    }

    let offset = line.len() - puzzle.line().len();
    let is_helpmate = puzzle.stipulation.is_some_and(|task| task.play() == Play::Help);
    if puzzle.line().len().is_multiple_of(2) && !puzzle.line().is_empty() && !is_helpmate {
        line.pop();
    }
    let mut given = if record.game().is_some() { Vec::new() } else { pgn::given_notes(record) };
    if given.iter().map(|(_, note)| note.len()).sum::<usize>() > LONGEST_NOTES {
        given.clear();
    }
    // A wrong move needs its words where a lesson shows them, though the author has the move too.
    let (asides, positions) =
        (if given.is_empty() { Vec::new() } else { record.asides() }, puzzle.positions());
    let is_taken = |index: usize, played| {
        index % 2 == 1 && pgn_answer::is_given(&asides, &positions, index, played)
    };
    let notes = report.answer.iter().flat_map(|answer| pgn_answer::notes(answer, puzzle, is_taken));
    let mut notes: Vec<(usize, String)> =
        notes.map(|(ply, note)| (ply + offset, format!(" {note}"))).collect();
    for (ply, note) in &mut notes {
        // The last words of a line that was cut belong to its new end.
        if *ply > line.len() && note.starts_with(" {") {
            *ply = line.len();
        }
    }
    notes.extend(given);
    pgn::put_variations_last(&mut notes);
    writeln!(out, "\n{}\n", pgn::wrapped(&(pgn::annotated_line(start, &line, &notes) + " *")))
}
