//! Listing, renaming and removing collections.

use keymove_report::{Collection, filter::Filter};
use rusqlite::{Connection, OptionalExtension, Result};

use crate::{Library, Query, StoreError, terms::index_again};

pub(crate) const LONGEST_NAME: usize = 200;
/// So many puzzles leave in one transaction, so that other writers get their turn.
const REMOVED_AT_ONCE: usize = 10_000;
/// The collections that are not in the bin.
pub(crate) const VISIBLE: &str =
    "FROM collections WHERE NOT EXISTS (SELECT 1 FROM bin WHERE collection = collections.id)";

pub(crate) fn checked_name(name: &str) -> Result<&str, StoreError> {
    let name = name.trim();
    let is_fit = (1..=LONGEST_NAME).contains(&name.chars().count());
    if is_fit && !name.contains(char::is_control) { Ok(name) } else { Err(StoreError::BadName) }
}

pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

pub(crate) fn find(db: &Connection, name: &str) -> Result<Option<i64>> {
    let mut select = db.prepare_cached("SELECT id FROM collections WHERE folded = ?")?;
    select.query_row([folded(name)], |row| row.get(0)).optional()
}

pub(crate) fn find_or_make(db: &Connection, name: &str) -> Result<i64> {
    match find(db, name)? {
        Some(id) => Ok(id),
        None => db
            .prepare_cached("INSERT INTO collections (name, folded) VALUES (?, ?)")?
            .insert((name, folded(name))),
    }
}

pub(crate) fn name_of(db: &Connection, id: i64) -> Result<String> {
    db.prepare_cached("SELECT name FROM collections WHERE id = ?")?
        .query_row([id], |row| row.get(0))
}

pub(crate) fn count(db: &Connection, id: i64, more: i64) -> Result<()> {
    db.execute("UPDATE collections SET puzzles = puzzles + ? WHERE id = ?", [more, id]).map(drop)
}

/// Deletes the puzzle if it is in no collection and no pupil has met it. Says if it did.
pub(crate) fn delete_if_unused(db: &Connection, number: i64) -> Result<bool> {
    let mut uses = db.prepare_cached(
        "SELECT 1 FROM sources WHERE puzzle = ?1 AND collection IS NOT NULL
         UNION ALL SELECT 1 FROM attempts WHERE puzzle = ?1
         UNION ALL SELECT 1 FROM sheet_puzzles WHERE puzzle = ?1",
    )?;
    if uses.exists([number])? {
        return Ok(false);
    }
    for delete in [
        "DELETE FROM sources WHERE puzzle = ?",
        "DELETE FROM analyses WHERE puzzle = ?",
        "DELETE FROM puzzles WHERE number = ?",
    ] {
        db.prepare_cached(delete)?.execute([number])?;
    }
    Ok(true)
}

/// Takes the puzzle out of the collection. If it is then in none, it keeps that source for its name.
pub(crate) fn take_out(db: &Connection, number: i64, collection: i64) -> Result<bool> {
    for change in [
        "DELETE FROM sources WHERE puzzle = ?1 AND collection = ?2
         AND EXISTS (SELECT 1 FROM sources WHERE puzzle = ?1 AND collection != ?2)",
        "UPDATE sources SET collection = NULL WHERE puzzle = ?1 AND collection = ?2",
        "DELETE FROM places WHERE puzzle = ?1 AND collection = ?2",
    ] {
        db.prepare_cached(change)?.execute([number, collection])?;
    }
    delete_if_unused(db, number)
}

impl Library {
    /// The collections, in the order of their names.
    pub fn collections(&self) -> Result<Vec<Collection>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let mut collection = Collection::default();
            collection.name = row.get(0)?;
            collection.puzzles = row.get::<_, u32>(1)? as usize;
            Ok(collection)
        };
        self.read(|db| {
            let mut select =
                db.prepare(&format!("SELECT name, puzzles {VISIBLE} ORDER BY folded"))?;
            select.query_map([], read)?.collect()
        })
    }

    /// Whether there is a collection of this name, in any case.
    pub fn has_collection(&self, name: &str) -> Result<bool, StoreError> {
        Ok(self.read(|db| find(db, name))?.is_some())
    }

    /// Fails unless `name` can be that of a collection, a pupil or a class.
    pub fn check_name(name: &str) -> Result<&str, StoreError> {
        checked_name(name)
    }

    /// Whether two names are those of one collection, or of one class.
    pub fn is_same_name(one: &str, other: &str) -> bool {
        folded(one) == folded(other)
    }

    pub(crate) fn collection_ids(&self, names: &[String]) -> Result<Vec<i64>, StoreError> {
        names.iter().map(|name| self.collection_id(name)).collect()
    }

    pub(crate) fn collection_id(&self, name: &str) -> Result<i64, StoreError> {
        match self.read(|db| find(db, name))? {
            Some(id) => Ok(id),
            None => Err(StoreError::NoCollection {
                wanted: name.into(),
                known: self.collections()?.into_iter().map(|it| it.name).collect(),
            }),
        }
    }

    /// Copies the puzzles of these numbers to the end of a collection, which is made if it is not
    /// there. Each is as `from` has it, if it does. Says how many were not there already.
    pub fn copy_puzzles(
        &self,
        numbers: &[i64],
        from: Option<&str>,
        to: &str,
    ) -> Result<usize, StoreError> {
        let to = checked_name(to)?;
        self.at_once(|| {
            let from = from.map(|name| self.collection_id(name)).transpose()?;
            let target = self.write(|db| find_or_make(db, to))?;
            let mut order = self.arrangement(to)?;
            let copied = self.write(|db| {
                let mut copy = db.prepare(
                    "INSERT INTO sources
                     SELECT puzzle, (SELECT max(nth) + 1 FROM sources WHERE puzzle = ?1), ?3, id, file,
                        line, headings, cells, notes, statement
                     FROM sources WHERE puzzle = ?1
                        AND NOT EXISTS (SELECT 1 FROM sources WHERE puzzle = ?1 AND collection = ?3)
                     ORDER BY collection IS NOT ?2, nth LIMIT 1",
                )?;
                let mut copied = Vec::new();
                for &number in numbers {
                    if copy.execute((number, from, target))? > 0 {
                        copied.push(number);
                    }
                }
                count(db, target, copied.len() as i64)?;
                index_again(db, &copied).map(|()| copied)
            })?;
            if let Some(order) = &mut order {
                order.extend(&copied);
                self.arrange(to, order)?;
            }
            Ok(copied.len())
        })
    }

    /// Gives a collection another name, which no other may have.
    pub fn rename_collection(&self, name: &str, new_name: &str) -> Result<(), StoreError> {
        let new_name = checked_name(new_name)?;
        self.at_once(|| {
            let id = self.collection_id(name)?;
            if self.read(|db| find(db, new_name))?.is_some_and(|other| other != id) {
                return Err(StoreError::NameTaken(new_name.into()));
            }
            let rename = "UPDATE collections SET name = ?, folded = ? WHERE id = ?";
            self.write(|db| db.execute(rename, (new_name, folded(new_name), id)).map(drop))
        })
    }

    /// Removes a collection, and says how many puzzles it had and how many of those are gone. The
    /// others are in another collection too, or a pupil has met them.
    pub fn remove_collection(&self, name: &str) -> Result<(usize, usize), StoreError> {
        self.remove_from_collection(name, Filter::default())
    }

    /// [`Self::remove_collection`] for those of its puzzles that pass `filter`.
    pub fn remove_from_collection(
        &self,
        name: &str,
        filter: Filter,
    ) -> Result<(usize, usize), StoreError> {
        self.take_out_all(self.collection_id(name)?, filter)
    }

    pub(crate) fn take_out_all(
        &self,
        id: i64,
        filter: Filter,
    ) -> Result<(usize, usize), StoreError> {
        let search = self.search_within(&Query { filter, ..Query::default() }, &[id]);
        let (mut had, mut gone, mut last) = (0, 0, 0);
        loop {
            let numbers = self.at_once(|| {
                let found = search.after(last, REMOVED_AT_ONCE)?;
                let numbers = Vec::from_iter(found.iter().map(|it| it.number));
                self.write(|db| {
                    for &number in &numbers {
                        gone += usize::from(take_out(db, number, id)?);
                    }
                    index_again(db, &numbers)?;
                    count(db, id, -(numbers.len() as i64))?;
                    db.execute("DELETE FROM collections WHERE id = ? AND puzzles <= 0", [id])?;
                    Ok(numbers)
                })
            })?;
            had += numbers.len();
            match numbers.last() {
                Some(&number) => last = number,
                None => return Ok((had, gone)),
            }
        }
    }
}
