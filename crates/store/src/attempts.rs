//! Pupils' attempts, and the puzzles' ratings that follow from them.

use keymove_report::KnownRating;
use rusqlite::{Result, params};

use crate::{Library, StoreError, row::Row, terms::index_again};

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
    /// Of a pupil's attempts with the same receipt, only the first is recorded.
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
}

impl Library {
    /// Records an attempt and gives its number, unless its receipt is known.
    pub fn add_attempt(&self, pupil: i64, attempt: &NewAttempt) -> Result<Option<i64>, StoreError> {
        let NewAttempt { puzzle, time, solved, moves, sheet, receipt } = attempt;
        self.write(|db| {
            let mut insert = db.prepare_cached(
                "INSERT INTO attempts (pupil, puzzle, time, solved, moves, sheet, receipt,
                    puzzle_rating, puzzle_sd)
                 SELECT ?, number, ?, ?, ?, ?, ?, coalesce(rating, first_rating), coalesce(sd, first_sd)
                 FROM puzzles WHERE number = ? ON CONFLICT DO NOTHING",
            )?;
            let added = insert.execute(params![pupil, time, solved, moves, sheet, receipt, puzzle])?;
            Ok((added > 0).then(|| db.last_insert_rowid()))
        })
    }

    /// Takes back the marks of a sheet.
    pub fn remove_attempts_at_sheet(&self, pupil: i64, sheet: u32) -> Result<(), StoreError> {
        let delete = "DELETE FROM attempts WHERE pupil = ? AND sheet = ?";
        self.write(|db| db.execute(delete, (pupil, sheet)).map(drop))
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
            })
        };
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT id, puzzle, time, solved, attempts.moves, sheet, receipt, puzzle_rating,
                    puzzle_sd, (SELECT id FROM sources WHERE puzzle = number ORDER BY nth),
                    coalesce(themes, ''), shape
                 FROM attempts JOIN puzzles ON number = puzzle WHERE pupil = ? ORDER BY time, id",
            )?;
            select.query_map([pupil], read)?.collect()
        })
    }

    /// Notes what the pupil's rating was before an attempt.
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
