//! The moves in a text, told from the numbers, marks and results that books set among them.

use crate::{Language, looks_like_move, text};

/// Each way of writing a result, and PGN's.
#[rustfmt::skip]
const RESULTS: [(&str, &str); 11] = [
    ("1-0", "1-0"), ("1:0", "1-0"), ("0-1", "0-1"), ("0:1", "0-1"),
    ("1/2-1/2", "1/2-1/2"), ("1/2:1/2", "1/2-1/2"), ("½-½", "1/2-1/2"), ("½:½", "1/2-1/2"),
    ("0.5-0.5", "1/2-1/2"), ("1/2", "1/2-1/2"), ("*", "*"),
];
/// Words that say what the board shows, or that a diagram follows.
#[rustfmt::skip]
const REMARKS: [&str; 20] = [
    "mate", "mates", "checkmate", "matt", "mat", "matto", "мат", "stalemate", "patt", "pat",
    "check", "ch", "dis", "disch", "d", "diagram", "e.p", "ep", "e", "p",
];
/// The Informant's signs, such as the square of an only move.
const SIGNS: &str = "™□■⌓△∆⊙⨀→↑⇆⇄±∓⩲⩱∞";
/// As long as `Qe7xe1++!!`.
const LONGEST_MOVE: usize = 10;

/// The moves in `text`, without move numbers, results, glyphs or a list's punctuation.
pub fn split_moves(text: &str) -> Vec<String> {
    split_first_moves(text, usize::MAX)
}

/// [`split_moves`], which stops at `most`.
pub fn split_first_moves(text: &str, most: usize) -> Vec<String> {
    text::plain(text)
        .split(|c: char| c.is_whitespace() || ",;[]\"'".contains(c))
        .flat_map(|word| moves_in_word(split_result(word).0))
        .take(most)
        .map(str::to_owned)
        .collect()
}

/// What stands before the result that `word` ends with, and that result as PGN writes it.
pub fn split_result(word: &str) -> (&str, Option<&'static str>) {
    let bare = word.trim_end_matches('.');
    let found = RESULTS.iter().find_map(|&(written, result)| {
        let before = bare.strip_suffix(written)?;
        let last = moves_in_word(before).last();
        last.map_or(before.is_empty(), resembles_move).then_some((before, Some(result)))
    });
    found.unwrap_or((word, None))
}

/// The moves in a word of plain text: none in a number or a mark, and several where they are run
/// together. Any other word is given as it is, for the reader of moves to refuse.
pub fn moves_in_word(word: &str) -> impl Iterator<Item = &str> {
    let word = without_signs(without_move_number(word));
    let bare = word.trim_matches(['+', '#', '!', '?', '.', '(', ')']);
    let is_remark = |it: &&str| it.chars().eq(bare.chars().flat_map(char::to_lowercase));
    let is_decoration = bare.is_empty()
        || word.starts_with('$')
        || matches!(word, "=" | "-+" | "+-")
        || !bare.contains(|c: char| c.is_ascii_digit()) && REMARKS.iter().any(is_remark);
    let parts = if is_decoration { None } else { run_together(word) };
    let whole = (!is_decoration && parts.is_none()).then_some(word);
    whole.into_iter().chain(parts.into_iter().flatten())
}

/// Whether `word` is a move in some position and some language.
pub fn resembles_move(word: &str) -> bool {
    let is_in =
        |language: Language| language.to_english(word).is_some_and(|it| looks_like_move(&it));
    looks_like_move(word) || word.len() <= 2 * LONGEST_MOVE && Language::all().any(is_in)
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    // UCI's null move is no number.
    if rest.is_empty() && word != "0000" || rest.starts_with('.') {
        rest.trim_start_matches('.')
    } else {
        word
    }
}

fn without_signs(word: &str) -> &str {
    let word = word.trim_matches(|c| SIGNS.contains(c));
    // A novelty's N, after a sign that shows it to be no promotion.
    let word = word.strip_suffix('N').filter(|it| it.ends_with(['+', '!', '?'])).unwrap_or(word);
    let verdicts = ["TM", "+/-", "-/+", "+/=", "=/+", "+-", "-+"];
    verdicts.iter().find_map(|it| word.strip_suffix(it)).unwrap_or(word)
}

/// The moves of `O-OO-O` or `Qh5+Kg82.Qh7#`, if it is no single move and all of it is moves.
fn run_together(mut rest: &str) -> Option<Vec<&str>> {
    // Squares alone, as in `d4b4:c5c4`, could be cut in too many ways.
    let has_a_seam =
        rest.contains(|c: char| c.is_uppercase() || ".+".contains(c)) || rest.starts_with("0-");
    if !has_a_seam || looks_like_move(rest) {
        return None;
    }
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let ends_a_move = |&end: &usize| {
            rest.split_at_checked(end).is_some_and(|(part, after)| {
                let awaits_promotion = part.starts_with(char::is_lowercase)
                    && part.ends_with(['1', '8'])
                    && after.starts_with(char::is_uppercase);
                let goes_on = part.ends_with(['-', 'x', ':', '='])
                    || after.starts_with(['-', 'x', ':', '+', '#', '!', '?', '=']);
                !awaits_promotion && !goes_on && resembles_move(part)
            })
        };
        let (part, after) = rest.split_at((2..=LONGEST_MOVE).find(ends_a_move)?);
        parts.push(part);
        // Digits with no dot after them are a slip, as in `Nf33`.
        let is_bare_number = after.bytes().all(|byte| byte.is_ascii_digit());
        rest = if is_bare_number { after } else { without_move_number(after) };
    }
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbering_and_list_punctuation_are_ignored() {
        for text in ["e4 e5 Nf3", "1.e4 1…e5 2. Nf3 ! *", "['e4', 'e5', 'Nf3']", "e4,e5,Nf3 ="] {
            assert_eq!(split_moves(text), ["e4", "e5", "Nf3"], "{text}");
        }
        assert_eq!(split_moves("7.0-0 0-0-0 1-0"), ["0-0", "0-0-0"]);
    }

    #[test]
    fn a_books_marks_are_no_moves() {
        for (text, moves) in [
            ("19... Qa1+ D 20. Bc1□ Qxc1 mate 0:1", "Qa1+ Bc1 Qxc1"),
            ("dxe6 e.p.# (D) ½-½", "dxe6"),
            ("Qe1 ch. Rxe1± Rxe1#0-1", "Qe1 Rxe1 Rxe1#"),
            ("Qxf7++- Kh8 Matt 1-0.", "Qxf7+ Kh8"),
            ("O-OO-O-O 0-0-00-0", "O-O O-O-O 0-0-0 0-0"),
            ("1.Qh5+Kg82.e8QRxe8 Qe7-e1+Ra1:e1", "Qh5+ Kg8 e8Q Rxe8 Qe7-e1+ Ra1:e1"),
            ("Rd9 hello Nf3d", "Rd9 hello Nf3d"),
        ] {
            assert_eq!(split_moves(text).join(" "), moves, "{text}");
        }
    }
}
