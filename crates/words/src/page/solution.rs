//! The solution and solvability of one problem.

use keymove_core::{
    PlayKind,
    notation::{self, Signs},
    shakmaty::{Chess, Position},
    text::{counted, printable},
};
use keymove_report::{ChangedMate, Solution, Solvability, Status, Try};

use super::Page;
use crate::play::{self, Row, alternatives, signed_step, step};

/// Beyond these a page gives a count. JSON has them all.
const MOST_HELPMATES: usize = 30;
const MOST_KEYS_IN_FULL: usize = 4;

pub(super) fn items(page: &mut Page, solution: &Solution, position: &Chess) {
    let (position, signs) = (&play::renumbered(position), Signs::of(solution.stipulation));
    page.item(
        "Status",
        &format!("{}: {}", page.palette.strong(solution.status.name()), verdict(solution)),
    );
    solution.notes.iter().for_each(|note| page.paragraph("", &printable(note)));
    if let Some(passed) = notation::passed(position) {
        rows(page, "Set play", play::variation_rows(signs, &passed, &solution.set_play, 1));
        helpmates(page, "Set play", (signs, &passed), &solution.set_lines, 1);
    }
    let mut tries: Vec<&Try> = solution.tries.iter().flatten().collect();
    // Quiet tries are the interesting ones, and come first.
    tries.sort_by_key(|tried| {
        step(position, tried.attack.played).is_some_and(|(_, after)| after.is_check())
    });
    let tries = tries.into_iter().filter_map(|tried| Some((0, try_row(signs, position, tried)?)));
    rows(page, "Tries", tries.collect());
    for key in solution.play.iter().take(MOST_KEYS_IN_FULL) {
        rows(
            page,
            "Key",
            play::attack_rows(signs, position, std::slice::from_ref(&key.attack), 1, "!"),
        );
        if let Some(remarks) = play::key_remarks(key) {
            page.paragraph("", &format!("The key {}.", printable(&remarks)));
        }
    }
    let is_shown = |key: &_| {
        solution.play.iter().take(MOST_KEYS_IN_FULL).any(|shown| shown.attack.played == *key)
    };
    let others =
        alternatives(signs, position, solution.keys.iter().copied().filter(|key| !is_shown(key)));
    if solution.lines.is_empty() && !others.is_empty() {
        let label = if solution.play.is_empty() { "Keys" } else { "Other keys" };
        page.paragraph(label, &format!("1.{}", others.replace('/', ", 1.")));
    }
    let half_move = solution.stipulation.map_or(0, |task| usize::from(task.plies() % 2));
    helpmates(page, "Solutions", (signs, position), &solution.lines, half_move);
    let changes = solution
        .changed_mates
        .iter()
        .filter_map(|changed| Some((0, change(signs, position, changed)?)));
    rows(page, "Changed", changes.collect());
    if let Some(stats) = &solution.stats {
        page.item("Search", &format!("{} nodes in {} s", stats.nodes, stats.seconds));
    }
}

/// How many solutions it has in help play, or else how many keys, and which of the two.
pub(crate) fn tally(solution: &Solution) -> (usize, &'static str) {
    match solution.stipulation.map_or(PlayKind::Direct, |task| task.play().into()) {
        PlayKind::Help => (solution.lines.len().max(solution.keys.len()), "solution"),
        PlayKind::Direct | PlayKind::SelfPlay | PlayKind::Reflex | PlayKind::SemiReflex => {
            (solution.keys.len(), "key")
        }
    }
}

fn verdict(solution: &Solution) -> String {
    let Some(task) = solution.stipulation else { return "no mate was found".into() };
    let (count, noun) = tally(solution);
    let found = counted(count, noun);
    match (solution.status, solution.shortest) {
        (Status::Short, Some(shortest)) => format!("this {task} can be solved as {shortest}"),
        (Status::NoSolution, _) => format!("nothing fulfils {task}"),
        (Status::Unknown, _) if count == 0 => {
            format!("the search of this {task} ended before it found a {noun}")
        }
        (Status::Unknown, _) => {
            format!("this {task} has {found} proved, and the search ended before ruling out others")
        }
        _ => format!("{task} with {found}"),
    }
}

fn rows(page: &mut Page, mut label: &str, rows: Vec<Row>) {
    for (depth, row) in rows {
        // A long list of defences may break after any of them.
        let row = if row.len() > 70 { row.replace('/', "/ ") } else { row };
        let indent = " ".repeat(3 * depth);
        page.hanging(std::mem::take(&mut label), &format!("{indent}{row}"), indent.len() + 6);
    }
}

fn helpmates(
    page: &mut Page,
    label: &str,
    (signs, position): (Signs, &Chess),
    lines: &[Vec<keymove_report::Uci>],
    first_ply: usize,
) {
    let shown = lines
        .iter()
        .take(MOST_HELPMATES)
        .map(|line| (0, play::numbered_from(signs, position, line, first_ply)));
    let more = lines
        .len()
        .checked_sub(MOST_HELPMATES + 1)
        .map(|more| (0, format!("and {} more", more + 1)));
    rows(page, label, shown.chain(more).collect());
}

/// A try with its threat and its refutation. Its changed mates are listed apart.
fn try_row(signs: Signs, position: &Chess, tried: &Try) -> Option<String> {
    let (refutation, _) =
        signed_step(signs, &step(position, tried.attack.played)?.1, tried.refutation)?;
    let rows = play::attack_rows(signs, position, std::slice::from_ref(&tried.attack), 1, "?");
    Some(format!("{} but 1...{refutation}!", rows.first()?.1))
}

/// "1...Kd4 2.Qa1# (set, 1.Nf3), 2.Qb4# (1.Qb1)"
pub(crate) fn change(signs: Signs, position: &Chess, changed: &ChangedMate) -> Option<String> {
    let mut defence = None;
    let mut answers: Vec<(String, Vec<String>)> = Vec::new();
    for phase in &changed.phases {
        let (name, after) = match phase.after {
            Some(first) => {
                step(position, first).map(|(name, after)| (format!("1.{name}"), after))?
            }
            None => ("set".into(), notation::passed(position)?),
        };
        let (written, next) = step(&after, changed.defence)?;
        defence.get_or_insert(written);
        let answer = signed_step(signs, &next, phase.continuation)?.0;
        match answers.iter_mut().find(|(other, _)| *other == answer) {
            Some((_, phases)) => phases.push(name),
            None => answers.push((answer, vec![name])),
        }
    }
    let answers: Vec<_> = answers
        .iter()
        .map(|(answer, phases)| format!("2.{answer} ({})", phases.join(", ")))
        .collect();
    Some(format!("1...{} {}", defence?, answers.join(", ")))
}

pub(super) fn solvability_items(page: &mut Page, found: &Solvability, is_study: bool) {
    let at_least = if found.clock_stopped { "at least " } else { "" };
    let mut headline = format!("{at_least}{}", page.palette.strong(&format!("{:.1}", found.score)));
    if let Some((class, percentile)) = found.class.zip(found.percentile) {
        let peers = if is_study { "studies".into() } else { format!("mates in {}", found.length) };
        headline +=
            &format!(", {} (above {percentile:.0}% of the reference {peers})", class.name());
    }
    page.item("Solvability", &headline);
    let terms = format!(
        "time {:.1} + men {} + material {} + variations {} - length {}",
        1000.0 * found.seconds,
        found.men,
        found.material,
        found.adjusted_variations,
        found.length
    );
    page.item("", &terms);
}
