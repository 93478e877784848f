//! Selection as a query of the index.

use std::ops::RangeInclusive;

use keymove_core::shakmaty::Board;
use keymove_report::filter::{Filter, words};
use rusqlite::params;

use crate::{
    Library, Mark, StoreError, bin,
    row::{json, shape_of},
    terms::{BAND, LAST_BAND, Term, band},
};

/// A sample is drawn from so many stretches of the library.
const STRETCHES: i64 = 16;

/// Which puzzles are wanted. The default is all that are in a collection.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// What one of its sources must state.
    pub filter: Filter,
    /// It must be in one of these.
    pub collections: Vec<String>,
    /// Its rating in the library must be in this range.
    pub rating: Option<RangeInclusive<i32>>,
    /// It must have all of these.
    pub themes: Vec<String>,
    /// It must have one of these.
    pub marks: Vec<Mark>,
    /// Whether it is instead about the puzzles that may pass once they are rated: those that lack a
    /// rating or themes, where these are asked for.
    pub is_pending: bool,
}

/// A puzzle that a search has found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Its number.
    pub number: i64,
    /// Its rating, if it has one.
    pub rating: Option<i32>,
    /// What it shares with its mirror images and shifts.
    pub shape: i64,
}

impl Found {
    pub(crate) fn of_row(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self { number: row.get(0)?, rating: row.get(1)?, shape: row.get(2)? })
    }
}

/// A query, ready to be run.
#[derive(Debug, Clone)]
pub struct Search<'a> {
    library: &'a Library,
    /// In the index's language. There is none if nothing can match.
    expression: Option<String>,
    rating: Option<RangeInclusive<i32>>,
    /// As JSON, where ids are asked for.
    ids: Option<String>,
    collections: Option<String>,
}

fn joined(parts: impl IntoIterator<Item = String>, operator: &str) -> Option<String> {
    let parts = Vec::from_iter(parts);
    (!parts.is_empty()).then(|| format!("({})", parts.join(operator)))
}

fn quoted(term: Term) -> String {
    format!("\"{term}\"")
}

fn any_of<'a>(terms: impl IntoIterator<Item = Term<'a>>) -> Option<String> {
    joined(terms.into_iter().map(quoted), " OR ")
}

fn all_of<'a>(terms: impl IntoIterator<Item = Term<'a>>) -> Option<String> {
    joined(terms.into_iter().map(quoted), " AND ")
}

impl Query {
    /// Every rating that a puzzle can have.
    pub const RATED: RangeInclusive<i32> = i32::MIN..=i32::MAX;

    fn expression(&self, collections: &[i64]) -> Option<String> {
        let Filter { tasks, men, material, author, text, ids, .. } = &self.filter;
        let [author, text] = [author, text].map(|it| words(it.as_deref().unwrap_or("")));
        let id_words = |id: &String| {
            all_of(words(id).iter().map(|word| Term::Word(word))).unwrap_or(quoted(Term::Any))
        };
        let mut parts = vec![
            any_of(tasks.iter().copied().map(Term::Task)),
            all_of(material.iter().map(Term::Material)),
            all_of(author.iter().map(|word| Term::Author(word))),
            all_of(text.iter().map(|word| Term::Word(word))),
            joined(ids.iter().map(id_words), " OR "),
            any_of(collections.iter().copied().map(Term::Collection)),
            any_of(self.marks.iter().copied().map(Term::Mark)),
        ];
        if let Some(men) = men {
            parts.push(Some(any_of((2..=64).filter(|it| men.contains(it)).map(Term::Men))?));
        }
        let mut bands = None;
        if let Some(rating) = &self.rating {
            bands = Some(any_of((band(*rating.start())..=band(*rating.end())).map(Term::Band))?);
        }
        let themes = all_of(self.themes.iter().map(|theme| Term::Theme(theme)));
        let asked = [(bands, Term::Unrated), (themes, Term::Unthemed)];
        let asked = Vec::from_iter(asked.into_iter().filter_map(|(it, lack)| Some((it?, lack))));
        if self.is_pending {
            parts.push(Some(any_of(asked.iter().map(|(_, lack)| *lack))?));
            parts.extend(asked.into_iter().map(|(it, lack)| joined([it, quoted(lack)], " OR ")));
        } else {
            parts.extend(asked.into_iter().map(|(it, _)| Some(it)));
        }
        joined(parts.into_iter().flatten(), " AND ").or(Some(quoted(Term::Any)))
    }
}

impl Library {
    /// Makes `query` ready. It fails if a collection is not there.
    pub fn search(&self, query: &Query) -> Result<Search<'_>, StoreError> {
        let collections = self.collection_ids(&query.collections)?;
        // What is in the bin is still in the index.
        Ok(match self.read(bin::visible_collections)?.filter(|_| collections.is_empty()) {
            Some(visible) if visible.is_empty() => {
                Search { expression: None, ..self.search_within(query, &[]) }
            }
            visible => self.search_within(query, &visible.unwrap_or(collections)),
        })
    }

    pub(crate) fn search_within(&self, query: &Query, collections: &[i64]) -> Search<'_> {
        Search {
            library: self,
            expression: query.expression(collections),
            rating: query.rating.clone(),
            ids: (!query.filter.ids.is_empty()).then(|| json(&query.filter.ids)),
            collections: (!collections.is_empty()).then(|| json(&collections)),
        }
    }

    /// The numbers of the puzzles with this id that are kept only because a pupil has met them.
    pub fn unshelved_with_id(&self, id: &str) -> Result<Vec<i64>, StoreError> {
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT DISTINCT puzzle FROM sources WHERE collection IS NULL AND id = ?",
            )?;
            select.query_map([id], |row| row.get(0))?.collect()
        })
    }

    /// The numbers of up to `most` puzzles whose boards may be images of this one.
    pub fn with_shape_of(&self, board: &Board, most: usize) -> Result<Vec<i64>, StoreError> {
        self.read(|db| {
            let mut select =
                db.prepare_cached("SELECT number FROM puzzles WHERE shape = ? LIMIT ?")?;
            select.query_map([shape_of(board), most as i64], |row| row.get(0))?.collect()
        })
    }
}

impl Search<'_> {
    fn run(
        &self,
        numbers: RangeInclusive<i64>,
        order: &'static str,
        most: usize,
    ) -> Result<Vec<Found>, StoreError> {
        let Some(expression) = &self.expression else { return Ok(Vec::new()) };
        let (lowest, highest) = self.rating.clone().unwrap_or(Query::RATED).into_inner();
        self.library.read(|db| {
            let mut select = db.prepare_cached(&format!(
                "SELECT number, coalesce(rating, first_rating) AS known, shape
                 FROM terms CROSS JOIN puzzles ON number = terms.rowid
                 WHERE terms MATCH ?1 AND terms.rowid >= ?2 AND terms.rowid <= ?3
                    AND (known IS NULL OR known BETWEEN ?4 AND ?5)
                    AND (?6 IS NULL OR EXISTS (SELECT 1 FROM sources WHERE puzzle = number
                        AND sources.id IN (SELECT value FROM json_each(?6))
                        AND (?7 IS NULL OR collection IN (SELECT value FROM json_each(?7)))))
                 ORDER BY terms.rowid {order}"
            ))?;
            let (first, last) = numbers.into_inner();
            let values =
                params![expression, first, last, lowest, highest, self.ids, self.collections];
            select.query_map(values, Found::of_row)?.take(most).collect()
        })
    }

    /// The first `most`, in the order of their import.
    pub fn first(&self, most: usize) -> Result<Vec<Found>, StoreError> {
        self.after(0, most)
    }

    /// The last `most`, the latest first.
    pub fn last(&self, most: usize) -> Result<Vec<Found>, StoreError> {
        self.run(0..=i64::MAX, "DESC", most)
    }

    /// The next `most` after the puzzle `number`.
    pub fn after(&self, number: i64, most: usize) -> Result<Vec<Found>, StoreError> {
        self.run(number + 1..=i64::MAX, "ASC", most)
    }

    /// The numbers of the first and the last, if there are any.
    fn span(&self) -> Result<Option<(i64, i64)>, StoreError> {
        let end = |order| Ok(self.run(0..=i64::MAX, order, 1)?.pop().map(|it| it.number));
        Ok(end("ASC")?.zip(end("DESC")?))
    }

    /// All of them if there are at most `most`, or else about so many from all over the library.
    pub fn sample(&self, most: usize) -> Result<Vec<Found>, StoreError> {
        let Some((first, last)) = self.span()? else { return Ok(Vec::new()) };
        let (length, share) = ((last - first) / STRETCHES + 1, most.div_ceil(STRETCHES as usize));
        let (mut sample, mut unread) = (Vec::new(), Vec::new());
        for start in (0..STRETCHES).map(|at| first + at * length) {
            let end = start + length - 1;
            let found = self.run(start..=end, "ASC", share)?;
            unread.extend(
                found.last().filter(|_| found.len() == share).map(|it| it.number + 1..=end),
            );
            sample.extend(found);
        }
        // Where they lie close together, the full stretches make up for the empty ones.
        for rest in unread {
            sample.extend(self.run(rest, "ASC", most.saturating_sub(sample.len()))?);
        }
        sample.sort_by_key(|it| it.number);
        Ok(sample)
    }

    /// Up to `most`, from a place between 0 and 1 among them, and on from the start.
    pub fn from_place(&self, place: f64, most: usize) -> Result<Vec<Found>, StoreError> {
        let Some((first, last)) = self.span()? else { return Ok(Vec::new()) };
        let start = first + ((last - first + 1) as f64 * place) as i64;
        let mut found = self.run(start..=last, "ASC", most)?;
        if found.len() < most {
            found.extend(self.run(first..=start - 1, "ASC", most - found.len())?);
        }
        Ok(found)
    }
}

impl Library {
    /// The `most` that are rated highest, or with `lowest_first` lowest. Ties are in the order of import.
    pub fn extremes(
        &self,
        query: &Query,
        most: usize,
        lowest_first: bool,
    ) -> Result<Vec<Found>, StoreError> {
        let (lowest, highest) = query.rating.clone().unwrap_or(Query::RATED).into_inner();
        let mut bands = Vec::from_iter(band(lowest)..=band(highest));
        if !lowest_first {
            bands.reverse();
        }
        let mut found = Vec::new();
        for band in bands {
            let start = if band == 0 { i32::MIN } else { band * BAND };
            let end = if band == LAST_BAND { i32::MAX } else { (band + 1) * BAND - 1 };
            let rating = Some(start.max(lowest)..=end.min(highest));
            found.extend(self.search(&Query { rating, ..query.clone() })?.first(usize::MAX)?);
            if found.len() >= most {
                break;
            }
        }
        found.sort_by_key(|it| it.rating.map(|value| if lowest_first { value } else { -value }));
        found.truncate(most);
        Ok(found)
    }
}
