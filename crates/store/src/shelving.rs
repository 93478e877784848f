//! Putting puzzles in: each is stored once, with all its sources.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use keymove_core::shakmaty::Position;
use rusqlite::{Connection, OptionalExtension, Result};

use crate::{
    Accession, Library, StoreError,
    accession::headings,
    analyses, collections,
    merging::{is_of_same_file, merged, renewed, same_source},
    row::{Row, SourceRow, Statement, json},
    terms::{Term, Terms, index_again},
};

/// What became of a puzzle that was put in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shelved {
    /// Its number.
    pub number: i64,
    /// What was new about it.
    pub how: Shelving,
}

/// What was new about a puzzle that was put in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelving {
    /// No collection had it.
    New,
    /// It was there under another id, or from another file or collection.
    NewSource,
    /// It was there from the same place, with other fields, fewer analyses, or another line or task.
    Updated,
    /// Nothing.
    Unchanged,
}

/// One transaction's worth of puzzles, all for one collection.
struct Shelver<'a> {
    db: &'a Connection,
    collection: Option<i64>,
    /// The rows of `files` and `headings`, by their table and their text.
    shared: HashMap<(&'static str, &'a str), i64>,
    /// How many puzzles the collection has gained.
    joined: i64,
    changed: Vec<i64>,
    first_added: Option<i64>,
    /// The earlier puzzles' sources that have come again.
    taken: HashSet<(i64, u32)>,
}

impl Library {
    /// Puts puzzles into `collection`, which is made if it is not there. With none, a puzzle is kept
    /// only for the attempts that are about to be recorded, and no search finds it.
    pub fn shelve(
        &self,
        collection: Option<&str>,
        puzzles: &[Accession],
    ) -> Result<Vec<Shelved>, StoreError> {
        let name = collection.map(collections::checked_name).transpose()?;
        self.write(|db| {
            let collection = name.map(|name| collections::find_or_make(db, name)).transpose()?;
            let (shared, changed, taken) = Default::default();
            let mut shelver =
                Shelver { db, collection, shared, joined: 0, changed, first_added: None, taken };
            let (mut shelved, mut added) = (Vec::with_capacity(puzzles.len()), Vec::new());
            for puzzle in puzzles {
                shelved.push(match shelver.find(puzzle)? {
                    (Some(number), _) => {
                        Shelved { number, how: shelver.meet_again(number, puzzle)? }
                    }
                    (None, images) => {
                        let is_corrected = shelver.supersede(&images, puzzle)?;
                        let number = shelver.add(puzzle)?;
                        added.push((number, puzzle));
                        Shelved {
                            number,
                            how: if is_corrected { Shelving::Updated } else { Shelving::New },
                        }
                    }
                });
            }
            let Some(collection) = collection else {
                return index_again(db, &shelver.changed).map(|()| shelved);
            };
            // The index holds its terms back in memory only until another table is written.
            for (number, puzzle) in added {
                let mut terms = Terms::of(&puzzle.row, &puzzle.board);
                terms.add(Term::Collection(collection));
                terms.append(&puzzle.words);
                terms.insert(db, number)?;
            }
            index_again(db, &shelver.changed)?;
            if shelver.joined != 0 {
                collections::count(db, collection, shelver.joined)?;
            }
            Ok(shelved)
        })
    }
}

impl<'a> Shelver<'a> {
    /// The puzzle's number if it is there, and the numbers of the others of its shape.
    fn find(&self, puzzle: &Accession) -> Result<(Option<i64>, Vec<i64>)> {
        let mut select =
            self.db.prepare_cached("SELECT number, key = ? FROM puzzles WHERE shape = ?")?;
        let (mut same, mut others) = (None, Vec::new());
        for row in select.query_map((puzzle.key, puzzle.shape), |row| row.try_into())? {
            match row? {
                (number, true) => same = Some(number),
                (number, false) => others.push(number),
            }
        }
        Ok((same, others))
    }

    fn add(&mut self, puzzle: &'a Accession) -> Result<i64> {
        let number = puzzle.row.insert(self.db, puzzle.key, puzzle.shape)?;
        self.first_added.get_or_insert(number);
        self.list(number, 0, puzzle, None)?;
        if let Some(record) = &puzzle.analyses {
            analyses::store(self.db, number, record)?;
        }
        self.joined += 1;
        Ok(number)
    }

    /// Whether this import has already listed a puzzle there, so that another is one more.
    fn is_taken(&self, number: i64, nth: u32) -> bool {
        self.taken.contains(&(number, nth)) || self.first_added.is_some_and(|first| number >= first)
    }

    /// Takes out an earlier version of the puzzle: one with its id and its board, and another line or
    /// task. Says whether there was one.
    fn supersede(&mut self, images: &[i64], puzzle: &Accession) -> Result<bool> {
        const MOST_IMAGES: usize = 100;
        let Some(collection) = self.collection.filter(|_| images.len() <= MOST_IMAGES) else {
            return Ok(false);
        };
        for &number in images {
            let sources = SourceRow::load(self.db, number)?;
            let own = Vec::from_iter(sources.iter().filter(|it| it.collection == self.collection));
            let [only] = own[..] else { continue };
            let is_it = only.id == puzzle.id
                && is_of_same_file(only, puzzle)
                && !self.is_taken(number, only.nth);
            let earlier = Row::load(self.db, number)?.filter(|_| is_it).map(|row| row.puzzle());
            if earlier.transpose()?.is_some_and(|it| *it.position().board() == puzzle.board) {
                collections::take_out(self.db, number, collection)?;
                self.joined -= 1;
                self.changed.push(number);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn meet_again(&mut self, number: i64, puzzle: &'a Accession) -> Result<Shelving> {
        let before = Row::load(self.db, number)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        let sources = SourceRow::load(self.db, number)?;
        let (mut how, nth) = match self.collection {
            Some(_) => self.list_again(number, (&before, &sources), puzzle)?,
            None => (Shelving::Unchanged, u32::MAX),
        };
        let is_first_source =
            how == Shelving::New || sources.first().is_none_or(|it| it.nth == nth);
        let row = merged(&before, &puzzle.row, how != Shelving::Unchanged && is_first_source);
        let mut has_learnt = row != before;
        if has_learnt {
            row.update(self.db, number)?;
        }
        if let Some(record) = &puzzle.analyses {
            has_learnt |= analyses::add_missing(self.db, number, record)?;
        }
        if has_learnt && how == Shelving::Unchanged {
            how = Shelving::Updated;
        }
        if how != Shelving::Unchanged {
            self.changed.push(number);
        }
        Ok(how)
    }

    /// Adds or renews the puzzle's source. Gives what was new about it, and its place among the sources.
    fn list_again(
        &mut self,
        number: i64,
        (row, sources): (&Row, &[SourceRow]),
        puzzle: &'a Accession,
    ) -> Result<(Shelving, u32)> {
        let own = Vec::from_iter(sources.iter().filter(|it| it.collection == self.collection));
        let is_free = |it: &&SourceRow| it.id == puzzle.id || !self.is_taken(number, it.nth);
        let same = same_source(&Vec::from_iter(own.iter().copied().filter(is_free)), puzzle);
        let nth = same.map_or(sources.last().map_or(0, |last| last.nth + 1), |same| same.nth);
        self.taken.insert((number, nth));
        let Some(same) = same else {
            let is_new = sources.iter().all(|it| it.collection.is_none() || it.is_binned);
            self.db
                .prepare_cached("DELETE FROM sources WHERE puzzle = ? AND collection IS NULL")?
                .execute([number])?;
            let statement = Some(puzzle.row.statement()).filter(|own| *own != row.statement());
            self.list(number, nth, puzzle, statement)?;
            self.joined += i64::from(own.is_empty());
            return Ok((if is_new { Shelving::New } else { Shelving::NewSource }, nth));
        };
        let renewed = renewed(same, puzzle, row)?;
        let is_changed = renewed != *same || same.id != puzzle.id;
        if is_changed || is_of_same_file(same, puzzle) && same.line != puzzle.source.line {
            self.list(number, nth, puzzle, renewed.statement)?;
            let headings =
                find_or_add(self.db, "headings", &headings(&renewed.fields, &renewed.columns))?;
            let mut update = self.db.prepare_cached(
                "UPDATE sources SET headings = ?, cells = ?, notes = ? WHERE puzzle = ? AND nth = ?",
            )?;
            let cells = json(&Vec::from_iter(renewed.fields.values()));
            update.execute((headings, cells, renewed.notes, number, nth))?;
        }
        Ok((if is_changed { Shelving::Updated } else { Shelving::Unchanged }, nth))
    }

    fn list(
        &mut self,
        number: i64,
        nth: u32,
        puzzle: &'a Accession,
        statement: Option<Statement>,
    ) -> Result<()> {
        let file = self.shared("files", &puzzle.source.file)?;
        let headings = self.shared("headings", &puzzle.headings)?;
        let mut replace = self.db.prepare_cached(
            "REPLACE INTO sources
                (puzzle, nth, collection, id, file, line, headings, cells, notes, statement)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let (Accession { id, cells, notes, .. }, line) = (puzzle, puzzle.source.line as i64);
        let (collection, statement) = (self.collection, statement.as_ref().map(json));
        replace
            .execute((number, nth, collection, id, file, line, headings, cells, notes, statement))
            .map(drop)
    }

    fn shared(&mut self, table: &'static str, text: &'a str) -> Result<i64> {
        Ok(match self.shared.entry((table, text)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => *place.insert(find_or_add(self.db, table, text)?),
        })
    }
}

/// The id of `text` in `table`, which is `files` or `headings`.
fn find_or_add(db: &Connection, table: &'static str, text: &str) -> Result<i64> {
    let mut select = db.prepare_cached(&format!("SELECT id FROM {table} WHERE text = ?"))?;
    match select.query_row([text], |row| row.get(0)).optional()? {
        Some(id) => Ok(id),
        None => {
            db.prepare_cached(&format!("INSERT INTO {table} (text) VALUES (?)"))?.insert([text])
        }
    }
}
