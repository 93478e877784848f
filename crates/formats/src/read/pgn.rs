//! PGN: where games begin and end, and their movetext.
//!
//! The `pgn-reader` crate skips what it cannot read and gives no line numbers. Here every word of
//! the main line is a move or an error, so that figurines or foreign letters are never misread.

use keymove_core::{moves_in_word, resembles_move, split_result, text};

use super::{Splitter, movetext::Movetext, pgn_tags, question};
use crate::{
    Entry,
    fault::Fault,
    limits::{DEEPEST_VARIATION, LONGEST_RECORD, Limit, MOST_PLIES},
    lines::{Line, Lines},
    record::Original,
    tag_limits,
    warning::ReadWarning,
};

#[derive(Default)]
pub(super) struct Pgn {
    /// The line in which the last game ended, and how much of it is read. A whole file may be one line.
    unfinished: Option<(Line, usize)>,
}

impl Splitter for Pgn {
    fn next_entry(&mut self, lines: &mut Lines) -> Option<Entry> {
        loop {
            let whole = |line| (line, 0);
            let first = self
                .unfinished
                .take()
                .or_else(|| lines.find(|line| !line.is_blank()).map(whole))?;
            let mut game = Game { entry: Entry::at(first.0.number), ..Game::default() };
            let mut next = Some(first);
            while let Some((line, start)) = next {
                if let Some(rest) = game.read_line(&line.text[start..], line.number) {
                    let left = rest.trim_start().len();
                    self.unfinished =
                        (left > 0).then_some(line.text.len() - left).map(|at| (line, at));
                    break;
                }
                next = lines.next().map(whole);
                if next.is_none() && lines.has_failed() {
                    game.entry.fail(Fault::BrokenOff("the game"));
                }
            }
            if let Some(entry) = game.finish() {
                return Some(entry);
            }
        }
    }
}

/// The first record in a text that is part of the file's line numbered `line`.
pub(super) fn record(line: u64, text: &str) -> Option<Entry> {
    Game::of_text(line, text).finish()
}

/// The moves of such a text, unless its brackets do not match.
pub(super) fn movetext(text: &str) -> Option<Movetext> {
    let game = Game::of_text(0, &format!("[FEN \"\"]\n{}", text.replace("[FEN ", "[Start ")));
    let is_whole = game.open_comment.is_none() && game.open_variations == 0 && !game.cut_off;
    let pass = game.entry.starts_with_pass.then(|| "--".into());
    is_whole.then(|| Movetext {
        moves: pass.into_iter().chain(game.entry.moves).collect(),
        notes: game.notes,
    })
}

pub(super) fn starts_with_tag(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(after) = after_wrapper(rest) {
        rest = after.trim_start();
    }
    pgn_tags::split_tag(rest).is_some()
}

pub(crate) fn is_pass(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// What follows the markup that `text` starts with: a blog's `[pgn]`, an HTML tag, a Markdown fence,
/// or the sign for a diagram.
fn after_wrapper(text: &str) -> Option<&str> {
    const LONGEST: usize = 300;
    let up_to = |end: char| Some(&text[text[..text.floor_char_boundary(LONGEST)].find(end)? + 1..]);
    let name = text.get(1..)?.trim_start_matches('/');
    match text.as_bytes()[0] {
        b'[' if name.starts_with("D]") || name.starts_with("#]") => up_to(']'),
        b'[' if name.get(..3)?.eq_ignore_ascii_case("pgn")
            && pgn_tags::split_tag(text).is_none() =>
        {
            up_to(']')
        }
        b'<' if name.starts_with(|c: char| c.is_ascii_alphabetic()) => up_to('>'),
        b'`' => Some(text.strip_prefix("```")?.trim_start_matches(char::is_alphabetic)),
        _ => None,
    }
}

#[derive(Default)]
struct Game {
    entry: Entry,
    /// Comments, glyphs and variations, each after so many plies.
    notes: Vec<(usize, String)>,
    /// The line on which the comment that is still open began.
    open_comment: Option<u64>,
    open_variations: usize,
    /// Set at a null move: the main line is not used beyond it.
    cut_off: bool,
    size: usize,
}

impl Game {
    fn of_text(line: u64, text: &str) -> Self {
        let mut game = Self { entry: Entry::at(line), ..Self::default() };
        _ = text.lines().find_map(|part| game.read_line(part, line));
        game
    }

    /// Reads a line. If the game ends in it, gives the rest, which belongs to the next.
    fn read_line<'a>(&mut self, mut rest: &'a str, line: u64) -> Option<&'a str> {
        self.size += rest.len();
        if self.size > LONGEST_RECORD {
            self.entry.fail(Limit::Length("the game"));
            (self.notes, self.cut_off) = (Vec::new(), true);
        }
        if self.open_comment.is_some() {
            if rest.starts_with("[Event ") && pgn_tags::split_tag(rest).is_some() {
                return Some(rest);
            }
            rest = self.read_comment(rest);
        } else if rest.starts_with('%') {
            return None;
        }
        loop {
            rest = rest.trim_start();
            if let Some(after) = after_wrapper(rest) {
                // A post's prose goes on after the wrapper.
                let closes = ["[/", "</pre", "</code", "```"].iter().any(|it| rest.starts_with(it));
                if closes && !self.entry.report.meta.is_empty() {
                    return Some(after);
                }
                rest = after;
                continue;
            }
            let after = rest.get(1..).unwrap_or("");
            rest = match rest.as_bytes().first()? {
                b'[' => match pgn_tags::split_tag(rest) {
                    Some((name, ..)) if self.is_next_games_tag(name) => return Some(rest),
                    Some((_, _, after)) if self.size > LONGEST_RECORD => after,
                    Some((name, value, after)) => {
                        self.entry.keep(name, value);
                        after
                    }
                    // Between games, brackets with no quote are prose.
                    None if self.is_between_games() && !rest.contains('"') => after,
                    None => {
                        self.fail_at(
                            line,
                            Fault::Malformed(format!("broken tag {}", text::excerpt(rest))),
                        );
                        ""
                    }
                },
                b'{' => {
                    self.open_comment = Some(line);
                    self.note(" {");
                    self.read_comment(after)
                }
                b';' => {
                    self.note(&format!(" {{{}}}", after.replace('}', ")")));
                    ""
                }
                b'(' => {
                    self.open_variations += 1;
                    if self.open_variations == DEEPEST_VARIATION + 1 {
                        self.fail_at(line, Limit::Variations.into());
                    }
                    self.note(" (");
                    after
                }
                b')' if self.open_variations > 0 => {
                    self.open_variations -= 1;
                    self.note(")");
                    after
                }
                _ => {
                    let (word, after) = split_word(rest);
                    if self.open_variations > 0 {
                        self.note(" ");
                        self.note(word);
                    } else if self.read_word(word, line) {
                        return Some(after);
                    }
                    after
                }
            };
        }
    }

    fn is_between_games(&self) -> bool {
        self.entry.report.meta.is_empty()
            && self.entry.moves.first().is_some_and(|first| !resembles_move(first))
    }

    fn is_next_games_tag(&self, name: &str) -> bool {
        let repeats = self.entry.report.meta.contains_key(name) && matches!(name, "Event" | "FEN");
        repeats || !self.entry.moves.is_empty() || self.cut_off || self.open_variations > 0
    }

    /// Reads up to the closing brace, and gives what follows it.
    fn read_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let (comment, rest) = text.split_once('}').unwrap_or((text, ""));
        self.note(comment);
        if comment.len() < text.len() {
            self.open_comment = None;
        }
        self.note(if self.open_comment.is_some() { " " } else { "}" });
        rest
    }

    /// Says whether it ends with the result.
    fn read_word(&mut self, written: &str, line: u64) -> bool {
        let plain = text::plain(written);
        let (word, result) = split_result(plain.trim_end_matches(','));
        let bare = word.trim_end_matches(['!', '?']);
        if bare.starts_with('$') {
            self.note(&format!(" {bare}"));
        } else if is_evaluation(bare) && !matches!(bare, "" | "+") && !is_pass(bare) {
            self.note(&format!(" {{{written}}}"));
        } else {
            moves_in_word(bare).for_each(|played| self.read_move(played, line));
        }
        let glyph =
            ["!", "?", "!!", "??", "!?", "?!"].iter().position(|&g| g == &word[bare.len()..]);
        if let Some(glyph) = glyph {
            self.note(&format!(" ${}", glyph + 1));
        }
        self.entry.result = result.map(String::from);
        result.is_some()
    }

    fn read_move(&mut self, written: &str, line: u64) {
        let entry = &mut self.entry;
        if self.cut_off || entry.moves.len() > MOST_PLIES {
            return;
        }
        if !is_pass(written) {
            entry.moves.push(written.into());
            entry.move_lines.push(line);
        } else if entry.moves.is_empty()
            && !entry.starts_with_pass
            && entry.report.meta.contains_key("FEN")
        {
            entry.starts_with_pass = true;
        } else {
            self.cut_off = true;
            entry.report.warn_of(ReadWarning::NullMove(entry.moves.len()));
        }
    }

    fn note(&mut self, text: &str) {
        let ply = self.entry.moves.len();
        match self.notes.last_mut() {
            _ if self.cut_off => {}
            Some((last, note)) if *last == ply => note.push_str(text),
            _ => self.notes.push((ply, text.into())),
        }
    }

    fn fail_at(&mut self, line: u64, cause: Fault) {
        if let (Some(source), None) = (&mut self.entry.report.source, &self.entry.report.error) {
            source.line = line;
        }
        self.entry.fail(cause);
    }

    /// The entry, unless all that was read is text between games.
    fn finish(mut self) -> Option<Entry> {
        if self.is_between_games()
            && self.entry.report.error.is_none()
            && self.open_comment.is_none()
        {
            return None;
        } else if let Some(line) = self.open_comment {
            self.fail_at(line, Fault::malformed("a comment is never closed"));
        } else if self.open_variations > 0 {
            self.entry.fail(Fault::malformed("a variation is never closed"));
        }
        let mut entry = self.entry;
        tag_limits::restore(&mut entry.report.meta);
        let is_game = entry.moves.first().is_some_and(|first| resembles_move(first));
        if entry.report.meta.is_empty() && entry.report.error.is_none() && !is_game {
            return None;
        }
        let introduction = self.notes.iter().take_while(|(plies, _)| *plies == 0);
        pgn_tags::interpret(
            &mut entry,
            &introduction.map(|(_, note)| note.as_str()).collect::<String>(),
        );
        let is_opening =
            |fen: &String| fen.starts_with("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
        entry.is_game = entry.fen.as_ref().is_none_or(|fen| {
            is_opening(fen) && entry.first_move.is_none() && entry.stipulation.is_none()
        });
        entry.question = question::first_in(&self.notes).filter(|_| entry.first_move.is_none());
        entry.original = Original::Notes(self.notes);
        Some(entry)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let mut ends = text.char_indices().skip(1).filter(|&(at, c)| {
        // The brackets of "e8(Q)" are part of the move.
        let is_promotion = |from: usize| {
            matches!(
                text.as_bytes().get(from..from + 4),
                Some([b'1' | b'8', b'(', b'A'..=b'Z', b')'])
            )
        };
        match c {
            '(' => !is_promotion(at - 1),
            ')' => !at.checked_sub(3).is_some_and(is_promotion),
            _ => {
                c.is_whitespace()
                    || matches!(c, '{' | '[' | ';' | '$' | '<')
                    || (c == '*' && text[at + 1..].trim().is_empty())
            }
        }
    });
    text.split_at(ends.next().map_or(text.len(), |(at, _)| at))
}

/// Signs such as "+-" and "±", and N for a novelty.
fn is_evaluation(word: &str) -> bool {
    word == "N" || word.chars().all(|c| "+-=/±∓⩲⩱∞~".contains(c))
}
