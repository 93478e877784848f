//! A solution's tree in the words and signs that problemists use.
//!
//! A stored report may have been edited, so a move that is not legal is left out, never trusted.

use std::num::NonZeroU32;

use keymove_core::{
    Diagram, Puzzle,
    notation::{self, Signs},
    shakmaty::{Chess, EnPassantMode, Position},
    text::listed,
};
use keymove_report::{Attack, KeyPlay, Uci, Variation};

/// The move in SAN, and the position after it.
pub fn step(position: &Chess, played: Uci) -> Option<(String, Chess)> {
    signed_step(Signs::Usual, position, played)
}

/// [`step`] with these signs.
pub fn signed_step(signs: Signs, position: &Chess, played: Uci) -> Option<(String, Chess)> {
    let played = played.to_move(position)?;
    Some((signs.san(position, played), notation::after(position, played)))
}

/// The position with its move counter at one, so that a solution starts with "1.".
pub fn renumbered(position: &Chess) -> Chess {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = NonZeroU32::MIN;
    Diagram::from(setup).into_position().map_or_else(|_| position.clone(), |(position, _)| position)
}

/// "Ra1/Rb1"
pub fn alternatives(
    signs: Signs,
    position: &Chess,
    moves: impl IntoIterator<Item = Uci>,
) -> String {
    let names: Vec<String> = moves
        .into_iter()
        .filter_map(|played| Some(signed_step(signs, position, played)?.0))
        .collect();
    names.join("/")
}

/// A line as problemists number it: the side that starts has the numbers, whatever its colour.
pub fn numbered_from(signs: Signs, position: &Chess, line: &[Uci], first_ply: usize) -> String {
    let mut position = position.clone();
    let mut words = Vec::new();
    for (ply, &played) in (first_ply..).zip(line) {
        let Some((name, next)) = signed_step(signs, &position, played) else { break };
        words.push(match ply % 2 {
            0 => format!("{}.{name}", ply / 2 + 1),
            _ if words.is_empty() => format!("{}...{name}", ply / 2 + 1),
            _ => name,
        });
        position = next;
    }
    words.join(" ")
}

/// The puzzle's line.
pub fn main_line(puzzle: &Puzzle) -> String {
    numbered_for(puzzle, &puzzle.line().iter().map(|&m| m.into()).collect::<Vec<_>>())
}

/// `line` from the puzzle's position, numbered as its task or its FEN has it.
pub fn numbered_for(puzzle: &Puzzle, line: &[Uci]) -> String {
    numbered_from(
        puzzle.signs(),
        puzzle.position(),
        line,
        puzzle.numbering().ply(puzzle.position()),
    )
}

pub use keymove_core::text::sentence;

/// "checks and takes the flight g8"
pub fn key_remarks(key: &KeyPlay) -> Option<String> {
    let flights = |verb: &str, squares: &[String]| {
        let noun = if squares.len() == 1 { "flight" } else { "flights" };
        (!squares.is_empty()).then(|| format!("{verb} the {noun} {}", squares.join(", ")))
    };
    let remarks = [
        key.checks.then(|| "checks".into()),
        key.captures.then(|| "captures".into()),
        flights("gives", &key.gives_flights),
        flights("takes", &key.takes_flights),
    ];
    Some(listed(remarks.into_iter().flatten())).filter(|remarks| !remarks.is_empty())
}

/// A line of a solution, and how far it is indented.
pub type Row = (usize, String);

/// The rows for the attacker's choice of `attacks` as move `number`. The first row holds `mark`
/// after the move. Play with no branch in it stays on one row.
pub fn attack_rows(
    signs: Signs,
    position: &Chess,
    attacks: &[Attack],
    number: usize,
    mark: &str,
) -> Vec<Row> {
    let is_last = |attack: &Attack| attack.threats.is_empty() && attack.variations.is_empty();
    if attacks.len() > 1 && attacks.iter().all(is_last) {
        return vec![(
            0,
            format!(
                "{number}.{}",
                alternatives(signs, position, attacks.iter().map(|attack| attack.played))
            ),
        )];
    }
    attacks
        .iter()
        .filter_map(|attack| one_attack(signs, position, attack, number, mark))
        .flatten()
        .collect()
}

fn one_attack(
    signs: Signs,
    position: &Chess,
    attack: &Attack,
    number: usize,
    mark: &str,
) -> Option<Vec<Row>> {
    let (name, after) = signed_step(signs, position, attack.played)?;
    let mut head = format!("{number}.{name}{mark}");
    let mut rows = Vec::new();
    let threats = notation::passed(&after)
        .map(|passed| attack_rows(signs, &passed, &attack.threats, number + 1, ""));
    match threats.as_deref().unwrap_or_default() {
        [] if attack.zugzwang && (number == 1 || attack.variations.len() > 1) => {
            head += " zugzwang"
        }
        [] => {}
        [(_, only)] => head += &format!(" ({only})"),
        several => rows.extend(several.iter().map(|(depth, row)| {
            if *depth == 0 { (1, format!("threat: {row}")) } else { (depth + 1, row.clone()) }
        })),
    }
    let variations = variation_rows(signs, &after, &attack.variations, number);
    match &variations[..] {
        [(_, only)] if rows.is_empty() && number > 1 && attack.threats.is_empty() => {
            head += &format!(" {}", only.split_once("...").map_or(&**only, |(_, bare)| bare));
        }
        _ => rows.extend(variations.into_iter().map(|(depth, row)| (depth + 1, row))),
    }
    rows.insert(0, (0, head));
    Some(rows)
}

/// The rows for the defences to move `number`.
pub fn variation_rows(
    signs: Signs,
    position: &Chess,
    variations: &[Variation],
    number: usize,
) -> Vec<Row> {
    let mut rows = Vec::new();
    // In self and reflex play, that the defender may give up early is not part of the play.
    let has_play = variations.iter().any(|variation| !variation.continuations.is_empty());
    for variation in
        variations.iter().filter(|variation| !has_play || !variation.continuations.is_empty())
    {
        let Some((_, next)) =
            variation.defences.first().and_then(|&first| signed_step(signs, position, first))
        else {
            continue;
        };
        let defences = format!(
            "{number}...{}",
            alternatives(signs, position, variation.defences.iter().copied())
        );
        let answers = attack_rows(signs, &next, &variation.continuations, number + 1, "");
        let dual = if variation.dual { " [dual]" } else { "" };
        match answers.split_first() {
            Some(((_, first), rest)) if rest.iter().all(|(depth, _)| *depth > 0) => {
                rows.push((
                    0,
                    format!(
                        "{defences} {}{dual}",
                        with_optional_capture(first, position, variation)
                    ),
                ));
                rows.extend_from_slice(rest);
            }
            _ => {
                rows.push((0, defences + dual));
                rows.extend(answers.into_iter().map(|(depth, row)| (depth + 1, row)));
            }
        }
    }
    rows
}

/// Writes "Q(x)f5#" where the one answer captures after only some of the defences.
fn with_optional_capture(row: &str, position: &Chess, variation: &Variation) -> String {
    let [answer] = &variation.continuations[..] else { return row.into() };
    let name = |&defence: &Uci| Some(step(&step(position, defence)?.1, answer.played)?.0);
    let names: Vec<String> = variation.defences.iter().filter_map(name).collect();
    match names.iter().find(|name| name.contains('x')) {
        Some(capture) if names.iter().any(|name| !name.contains('x')) => {
            row.replacen(&names[0], &capture.replace('x', "(x)"), 1)
        }
        _ => row.into(),
    }
}
