//! Telling a format from the first lines of its text.

use keymove_core::text;

use super::{
    Splitter,
    csv::Csv,
    epd::Epd,
    jsonl::Jsonl,
    olive::{self, Olive},
    pgn::Pgn,
    pgn_tags,
    popeye::{self, Popeye},
};
use crate::{
    limits::LONGEST_RECORD,
    lines::{Line, Lines},
};

/// How far down a title or a preamble may push the first record.
const LINES_TO_TRY: usize = 200;

/// The splitter for the text in `lines`, or the first line and why there is none.
pub(super) fn splitter(lines: &mut Lines) -> Result<Box<dyn Splitter>, (u64, String)> {
    let mut seen: Vec<Line> = Vec::new();
    while seen.len() < LINES_TO_TRY
        && seen.iter().map(|line| line.text.len()).sum::<usize>() <= LONGEST_RECORD
        && let Some(line) = lines.next()
    {
        if line.is_blank() {
            continue;
        }
        seen.push(line);
        let (number, text) = (seen[0].number, text::plain(&seen[seen.len() - 1].text));
        let text = text.trim();
        let splitter: Box<dyn Splitter> = if text.starts_with("SQLite format 3") {
            return Err((
                number,
                "a library cannot be read in this way: name its own file, or export it first"
                    .into(),
            ));
        } else if seen.len() == 1 && is_json_document(text) {
            return Err((
                number,
                "JSON must have one object a line; `jq -c '.[]'` makes that".into(),
            ));
        } else if text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            Box::new(Jsonl)
        } else if pgn_tags::split_tag(text).is_some() {
            Box::new(Pgn::default())
        } else if popeye::beginning(text).is_some() {
            Box::new(Popeye::default())
        } else if olive::is_key(text) {
            Box::new(Olive::default())
        } else if let Some(csv) = Csv::recognise(&mut seen, lines) {
            return Ok(Box::new(csv));
        } else if super::epd::starts_with_board(&seen[seen.len() - 1].text) {
            Box::new(Epd)
        } else {
            continue;
        };
        lines.put_back(seen);
        return Ok(splitter);
    }
    let Some(first) = seen.first() else { return Ok(Box::new(Epd)) };
    let word = first.text.split_whitespace().next().unwrap_or("");
    if word.starts_with("1.") || keymove_core::parse_move(&Default::default(), word).is_ok() {
        lines.put_back(seen);
        return Ok(Box::new(Pgn::default()));
    }
    let cause = format!(
        "no FEN, FEN column, PGN tag, JSON object, or Popeye or Olive problem was found; the text starts \"{}\"",
        text::excerpt(&first.text)
    );
    Err((first.number, cause))
}

fn is_json_document(line: &str) -> bool {
    line == "{" || line == "[" || line.starts_with("[{")
}
