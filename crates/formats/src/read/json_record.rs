//! A JSON object: one of Keymove's own records, or any with a position or a game. And JSON Lines,
//! which has one such a line.

use std::collections::VecDeque;

use keymove_core::resembles_move;
use keymove_report::{Report, SCHEMA};
use serde_json::{Map, Value};

use super::{Splitter, epd, lichess_api, pgn};
use crate::{
    Entry,
    entry::Convention,
    fault::Fault,
    fields::{self, Role},
    limits::{Limit, MOST_ITEMS},
    lines::Lines,
    solution_field::names_the_solution,
};

pub(super) type Object = Map<String, Value>;

#[derive(Default)]
pub(super) struct Jsonl(VecDeque<Entry>);

impl Splitter for Jsonl {
    fn next_entry(&mut self, lines: &mut Lines) -> Option<Entry> {
        while self.0.is_empty() {
            let line = lines.find(|line| !line.is_blank() && !epd::is_remark(&line.text))?;
            self.0 = entries(line.number, &line.text).into();
        }
        self.0.pop_front()
    }
}

/// Whether an object with this key is a record, and not a wrapper of records.
pub(super) fn is_key_of_record(key: &str, is_of_a_list: bool) -> bool {
    let is = |names: &[&str]| names.iter().any(|name| fields::is_called(key, name));
    Role::Fen.find([key].into_iter()).is_some()
        || is(&["schema", "pgn", "moves", "solution"])
        || !is_of_a_list && is(&["puzzle", "game"])
}

fn is_record(object: &Object) -> bool {
    object.iter().any(|(key, value)| is_key_of_record(key, value.is_array()))
}

/// The record that `json` is, or if it only has records as its values, those.
pub(super) fn entries(line: u64, json: &str) -> Vec<Entry> {
    if has_too_many_values(json) {
        return vec![Entry::failed(line, Limit::Items("values"))];
    } else if let Ok(position) = serde_json::from_str::<String>(json) {
        return vec![epd::parse(line, &position)];
    }
    let object = match serde_json::from_str::<Object>(json.trim()) {
        Ok(object) => object,
        Err(error) => {
            let cause =
                error.to_string().replace(&format!("line {} column", error.line()), "column");
            let line = line + error.line().saturating_sub(1) as u64;
            return vec![Entry::failed(
                line,
                Fault::Malformed(format!("not a JSON object: {cause}")),
            )];
        }
    };
    let mut found = Vec::new();
    gather(object, None, line, &mut found);
    let share = json.len() / found.len().max(1);
    found.iter_mut().for_each(|entry| entry.stored_size = share);
    found
}

/// `key` is the name that the object has in its wrapper.
fn gather(object: Object, key: Option<&str>, line: u64, found: &mut Vec<Entry>) {
    if is_record(&object) || !object.values().any(holds_records) {
        let mut entry = Entry::at(line);
        if schema(&object).is_some() {
            own(object, &mut entry);
        } else {
            entry.state(Role::Id, key.unwrap_or(""));
            foreign(object, &mut entry);
        }
        return found.push(entry);
    }
    let is_keyed = object.values().filter(|it| it.is_object()).count() > 1;
    for (key, value) in object.into_iter().filter(|(_, value)| holds_records(value)) {
        match value {
            Value::Object(inner) => gather(inner, is_keyed.then_some(&key), line, found),
            Value::Array(items) => {
                let objects = items.into_iter().filter_map(|it| serde_json::from_value(it).ok());
                objects.for_each(|inner| gather(inner, None, line, found));
            }
            _ => {}
        }
    }
}

fn holds_records(value: &Value) -> bool {
    match value {
        Value::Object(object) => is_record(object) || object.values().any(holds_records),
        Value::Array(items) => items.iter().filter_map(Value::as_object).any(is_record),
        _ => false,
    }
}

/// Counts what begins a value, outside strings, before any is built.
fn has_too_many_values(json: &str) -> bool {
    let (mut bytes, mut is_in_string, mut values) = (json.bytes(), false, 0);
    while json.len() > MOST_ITEMS
        && let Some(byte) = bytes.next()
    {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => values += 1,
            _ => {}
        }
    }
    values > MOST_ITEMS
}

/// The version of a Keymove record, which other tools may have rewritten as `1.0` or `"1"`.
fn schema(object: &Object) -> Option<f64> {
    as_text(object.get("schema")?.clone()).parse().ok()
}

/// Keeps the record's analyses, so that one command can add to another's.
fn own(mut object: Object, entry: &mut Entry) {
    if let Some(found) = schema(&object).filter(|&found| found != f64::from(SCHEMA)) {
        return entry.fail(Fault::Unsupported(format!(
            "the record has schema {found}; this Keymove reads {SCHEMA}"
        )));
    }
    object.insert("schema".into(), SCHEMA.into());
    // These go through the same checks as any other format's, in any notation.
    for (key, role) in
        [("id", Role::Id), ("moves", Role::Moves), ("stipulation", Role::Stipulation)]
    {
        entry.state(role, &object.shift_remove(key).map(as_text).unwrap_or_default());
    }
    let added: Vec<_> =
        object.keys().filter(|key| !Report::FIELDS.contains(&key.as_str())).cloned().collect();
    let added: Vec<_> = added.iter().filter_map(|key| object.shift_remove_entry(key)).collect();
    let mut record = object.into();
    undo_data_frame(&mut record);
    let mut report: Report = match serde_path_to_error::deserialize(record) {
        Ok(report) => report,
        Err(error) => {
            return entry.fail(Fault::Malformed(format!("not a Keymove record: {error}")));
        }
    };
    report.id = std::mem::take(&mut entry.report.id);
    report.source = entry.report.source.take();
    // What a library knew of it holds only there.
    report.library = None;
    entry.restore(report);
    added.into_iter().for_each(|(key, value)| entry.keep(&key, as_text(value)));
}

/// A trip through a data frame leaves absent fields as nulls, and whole numbers with a point.
fn undo_data_frame(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(undo_data_frame);
        }
        Value::Array(items) => items.iter_mut().for_each(undo_data_frame),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
            whole.into_iter().for_each(|whole| *number = (whole as i64).into());
        }
        _ => {}
    }
}

fn foreign(mut object: Object, entry: &mut Entry) {
    let nested = ["puzzle", "position"].into_iter().filter_map(|key| {
        let inner = object.get_mut(key)?.as_object_mut().map(std::mem::take)?;
        object.shift_remove(key);
        Some(inner)
    });
    let nested = Vec::from_iter(nested.flatten());
    let game = object.get("game").and_then(|it| it["pgn"].as_str()).map(String::from);
    if lichess_api::is_game(&object) {
        return lichess_api::game(&object, entry);
    }
    for (key, value) in nested.into_iter().chain(object) {
        if fields::is_called(&key, "puzzleid") {
            entry.convention = Convention::Lichess;
        }
        let line = value.as_object().filter(|_| names_the_solution(&key)).and_then(line_in);
        entry.keep(&key, line.unwrap_or_else(|| as_text(value)));
    }
    entry.state_kept(&Role::ALL);
    match game {
        Some(game) if entry.fen.is_none() => lichess_api::start_after(&game, entry),
        _ => take_pgn(entry),
    }
}

/// Makes it the PGN record in its key `pgn`, if it has no position of its own. The `fen` of a game
/// between players is only where that ended.
fn take_pgn(entry: &mut Entry) {
    let meta = &mut entry.report.meta;
    let is_game =
        ["white", "black"].iter().all(|side| meta.contains_key(*side)) && entry.moves.is_empty();
    let at = meta.keys().position(|name| fields::is_called(name, "pgn"));
    let Some(at) = at.filter(|_| entry.fen.is_none() || is_game) else { return };
    let line = entry.report.source.as_ref().map_or(0, |source| source.line);
    let Some(mut inner) = pgn::record(line, &meta[at]) else { return };
    if entry.fen.is_some() && !inner.is_game {
        return;
    }
    meta.shift_remove_index(at);
    // The tags have the players' names, where the keys have objects.
    meta.retain(|name, _| !inner.report.meta.keys().any(|tag| tag.eq_ignore_ascii_case(name)));
    std::mem::take(meta).into_iter().for_each(|(name, value)| inner.keep(&name, value));
    inner.state(Role::Id, &entry.report.id);
    *entry = inner;
}

/// A solution as an object: `{"san": [...]}`, or a tree with moves as its keys, whose first are its line.
fn line_in(solution: &Object) -> Option<String> {
    let listed = ["uci", "san", "moves", "line"].into_iter().find_map(|key| solution.get(key));
    listed.cloned().map(as_text).or_else(|| {
        // Such a tree also lists moves that are not the solution, and are only let off.
        let mut branches = solution.iter().filter(|(_, rest)| *rest != "retry");
        let (first, rest) = branches.next().filter(|(key, _)| resembles_move(key))?;
        Some(format!("{first} {}", rest.as_object().and_then(line_in).unwrap_or_default()))
    })
}

/// A move as an object: `{"san": "Nf3"}`, or `{"from": "g1", "to": "f3"}`.
fn move_in(item: &Value) -> Option<String> {
    let part = |key: &str| item.get(key)?.as_str();
    let whole = ["uci", "san", "move"].into_iter().find_map(part).map(String::from);
    whole.or_else(|| {
        Some(format!("{}{}{}", part("from")?, part("to")?, part("promotion").unwrap_or("")))
    })
}

/// A list of words, such as moves or themes, becomes the words with spaces between them.
pub(super) fn as_text(value: Value) -> String {
    let is_word = |item: &Value| item.as_str().is_some_and(|text| !text.contains(' '));
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) if items.iter().all(is_word) => {
            items.into_iter().map(as_text).collect::<Vec<_>>().join(" ")
        }
        Value::Array(items) if items.iter().all(|it| move_in(it).is_some()) => {
            Vec::from_iter(items.iter().filter_map(move_in)).join(" ")
        }
        other => other.to_string(),
    }
}
