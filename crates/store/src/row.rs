//! A puzzle's row and its sources' rows.

use keymove_core::{Puzzle, Stipulation, notation, shakmaty::Board, shape};
use keymove_report::{KnownRating, Meta, RatingBasis};
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::{Mark, error::damaged};

/// The first position, whether the first move sets the puzzle up, and the moves.
pub(crate) type Statement = (String, bool, String);

/// A row of `puzzles`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    pub fen: String,
    pub has_setup: bool,
    pub moves: String,
    pub stipulation: Option<Stipulation>,
    pub intended_solutions: Option<u32>,
    pub marks: Vec<Mark>,
    /// With spaces between them.
    pub themes: Option<String>,
    pub are_themes_stated: bool,
    pub first_rating: Option<KnownRating>,
    /// After the pupils' attempts.
    pub refined: Option<KnownRating>,
}

/// A row of `sources`, with the texts that it shares.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SourceRow {
    pub nth: u32,
    pub collection: Option<i64>,
    /// Whether that collection is in the bin.
    pub is_binned: bool,
    pub id: String,
    pub file: String,
    pub line: u64,
    pub fields: Meta,
    pub columns: Vec<String>,
    /// As JSON.
    pub notes: Option<String>,
    pub statement: Option<Statement>,
}

/// The start of the board's [`shape::hash`]: six bytes keep the index small, and seldom collide.
pub(crate) fn shape_of(board: &Board) -> i64 {
    shape::hash(board).short() as i64 >> 16
}

impl Row {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (start, line) = puzzle.from_start();
        Self {
            fen: notation::fen(start),
            has_setup: puzzle.setup().is_some(),
            moves: notation::uci_line(&line),
            stipulation: puzzle.stipulation,
            intended_solutions: puzzle.intended_solutions.and_then(|it| it.try_into().ok()),
            marks: Vec::new(),
            themes: None,
            are_themes_stated: false,
            first_rating: None,
            refined: None,
        }
    }

    pub fn statement(&self) -> Statement {
        (self.fen.clone(), self.has_setup, self.moves.clone())
    }

    pub fn rating(&self) -> Option<KnownRating> {
        self.refined.or(self.first_rating)
    }

    pub fn is_rating_stated(&self) -> bool {
        self.first_rating.is_some_and(|it| it.basis == RatingBasis::File)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let mut puzzle = Puzzle::from_text(&self.fen, &self.moves).map_err(damaged)?;
        puzzle.stipulation = self.stipulation;
        puzzle.intended_solutions = self.intended_solutions.map(|it| it as usize);
        Ok(if self.has_setup { puzzle.after_setup_move() } else { puzzle })
    }

    pub fn load(db: &Connection, number: i64) -> Result<Option<Self>> {
        let mut select = db.prepare_cached(
            "SELECT fen, has_setup, moves, stipulation, intended_solutions, marks, themes,
                are_themes_stated, first_rating, first_sd, is_rating_stated, rating, sd, attempts
             FROM puzzles WHERE number = ?",
        )?;
        let read = |row: &rusqlite::Row| {
            let basis = if row.get(10)? { RatingBasis::File } else { RatingBasis::Network };
            let rating = |at: usize, attempts| -> Result<_> {
                let (value, sd): (Option<i32>, _) = (row.get(at)?, row.get(at + 1)?);
                let mut rating = value.map(|value| KnownRating::new(value, sd, basis));
                rating.iter_mut().for_each(|it| it.attempts = attempts);
                Ok(rating)
            };
            let stipulation: Option<String> = row.get(3)?;
            Ok(Self {
                fen: row.get(0)?,
                has_setup: row.get(1)?,
                moves: row.get(2)?,
                stipulation: stipulation.map(|it| it.parse()).transpose().map_err(damaged)?,
                intended_solutions: row.get(4)?,
                marks: Mark::unpack(&row.get::<_, Vec<u8>>(5)?),
                themes: row.get(6)?,
                are_themes_stated: row.get(7)?,
                first_rating: rating(8, 0)?,
                refined: rating(11, row.get(13)?)?,
            })
        };
        select.query_row([number], read).optional()
    }

    /// Gives its number.
    pub fn insert(&self, db: &Connection, key: [u8; 16], shape: i64) -> Result<i64> {
        let mut insert = db.prepare_cached(
            "INSERT INTO puzzles (key, shape, fen, has_setup, moves, stipulation,
                intended_solutions, marks, themes, are_themes_stated, first_rating, first_sd,
                is_rating_stated)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        insert.insert(params![
            key,
            shape,
            self.fen,
            self.has_setup,
            self.moves,
            self.stipulation.map(|task| task.to_string()),
            self.intended_solutions,
            Mark::pack(&self.marks),
            self.themes,
            self.are_themes_stated,
            self.first_rating.map(|it| it.value),
            self.first_rating.map(|it| it.sd),
            self.is_rating_stated(),
        ])
    }

    pub fn update(&self, db: &Connection, number: i64) -> Result<()> {
        let mut update = db.prepare_cached(
            "UPDATE puzzles SET intended_solutions = ?, marks = ?,
                themes = ?, are_themes_stated = ?, first_rating = ?, first_sd = ?,
                is_rating_stated = ?, rating = ?, sd = ?, attempts = ?
             WHERE number = ?",
        )?;
        update.execute(params![
            self.intended_solutions,
            Mark::pack(&self.marks),
            self.themes,
            self.are_themes_stated,
            self.first_rating.map(|it| it.value),
            self.first_rating.map(|it| it.sd),
            self.is_rating_stated(),
            self.refined.map(|it| it.value),
            self.refined.map(|it| it.sd),
            self.refined.map_or(0, |it| it.attempts),
            number,
        ])?;
        Ok(())
    }
}

impl SourceRow {
    /// Those that are not in the bin. If all are, the first stays for its name, in no collection.
    pub fn visible(db: &Connection, puzzle: i64) -> Result<Vec<Self>> {
        let (binned, visible): (Vec<_>, Vec<_>) =
            Self::load(db, puzzle)?.into_iter().partition(|source| source.is_binned);
        let last_resort = binned.into_iter().take(1).map(|it| Self { collection: None, ..it });
        Ok(if visible.is_empty() { last_resort.collect() } else { visible })
    }

    /// Those of one puzzle, the earliest first.
    pub fn load(db: &Connection, puzzle: i64) -> Result<Vec<Self>> {
        let mut select = db.prepare_cached(
            "SELECT nth, collection, sources.id, files.text, line, headings.text, cells, notes,
                statement, EXISTS (SELECT 1 FROM bin WHERE bin.collection = sources.collection)
             FROM sources JOIN files ON files.id = file JOIN headings ON headings.id = headings
             WHERE puzzle = ? ORDER BY nth",
        )?;
        let read = |row: &rusqlite::Row| {
            let (names, columns): (Vec<String>, _) = from_json(&row.get::<_, String>(5)?)?;
            let cells: Vec<String> = from_json(&row.get::<_, String>(6)?)?;
            let statement: Option<String> = row.get(8)?;
            Ok(Self {
                nth: row.get(0)?,
                collection: row.get(1)?,
                is_binned: row.get(9)?,
                id: row.get(2)?,
                file: row.get(3)?,
                line: row.get::<_, i64>(4)? as u64,
                fields: names.into_iter().zip(cells).collect(),
                columns,
                statement: statement.as_deref().map(from_json).transpose()?,
                notes: row.get(7)?,
            })
        };
        select.query_map([puzzle], read)?.collect()
    }
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    // Every key of what is stored is a string, so this cannot fail.
    serde_json::to_string(value).unwrap_or_default()
}

pub(crate) fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(damaged)
}
