//! Taking a puzzle out, as a record.

use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
    path::Path,
};

use keymove_core::{Puzzle, PuzzleKey, shakmaty::Position};
use keymove_report::{
    Freshness, Holding, Listing, Meta, Report, SectionSet, Source, filter::Filter,
};
use rusqlite::{Connection, Result};

use crate::{
    Library, Mark, Query, StoreError, analyses, collections,
    error::damaged,
    ordering,
    row::{Row, SourceRow, from_json, shape_of},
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
    pub notes: Vec<(usize, String)>,
    /// The columns of that source, if it was a table.
    pub columns: Vec<String>,
    /// The fields of each source, in the order of the report's.
    pub fields: Vec<Meta>,
    /// The marks of its play.
    pub marks: Vec<Mark>,
}

/// A puzzle as one of its sources has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Listed {
    number: i64,
    /// With none, the first that suits the query.
    nth: Option<u32>,
}

impl From<i64> for Listed {
    fn from(number: i64) -> Self {
        Self { number, nth: None }
    }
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
        Ok(self.puzzles([number], query)?.pop())
    }

    /// [`Self::puzzle`] for several, of which any that are gone are left out.
    pub fn puzzles(
        &self,
        puzzles: impl IntoIterator<Item = impl Into<Listed>>,
        query: &Query,
    ) -> Result<Vec<Held>, StoreError> {
        self.read(|db| {
            let load = |it: Listed| {
                Row::load(db, it.number)?.map(|row| held(db, it, row, query)).transpose()
            };
            puzzles.into_iter().filter_map(|it| load(it.into()).transpose()).collect()
        })
    }

    /// Each source of these puzzles that suits `query`, in the collection's own order, and then in that
    /// of the files and their lines.
    pub fn as_listed(&self, numbers: &[i64], query: &Query) -> Result<Vec<Listed>, StoreError> {
        self.read(|db| {
            let (mut listed, mut files) = (Vec::new(), HashMap::new());
            let places = match &query.collections[..] {
                [only] => ordering::places(db, only)?,
                _ => HashMap::new(),
            };
            for &number in numbers {
                let (sources, before) = (SourceRow::visible(db, number)?, listed.len());
                for source in &sources {
                    if suits(query, source, &listing_of(db, source)?) {
                        let name = Path::new(&source.file).file_name().map(OsString::from);
                        let next = files.len();
                        let place =
                            (*files.entry(name).or_insert(next), source.line, source.id.clone());
                        listed.push((Some(place), Listed { number, nth: Some(source.nth) }));
                    }
                }
                // It has passed by what several sources state between them.
                listed.extend((listed.len() == before).then_some((None, number.into())));
            }
            let place = |it: &Listed| places.get(&it.number).copied().unwrap_or(i64::MAX);
            listed.sort_by(|a, b| (place(&a.1), &a.0).cmp(&(place(&b.1), &b.0)));
            Ok(listed.into_iter().map(|(_, listed)| listed).collect())
        })
    }
}

fn listing_of(db: &Connection, source: &SourceRow) -> Result<Listing> {
    let mut listing = Listing::default();
    listing.collection = source.collection.map(|id| collections::name_of(db, id)).transpose()?;
    listing.id.clone_from(&source.id);
    listing.source = Source::new(&source.file, source.line);
    Ok(listing)
}

fn held(
    db: &Connection,
    Listed { number, nth }: Listed,
    mut row: Row,
    query: &Query,
) -> Result<Held> {
    let sources = SourceRow::visible(db, number)?;
    let mut holding = Holding::default();
    holding.sources = sources.iter().map(|it| listing_of(db, it)).collect::<Result<_>>()?;
    let is_shown = |(source, listing): &(&SourceRow, &Listing)| {
        nth.map_or_else(|| suits(query, source, listing), |nth| source.nth == nth)
    };
    let mut all = sources.iter().zip(&holding.sources);
    let (source, listing) =
        all.clone().find(is_shown).or(all.next()).ok_or_else(|| damaged(NoSource))?;
    if let Some(statement) = source.statement.clone() {
        (row.fen, row.has_setup, row.moves) = statement;
    }
    let mut puzzle = row.puzzle()?;
    let mut report =
        analyses::load(db, number)?.as_deref().map_or(Ok(Report::new("")), from_json)?;
    report.id.clone_from(&source.id);
    report.source = Some(listing.source.clone());
    report.meta.clone_from(&source.fields);
    holding.number = number;
    holding.key = PuzzleKey::of(&puzzle).to_string();
    holding.rating = row.rating();
    holding.themes = row.themes.map(|all| all.split_whitespace().map(String::from).collect());
    take_found_line(&mut puzzle, &report);
    report.state(&puzzle);
    // Two sources of a problem may give different lines.
    for section in SectionSet::of(&report).iter() {
        if report.freshness(section, &puzzle) == Freshness::Stale {
            section.clear(&mut report);
        }
    }
    let notes = source.notes.as_deref().map_or(Ok(Vec::new()), from_json)?;
    let columns = source.columns.clone();
    report.library = Some(holding);
    let fields = sources.into_iter().map(|source| source.fields).collect();
    Ok(Held { puzzle, report, notes, columns, fields, marks: row.marks })
}

#[derive(Debug, thiserror::Error)]
#[error("a puzzle has no source")]
struct NoSource;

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
