//! The order that a user has given a collection.

use std::collections::HashMap;

use rusqlite::{Connection, Result};

use crate::{Library, Query, StoreError, collections, row::json};

/// The place of each puzzle of the collection that has one.
pub(crate) fn places(db: &Connection, collection: &str) -> Result<HashMap<i64, i64>> {
    let mut select = db.prepare_cached("SELECT puzzle, place FROM places WHERE collection = ?")?;
    select.query_map([collections::find(db, collection)?], |row| row.try_into())?.collect()
}

impl Library {
    /// The most puzzles that are put in order or compared, which takes reading them all.
    pub const MOST_COMPARED: usize = 10_000;

    /// These puzzles of a collection in its order: as it was arranged, and then as its files have them.
    pub fn in_order(&self, collection: &str, numbers: &[i64]) -> Result<Vec<i64>, StoreError> {
        let id = self.collection_id(collection)?;
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT value FROM json_each(?2)
                    CROSS JOIN sources ON sources.puzzle = value AND sources.collection = ?1
                    LEFT JOIN places ON places.puzzle = value AND places.collection = ?1
                 GROUP BY value ORDER BY place NULLS LAST, min(file << 32 | line), value",
            )?;
            select.query_map((id, json(&numbers)), |row| row.get(0))?.collect()
        })
    }

    /// All of a collection's puzzles in its order, unless they are over [`Self::MOST_COMPARED`].
    pub fn arrangement(&self, collection: &str) -> Result<Option<Vec<i64>>, StoreError> {
        let query = Query { collections: vec![collection.into()], ..Query::default() };
        let found = self.search(&query)?.first(Self::MOST_COMPARED + 1)?;
        let numbers = Vec::from_iter(found.iter().map(|it| it.number));
        let is_small = numbers.len() <= Self::MOST_COMPARED;
        is_small.then(|| self.in_order(collection, &numbers)).transpose()
    }

    /// Gives a collection's puzzles this order.
    pub fn arrange(&self, collection: &str, numbers: &[i64]) -> Result<(), StoreError> {
        let id = self.collection_id(collection)?;
        let place = "REPLACE INTO places SELECT ?, value, key FROM json_each(?)";
        self.write(|db| db.execute(place, (id, json(&numbers))).map(drop))
    }
}
