//! Putting puzzles in: each is stored once, with all its sources.

use std::{collections::HashMap, path::Path};

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::{
    Accession, Library, StoreError, analyses, collections,
    row::{Row, SourceRow, json},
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
    /// It was there from the same place, with other fields or fewer analyses.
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
            let mut shelver =
                Shelver { db, collection, shared: HashMap::new(), joined: 0, changed: Vec::new() };
            let (mut shelved, mut added) = (Vec::with_capacity(puzzles.len()), Vec::new());
            for puzzle in puzzles {
                shelved.push(match shelver.find(puzzle)? {
                    Some(number) => Shelved { number, how: shelver.meet_again(number, puzzle)? },
                    None => {
                        let number = shelver.add(puzzle)?;
                        added.push((number, puzzle));
                        Shelved { number, how: Shelving::New }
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
            if shelver.joined > 0 {
                collections::count(db, collection, shelver.joined)?;
            }
            Ok(shelved)
        })
    }
}

impl<'a> Shelver<'a> {
    fn find(&self, puzzle: &Accession) -> Result<Option<i64>> {
        let mut select =
            self.db.prepare_cached("SELECT number FROM puzzles WHERE shape = ? AND key = ?")?;
        select.query_row((puzzle.shape, puzzle.key), |row| row.get(0)).optional()
    }

    fn add(&mut self, puzzle: &'a Accession) -> Result<i64> {
        let number = puzzle.row.insert(self.db, puzzle.key, puzzle.shape)?;
        self.list(number, 0, puzzle)?;
        if let Some(record) = &puzzle.analyses {
            analyses::store(self.db, number, record)?;
        }
        self.joined += 1;
        Ok(number)
    }

    fn meet_again(&mut self, number: i64, puzzle: &'a Accession) -> Result<Shelving> {
        let before = Row::load(self.db, number)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        let sources = SourceRow::load(self.db, number)?;
        let (mut how, nth) = self.place(&sources, puzzle);
        if how == Shelving::New {
            self.db.prepare_cached("DELETE FROM sources WHERE puzzle = ?")?.execute([number])?;
        }
        if how != Shelving::Unchanged {
            self.list(number, nth, puzzle)?;
            self.joined += i64::from(sources.iter().all(|it| it.collection != self.collection));
        }
        let is_first_source = sources.first().is_none_or(|first| first.nth == nth);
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

    /// What is new about the puzzle's source, and its place among `sources`. A file is the same
    /// file in any folder.
    fn place(&self, sources: &[SourceRow], puzzle: &Accession) -> (Shelving, u32) {
        let next = sources.last().map_or(0, |last| last.nth + 1);
        if self.collection.is_none() {
            return (Shelving::Unchanged, next);
        } else if sources.iter().all(|source| source.collection.is_none()) {
            return (Shelving::New, 0);
        }
        let same = sources.iter().find(|source| {
            source.collection == self.collection
                && source.id == puzzle.id
                && Path::new(&source.file).file_name() == Path::new(&puzzle.source.file).file_name()
        });
        let Some(same) = same else { return (Shelving::NewSource, next) };
        let is_unchanged = json(&Vec::from_iter(same.fields.values())) == puzzle.cells
            && json(&Vec::from_iter(same.fields.keys())) == puzzle.headings
            && same.notes == puzzle.notes;
        (if is_unchanged { Shelving::Unchanged } else { Shelving::Updated }, same.nth)
    }

    fn list(&mut self, number: i64, nth: u32, puzzle: &'a Accession) -> Result<()> {
        let file = self.shared("files", &puzzle.source.file)?;
        let headings = self.shared("headings", &puzzle.headings)?;
        let mut replace = self.db.prepare_cached(
            "REPLACE INTO sources (puzzle, nth, collection, id, file, line, headings, cells, notes)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let (Accession { id, cells, notes, .. }, line) = (puzzle, puzzle.source.line as i64);
        replace.execute(params![
            number,
            nth,
            self.collection,
            id,
            file,
            line,
            headings,
            cells,
            notes
        ])?;
        Ok(())
    }

    /// The id of `text` in `table`, to which it is added if need be.
    fn shared(&mut self, table: &'static str, text: &'a str) -> Result<i64> {
        if let Some(&id) = self.shared.get(&(table, text)) {
            return Ok(id);
        }
        let mut select =
            self.db.prepare_cached(&format!("SELECT id FROM {table} WHERE text = ?"))?;
        let id = match select.query_row([text], |row| row.get(0)).optional()? {
            Some(id) => id,
            None => self
                .db
                .prepare_cached(&format!("INSERT INTO {table} (text) VALUES (?)"))?
                .insert([text])?,
        };
        self.shared.insert((table, text), id);
        Ok(id)
    }
}

/// What is known from both. A stated rating stays, unless the source that stated it `is_renewed`.
fn merged(stored: &Row, incoming: &Row, is_renewed: bool) -> Row {
    let mut row = stored.clone();
    if !row.has_line() && incoming.has_line() {
        row.fen.clone_from(&incoming.fen);
        row.moves.clone_from(&incoming.moves);
        row.has_setup = incoming.has_setup;
    }
    row.intended_solutions = row.intended_solutions.or(incoming.intended_solutions);
    row.marks.extend(incoming.marks.iter().filter(|mark| !stored.marks.contains(mark)));
    let is_better = incoming.is_rating_stated() && (is_renewed || !row.is_rating_stated());
    if is_better || row.first_rating.is_none() {
        row.first_rating = incoming.first_rating;
    }
    match (&stored.themes, &incoming.themes) {
        (Some(own), Some(more)) if row.are_themes_stated && incoming.are_themes_stated => {
            let kept = if is_renewed { "" } else { own };
            let mut all = Vec::from_iter(kept.split_whitespace().chain(more.split_whitespace()));
            all.sort_unstable();
            all.dedup();
            row.themes = Some(all.join(" "));
        }
        (own, more) if own.is_none() || incoming.are_themes_stated => {
            row.themes.clone_from(more);
            row.are_themes_stated = incoming.are_themes_stated;
        }
        _ => {}
    }
    row
}
