//! Tags that every program loads. Lichess refuses a game for anything but letters in a tag's name,
//! and the PGN standard allows a value 255 characters.

use keymove_report::Meta;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// In bytes, and with its escapes, which is the strictest way to count.
pub(crate) const LONGEST_VALUE: usize = 255;
const CONTINUED: &str = "Continued";
/// Lists the names that were changed, as in `cZero=c0`.
const RENAMED: &str = "KeymoveRenamed";
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%');
const LONGEST_NAME: usize = 100;
const DIGITS: [&str; 10] =
    ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

/// The same tags within those limits. A long value goes on in `NameContinued`, `NameContinuedTwo`
/// and so on.
pub(crate) fn fitted(tags: &Meta) -> Meta {
    let (mut fitted, mut renamed) = (Meta::new(), Vec::new());
    for (given, value) in tags {
        // A name that is allowed stays with its own value.
        let is_free = |name: &String| {
            !fitted.contains_key(name) && (name == given || !tags.contains_key(name))
        };
        let stem = stem(given);
        let name = (1..).map(|count| numbered(&stem, count)).find(is_free).unwrap_or_default();
        if name != *given {
            renamed.push(format!("{name}={}", utf8_percent_encode(given, ESCAPED)));
        }
        insert_in_pieces(&mut fitted, &name, value);
    }
    if !renamed.is_empty() {
        insert_in_pieces(&mut fitted, RENAMED, &renamed.join(" "));
    }
    fitted
}

/// Undoes [`fitted`].
pub(crate) fn restore(tags: &mut Meta) {
    rejoin(tags);
    let Some(renamed) = tags.shift_remove(RENAMED) else { return };
    for (name, given) in renamed.split(' ').filter_map(|pair| pair.split_once('=')) {
        if let Some(at) = tags.get_index_of(name).filter(|_| !given.is_empty()) {
            // A name that is taken stays as it is.
            _ = tags.replace_index(at, percent_decode_str(given).decode_utf8_lossy().into());
        }
    }
}

fn insert_in_pieces(tags: &mut Meta, name: &str, value: &str) {
    for (count, piece) in pieces(value).into_iter().enumerate() {
        tags.insert(if count == 0 { name.into() } else { continuation(name, count) }, piece);
    }
}

fn rejoin(tags: &mut Meta) {
    if !tags.keys().any(|name| name.ends_with(CONTINUED)) {
        return;
    }
    let mut count = 1;
    for (name, value) in std::mem::take(tags) {
        match tags.last_mut().filter(|(first, _)| name == continuation(first, count)) {
            Some((_, whole)) => {
                whole.push_str(&value);
                count += 1;
            }
            None => {
                tags.insert(name, value);
                count = 1;
            }
        }
    }
}

/// A name in letters that cannot be taken for one of those that are added here.
fn stem(given: &str) -> String {
    let mut stem = in_letters(given).replace(CONTINUED, "Cont").replace(RENAMED, "Renamed");
    stem.truncate(LONGEST_NAME);
    if stem.is_empty() { "X".into() } else { stem }
}

fn continuation(name: &str, count: usize) -> String {
    numbered(&format!("{name}{CONTINUED}"), count)
}

fn numbered(name: &str, count: usize) -> String {
    if count == 1 { in_letters(name) } else { in_letters(&format!("{name}{count}")) }
}

/// `my_col2` as `myColTwo`.
fn in_letters(name: &str) -> String {
    let (mut letters, mut starts_word) = (String::new(), false);
    for c in name.chars() {
        match c.to_digit(10) {
            Some(digit) => letters.push_str(DIGITS[digit as usize]),
            None if !c.is_ascii_alphabetic() => {}
            None => letters.push(if starts_word { c.to_ascii_uppercase() } else { c }),
        }
        starts_word = !c.is_ascii_alphabetic();
    }
    letters
}

fn pieces(value: &str) -> Vec<String> {
    let (mut pieces, mut piece, mut size) = (Vec::new(), String::new(), 0);
    for c in value.chars() {
        let written = c.len_utf8() + usize::from(matches!(c, '"' | '\\'));
        if size + written > LONGEST_VALUE {
            pieces.push(std::mem::take(&mut piece));
            size = 0;
        }
        piece.push(c);
        size += written;
    }
    pieces.push(piece);
    pieces
}
