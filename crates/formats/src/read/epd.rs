//! EPD, and files of FENs: one position a line, then operations or moves.

use keymove_core::{Diagram, FirstMove, Play, Stipulation, split_first_moves, text};

use super::{
    Splitter,
    address::{fen_in_address, moves_in_address},
    movetext::is_line,
};
use crate::{
    Entry,
    fields::Role,
    limits::{Limit, MOST_FIELDS, MOST_ITEMS, MOST_PLIES},
    lines::Lines,
    warning::ReadWarning,
    write::results,
};

/// Holds the FEN before the set-up move, then that move. The record's own FEN is after it.
pub(crate) const SETUP: &str = "KSetup";
pub(crate) const FIRST_MOVE: &str = "KFirstMove";
pub(crate) const INTENDED: &str = "KIntended";

pub(super) struct Epd;

impl Splitter for Epd {
    fn next_entry(&mut self, lines: &mut Lines) -> Option<Entry> {
        let line = lines.find(|line| !line.is_blank() && !is_remark(&line.text))?;
        Some(parse(line.number, &line.text))
    }
}

pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%', ';']) || line.starts_with("//")
}

pub(super) fn starts_with_board(text: &str) -> bool {
    let text = text::plain(text);
    let first = text.trim_start().split([' ', '\t', ';', '_']).next().unwrap_or("");
    Diagram::resembles_board(first)
}

pub(super) fn is_only_fen(text: &str) -> bool {
    starts_with_board(text) && split_fen(text).1.is_empty()
}

/// The FEN, of one to six fields, and what follows it.
fn split_fen(text: &str) -> (&str, &str) {
    let mut rest = text.trim_start();
    for field in 0..6 {
        let word = rest.split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or("");
        let plain = text::plain(word);
        let fits = match field {
            0 => true,
            // A wrong letter here is still the FEN's, whose reader explains it.
            1 => plain.len() == 1,
            2 => plain
                .chars()
                .all(|c| matches!(c, 'A'..='H' | 'a'..='h' | 'K' | 'Q' | 'k' | 'q' | '-')),
            3 => matches!(plain.as_bytes(), [b'-'] | [b'a'..=b'h', b'1'..=b'8']),
            _ => plain == "-" || plain.bytes().all(|byte| byte.is_ascii_digit()),
        };
        if word.is_empty() || !fits {
            break;
        }
        rest = rest[word.len()..].trim_start();
    }
    (&text[..text.len() - rest.len()], rest)
}

pub(super) fn parse(line: u64, text: &str) -> Entry {
    let mut entry = Entry::at(line);
    let addressed = fen_in_address(text);
    addressed
        .iter()
        .flat_map(|_| moves_in_address(text))
        .for_each(|moves| entry.keep("moves", moves));
    let (fen, rest) = split_fen(addressed.as_deref().unwrap_or(text));
    let mut fen = fen.trim().to_owned();
    let (mut counters, mut setup) = ([None, None], None);
    let operations = operations(rest).unwrap_or_else(|limit| {
        entry.fail(limit);
        Vec::new()
    });
    if operations.len() > MOST_FIELDS {
        entry.fail(Limit::Fields);
    }
    for (opcode, operand) in operations {
        match opcode.as_str() {
            "id" => entry.state(Role::Id, &operand),
            "pv" | "moves" => entry.state(Role::Moves, &operand),
            "dm" => entry.state(Role::Stipulation, &format!("#{operand}")),
            "bm" if operand.starts_with('#') => entry.state(Role::Stipulation, &operand),
            "hmvc" => counters[0] = Some(operand),
            "fmvn" => counters[1] = Some(operand),
            SETUP => setup = Some(operand),
            FIRST_MOVE => entry.state(Role::FirstMove, &operand),
            INTENDED => entry.state(Role::Intended, &operand),
            _ => entry.keep(results::name_of_opcode(&opcode).unwrap_or(&opcode), operand),
        }
    }
    if fen.split_whitespace().count() == 4 {
        let [halfmoves, fullmoves] = counters.map(|counter| counter.unwrap_or("0".into()));
        fen = format!("{fen} {halfmoves} {fullmoves}");
    }
    entry.state_kept(&[Role::Stipulation]);
    take_task_from_comment(&mut entry);
    let comments = entry.report.meta.values().filter(|_| entry.stipulation.is_none());
    if let Some((goal, solver)) =
        comments.into_iter().find_map(|it| super::study::task_in(it)).filter(|_| setup.is_none())
    {
        entry.set_study(goal, Some(solver));
    }
    find_line(&mut entry);
    if let Some((before, played)) =
        setup.as_ref().and_then(|setup| setup.trim().rsplit_once(char::is_whitespace))
    {
        entry.fen_after_setup = Some(std::mem::replace(&mut fen, before.into()));
        entry.is_setup_secondary = true;
        entry.moves.insert(0, played.into());
        entry.first_move = Some(FirstMove::Setup);
    }
    entry.state(Role::Fen, &fen);
    entry
}

/// EPD has an operation for directmates alone, so collections put other tasks in a comment.
fn take_task_from_comment(entry: &mut Entry) {
    if entry.stipulation.is_some() {
        return;
    }
    let is_task = |(opcode, text): (&String, &String)| {
        let is_comment = opcode == "comment" || matches!(opcode.as_bytes(), [b'c', b'0'..=b'9']);
        // A bare `#3` there is as likely the problem's number.
        is_comment
            && !text.trim().starts_with('#')
            && text.parse::<Stipulation>().is_ok_and(|task| task.play() != Play::Study)
    };
    let found = entry.report.meta.iter().position(is_task);
    if let Some((_, task)) = found.and_then(|at| entry.report.meta.shift_remove_index(at)) {
        entry.state(Role::Stipulation, &task);
    }
}

/// Without a `pv`, the line is a `c4` comment in UCI, as mate collections give it, or the `bm`.
fn find_line(entry: &mut Entry) {
    let meta = &entry.report.meta;
    let moves_of = |opcode| {
        meta.get(opcode).map(|moves| split_first_moves(moves, MOST_PLIES + 1)).unwrap_or_default()
    };
    let is_uci = |m: &String| m.parse::<keymove_core::shakmaty::uci::UciMove>().is_ok();
    let (comment, best) = (moves_of("c4"), moves_of("bm"));
    if entry.moves.is_empty() && comment.iter().all(is_uci) {
        entry.moves = comment;
    }
    if entry.moves.is_empty() && !best.is_empty() {
        entry.moves = best[..1].to_vec();
        if entry.stipulation.is_none() {
            entry.report.warn_of(ReadWarning::OnlyBestMove);
        }
    }
    // A lone best move is the line's first, and is written from it.
    if best.len() == 1 && best.first() == entry.moves.first() {
        entry.report.meta.shift_remove("bm");
    }
}

/// Opcodes with their operands. Text that is no operation is kept under `comment`.
fn operations(text: &str) -> Result<Vec<(String, String)>, Limit> {
    let mut found = Vec::new();
    for segment in segments(text)? {
        let mut words = &segment[..];
        while let Some(first) = words.first().filter(|_| found.len() <= MOST_FIELDS) {
            let joined =
                |words: &[Word]| words.iter().map(|w| &*w.text).collect::<Vec<_>>().join(" ");
            let is_opcode = !first.quoted
                && first.text.starts_with(|c: char| c.is_ascii_alphabetic())
                && first.text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let bare_moves = found.is_empty()
                && words.iter().all(|word| !word.quoted)
                && is_line(&joined(words));
            if bare_moves || !is_opcode {
                found.push((if bare_moves { "pv" } else { "comment" }.into(), joined(words)));
                break;
            }
            // Some files leave out the semicolon after a move or a number.
            let takes_no_prose = ["bm", "am", "dm", "pv"].contains(&&*first.text);
            let starts_another =
                |word: &Word| !word.quoted && ["bm", "am", "dm", "pv", "id"].contains(&&*word.text);
            let end = (1..words.len()).find(|&at| takes_no_prose && starts_another(&words[at]));
            let (operation, rest) = words.split_at(end.unwrap_or(words.len()));
            found.push((first.text.clone(), joined(&operation[1..])));
            words = rest;
        }
    }
    Ok(found)
}

struct Word {
    text: String,
    quoted: bool,
}

/// The words between semicolons. A quoted string is one word, with `\"` and `\\` as escapes.
fn segments(text: &str) -> Result<Vec<Vec<Word>>, Limit> {
    let (mut segments, mut words) = (Vec::new(), Vec::new());
    let mut chars = text.chars().peekable();
    let mut earlier_words = 0;
    while let Some(c) = chars.next() {
        if earlier_words + words.len() > MOST_ITEMS {
            return Err(Limit::Items("words"));
        }
        match c {
            ';' if words.is_empty() => {}
            ';' if segments.len() > MOST_FIELDS => return Err(Limit::Fields),
            ';' => {
                earlier_words += words.len();
                segments.push(std::mem::take(&mut words));
            }
            '"' | '“' | '„' => {
                let closes = |next: char| next == '"' || (c != '"' && matches!(next, '”' | '“'));
                let mut text = String::new();
                while let Some(next) = chars.next().filter(|&next| !closes(next)) {
                    let escaped =
                        chars.next_if(|after| next == '\\' && matches!(after, '"' | '\\'));
                    text.push(escaped.unwrap_or(next));
                }
                words.push(Word { text, quoted: true });
            }
            _ if c.is_whitespace() => {}
            _ => {
                let rest =
                    std::iter::from_fn(|| chars.next_if(|&c| c != ';' && !c.is_whitespace()));
                words.push(Word { text: [c].into_iter().chain(rest).collect(), quoted: false });
            }
        }
    }
    segments.push(words);
    Ok(segments)
}
