//! Taking a puzzle out, as a record.

use std::collections::HashSet;

use keymove_core::{Puzzle, PuzzleKey, shakmaty::Position};
use keymove_report::{Holding, Listing, Meta, Report, Source, filter::Filter};
use rusqlite::{Connection, Result};

use crate::{
    Library, Mark, Notes, Query, StoreError, analyses, collections,
    error::damaged,
    row::{Row, SourceRow, shape_of},
};

/// A puzzle of a library.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Held {
    /// The puzzle, with any line that has been found for it.
    pub puzzle: Puzzle,
    /// Its record, with the id and the fields of one of its sources.
    pub report: Report,
    /// That source's comments and variations.
    pub notes: Notes,
    /// The fields of each source, in the order of the report's.
    pub fields: Vec<Meta>,
    /// The marks of its play.
    pub marks: Vec<Mark>,
}

impl Held {
    /// Whether `query` describes it, as the source that it is shown with has it. Unlike a search,
    /// this passes a puzzle that is in no collection, unless one is asked for.
    pub fn suits(&self, query: &Query) -> bool {
        let (report, themes) = (&self.report, self.report.known_themes().unwrap_or_default());
        let mut sources = report.library.iter().flat_map(|held| &held.sources);
        query.filter.accepts(report)
            && sources.any(|listing| is_in_collections(query, listing))
            && query.themes.iter().all(|theme| themes.contains(theme))
            && query.rating.as_ref().is_none_or(|range| {
                report.known_rating().is_some_and(|rating| range.contains(&rating))
            })
    }

    /// Whether its [shape](crate::Found::shape) is one of these.
    pub fn is_among(&self, shapes: &HashSet<i64>) -> bool {
        !shapes.is_empty() && shapes.contains(&shape_of(self.puzzle.position().board()))
    }
}

impl Library {
    /// The puzzle of this number, as the first of its sources that suits `query` has it.
    pub fn puzzle(&self, number: i64, query: &Query) -> Result<Option<Held>, StoreError> {
        self.read(|db| Row::load(db, number)?.map(|row| held(db, number, row, query)).transpose())
    }

    /// [`Self::puzzle`] for several, of which any that are gone are left out.
    pub fn puzzles(
        &self,
        numbers: impl IntoIterator<Item = i64>,
        query: &Query,
    ) -> Result<Vec<Held>, StoreError> {
        self.read(|db| {
            let mut puzzles = Vec::new();
            for number in numbers {
                if let Some(row) = Row::load(db, number)? {
                    puzzles.push(held(db, number, row, query)?);
                }
            }
            Ok(puzzles)
        })
    }
}

fn held(db: &Connection, number: i64, row: Row, query: &Query) -> Result<Held> {
    let (mut puzzle, sources) = (row.puzzle()?, SourceRow::load(db, number)?);
    let mut holding = Holding::default();
    holding.number = number;
    holding.key = PuzzleKey::of(&puzzle).to_string();
    holding.rating = row.rating();
    holding.themes = row.themes.map(|all| all.split_whitespace().map(String::from).collect());
    for source in &sources {
        let mut listing = Listing::default();
        listing.collection =
            source.collection.map(|id| collections::name_of(db, id)).transpose()?;
        listing.id.clone_from(&source.id);
        listing.source = Source::new(&source.file, source.line);
        holding.sources.push(listing);
    }
    let mut report = match analyses::load(db, number)? {
        Some(record) => serde_json::from_str(&record).map_err(damaged)?,
        None => Report::new(""),
    };
    take_found_line(&mut puzzle, &report);
    report.state(&puzzle);
    let mut notes = Vec::new();
    let suits = |(source, listing): &(&SourceRow, &Listing)| suits(query, source, listing);
    let mut all = sources.iter().zip(&holding.sources);
    if let Some((source, listing)) = all.clone().find(suits).or(all.next()) {
        report.id.clone_from(&source.id);
        report.source = Some(listing.source.clone());
        report.meta.clone_from(&source.fields);
        notes = serde_json::from_str(source.notes.as_deref().unwrap_or("[]")).map_err(damaged)?;
    }
    report.library = Some(holding);
    let fields = sources.into_iter().map(|source| source.fields).collect();
    Ok(Held { puzzle, report, notes, fields, marks: row.marks })
}

/// An analysis may have found the line, or the rest of it, and the task.
fn take_found_line(puzzle: &mut Puzzle, analysed: &Report) {
    let Some(moves) = &analysed.moves else { return };
    let written = Vec::from_iter(moves.iter().map(ToString::to_string));
    let line = keymove_core::parse_moves(puzzle.position(), written.iter().map(String::as_str));
    if line.is_ok_and(|line| line.starts_with(puzzle.line()) && puzzle.set_line(line).is_ok()) {
        puzzle.stipulation = puzzle.stipulation.or(analysed.stipulation);
    }
}

fn is_in_collections(query: &Query, listing: &Listing) -> bool {
    let own = listing.collection.as_deref().map(collections::folded);
    let is_own = |name: &String| own == Some(collections::folded(name));
    query.collections.is_empty() || query.collections.iter().any(is_own)
}

fn suits(query: &Query, source: &SourceRow, listing: &Listing) -> bool {
    let mut of_source = Filter::default();
    of_source.author.clone_from(&query.filter.author);
    of_source.text.clone_from(&query.filter.text);
    of_source.ids.clone_from(&query.filter.ids);
    let stated = || {
        let mut report = Report::new(&source.id);
        report.meta.clone_from(&source.fields);
        report
    };
    is_in_collections(query, listing)
        && (of_source == Filter::default() || of_source.accepts(&stated()))
}
