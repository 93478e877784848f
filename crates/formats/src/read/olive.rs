//! Olive's collections, which are also YACPDB's exports: one YAML document a problem.

use std::collections::VecDeque;

use keymove_core::shakmaty::Bitboard;

use super::{
    Splitter,
    composition::{Composition, letter, words::Words},
    yaml::Yaml,
};
use crate::{
    Entry,
    fault::Fault,
    fields,
    limits::{LONGEST_RECORD, Limit, MOST_ITEMS},
    lines::Lines,
};

/// YACPDB marks some fairy problems by a keyword alone. These are parts of such keywords.
const FAIRY_KEYWORDS: [&str; 7] =
    ["fairy", "cylinder", "conditional", "maximummer", "circe", "madrasi", "andernach"];

#[derive(Default)]
pub(super) struct Olive {
    problems: usize,
    ready: VecDeque<Entry>,
}

/// Whether a line starts one of the keys that every Olive file has.
pub(super) fn is_key(line: &str) -> bool {
    ["algebraic:", "authors:"].iter().any(|key| line.starts_with(key))
}

impl Splitter for Olive {
    fn next_entry(&mut self, lines: &mut Lines) -> Option<Entry> {
        if self.ready.is_empty() {
            let is_marker = |text: &str| {
                text.trim_end() == "..."
                    || text.split_whitespace().next() == Some("---") && text.starts_with('-')
            };
            let first = lines.find(|line| {
                !(line.is_blank() || is_marker(&line.text) || line.text.starts_with(['#', '%']))
            })?;
            let (mut document, mut last) = (first.text, first.number);
            for line in lines.by_ref().take_while(|line| !is_marker(&line.text)) {
                if document.len() <= LONGEST_RECORD {
                    // Detecting the format drops blank lines.
                    let gap = line.number - std::mem::replace(&mut last, line.number);
                    document += &"\n".repeat((gap as usize).min(LONGEST_RECORD));
                    document += &line.text;
                }
            }
            self.problems += 1;
            let id = self.problems.to_string();
            let parsed = match document.len() {
                _ if lines.has_failed() => Err((1, Fault::BrokenOff("broken YAML: it"))),
                // The parser holds a whole line's tokens before it gives the first.
                _ if document
                    .matches([',', ' ', '\n', '[', '{', ';'])
                    .nth(MOST_ITEMS)
                    .is_some() =>
                {
                    Err((1, Limit::Items("words").into()))
                }
                0..=LONGEST_RECORD => Yaml::parse(&document.replace(['\u{a0}', '\u{202f}'], " ")),
                _ => Err((1, Limit::Length("the problem").into())),
            };
            self.ready = match parsed {
                Ok(yaml) => entries(&yaml, &document, first.number, id).into(),
                Err((line, fault)) => {
                    let mut entry =
                        Entry::failed(first.number + line.saturating_sub(1) as u64, fault);
                    entry.report.id = id;
                    [entry].into()
                }
            };
        }
        self.ready.pop_front()
    }
}

fn entries(yaml: &Yaml, document: &str, line: u64, mut id: String) -> Vec<Entry> {
    let mut problem = Composition::at(line);
    let (mut twins, mut cannot_castle) = (Vec::new(), false);
    problem.counts_one = true;
    for (key, value) in yaml.pairs() {
        let text = value.texts().join("; ");
        match key.as_str() {
            "id" if !text.is_empty() => id = text,
            "algebraic" => place_men(&mut problem, value),
            // To YAML, an unquoted #2 is a comment.
            "stipulation" if text.is_empty() => {
                problem.stipulation = document
                    .lines()
                    .find_map(|line| Some(line.strip_prefix("stipulation:")?.into()));
            }
            "stipulation" => problem.stipulation = Some(text),
            "intended-solutions" => problem.intended = Some(text),
            "options" => {
                value.texts().into_iter().for_each(|option| read_option(&mut problem, option))
            }
            "twins" => twins = value.pairs().to_vec(),
            "source" => credit_source(&mut problem, value),
            "award" => {
                problem.credit("Award", &text);
                credit_award(&mut problem, value);
            }
            "comments" => value.texts().into_iter().for_each(|it| problem.comment(it)),
            "foreignids" => match value.texts()[..] {
                [fields::PREFIX, own] => id = own.into(),
                _ => problem.credit(&field_name(key), &text),
            },
            "keywords" => {
                value.texts().into_iter().for_each(|keyword| read_keyword(&mut problem, keyword));
                cannot_castle =
                    value.texts().iter().any(|it| it.eq_ignore_ascii_case("cantcastler"));
                problem.credit("Keywords", &text);
            }
            _ => problem.credit(&field_name(key), &text),
        }
    }
    if problem.board.occupied().is_empty() {
        problem
            .refuse(Fault::malformed("it has no men: the key \"algebraic\" is missing or empty"));
    }
    twins.sort_by(|(a, _), (b, _)| a.cmp(b));
    twins.retain(|(_, change)| !change.texts().concat().eq_ignore_ascii_case("diagram"));
    let is_zero = twins.first().is_some_and(|(letter, _)| letter == "a");
    let twins = twins.iter().map(|(_, change)| (line, Words::english(&change.texts().join(" "))));
    let mut entries = problem.entries(&id, twins.collect(), is_zero);
    if cannot_castle {
        take_castling_rights(&mut entries, problem.meta.get("PublishedSolution"));
    }
    entries
}

/// The keyword `Cantcastler` does not say who cannot castle, nor in which twin. So the rights go
/// unless the printed solution uses one, and then the position's past is left to say.
fn take_castling_rights(parts: &mut [Entry], solution: Option<&String>) {
    let has_twins = parts.len() > 1;
    for (at, part) in parts.iter_mut().enumerate() {
        let label = |at| format!("{})", letter(at));
        let own = solution.and_then(|all| match has_twins {
            true => all.split_once(&label(at))?.1.split(&label(at + 1)).next(),
            false => Some(all),
        });
        if !own.map_or(has_twins, castles_in_earnest) {
            part.rules.iter_mut().for_each(|rules| rules.moved = Bitboard::FULL);
        }
    }
}

/// Such problems often print the castling that is barred, as a try, a short mate or a second key.
fn castles_in_earnest(solution: &str) -> bool {
    let lines = solution.lines().map(|line| line.trim_matches([' ', '"']).replace('O', "0"));
    let lines = Vec::from_iter(lines);
    let is_first_move = |line: &str| line.starts_with("1.") && !line.starts_with("1..");
    let keys = lines.iter().filter(|line| is_first_move(line) && line.ends_with('!'));
    let is_short = |line: &str| is_first_move(line) && !line.contains("2.") && line.ends_with('#');
    keys.count() <= 1
        && lines.iter().any(|it| it.contains("0-0") && !it.contains('?') && !is_short(it))
}

fn place_men(problem: &mut Composition, sides: &Yaml) {
    for (side, men) in sides.pairs().iter().filter(|(_, men)| !men.texts().is_empty()) {
        problem.place_men(
            &mut Words::english(&format!("{side} {}", men.texts().join(" "))),
            |_, _| false,
        );
    }
}

/// Olive lists options and fairy conditions together.
fn read_option(problem: &mut Composition, option: &str) {
    // It says what the last move took, which only fairy conditions ask.
    if option.to_lowercase().starts_with("lastcapture") {
        return problem.credit(fields::OLIVE_OPTIONS, option);
    }
    let mut words = Words::english(option);
    if problem.read_options(&mut words) && words.rest.is_empty() {
        problem.credit(fields::OLIVE_OPTIONS, option);
    }
    problem.conditions.extend(words.rest);
}

fn read_keyword(problem: &mut Composition, keyword: &str) {
    let lower = keyword.to_lowercase();
    if FAIRY_KEYWORDS.iter().any(|fairy| lower.starts_with(fairy) || lower.ends_with(fairy)) {
        problem.fairy_keyword.get_or_insert(keyword.into());
    }
}

/// A source is a name, or in later files a map with the name, the issue and the date.
fn credit_source(problem: &mut Composition, source: &Yaml) {
    if let Yaml::Text(name) = source {
        problem.credit("Source", name);
    }
    for (key, value) in source.pairs() {
        match (key.as_str(), date(value)) {
            ("name", _) => problem.credit("Source", &value.texts().concat()),
            ("date", Some(date)) => problem.credit("Published", &date),
            _ => problem.credit(&field_name(&format!("source-{key}")), &value.texts().join("; ")),
        }
    }
}

/// "1965-02", of a map with a year.
fn date(map: &Yaml) -> Option<String> {
    let part = |name| {
        let (_, part) = map.pairs().iter().find(|(key, _)| key == name)?;
        Some(format!("{:0>2}", part.texts().concat()))
    };
    let parts = Vec::from_iter(["year", "month", "day"].into_iter().map_while(part));
    (!parts.is_empty()).then(|| parts.join("-"))
}

fn credit_award(problem: &mut Composition, award: &Yaml) {
    for (key, value) in award.pairs() {
        let text = value.texts().join("; ");
        match key.as_str() {
            "distinction" => problem.credit("Distinction", &text),
            "judges" => problem.credit(fields::JUDGES, &text),
            "name" => problem.credit(fields::TOURNEY, &text),
            "date" => problem.credit(fields::TOURNEY_DATE, &date(value).unwrap_or(text)),
            "tourney" if value.pairs().is_empty() => problem.credit(fields::TOURNEY, &text),
            "tourney" => credit_award(problem, value),
            _ => {}
        }
    }
}

/// A name that PGN allows, and that no format takes for part of the puzzle.
fn field_name(key: &str) -> String {
    match key {
        "authors" => "Author".into(),
        "date" => "Published".into(),
        "solution" => "PublishedSolution".into(),
        _ => {
            let capitalised = |word: &str| {
                let mut letters = word.chars();
                letters
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(letters)
                    .collect::<String>()
            };
            key.split('-').map(capitalised).collect()
        }
    }
}
