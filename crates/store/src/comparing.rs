//! What is needed to compare some thousands of puzzles, without reading their records.

use std::collections::HashMap;

use keymove_report::Report;

use crate::{
    Found, Library, StoreError,
    row::{from_json, json},
};

impl Library {
    /// For each of these puzzles that has been analysed, a report with no more than its task, its
    /// beauty's score, its warnings' codes, and its verdicts on soundness and legality.
    pub fn verdicts(&self, numbers: &[i64]) -> Result<HashMap<i64, Report>, StoreError> {
        // A patch drops each null, and so each section that is not there.
        let select = "SELECT puzzle, json_patch('{}', json_object(
                'stipulation', record ->> '$.stipulation',
                'beauty', iif(record -> '$.beauty.score' IS NULL, NULL,
                    json_object('score', record -> '$.beauty.score')),
                'solution', iif(record -> '$.solution.status' IS NULL, NULL,
                    json_object('status', record -> '$.solution.status')),
                'warning_codes', record -> '$.warning_codes',
                'legality', record -> '$.legality',
                'verification', record -> '$.verification'))
            FROM json_each(?) CROSS JOIN analyses ON puzzle = value";
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, from_json(&row.get::<_, String>(1)?)?));
        self.read(|db| db.prepare_cached(select)?.query_map([json(&numbers)], read)?.collect())
    }

    /// Up to `most` puzzles that may have [doubles](Self::doubles), without reading the others.
    /// They are in one of these collections, or in any if none is named.
    pub fn perhaps_doubled(
        &self,
        collections: &[String],
        most: usize,
    ) -> Result<Vec<Found>, StoreError> {
        let ids = json(&self.collection_ids(collections)?);
        let select =
            "SELECT number, coalesce(rating, first_rating), shape FROM puzzles WHERE number IN (
                SELECT puzzle FROM sources WHERE nth > 0
                UNION ALL SELECT number FROM puzzles
                WHERE shape IN (SELECT shape FROM puzzles GROUP BY shape HAVING count(*) > 1))
            AND EXISTS (SELECT 1 FROM sources WHERE puzzle = number AND collection IS NOT NULL
                AND NOT EXISTS (SELECT 1 FROM bin WHERE bin.collection = sources.collection)
                AND (?1 = '[]' OR collection IN (SELECT value FROM json_each(?1))))
            ORDER BY number";
        self.read(|db| db.prepare(select)?.query_map([&ids], Found::of_row)?.take(most).collect())
    }

    /// For each of these puzzles: how many other entries of the library, from other lines or files,
    /// have its position or an image of it.
    pub fn doubles(&self, numbers: &[i64]) -> Result<HashMap<i64, usize>, StoreError> {
        let select = "SELECT own.number, (
                SELECT count(DISTINCT image.number || ' ' || file || ' ' || line)
                FROM puzzles AS image CROSS JOIN sources ON puzzle = image.number
                WHERE image.shape = own.shape AND collection IS NOT NULL
                    AND NOT EXISTS (SELECT 1 FROM bin WHERE bin.collection = sources.collection))
            FROM json_each(?) CROSS JOIN puzzles AS own ON own.number = value";
        let read = |row: &rusqlite::Row| {
            Ok((row.get(0)?, row.get::<_, u32>(1)?.saturating_sub(1) as usize))
        };
        self.read(|db| db.prepare_cached(select)?.query_map([json(&numbers)], read)?.collect())
    }
}
