//! Pupils, with their worksheets and the reviews of their games.

use keymove_report::review::{Review, ReviewedGame};
use rusqlite::{Connection, OptionalExtension, Result};

use crate::{
    Library, StoreError,
    collections::{VISIBLE, checked_name, delete_if_unused},
    row::{from_json, json},
};

/// Someone who solves puzzles.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pupil {
    /// The pupil's number in the library, or 0 for one who is not stored yet.
    pub id: i64,
    /// The name, as it is printed.
    pub name: String,
    /// What the spellings of the name have in common. No two pupils share it.
    pub identity: String,
    /// The class.
    pub class: Option<String>,
    /// The rating that the coach has guessed.
    pub first_rating: Option<i32>,
}

/// A worksheet that was printed for a pupil.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// Its number among the pupil's, from 1.
    pub number: u32,
    /// Its title.
    pub title: String,
    /// When it was printed, in milliseconds since 1970.
    pub time: i64,
    /// The number and the shape of each puzzle, in the printed order.
    pub puzzles: Vec<(i64, i64)>,
}

fn met_by(db: &Connection, pupil: i64) -> Result<Vec<i64>> {
    let mut select = db.prepare(
        "SELECT puzzle FROM attempts WHERE pupil = ?1
         UNION SELECT puzzle FROM sheet_puzzles WHERE pupil = ?1",
    )?;
    select.query_map([pupil], |row| row.get(0))?.collect()
}

impl Library {
    /// All the pupils, by class and name.
    pub fn pupils(&self) -> Result<Vec<Pupil>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let (id, name, identity, class, first_rating) = row.try_into()?;
            Ok(Pupil { id, name, identity, class, first_rating })
        };
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT id, name, identity, class, first_rating FROM pupils
                 WHERE NOT EXISTS (SELECT 1 FROM bin WHERE pupil = pupils.id AND sheet IS NULL)
                 ORDER BY class, identity",
            )?;
            select.query_map([], read)?.collect()
        })
    }

    /// Adds `pupil`, or changes the one with that id. Gives the id.
    pub fn store_pupil(&self, pupil: &Pupil) -> Result<i64, StoreError> {
        let name = checked_name(&pupil.name)?;
        let class = pupil.class.as_deref().map(checked_name).transpose()?;
        let id = Some(pupil.id).filter(|&id| id != 0);
        let stored = self.write(|db| {
            let mut other = db.prepare("SELECT name FROM pupils WHERE identity = ? AND id != ?")?;
            let other = other.query_row((&pupil.identity, pupil.id), |row| row.get(0));
            if let Some(other) = other.optional()? {
                return Ok(Err(StoreError::NameTaken(other)));
            }
            let store = "INSERT INTO pupils VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) DO UPDATE
                SET name = ?2, identity = ?3, class = ?4, first_rating = ?5 RETURNING id";
            let values = (id, name, &pupil.identity, class, pupil.first_rating);
            db.query_row(store, values, |row| row.get(0)).map(Ok)
        });
        stored?
    }

    /// Deletes a pupil with the attempts, the sheets, the reviews, and the puzzles that were kept for
    /// these alone. Gives the numbers of the other puzzles that the pupil has met.
    pub fn remove_pupil(&self, pupil: i64) -> Result<Vec<i64>, StoreError> {
        self.write(|db| {
            let (met, mut left) = (met_by(db, pupil)?, Vec::new());
            for delete in [
                "DELETE FROM pupils WHERE id = ?",
                "DELETE FROM own_collections WHERE pupil = ?",
                "DELETE FROM reviewed_games WHERE pupil = ?",
                "DELETE FROM bin WHERE pupil = ?",
            ] {
                db.execute(delete, [pupil])?;
            }
            db.execute("DELETE FROM jobs WHERE names_pupils AND is_over", [])?;
            for number in met {
                if !delete_if_unused(db, number)? {
                    left.push(number);
                }
            }
            Ok(left)
        })
    }

    /// The name of the collection of the moments from the pupil's games, if there is one.
    pub fn own_collection(&self, pupil: i64) -> Result<Option<String>, StoreError> {
        let select = format!(
            "SELECT name {VISIBLE} AND id = (SELECT collection FROM own_collections WHERE pupil = ?)"
        );
        self.read(|db| db.query_row(&select, [pupil], |row| row.get(0)).optional())
    }

    /// Makes a collection that one.
    pub fn set_own_collection(&self, pupil: i64, collection: &str) -> Result<(), StoreError> {
        let id = self.collection_id(collection)?;
        self.write(|db| {
            db.execute("REPLACE INTO own_collections VALUES (?, ?)", [pupil, id]).map(drop)
        })
    }

    /// Remembers a sheet of the puzzles with these numbers, and gives its own.
    pub fn add_sheet(
        &self,
        pupil: i64,
        title: &str,
        time: i64,
        puzzles: &[i64],
    ) -> Result<u32, StoreError> {
        self.write(|db| {
            let add = "INSERT INTO sheets SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3
                FROM sheets WHERE pupil = ?1 RETURNING number";
            let sheet = db.query_row(add, (pupil, title, time), |row| row.get(0))?;
            let mut insert = db.prepare_cached("INSERT INTO sheet_puzzles VALUES (?, ?, ?, ?)")?;
            for (place, puzzle) in (1..).zip(puzzles) {
                insert.execute((pupil, sheet, place, puzzle))?;
            }
            Ok(sheet)
        })
    }

    /// Forgets a sheet, so that its puzzles are unseen again.
    pub fn remove_sheet(&self, pupil: i64, sheet: u32) -> Result<(), StoreError> {
        self.write(|db| {
            let met = met_by(db, pupil)?;
            db.execute("DELETE FROM sheets WHERE pupil = ? AND number = ?", (pupil, sheet))?;
            met.into_iter().try_for_each(|number| delete_if_unused(db, number).map(drop))
        })
    }

    /// A pupil's sheets, the earliest first.
    pub fn sheets(&self, pupil: i64) -> Result<Vec<Sheet>, StoreError> {
        self.read(|db| {
            let mut sheets = db.prepare_cached(
                "SELECT number, title, time FROM sheets WHERE pupil = ?1
                    AND NOT EXISTS (SELECT 1 FROM bin WHERE bin.pupil = ?1 AND sheet = number)
                 ORDER BY 1",
            )?;
            let mut puzzles = db.prepare_cached(
                "SELECT puzzle, shape FROM sheet_puzzles JOIN puzzles ON number = puzzle
                 WHERE pupil = ? AND sheet = ? ORDER BY place",
            )?;
            let read = |row: &rusqlite::Row| {
                let (number, title, time) = row.try_into()?;
                let puzzles = puzzles.query_map((pupil, number), |row| row.try_into())?;
                Ok(Sheet { number, title, time, puzzles: puzzles.collect::<Result<_>>()? })
            };
            sheets.query_map([pupil], read)?.collect()
        })
    }

    /// Attaches a review of the pupil's games, unless it is attached already. Says if it did.
    pub fn add_review(&self, pupil: i64, time: i64, review: &Review) -> Result<bool, StoreError> {
        let add = "INSERT INTO reviews (pupil, time, review) SELECT ?1, ?2, ?3
            WHERE NOT EXISTS (SELECT 1 FROM reviews WHERE pupil = ?1 AND review = ?3)";
        Ok(self.write(|db| db.execute(add, (pupil, time, json(review))))? > 0)
    }

    /// Detaches a pupil's reviews, and says how many there were.
    pub fn remove_reviews(&self, pupil: i64) -> Result<usize, StoreError> {
        self.write(|db| {
            db.execute("DELETE FROM reviewed_games WHERE pupil = ?", [pupil])?;
            db.execute("DELETE FROM reviews WHERE pupil = ?", [pupil])
        })
    }

    /// The games that the pupil's reviews rest on, as far as they are kept.
    pub fn reviewed_games(&self, pupil: i64) -> Result<Vec<ReviewedGame>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let (identity, date, moments): (_, _, String) = row.try_into()?;
            Ok(ReviewedGame::new(identity, date, from_json(&moments)?))
        };
        let select =
            "SELECT game, date, moments FROM reviewed_games WHERE pupil = ? ORDER BY rowid";
        self.read(|db| db.prepare(select)?.query_map([pupil], read)?.collect())
    }

    /// Keeps these games in place of those.
    pub fn keep_reviewed_games(
        &self,
        pupil: i64,
        games: &[ReviewedGame],
    ) -> Result<(), StoreError> {
        self.write(|db| {
            db.execute("DELETE FROM reviewed_games WHERE pupil = ?", [pupil])?;
            let mut insert = db.prepare("INSERT INTO reviewed_games VALUES (?, ?, ?, ?)")?;
            games.iter().try_for_each(|it| {
                insert.execute((pupil, &it.identity, &it.date, json(&it.moments))).map(drop)
            })
        })
    }

    /// The review that was attached last, with its time. Its moments are many, and come only if wanted.
    pub fn latest_review(
        &self,
        pupil: i64,
        with_moments: bool,
    ) -> Result<Option<(i64, Review)>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let (time, review): (i64, String) = row.try_into()?;
            Ok((time, from_json(&review)?))
        };
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT time, iif(?2, review, json_remove(review, '$.moments')) FROM reviews
                 WHERE pupil = ?1 ORDER BY id DESC LIMIT 1",
            )?;
            select.query_row((pupil, with_moments), read).optional()
        })
    }
}
