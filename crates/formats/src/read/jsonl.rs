//! JSON Lines: Keymove's own records, or any objects with a FEN.

use keymove_report::{Report, SCHEMA};
use serde_json::{Map, Value};

use super::Splitter;
use crate::{
    Entry,
    entry::Convention,
    fault::Fault,
    fields::{self, Role},
    limits::{Limit, MOST_ITEMS},
    lines::Lines,
};

pub(super) struct Jsonl;

impl Splitter for Jsonl {
    fn next_entry(&mut self, lines: &mut Lines) -> Option<Entry> {
        let line = lines.find(|line| !line.is_blank())?;
        let mut entry = Entry::at(line.number);
        if has_too_many_values(&line.text) {
            return Some(Entry::failed(line.number, Limit::Items("values")));
        }
        entry.stored_size = line.text.len();
        match serde_json::from_str::<Map<String, Value>>(line.text.trim()) {
            Ok(object) if schema(&object).is_some() => own(object, &mut entry),
            Ok(object) => foreign(object, &mut entry),
            Err(error) => {
                let cause = error.to_string().replace("line 1 column", "column");
                entry.fail(Fault::Malformed(format!("not a JSON object: {cause}")));
            }
        }
        Some(entry)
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
fn schema(object: &Map<String, Value>) -> Option<f64> {
    as_text(object.get("schema")?.clone()).parse().ok()
}

/// Keeps the record's analyses, so that one command can add to another's.
fn own(mut object: Map<String, Value>, entry: &mut Entry) {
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

fn foreign(mut object: Map<String, Value>, entry: &mut Entry) {
    let nested = object.get_mut("puzzle").and_then(Value::as_object_mut).map(std::mem::take);
    if nested.is_some() {
        object.shift_remove("puzzle");
    }
    for (key, value) in nested.into_iter().flatten().chain(object) {
        if fields::is_called(&key, "puzzleid") {
            entry.convention = Convention::Lichess;
        }
        entry.keep(&key, as_text(value));
    }
    entry.state_kept(&Role::ALL);
}

/// A list of words, such as moves or themes, becomes the words with spaces between them.
fn as_text(value: Value) -> String {
    let is_word = |item: &Value| item.as_str().is_some_and(|text| !text.contains(' '));
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) if items.iter().all(is_word) => {
            items.into_iter().map(as_text).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}
