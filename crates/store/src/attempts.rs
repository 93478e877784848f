//! Pupils' attempts, and the puzzles' ratings that follow from them.

use keymove_report::KnownRating;
use rusqlite::{OptionalExtension, Result, params};

use crate::{Library, StoreError, collections::delete_if_unused, row::Row, terms::index_again};

/// Until so many pupils have tried a puzzle, each is rated against its first rating, so that
/// classmates with the same results are rated alike, whoever is marked first.
const SETTLED: u32 = 30;

/// A rating and its standard deviation.
pub type Estimate = (i32, i32);

/// An attempt that is to be recorded.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewAttempt {
    /// The puzzle's number.
    pub puzzle: i64,
    /// When, in milliseconds since 1970.
    pub time: i64,
    /// Whether it was solved.
    pub solved: bool,
    /// The pupil's moves.
    pub moves: Option<String>,
    /// The sheet that it was on.
    pub sheet: Option<u32>,
    /// An attempt with the receipt of an earlier one is that one again, with its result corrected if need be.
    pub receipt: Option<String>,
}

/// An attempt that has been recorded.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Its number.
    pub id: i64,
    /// What was recorded.
    pub made: NewAttempt,
    /// The puzzle's rating then.
    pub rating: Option<Estimate>,
    /// The puzzle's id in its first source.
    pub puzzle_id: String,
    /// The puzzle's themes, with spaces between them.
    pub themes: String,
    /// What the puzzle shares with its mirror images and shifts.
    pub shape: i64,
    /// The same for all that were recorded together, and greater for later ones.
    pub batch: i64,
}

impl Library {
    /// Records attempts as one batch. Gives the number and the puzzle of each that is new or corrected.
    pub fn add_attempts(
        &self,
        pupil: i64,
        attempts: &[NewAttempt],
    ) -> Result<Vec<(i64, i64)>, StoreError> {
        self.write(|db| {
            let next = "SELECT coalesce(max(batch), 0) + 1 FROM attempts WHERE pupil = ?";
            let batch: i64 = db.prepare_cached(next)?.query_row([pupil], |row| row.get(0))?;
            let mut insert = db.prepare_cached(
                "INSERT INTO attempts (pupil, puzzle, time, solved, moves, sheet, receipt, batch,
                    puzzle_rating, puzzle_sd)
                 SELECT ?1, number, ?2, ?3, ?4, ?5, ?6, ?7, iif(attempts >= ?9, rating, first_rating),
                    iif(attempts >= ?9, sd, first_sd)
                 FROM puzzles WHERE number = ?8
                 ON CONFLICT DO UPDATE SET solved = ?3, moves = ?4 WHERE solved != ?3
                 RETURNING id, puzzle",
            )?;
            let add = |NewAttempt { puzzle, time, solved, moves, sheet, receipt }: &NewAttempt| {
                let values = params![pupil, time, solved, moves, sheet, receipt, batch, puzzle, SETTLED];
                insert.query_row(values, |row| row.try_into()).optional()
            };
            attempts.iter().map(add).filter_map(Result::transpose).collect()
        })
    }

    /// Deletes the attempts of these numbers, and any puzzle that was kept for them alone.
    pub fn remove_attempts(&self, attempts: &[i64]) -> Result<(), StoreError> {
        self.write(|db| {
            let mut delete =
                db.prepare_cached("DELETE FROM attempts WHERE id = ? RETURNING puzzle")?;
            attempts.iter().try_for_each(|id| {
                delete_if_unused(db, delete.query_row([id], |row| row.get(0))?).map(drop)
            })
        })
    }

    /// A pupil's attempts, the earliest first.
    pub fn attempts(&self, pupil: i64) -> Result<Vec<Attempt>, StoreError> {
        let read = |row: &rusqlite::Row| {
            Ok(Attempt {
                id: row.get(0)?,
                made: NewAttempt {
                    puzzle: row.get(1)?,
                    time: row.get(2)?,
                    solved: row.get(3)?,
                    moves: row.get(4)?,
                    sheet: row.get(5)?,
                    receipt: row.get(6)?,
                },
                rating: Option::zip(row.get(7)?, row.get(8)?),
                puzzle_id: row.get(9)?,
                themes: row.get(10)?,
                shape: row.get(11)?,
                batch: row.get(12)?,
            })
        };
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT id, puzzle, time, solved, attempts.moves, sheet, receipt, puzzle_rating,
                    puzzle_sd, (SELECT id FROM sources WHERE puzzle = number ORDER BY nth),
                    coalesce(themes, ''), shape, batch
                 FROM attempts JOIN puzzles ON number = puzzle WHERE pupil = ? ORDER BY time, id",
            )?;
            select.query_map([pupil], read)?.collect()
        })
    }

    /// Notes what the pupil's rating was at the time of an attempt.
    pub fn rate_attempt(&self, attempt: i64, (rating, sd): Estimate) -> Result<(), StoreError> {
        let update = "UPDATE attempts SET pupil_rating = ?, pupil_sd = ? WHERE id = ?";
        self.write(|db| db.prepare_cached(update)?.execute((rating, sd, attempt)).map(drop))
    }

    /// Rates these puzzles again. `refine` is given a puzzle's first rating, and each pupil's first
    /// attempt at it, as that pupil's rating and whether it was solved.
    pub fn refine_ratings(
        &self,
        puzzles: &[i64],
        refine: impl Fn(Estimate, &[(Estimate, bool)]) -> Estimate,
    ) -> Result<(), StoreError> {
        self.write(|db| {
            let mut select = db.prepare_cached(
                "SELECT pupil_rating, pupil_sd, solved, min(time) FROM attempts
                 WHERE puzzle = ? AND pupil_rating IS NOT NULL GROUP BY pupil ORDER BY 4, pupil",
            )?;
            let mut moved = Vec::new();
            for &number in puzzles {
                let Some(mut row) = Row::load(db, number)? else { continue };
                let read = |row: &rusqlite::Row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?));
                let attempts = select.query_map([number], read)?.collect::<Result<Vec<_>>>()?;
                let band = |row: &Row| row.rating().map(|it| crate::terms::band(it.value));
                let before = band(&row);
                row.refined = row.first_rating.filter(|_| !attempts.is_empty()).map(|first| {
                    let (value, sd) = refine((first.value, first.sd), &attempts);
                    let mut refined = KnownRating::new(value, Some(sd), first.basis);
                    refined.attempts = attempts.len() as u32;
                    refined
                });
                row.update(db, number)?;
                moved.extend((band(&row) != before).then_some(number));
            }
            index_again(db, &moved)
        })
    }
}
