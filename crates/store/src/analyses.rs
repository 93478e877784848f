//! The sections that have been computed for a puzzle, kept with their fingerprints.

use keymove_report::{KnownRating, LICHESS_SCALE, RatingBasis, Report, Section, SectionSet};
use rusqlite::{Connection, OptionalExtension, Result};
use serde_json::{Map, Value};

use crate::{
    Library, Mark, StoreError,
    row::{Row, from_json, json},
    terms::index_again,
};

/// What of `report` holds whoever asks and whenever: its sections, with the line that they are of.
pub(crate) fn worth_keeping(report: &Report) -> Option<Report> {
    if SectionSet::of(report).is_empty() || report.error.is_some() {
        return None;
    }
    let mut kept = report.clone();
    (kept.source, kept.fen, kept.setup, kept.key, kept.library) = Default::default();
    (kept.id, kept.meta) = Default::default();
    Section::Check.clear(&mut kept);
    Section::Similar.clear(&mut kept);
    if kept.rating.as_mut().and_then(|it| it.solving_chance.take()).is_some() {
        Section::Explanation.clear(&mut kept);
    }
    // A fingerprint says nothing of the time that there was, so what ran out is done again.
    if kept.warning_codes.iter().any(|code| code == "out-of-budget") {
        kept.clear_analyses();
        kept.drop_first_warnings(usize::MAX);
    }
    Some(kept).filter(|it| !SectionSet::of(it).is_empty())
}

/// Gives the row the network's rating and themes, unless a file has stated others.
pub(crate) fn inform(row: &mut Row, report: &Report) {
    let rating = report.rating.as_ref().filter(|it| it.scale == LICHESS_SCALE);
    if let Some(rating) = rating.filter(|_| !row.is_rating_stated()) {
        row.first_rating = Some(KnownRating::new(rating.value, rating.sd, RatingBasis::Network));
    }
    if let Some(themes) = report.themes.as_ref().filter(|_| !row.are_themes_stated) {
        row.themes = Some(themes.join(" "));
    }
}

pub(crate) fn load(db: &Connection, number: i64) -> Result<Option<String>> {
    let mut select = db.prepare_cached("SELECT record FROM analyses WHERE puzzle = ?")?;
    select.query_row([number], |row| row.get(0)).optional()
}

pub(crate) fn store(db: &Connection, number: i64, record: &str) -> Result<()> {
    let mut replace = db.prepare_cached("REPLACE INTO analyses (puzzle, record) VALUES (?, ?)")?;
    replace.execute((number, record)).map(drop)
}

/// Adds the sections of `record` that the puzzle lacks, if they are of the same line. Says if it did.
pub(crate) fn add_missing(db: &Connection, number: i64, record: &str) -> Result<bool> {
    let Some(stored) = load(db, number)? else { return store(db, number, record).map(|()| true) };
    let [mut merged, more]: [Map<String, Value>; 2] = [from_json(&stored)?, from_json(record)?];
    if merged.get("moves") != more.get("moves") {
        return Ok(false);
    }
    let mut marks =
        more.get("fingerprints").and_then(Value::as_object).cloned().unwrap_or_default();
    marks.retain(|section, _| !merged.contains_key(section));
    let before = merged.len();
    for (name, value) in more {
        merged.entry(name).or_insert(value);
    }
    if let Some(Value::Object(fingerprints)) = merged.get_mut("fingerprints") {
        fingerprints.extend(marks);
    }
    if merged.len() > before { store(db, number, &json(&merged)).map(|()| true) } else { Ok(false) }
}

impl Library {
    /// Whether `report` is of one of this library's puzzles, and has sections that are not stored.
    pub fn lacks_analyses_of(&self, report: &Report) -> Result<bool, StoreError> {
        let Some((held, kept)) = report.library.as_ref().zip(worth_keeping(report)) else {
            return Ok(false);
        };
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT 1 FROM puzzles WHERE number = ? AND 'k1-' || lower(hex(key)) = ?",
            )?;
            let stored = load(db, held.number)?.as_deref().map(from_json::<Report>);
            let stored = stored.transpose()?.unwrap_or_default();
            let is_new = |section| kept.fingerprint(section) != stored.fingerprint(section);
            Ok(SectionSet::of(&kept).iter().any(is_new)
                && select.exists((held.number, &held.key))?)
        })
    }

    /// Stores the sections of puzzles that were read from this library, each with the marks of its
    /// line. What a file has stated is not replaced.
    pub fn keep_analyses(&self, reports: &[(Report, Vec<Mark>)]) -> Result<(), StoreError> {
        // Even an empty change would wait for other writers, and fail in a read-only file.
        if reports.is_empty() {
            return Ok(());
        }
        self.write(|db| {
            let mut changed = Vec::new();
            for (report, marks) in reports {
                let (Some(held), Some(kept)) = (&report.library, worth_keeping(report)) else {
                    continue;
                };
                let Some(before) = Row::load(db, held.number)? else { continue };
                store(db, held.number, &json(&kept))?;
                let mut row = before.clone();
                inform(&mut row, report);
                row.marks.extend(marks.iter().filter(|mark| !before.marks.contains(mark)));
                if row != before {
                    row.update(db, held.number)?;
                    changed.push(held.number);
                }
            }
            index_again(db, &changed)
        })
    }
}
