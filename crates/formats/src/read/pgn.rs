//! PGN: where games begin and end, and their movetext.
//!
//! The `pgn-reader` crate skips what it cannot read and gives no line numbers. Here every word of
//! the main line is a move or an error, so that figurines or foreign letters are never misread.

use keymove_core::{looks_like_move, text};

use super::{Splitter, pgn_tags};
use crate::{
    Entry,
    fault::Fault,
    limits::{DEEPEST_VARIATION, LONGEST_RECORD, Limit, MOST_PLIES},
    lines::{Line, Lines},
    record::Original,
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
            let after = rest.get(1..).unwrap_or("");
            rest = match rest.as_bytes().first()? {
                b'[' => match pgn_tags::split_tag(rest) {
                    Some((name, ..)) if self.is_next_games_tag(name) => return Some(rest),
                    Some((_, _, after)) if self.size > LONGEST_RECORD => after,
                    Some((name, value, after)) => {
                        self.entry.keep(name, value);
                        after
                    }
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
                    } else if is_result(word) {
                        return Some(after);
                    } else {
                        self.read_word(word, line);
                    }
                    after
                }
            };
        }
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

    fn read_word(&mut self, written: &str, line: u64) {
        let plain = text::plain(written);
        let unnumbered = plain.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = unnumbered.is_empty() || unnumbered.starts_with('.');
        let word = if is_numbered { unnumbered.trim_start_matches('.') } else { &plain };
        let bare = word.trim_end_matches(['!', '?']);
        match bare {
            _ if self.cut_off || self.entry.moves.len() > MOST_PLIES => {}
            "--" | "Z0" | "0000" | "@@@@" => {
                self.cut_off = true;
                self.entry.report.warn_of(ReadWarning::NullMove(self.entry.moves.len()));
            }
            "" | "e.p." | "ep" | "+" | "#" => {}
            _ if bare.starts_with('$') => self.note(&format!(" {bare}")),
            _ if is_evaluation(bare) => self.note(&format!(" {{{written}}}")),
            _ => {
                self.entry.moves.push(bare.into());
                self.entry.move_lines.push(line);
            }
        }
        let glyph =
            ["!", "?", "!!", "??", "!?", "?!"].iter().position(|&g| g == &word[bare.len()..]);
        if let Some(glyph) = glyph {
            self.note(&format!(" ${}", glyph + 1));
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
        if let Some(line) = self.open_comment {
            self.fail_at(line, Fault::malformed("a comment is never closed"));
        } else if self.open_variations > 0 {
            self.entry.fail(Fault::malformed("a variation is never closed"));
        }
        let mut entry = self.entry;
        let is_game = entry.moves.first().is_some_and(|first| looks_like_move(first));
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
                    || matches!(c, '{' | '[' | ';' | '$')
                    || (c == '*' && text[at + 1..].trim().is_empty())
            }
        }
    });
    text.split_at(ends.next().map_or(text.len(), |(at, _)| at))
}

fn is_result(word: &str) -> bool {
    word.starts_with(['0', '1', '*', '½'])
        && matches!(&*text::plain(word), "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½" | "1/2")
}

/// Signs such as "+-" and "±", and N for a novelty.
fn is_evaluation(word: &str) -> bool {
    word == "N" || word.chars().all(|c| "+-=/±∓⩲⩱∞~".contains(c))
}
