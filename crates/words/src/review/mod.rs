//! A player's review, in the words that the text and the printed page share.

mod event;
mod text;
mod themes;

use std::path::Path;

pub use event::Event;
use keymove_core::{
    Puzzle, Theme, color_name, notation,
    shakmaty::Position,
    text::{counted, listed, printable},
};
use keymove_report::{
    MomentKind, Report,
    review::{Count, Direction, Focus, Review, Trend},
};

use self::themes::of_tag;
use crate::phrases::spaced;

const PLAIN: [Theme; 3] = [Theme::FreeCapture, Theme::HangingPiece, Theme::Trade];

pub(crate) use self::themes::heading_of;

/// A review in words, with no control character in them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handout {
    /// Whose it is.
    pub title: String,
    /// What it comes to, each paragraph with its label.
    pub findings: Vec<(&'static str, String)>,
    /// The titles of the table's columns.
    pub columns: [&'static str; 4],
    /// The table: by theme, by phase, and in all.
    pub tables: Vec<Vec<[String; 4]>>,
    /// What to work on.
    pub lessons: Vec<Lesson>,
    /// What the figures rest on.
    pub footnote: String,
}

/// One thing to work on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// Its name.
    pub heading: String,
    /// Why, and how.
    pub text: String,
    /// The player's own positions.
    pub examples: Vec<Example>,
}

/// A position from one of the player's games.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its number on the page, from 1.
    pub number: usize,
    /// Its place in the review's moments.
    pub moment: usize,
    /// The position.
    pub fen: String,
    /// The question.
    pub task: String,
    /// The game.
    pub credit: String,
    /// The answer, and then what else is worth knowing.
    pub solution: Vec<String>,
}

impl Handout {
    /// The words for `review`.
    pub fn of(review: &Review) -> Self {
        let mut numbers = 1..;
        let mut examples = |places: &[usize]| {
            let example = |&at: &usize| example(review.moments.get(at)?, at, numbers.next()?);
            places.iter().filter_map(example).collect()
        };
        let mut lessons = Vec::new();
        for focus in &review.work_on {
            lessons.push(Lesson {
                heading: heading(focus),
                text: advice(focus),
                examples: examples(&focus.examples),
            });
        }
        for (places, heading, text) in [
            (
                &review.missed_examples,
                if review.work_on.is_empty() {
                    "Chances that you missed"
                } else {
                    "Other chances that you missed"
                },
                "Look at every check, capture and threat before you choose.",
            ),
            (
                &review.allowed_examples,
                "What your moves allowed",
                "Before you let go of a piece, look at your opponent's checks and captures in the new position.",
            ),
        ] {
            if !places.is_empty() {
                lessons.push(Lesson {
                    heading: heading.into(),
                    text: text.into(),
                    examples: examples(places),
                });
            }
        }
        Self {
            title: printable(&format!(
                "{}: tactics in {}",
                review.player,
                counted(review.games, "game")
            )),
            findings: findings(review),
            columns: ["", "Chances taken", "Threats met", "Tactics allowed"],
            tables: tables(review),
            lessons,
            footnote: printable(&format!(
                "The moves were judged by short searches of {}, and a few may be misjudged.",
                engine(review)
            )),
        }
    }
}

fn engine(review: &Review) -> &str {
    if review.engine == "builtin" { "the built-in engine" } else { &review.engine }
}

/// "6 of 14"
fn share(count: Count) -> String {
    format!("{} of {}", count.found, count.chances)
}

fn findings(review: &Review) -> Vec<(&'static str, String)> {
    let (chances, threats, allowed) =
        (review.attack.total, review.threats.total, review.allowed.total);
    let counts = format!(
        "You took {} of {} to mate or win material, and met {} of {}. Your moves allowed {}{}.",
        chances.found,
        counted(chances.chances, "chance"),
        threats.found,
        counted(threats.chances, "threat"),
        counted(allowed.chances, "tactic"),
        if allowed.chances > 0 {
            format!(", of which your opponents found {}", allowed.found)
        } else {
            String::new()
        },
    );
    let mut findings = vec![("In short", counts)];
    if review.is_cut_short {
        findings.push((
            "Unfinished",
            "The review was stopped early, and later games are not counted.".into(),
        ));
    }
    let Some(strength) = review.strength else {
        let why = "There are too few chances to tell a strength, or what to work on. Ten to fifteen whole games usually give enough.";
        findings.push(("Strength", why.into()));
        return findings;
    };
    let (value, sd) = (strength.value, strength.sd);
    findings.push(("Strength", format!("{value} ± {sd}, from the tactics that you found and missed. It is on the scale of Lichess's puzzles, not FIDE's.")));
    findings.extend(review.trend.as_ref().map(|it| ("Trend", trend(it))));
    let names = |is_weakness| {
        let themes = review.work_on.iter().filter(move |it| it.is_weakness == is_weakness);
        listed(themes.map(|it| heading(it).to_lowercase()))
    };
    let work = match (names(true), names(false)) {
        (weak, rest) if weak.is_empty() && rest.is_empty() => {
            "No theme was missed more than once.".into()
        }
        (weak, rest) if weak.is_empty() => {
            format!(
                "No theme is clearly weaker than the rest of your play. Practise these first: {rest}."
            )
        }
        (weak, rest) if rest.is_empty() => format!("Weaker than the rest of your play: {weak}."),
        (weak, rest) => {
            format!("Weaker than the rest of your play: {weak}. Often missed too: {rest}.")
        }
    };
    findings.push(("Work on", work));
    findings
}

fn trend(trend: &Trend) -> String {
    let periods = trend.periods.iter().map(|it| {
        let dates =
            if it.from == it.to { it.from.clone() } else { format!("{} to {}", it.from, it.to) };
        format!("{} ± {} ({dates})", it.strength.value, it.strength.sd)
    });
    let verdict = match trend.direction {
        Direction::Rising => "Rising",
        Direction::Falling => "Falling",
        Direction::Unclear => "No clear change",
    };
    printable(&format!("{verdict}: {}.", Vec::from_iter(periods).join(", then ")))
}

fn tables(review: &Review) -> Vec<Vec<[String; 4]>> {
    let parts = [&review.attack, &review.threats, &review.allowed];
    let row = |name: &str, counts: [Option<&Count>; 3]| {
        let [chances, threats, allowed] = counts.map(|it| it.copied().filter(|it| it.chances > 0));
        let or_none = |cell: Option<String>| cell.unwrap_or("-".into());
        [
            name.into(),
            or_none(chances.map(share)),
            or_none(threats.map(share)),
            or_none(allowed.map(|it| it.chances.to_string())),
        ]
    };
    let mut themes: Vec<&String> = Vec::new();
    for theme in parts.iter().flat_map(|part| part.themes.keys()) {
        themes.extend((!themes.contains(&theme)).then_some(theme));
    }
    themes.sort_by_key(|theme| of_tag(theme).advice[0].is_empty());
    let by_theme =
        themes.into_iter().map(|it| row(of_tag(it).heading, parts.map(|part| part.themes.get(it))));
    let phases = [("opening", "Opening"), ("middlegame", "Middlegame"), ("endgame", "Endgame")];
    let by_phase = phases.map(|(phase, name)| row(name, parts.map(|part| part.phases.get(phase))));
    let tables = vec![
        Vec::from_iter(by_theme),
        by_phase.into(),
        vec![row("In all", parts.map(|part| Some(&part.total)))],
    ];
    if tables[0].is_empty() { Vec::new() } else { tables }
}

fn heading(focus: &Focus) -> String {
    let name = of_tag(&focus.theme).heading;
    match (focus.kind, focus.theme.parse()) {
        (MomentKind::Threat, Ok(Theme::HangingPiece)) => "Keeping your pieces safe".into(),
        (MomentKind::Threat, Ok(Theme::CapturingDefender)) => "Keeping your defenders safe".into(),
        (MomentKind::Threat, Ok(Theme::TrappedPiece)) => "Keeping your pieces out of traps".into(),
        (MomentKind::Threat, _) => format!("Defending against {}", name.to_lowercase()),
        _ => name.into(),
    }
}

fn advice(focus: &Focus) -> String {
    let is_threat = focus.kind == MomentKind::Threat;
    let (verb, noun) = if is_threat { ("overlooked", "threat") } else { ("missed", "chance") };
    let usual = (focus.count.chances as f64 - focus.expected).round();
    let comparison = if focus.is_weakness {
        format!(", where the rest of your play suggests about {usual}")
    } else {
        String::new()
    };
    let advice = of_tag(&focus.theme).advice[usize::from(is_threat)];
    format!(
        "You {verb} {} of {}{comparison}. {advice}",
        focus.count.missed(),
        counted(focus.count.chances, noun)
    )
}

fn example(moment: &Report, place: usize, number: usize) -> Option<Example> {
    let (origin, setup) = (moment.origin.as_ref()?, moment.setup.as_ref()?);
    let moves = [setup.played].into_iter().chain(moment.moves.iter().flatten().copied());
    let puzzle = Puzzle::from_text(&setup.fen, &spaced(moves)).ok()?.after_setup_move();
    let (position, last) = (puzzle.position(), puzzle.setup()?);
    let (last, side) = (notation::numbered(&last.before, last.played), position.turn());
    let played = notation::numbered(position, origin.played?.to_move(position)?);
    let task = match origin.kind? {
        MomentKind::Threat => {
            format!(
                "You played {played}. What did {} threaten, and what was better?",
                color_name(!side)
            )
        }
        MomentKind::Allowed => {
            format!("You have just played {last}. What can {} do?", color_name(side))
        }
        _ => format!("You played {played}. What did you miss?"),
    };
    let mut solution = vec![printable(origin.text.as_ref()?)];
    if let Some(answer) = &moment.answer {
        // A plain capture needs no more words than it has had.
        let is_plain = |kind: &str| kind.parse().is_ok_and(|it| PLAIN.contains(&it));
        let ideas = answer.facts.iter().filter(|fact| !is_plain(&fact.kind));
        solution
            .push(printable(&Vec::from_iter(ideas.filter_map(|it| it.text.as_deref())).join(" ")));
        let others = answer.steps.iter().take(1).flat_map(|step| step.accepted.iter().skip(1));
        let others =
            others.filter(|&&it| Some(it) != origin.played).filter_map(|it| it.to_move(position));
        let others = Vec::from_iter(others.map(|it| notation::numbered(position, it)));
        // Where many moves win, to name some says nothing.
        solution.extend(
            (1..=3).contains(&others.len()).then(|| format!("Also good: {}.", listed(&others))),
        );
        solution.retain(|it| !it.is_empty());
    }
    let credit = printable(&where_to_find(moment, &origin.game));
    Some(Example {
        number,
        moment: place,
        fen: printable(moment.fen.as_ref()?),
        task,
        credit,
        solution,
    })
}

/// "Berg – Cole, 2026.03.14 (spring.pgn, game 8)"
fn where_to_find(moment: &Report, game: &str) -> String {
    let tag = |name: &str| moment.meta.get(name).map_or("?", |value| value.trim());
    let date = tag("Date").trim_end_matches(['.', '?']);
    let date = if date.is_empty() { String::new() } else { format!(", {date}") };
    let file = moment
        .source
        .as_ref()
        .and_then(|it| Path::new(&it.file).file_name())
        .filter(|it| *it != "-");
    let file = file.map_or(String::new(), |name| format!("{}, ", name.display()));
    format!("{} – {}{date} ({file}game {game})", tag("White"), tag("Black"))
}
