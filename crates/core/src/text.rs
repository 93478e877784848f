//! Text as people type and paste it.

use std::borrow::Cow;

/// The ASCII character that a typographic dash, quote or space stands for.
pub const fn plain_char(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => ' ',
        '\u{201c}' | '\u{201d}' | '\u{201e}' => '"',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{d7}' => 'x',
        _ => c,
    }
}

/// `text` with every character replaced by [`plain_char`], and an ellipsis by three dots.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.replace('…', "...").chars().map(plain_char).collect())
    }
}

/// `text` made safe for a terminal: nothing in it moves the cursor or reorders the line.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// [`printable`] text for HTML or SVG, in an element or in an attribute's double quotes.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// [`listed`], where of more than `most` names the last are counted: "a, b and 5 more".
pub fn listed_up_to(mut names: Vec<String>, most: usize) -> String {
    if names.len() > most {
        let more = names.split_off(most.saturating_sub(1)).len();
        names.push(format!("{more} more"));
    }
    listed(names)
}

/// A remark's text with its capital and its full stop.
pub fn sentence(text: &str) -> String {
    let starts_with_word = text
        .split(' ')
        .next()
        .is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase() || c == ':'));
    let mut sentence = format!("{text}.");
    if starts_with_word && let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} and {last}", items.join(", ")),
        None => String::new(),
    }
}

/// A rating in any spreadsheet's format. No rating is below ten, so the mark in "1,500" or "1.500"
/// groups thousands.
pub fn spreadsheet_number(written: &str) -> Option<f64> {
    let mut digits = plain(written).replace([' ', '\''], "");
    if let [b'1'..=b'9', b',' | b'.', rest @ ..] = digits.as_bytes()
        && rest.iter().take_while(|byte| byte.is_ascii_digit()).count() == 3
        && !digits.contains(['e', 'E'])
    {
        digits.remove(1);
    }
    digits.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
}
