//! Removing so that it can be undone. What is in the bin is only hidden, and has given up its name.

use keymove_report::filter::Filter;
use rusqlite::{Connection, OptionalExtension, Result};

use crate::{
    Library, StoreError,
    collections::{self, LONGEST_NAME, VISIBLE, folded},
    terms::index_again,
};

/// Something that was removed, and can be put back.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binned {
    /// Its number in the bin.
    pub id: i64,
    /// When it was removed, in milliseconds since 1970.
    pub time: i64,
    /// What it is.
    pub what: Removed,
}

/// What can be in the bin.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Removed {
    /// A collection, with the count of its puzzles.
    Collection(String, usize),
    /// So many puzzles of a collection.
    Puzzles(String, usize),
    /// A pupil, with all that is the pupil's.
    Pupil(String),
    /// A pupil's sheet of this number.
    Sheet(String, u32),
}

/// A row of `bin`.
struct Entry {
    collection: Option<i64>,
    origin: Option<i64>,
    pupil: Option<i64>,
    sheet: Option<u32>,
}

/// The collections that are not in the bin, if any is.
pub(crate) fn visible_collections(db: &Connection) -> Result<Option<Vec<i64>>> {
    if !db.prepare_cached("SELECT 1 FROM bin WHERE collection IS NOT NULL")?.exists([])? {
        return Ok(None);
    }
    let mut select = db.prepare_cached(&format!("SELECT id {VISIBLE}"))?;
    select.query_map([], |row| row.get(0))?.collect::<Result<_>>().map(Some)
}

impl Entry {
    const NOTHING: Self = Self { collection: None, origin: None, pupil: None, sheet: None };

    fn insert(&self, db: &Connection, time: i64) -> Result<i64> {
        let Self { collection, origin, pupil, sheet } = self;
        // No name has a control character, so none can clash with a hidden one.
        db.execute("UPDATE collections SET folded = char(1) || id WHERE id = ?", [collection])?;
        db.prepare(
            "INSERT INTO bin (time, collection, origin, pupil, sheet) VALUES (?, ?, ?, ?, ?)",
        )?
        .insert((time, collection, origin, pupil, sheet))
    }

    fn load(db: &Connection, id: i64) -> Result<Option<Self>> {
        let read = |row: &rusqlite::Row| {
            let (collection, origin, pupil, sheet) = row.try_into()?;
            Ok(Self { collection, origin, pupil, sheet })
        };
        let select = "SELECT collection, origin, pupil, sheet FROM bin WHERE id = ?";
        db.query_row(select, [id], read).optional()
    }
}

fn has_puzzle(db: &Connection, collection: i64, number: i64) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM sources WHERE collection = ? AND puzzle = ?")?
        .exists([collection, number])
}

/// Moves the puzzles' sources, unless `to` has the puzzle. Says how many puzzles `from` has lost.
fn move_puzzles(db: &Connection, numbers: &[i64], [from, to]: [i64; 2]) -> Result<usize> {
    let (mut lost, mut gained) = (0, 0);
    for &number in numbers {
        if has_puzzle(db, to, number)? {
            let delete = "DELETE FROM sources WHERE collection = ? AND puzzle = ?";
            lost += db.prepare_cached(delete)?.execute([from, number])?.min(1);
        } else {
            let update = "UPDATE sources SET collection = ? WHERE collection = ? AND puzzle = ?";
            let moved = db.prepare_cached(update)?.execute([to, from, number])?.min(1);
            lost += moved;
            gained += moved;
        }
    }
    collections::count(db, from, -(lost as i64))?;
    collections::count(db, to, gained as i64)?;
    index_again(db, numbers).map(|()| lost)
}

/// Gives a hidden collection its name again, with a number if that is taken by now.
fn reveal(db: &Connection, id: i64) -> Result<()> {
    let name = collections::name_of(db, id)?;
    let stem = String::from_iter(name.chars().take(LONGEST_NAME - 10));
    for name in [name].into_iter().chain((2..).map(|nth| format!("{stem} ({nth})"))) {
        if collections::find(db, &name)?.is_none() {
            let rename = "UPDATE collections SET name = ?, folded = ? WHERE id = ?";
            return db.execute(rename, (&name, folded(&name), id)).map(drop);
        }
    }
    Ok(())
}

impl Library {
    /// Puts a collection into the bin, and gives its number there.
    pub fn bin_collection(&self, name: &str, time: i64) -> Result<i64, StoreError> {
        self.at_once(|| {
            let collection = Some(self.collection_id(name)?);
            self.write(|db| Entry { collection, ..Entry::NOTHING }.insert(db, time))
        })
    }

    /// The same for those of these puzzles that the collection has, if it has any.
    pub fn bin_puzzles(
        &self,
        name: &str,
        numbers: &[i64],
        time: i64,
    ) -> Result<Option<i64>, StoreError> {
        self.at_once(|| {
            let origin = self.collection_id(name)?;
            self.write(|db| {
                let make = "INSERT INTO collections (name, folded)
                    SELECT name, char(1) FROM collections WHERE id = ?";
                let holder = db.prepare(make)?.insert([origin])?;
                if move_puzzles(db, numbers, [origin, holder])? == 0 {
                    return db
                        .execute("DELETE FROM collections WHERE id = ?", [holder])
                        .map(|_| None);
                }
                let (collection, origin) = (Some(holder), Some(origin));
                Entry { collection, origin, ..Entry::NOTHING }.insert(db, time).map(Some)
            })
        })
    }

    /// The same for a pupil, with the collection from the pupil's games.
    pub fn bin_pupil(&self, pupil: i64, time: i64) -> Result<i64, StoreError> {
        self.at_once(|| {
            let own = self.own_collection(pupil)?;
            let collection = own.map(|name| self.collection_id(&name)).transpose()?;
            self.write(|db| {
                let hide =
                    "UPDATE pupils SET identity = char(1) || id || ' ' || identity WHERE id = ?";
                db.execute(hide, [pupil])?;
                Entry { collection, pupil: Some(pupil), ..Entry::NOTHING }.insert(db, time)
            })
        })
    }

    /// The same for a pupil's sheet, whose puzzles are then unseen again.
    pub fn bin_sheet(&self, pupil: i64, sheet: u32, time: i64) -> Result<i64, StoreError> {
        let entry = Entry { pupil: Some(pupil), sheet: Some(sheet), ..Entry::NOTHING };
        self.write(|db| entry.insert(db, time))
    }

    /// What is in the bin, the latest first.
    pub fn binned(&self) -> Result<Vec<Binned>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let (id, time, name, puzzles, is_part, is_pupils, sheet): (_, _, _, u32, _, _, _) =
                row.try_into()?;
            let what = match (is_pupils, sheet, is_part) {
                (true, Some(sheet), _) => Removed::Sheet(name, sheet),
                (true, None, _) => Removed::Pupil(name),
                (false, _, true) => Removed::Puzzles(name, puzzles as usize),
                (false, _, false) => Removed::Collection(name, puzzles as usize),
            };
            Ok(Binned { id, time, what })
        };
        let select = "SELECT bin.id, time, coalesce(pupils.name, collections.name) AS known,
                coalesce(puzzles, 0), origin IS NOT NULL, pupil IS NOT NULL, sheet
            FROM bin LEFT JOIN collections ON collections.id = collection
                LEFT JOIN pupils ON pupils.id = pupil
            WHERE known IS NOT NULL ORDER BY bin.id DESC";
        self.read(|db| db.prepare(select)?.query_map([], read)?.collect())
    }

    /// Puts back what has this number in the bin, and whatever it is a part of. Says if it was there.
    pub fn restore(&self, id: i64) -> Result<bool, StoreError> {
        self.at_once(|| {
            let Some(entry) = self.read(|db| Entry::load(db, id))? else { return Ok(false) };
            let whole = "SELECT id FROM bin WHERE collection = ? OR pupil = ? AND sheet IS NULL";
            let parts = (entry.origin, entry.sheet.and(entry.pupil));
            if let Some(whole) =
                self.read(|db| db.query_row(whole, parts, |row| row.get(0)).optional())?
            {
                self.restore(whole)?;
            }
            if let Some(pupil) = entry.pupil.filter(|_| entry.sheet.is_none()) {
                self.reveal_pupil(pupil)?;
            }
            self.write(|db| db.execute("DELETE FROM bin WHERE id = ?", [id]))?;
            let Some(collection) = entry.collection else { return Ok(true) };
            let name = |id| self.read(|db| collections::name_of(db, id).optional());
            match entry.origin {
                Some(origin) if name(origin)?.is_some() => {
                    let found = self.search_within(&Default::default(), &[collection]);
                    let numbers =
                        Vec::from_iter(found.first(usize::MAX)?.iter().map(|it| it.number));
                    self.write(|db| {
                        move_puzzles(db, &numbers, [collection, origin])?;
                        db.execute("DELETE FROM collections WHERE id = ?", [collection])
                    })?;
                }
                _ => self.write(|db| reveal(db, collection))?,
            }
            Ok(true)
        })
    }

    fn reveal_pupil(&self, pupil: i64) -> Result<(), StoreError> {
        let select = "SELECT substr(identity, instr(identity, ' ') + 1) FROM pupils WHERE id = ?";
        let identity: String = self.read(|db| db.query_row(select, [pupil], |row| row.get(0)))?;
        if let Some(other) = self.pupils()?.into_iter().find(|it| it.identity == identity) {
            return Err(StoreError::NameTaken(other.name));
        }
        let reveal = "UPDATE pupils SET identity = ? WHERE id = ?";
        self.write(|db| db.execute(reveal, (identity, pupil)).map(drop))
    }

    /// Deletes for good what has this number in the bin. `rate_again` is given the puzzles that a
    /// deleted pupil has met.
    pub fn purge(
        &self,
        id: i64,
        rate_again: impl FnOnce(&[i64]) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let Some(entry) = self.read(|db| Entry::load(db, id))? else { return Ok(()) };
        if let Some(collection) = entry.collection {
            self.take_out_all(collection, Filter::default())?;
        }
        self.at_once(|| {
            match (entry.pupil, entry.sheet) {
                (Some(pupil), Some(sheet)) => self.remove_sheet(pupil, sheet)?,
                (Some(pupil), None) => rate_again(&self.remove_pupil(pupil)?)?,
                (None, _) => {}
            }
            self.write(|db| db.execute("DELETE FROM bin WHERE id = ?", [id]).map(drop))
        })
    }
}
