//! The terms under which a puzzle is indexed. Each starts with a letter for its kind.
//!
//! One inverted index serves every selection: it is small, it grows by appending, and any terms
//! can be combined. A change to what is indexed needs a migration that indexes every puzzle again.

use std::fmt::{self, Write};

use keymove_core::{ContentHash, Task, shakmaty::Position};
use keymove_report::{
    Meta,
    filter::{Men, author_words, text_words},
};
use rusqlite::{Connection, Result};

use crate::row::{Row, SourceRow};

/// Ratings are indexed by their hundred, and compared exactly afterwards.
pub(crate) const BAND: i32 = 100;
pub(crate) const LAST_BAND: i32 = 40;

/// A hash of something in a puzzle's play, such as its last position, by which others are found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark([u8; 5]);

impl From<ContentHash> for Mark {
    fn from(hash: ContentHash) -> Self {
        Self(std::array::from_fn(|at| hash.to_bytes()[at]))
    }
}

impl Mark {
    pub(crate) fn pack(marks: &[Self]) -> Vec<u8> {
        marks.iter().flat_map(|mark| mark.0).collect()
    }

    pub(crate) fn unpack(bytes: &[u8]) -> Vec<Self> {
        bytes.as_chunks().0.iter().copied().map(Self).collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Term<'a> {
    /// Every puzzle has it.
    Any,
    Band(i32),
    Unrated,
    Theme(&'a str),
    Unthemed,
    Task(Task),
    Men(usize),
    Material(&'a Men),
    Collection(i64),
    Author(&'a str),
    Word(&'a str),
    Mark(Mark),
}

pub(crate) fn band(rating: i32) -> i32 {
    (rating / BAND).clamp(0, LAST_BAND)
}

/// A term has only letters and digits, so that it is one token, and never an operator of a query.
impl fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plain = |kind, text: &str| {
            f.write_char(kind)?;
            text.split(|c: char| !c.is_alphanumeric()).try_for_each(|part| f.write_str(part))
        };
        match *self {
            Self::Any => f.write_str("z"),
            Self::Band(band) => write!(f, "r{band}"),
            Self::Unrated => f.write_str("ur"),
            Self::Theme(theme) => plain('t', theme),
            Self::Unthemed => f.write_str("ut"),
            Self::Task(task) => {
                let signs = [("#", "x"), ("=", "e"), ("+", "p"), (".", "d")];
                let spelt = |text: String, (sign, letter)| text.replace(sign, letter);
                plain('s', &signs.into_iter().fold(task.to_string(), spelt))
            }
            Self::Men(count) => write!(f, "m{count}"),
            Self::Material(men) => plain('x', men.as_str()),
            Self::Collection(id) => write!(f, "c{id}"),
            Self::Author(word) => plain('a', word),
            Self::Word(word) => plain('w', word),
            Self::Mark(Mark([a, b, c, d, e])) => {
                write!(f, "k{:x}", u64::from_be_bytes([0, 0, 0, a, b, c, d, e]))
            }
        }
    }
}

/// A puzzle's terms, with spaces between them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Terms(String);

impl Terms {
    pub fn add(&mut self, term: Term) {
        // Writing to a string cannot fail.
        _ = write!(self.0, "{term} ");
    }

    /// Those that a puzzle has wherever it comes from.
    pub fn of(row: &Row, board: &keymove_core::shakmaty::Board) -> Self {
        let mut terms = Self(String::with_capacity(160));
        terms.add(Term::Any);
        terms.add(row.rating().map_or(Term::Unrated, |it| Term::Band(band(it.value))));
        terms.add(Term::Task(row.stipulation.into()));
        terms.add(Term::Men(board.occupied().count()));
        terms.add(Term::Material(&Men::on(board)));
        match &row.themes {
            Some(themes) => themes.split_whitespace().for_each(|it| terms.add(Term::Theme(it))),
            None => terms.add(Term::Unthemed),
        }
        row.marks.iter().for_each(|&mark| terms.add(Term::Mark(mark)));
        terms
    }

    pub fn add_words(&mut self, id: &str, fields: &Meta) {
        author_words(fields).iter().for_each(|word| self.add(Term::Author(word)));
        text_words(id, fields).iter().for_each(|word| self.add(Term::Word(word)));
    }

    pub fn append(&mut self, more: &Self) {
        self.0 += &more.0;
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn insert(&self, db: &Connection, number: i64) -> Result<()> {
        let mut insert = db.prepare_cached("INSERT INTO terms (rowid, text) VALUES (?, ?)")?;
        insert.execute((number, &self.0)).map(drop)
    }
}

/// Indexes these puzzles as they now are. One that is in no collection is not indexed.
pub(crate) fn index_again(db: &Connection, numbers: &[i64]) -> Result<()> {
    let mut numbers = numbers.to_vec();
    // The index writes a new segment whenever a number is not above the last.
    numbers.sort_unstable();
    numbers.dedup();
    for &number in &numbers {
        db.prepare_cached("DELETE FROM terms WHERE rowid = ?")?.execute([number])?;
    }
    for number in numbers {
        let sources = SourceRow::load(db, number)?;
        let is_shelved = sources.iter().any(|source| source.collection.is_some());
        let Some(row) = Row::load(db, number)?.filter(|_| is_shelved) else { continue };
        let mut terms = Terms::of(&row, row.puzzle()?.position().board());
        for SourceRow { collection, id, fields, .. } in &sources {
            collection.iter().for_each(|&it| terms.add(Term::Collection(it)));
            terms.add_words(id, fields);
        }
        terms.insert(db, number)?;
    }
    Ok(())
}
