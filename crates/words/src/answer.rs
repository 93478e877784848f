//! An answer's side lines, as a key prints them.

use keymove_core::{
    Puzzle,
    shakmaty::Chess,
    text::{listed_up_to, printable},
};
use keymove_report::{Answer, Defence, SideLine, Step, Uci};

use crate::play::{numbered_from, step as play};

/// How much of each step is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    /// The lines that differ from the main one, and the one trap.
    Key,
    Whole,
}

/// Of more right moves, a sentence gives the count.
const MOST_NAMED: usize = 5;
const MOST_DEFENCES_IN_A_KEY: usize = 3;

/// Each step whose move is the line's, with its index there and the position before it.
fn steps<'a>(answer: &'a Answer, puzzle: &Puzzle) -> Vec<(usize, Chess, &'a Step)> {
    let own = puzzle.positions().into_iter().zip(puzzle.line()).enumerate().step_by(2);
    let paired = own.zip(&answer.steps).filter(|((_, (_, m)), step)| step.played == (**m).into());
    paired.map(|((index, (position, _)), step)| (index, position, step)).collect()
}

/// "Also right: 23.Qe2 and 23.Qf3."
pub(crate) fn also_right(answer: &Answer, puzzle: &Puzzle) -> Option<String> {
    let others =
        |(_, position, step): (usize, Chess, &Step)| {
            let others = step.accepted.iter().filter(|&&other| other != step.played);
            Vec::from_iter(others.filter_map(|it| {
                Some(puzzle.numbering().numbered(&position, it.to_move(&position)?))
            }))
        };
    let names: Vec<String> = steps(answer, puzzle).into_iter().flat_map(others).collect();
    (!names.is_empty()).then(|| format!("Also right: {}.", listed_up_to(names, MOST_NAMED)))
}

/// The author's side lines, and then the defences that those leave out.
pub(crate) fn side_lines(answer: &Answer, puzzle: &Puzzle, length: Length) -> Vec<String> {
    let positions = puzzle.positions();
    let given = |side: &SideLine| {
        let position = positions.get(side.ply.checked_sub(1)?)?;
        let mut moves =
            numbered_from(puzzle.signs(), position, &side.line, puzzle.numbering().ply(position));
        let step = answer.steps.get(side.ply / 2).filter(|_| side.ply % 2 == 1);
        let fails = |it: &Step| it.mistakes.iter().any(|it| side.line.first() == Some(&it.played));
        if step.is_some_and(fails) {
            moves.insert(moves.find(' ').unwrap_or(moves.len()), '?');
        }
        Some(if side.comment.is_empty() { moves } else { format!("{moves} ({})", side.comment) })
    };
    let mut lines = Vec::new();
    for (index, _, step) in steps(answer, puzzle) {
        let is_new = |defence: &&Defence| {
            let starts = |line: &[Uci]| line.first() == Some(&defence.played);
            let is_given =
                answer.side_lines.iter().any(|it| it.ply == index + 2 && starts(&it.line));
            let told = answer.facts.iter().filter(|it| it.ply == index + 1 && it.text.is_some());
            let is_told = told.into_iter().any(|fact| starts(&fact.line));
            let next = puzzle.line().get(index + 2).map(|&m| Uci::from(m));
            let captures =
                play(&positions[index + 1], defence.played).is_some_and(|(it, _)| it.contains('x'));
            let changes_nothing = defence.line.first() == next.as_ref() && !captures;
            !is_given && (length == Length::Whole || !is_told && !changes_nothing)
        };
        lines.extend(step.defences.iter().filter(is_new).map(|defence| defence.text.clone()));
    }
    if length == Length::Key {
        lines.truncate(MOST_DEFENCES_IN_A_KEY);
    }
    answer.side_lines.iter().filter_map(given).chain(lines).map(|line| printable(&line)).collect()
}

/// The sentences on the tempting moves, in the order of the line.
pub(crate) fn mistakes(answer: &Answer) -> impl Iterator<Item = String> {
    answer.steps.iter().flat_map(|step| &step.mistakes).map(|mistake| printable(&mistake.text))
}
