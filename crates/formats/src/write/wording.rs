//! What a printed page says about a puzzle.

use keymove_core::{
    Play, Puzzle, color_name,
    text::{listed, printable},
};
use keymove_report::{Report, Status};

use super::play;
use crate::Record;

/// A longer solution is cut.
const MOST_ROWS: usize = 16;

/// A puzzle in words, with no control character in them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wording {
    /// Who moves, and to do what.
    pub task: String,
    /// The composer and the source, or the game.
    pub credit: String,
    /// The rows of the solution, each with its indentation.
    pub solution: Vec<(usize, String)>,
    /// Sentences on why it is hard, and on what happened in the game.
    pub remarks: Vec<String>,
}

impl Wording {
    /// The words for `record`.
    pub fn of(record: &Record) -> Self {
        let (report, credit) = (&record.report, printable(&credit(&record.report)));
        let Some(puzzle) = record.puzzle() else { return Self { credit, ..Self::default() } };
        let mut task = match record.other_task() {
            Some("+" | "win") => format!("{} to play and win", color_name(puzzle.solver())),
            Some("=" | "draw") => format!("{} to play and draw", color_name(puzzle.solver())),
            Some(other) => other.into(),
            None => task(puzzle),
        };
        task.extend(report.meta.get("Twin").map(|twin| format!(" (twin: {twin})")));
        let mut solution = solution(report, puzzle);
        if solution.len() > MOST_ROWS {
            solution.splice(MOST_ROWS - 1.., [(1, "and other variations".into())]);
        }
        solution.iter_mut().for_each(|(_, row)| *row = printable(row));
        let remarks =
            remarks(report, puzzle).map(|text| printable(&play::sentence(&text))).collect();
        Self { task: printable(&task), credit, solution, remarks }
    }
}

fn task(puzzle: &Puzzle) -> String {
    let side = color_name(puzzle.solver());
    let Some(task) = puzzle.stipulation else { return format!("{side} to move") };
    match task.play() {
        Play::Direct => format!("{side} mates in {}", task.moves()),
        Play::Help => format!("Helpmate {task}, {side} first"),
        _ => format!("Selfmate {task}, {side} first"),
    }
}

fn credit(report: &Report) -> String {
    let field = |name: &str| {
        let value = report.meta.get(name).map(|value| value.trim());
        value.filter(|value| !value.is_empty() && !value.starts_with(['?', '-']))
    };
    let year = |name| field(name).map(|date: &str| date.split(['.', '-']).next().unwrap_or(date));
    let players =
        field("White").zip(field("Black")).map(|(white, black)| format!("{white} – {black}"));
    let parts = match (field("Author").or(field("Composer")), &players) {
        (Some(author), _) => [Some(author), field("Source"), year("Published")],
        (None, Some(players)) => [Some(players.as_str()), field("Event"), year("Date")],
        (None, None) if field("GameUrl").is_some_and(|url| url.contains("lichess.org")) => {
            return format!("lichess.org, puzzle {}", report.id);
        }
        (None, None) => [field("c0").or(field("White")), field("Source").or(field("Event")), None],
    };
    let credit = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let is_named = report.id.parse::<u64>().is_err();
    if credit.is_empty() && is_named { report.id.clone() } else { credit }
}

fn solution(report: &Report, puzzle: &Puzzle) -> Vec<play::Row> {
    let position = play::renumbered(puzzle.position());
    // A position from a game has one line that matters, and its other defences only clutter.
    let found = report.solution.as_ref().filter(|_| puzzle.setup().is_none());
    let half_move = puzzle.stipulation.map_or(0, |task| usize::from(task.plies() % 2));
    match (found.and_then(|found| found.play.first()), found.map_or(&[][..], |found| &found.lines))
    {
        (Some(key), _) => play::attack_rows(&position, std::slice::from_ref(&key.attack), 1, "!"),
        (None, []) if !puzzle.line().is_empty() => vec![(0, play::main_line(puzzle))],
        (None, []) => {
            let published =
                report.meta.get("PublishedSolution").into_iter().flat_map(|s| s.lines());
            let rows = published.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
            rows.filter(|row| !row.is_empty()).map(|row| (0, row)).collect()
        }
        (None, lines) => {
            lines.iter().map(|line| (0, play::numbered_from(&position, line, half_move))).collect()
        }
    }
}

fn remarks(report: &Report, puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let unsound =
        report.solution.as_ref().filter(|_| puzzle.stipulation.is_some()).and_then(|found| {
            let keys = play::alternatives(puzzle.position(), found.keys.iter().copied());
            matches!(found.status, Status::Cooked | Status::Short)
                .then(|| format!("the problem is {}: {keys} solve it", found.status.name()))
        });
    let missed = report.origin.as_ref().filter(|origin| !origin.found).and_then(|origin| {
        Some(format!(
            "in the game, {} was played",
            play::step(puzzle.position(), origin.played?)?.0
        ))
    });
    let mut kinds = std::collections::HashSet::new();
    let fresh =
        report.explanation.iter().flatten().filter(move |remark| kinds.insert(&remark.kind));
    let why = fresh.take(3).map(|remark| remark.text.clone());
    let themes = report.themes.as_deref().filter(|_| puzzle.stipulation.is_none()).and_then(motifs);
    unsound.into_iter().chain(why).chain(themes).chain(missed)
}

/// The themes that name an idea, as against a length, a phase or an outcome.
fn motifs(themes: &[String]) -> Option<String> {
    const PLAIN: [&str; 9] = [
        "advantage",
        "crushing",
        "equality",
        "long",
        "middlegame",
        "oneMove",
        "opening",
        "short",
        "veryLong",
    ];
    let is_idea = |theme: &&String| {
        !PLAIN.contains(&theme.as_str()) && !theme.starts_with("mate") && !theme.ends_with("ndgame")
    };
    let in_words = |theme: &String| {
        let spaced = |c: char| [c.is_uppercase().then_some(' '), Some(c.to_ascii_lowercase())];
        theme.chars().flat_map(spaced).flatten().collect::<String>().replace("f2 f7", "f2 or f7")
    };
    let ideas: Vec<String> = themes.iter().filter(is_idea).map(in_words).collect();
    (!ideas.is_empty()).then(|| format!("themes: {}", listed(ideas)))
}
