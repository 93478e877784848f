//! The verdict on one study.

use keymove_core::{
    Goal, Puzzle, notation,
    text::{listed_up_to, printable},
};
use keymove_report::{Basis, DualKind, Report, Solution, Status};

use super::Page;
use crate::play::sentence;

/// Of more keys, a page gives the count.
const MOST_KEYS: usize = 6;
const MOST_DUALS: usize = 6;

pub(super) fn items(page: &mut Page, report: &Report, solution: &Solution, puzzle: &Puzzle) {
    let status = page.palette.strong(solution.status.name());
    page.item("Status", &format!("{status}: {}", verdict(solution, puzzle)));
    page.paragraph("", &basis(report, solution));
    if let Some(failure) = &solution.failure {
        page.paragraph("Fault", &printable(&failure.text));
    }
    solution.notes.iter().for_each(|note| page.paragraph("", &sentence(&printable(note))));
    let is_a_guess = solution.note_codes.iter().any(|code| code == "key-unconfirmed");
    if !solution.keys.is_empty() && !is_a_guess {
        page.paragraph(
            if solution.keys.len() == 1 { "Key" } else { "Keys" },
            &keys(solution, puzzle),
        );
    }
    let mut label = "Duals";
    for dual in solution.duals.iter().take(MOST_DUALS) {
        page.hanging(std::mem::take(&mut label), &printable(&dual.text), 3);
    }
    if let Some(next) = solution.duals.get(MOST_DUALS) {
        page.item("", &format!("There are more from move {} on.", next.ply.div_ceil(2)));
    }
}

fn keys(solution: &Solution, puzzle: &Puzzle) -> String {
    let position = puzzle.position();
    let keys = solution.keys.iter().filter_map(|key| key.to_move(position));
    listed_up_to(keys.map(|key| notation::numbered(position, key)).collect(), MOST_KEYS)
}

/// "the line wins, and there is no second solution"
pub(crate) fn verdict(solution: &Solution, puzzle: &Puzzle) -> String {
    let goal = puzzle.study().unwrap_or(Goal::Win).name();
    let is_real = |kind| matches!(kind, DualKind::Dual | DualKind::Transposition);
    let at_the_key = solution.duals.iter().any(|it| it.ply == 1 && is_real(it.kind));
    let later = solution.duals.iter().find(|it| it.kind == DualKind::Dual);
    match (solution.status, &solution.failure, later) {
        (Status::Sound, ..) => format!("the line {goal}s, and there is no second solution"),
        (Status::NoSolution, None, _) => format!("no move {goal}s"),
        (Status::NoSolution, Some(failure), _) if !failure.instead.is_empty() => {
            format!("the line does not {goal}")
        }
        (Status::NoSolution, Some(_), _) => {
            format!("the line does not {goal}, and no other way was found")
        }
        (Status::Cooked, Some(_), _) => format!("the line does not {goal}, but another way does"),
        (Status::Cooked, ..) if at_the_key => format!("more than one first move {goal}s"),
        (Status::Cooked, _, Some(dual))
            if solution.keys.len() == 1 || dual.ply > 1 && !at_the_key =>
        {
            format!("there is a second way to {goal} at move {}", dual.ply.div_ceil(2))
        }
        (Status::Cooked, ..) => {
            format!("more than one first move {goal}s, though only one makes headway")
        }
        _ => format!("the {goal} is neither confirmed nor refuted"),
    }
}

/// What the verdict rests on, as a sentence.
pub(crate) fn basis(report: &Report, solution: &Solution) -> String {
    basis_in_words(solution.basis, report.engine.as_deref().unwrap_or(""))
}

pub(crate) fn basis_in_words(basis: Option<Basis>, engine: &str) -> String {
    match (basis, engine) {
        (Some(Basis::Tablebase), _) => "This is proved by the tablebases.".into(),
        (Some(Basis::Search), _) => "This is proved.".into(),
        (_, "builtin") => "This is the built-in engine's opinion, not a proof.".into(),
        (_, "") => "This is an engine's opinion, not a proof.".into(),
        (_, engine) => format!("This is the opinion of {}, not a proof.", printable(engine)),
    }
}
