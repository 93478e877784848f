//! The variations of a PGN record, as lines beside its puzzle's.

use keymove_core::{Aside, looks_like_move, split_moves};

use crate::Annotations;

/// How many variations there is room for, and how long a comment.
#[derive(Clone, Copy)]
struct Room {
    asides: usize,
    comment: usize,
}

const ON_PAPER: Room = Room { asides: 24, comment: 240 };
const ON_SCREEN: Room = Room { asides: 200, comment: 4000 };
const MOST_PLIES: usize = 40;

/// The variations in `notes`, each of which follows so many plies. `skipped` plies come before the
/// puzzle's line. A variation within another starts with that one's earlier moves.
pub(crate) fn of_notes(notes: &[(usize, String)], skipped: usize) -> Vec<Aside> {
    variations(notes, skipped, ON_PAPER)
}

pub(crate) fn annotations(notes: &[(usize, String)]) -> Annotations {
    const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
    let mut found =
        Annotations { variations: variations(notes, 0, ON_SCREEN), ..Annotations::default() };
    for (plies, note) in notes {
        let (mut depth, mut words, mut rest) = (0, String::new(), note.as_str());
        while !rest.is_empty() {
            let (outside, comment);
            (outside, rest) = rest.split_once('{').unwrap_or((rest, ""));
            (comment, rest) = rest.split_once('}').unwrap_or((rest, ""));
            for word in outside.replace('(', " ( ").replace(')', " ) ").split_whitespace() {
                depth += i32::from(word == "(") - i32::from(word == ")");
                let is_it =
                    |&(glyph, mark): &(usize, &str)| word == mark || word == format!("${glyph}");
                let mark = (1..).zip(MARKS).find(is_it).filter(|_| depth == 0);
                found.marks.extend(mark.map(|(_, mark)| (*plies, mark)));
            }
            if depth == 0 {
                add_words(&mut words, comment, ON_SCREEN);
            }
        }
        found.comments.extend((!words.is_empty()).then_some((*plies, words)));
    }
    found
}

fn variations(notes: &[(usize, String)], skipped: usize, most: Room) -> Vec<Aside> {
    let mut found: Vec<Aside> = Vec::new();
    for (plies, note) in notes {
        let Some(after) = plies.checked_sub(1 + skipped) else { continue };
        let (mut open, mut rest): (Vec<usize>, &str) = (Vec::new(), note);
        while let Some(at) = rest.find(['(', ')', '{']) {
            if let Some(&current) = open.last() {
                let moves =
                    split_moves(&rest[..at]).into_iter().filter(|word| looks_like_move(word));
                let room = MOST_PLIES.saturating_sub(found[current].moves.len());
                found[current].is_try |=
                    queries_the_solver(&rest[..at], after + found[current].moves.len());
                found[current].moves.extend(moves.take(room));
            }
            let sign = rest.as_bytes()[at];
            rest = &rest[at + 1..];
            match sign {
                b'(' if found.len() == most.asides => return found,
                b'(' => {
                    let mut aside = Aside::default();
                    aside.after = after;
                    aside.moves =
                        open.last().map_or(Vec::new(), |&outer| found[outer].moves.clone());
                    aside.moves.pop();
                    aside.is_try = (after + aside.moves.len()).is_multiple_of(2)
                        || open.last().is_some_and(|&outer| found[outer].is_try);
                    open.push(found.len());
                    found.push(aside);
                }
                b')' => _ = open.pop(),
                _ => {
                    let comment;
                    (comment, rest) = rest.split_once('}').unwrap_or((rest, ""));
                    if let Some(&current) = open.last() {
                        add_words(&mut found[current].comment, comment, most);
                    }
                }
            }
        }
    }
    found
}

/// Whether one of the solver's moves in `text`, which follows so many `plies`, has a question mark.
fn queries_the_solver(text: &str, mut plies: usize) -> bool {
    text.split_whitespace().any(|word| {
        plies += split_moves(word).iter().filter(|it| looks_like_move(it)).count();
        plies % 2 == 1 && (word.ends_with('?') || matches!(word, "$2" | "$4"))
    })
}

/// Adds a comment without its commands, such as `[%eval 0.3]`.
fn add_words(words: &mut String, comment: &str, most: Room) {
    let mut parts = comment.split("[%");
    let plain = parts.next().into_iter().chain(parts.filter_map(|it| Some(it.split_once(']')?.1)));
    for word in plain.flat_map(str::split_whitespace) {
        if words.len() + word.len() < most.comment {
            *words += if words.is_empty() { "" } else { " " };
            *words += word;
        }
    }
}

#[test]
fn a_nested_variation_starts_with_the_moves_of_its_outer_one() {
    let note = " {main (text)} ( 2... gxh6 $2 {Too [%eval 9] greedy} 3. Nxf6+ ( 3. Rg8+ ) Kh8 +-)";
    let found = of_notes(&[(0, " (1. e4)".into()), (5, note.into())], 1);
    let shown = |it: &Aside| format!("{} {} {}", it.after, it.moves.join(" "), it.comment);
    assert_eq!(
        Vec::from_iter(found.iter().map(shown)),
        ["3 gxh6 Nxf6+ Kh8 Too greedy", "3 gxh6 Rg8+ "]
    );
    assert_eq!([found[0].is_try, found[1].is_try], [false, true]);
    assert!(of_notes(&[(2, " ( Kh8 Qh5? g6 )".into())], 0)[0].is_try);
}

#[test]
fn the_main_lines_comments_and_marks_are_told_from_a_variations() {
    let found = annotations(&[(
        2,
        " $6 {A (known) trap [%clk 0:01:00]} (1... c5 $1 {Sharp}) {Now what?}".into(),
    )]);
    assert_eq!(found.comments, [(2, "A (known) trap Now what?".into())]);
    assert_eq!((found.marks, &*found.variations[0].comment), (vec![(2, "?!")], "Sharp"));
}
