//! A log of people's attempts at puzzles.

use csv::StringRecord;
use keymove_core::text::{excerpt, spreadsheet_number};
use keymove_formats::{Input, ReadError};

/// How far down a title may push the header.
const LINES_TO_TRY: usize = 50;

/// The names that a log's columns go by, in lower case and without spaces.
pub(crate) const PUZZLE: &[&str] = &["puzzle", "puzzleid", "id"];
pub(crate) const SOLVED: &[&str] = &["solved", "success", "win", "correct", "result"];
const PLAYER: &[&str] = &["player", "playerid", "user"];

/// One player's try at one puzzle.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The puzzle's id.
    pub puzzle: String,
    /// Who tried it.
    pub player: String,
    /// That player's rating.
    pub player_rating: Option<f64>,
    /// That rating's deviation.
    pub player_deviation: Option<f64>,
    /// Whether it was solved.
    pub solved: bool,
    /// Where the player ranked it, from 1 for the easiest.
    pub rank: Option<f64>,
    /// Its line in the log.
    pub line: u64,
}

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AttemptsError {
    /// The file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A row is wrong, or there is no header.
    #[error("{file}:{line}: {cause}")]
    Row {
        /// The log's name.
        file: String,
        /// The row's line.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
}

/// A log's rows under its header.
pub(crate) struct Log {
    /// In lower case, and without spaces or punctuation.
    names: Vec<String>,
    /// Each with its line.
    pub rows: Vec<(u64, StringRecord)>,
}

/// Reads 1 or 0, or a word or a tick for either.
pub(crate) fn was_solved(written: &str) -> Result<bool, String> {
    const YES: &str = "true yes y wahr ja oui si sí solved right correct win ✓ ✔";
    const NO: &str = "false no n falsch nein non failed wrong incorrect loss ✗ ✘";
    let written = written.trim().to_lowercase();
    let is = |words: &str, number| {
        words.split(' ').any(|it| it == written) || spreadsheet_number(&written) == Some(number)
    };
    match (is(YES, 1.0), is(NO, 0.0)) {
        (false, false) => {
            Err(format!("solved is \"{}\", not 1 or 0, yes or no", excerpt(&written)))
        }
        (solved, _) => Ok(solved),
    }
}

impl Log {
    /// The cell of `row` in the column that has the earliest of these names.
    pub fn cell<'a>(&self, row: &'a StringRecord, names: &[&str]) -> Option<&'a str> {
        let column =
            names.iter().find_map(|wanted| self.names.iter().position(|name| name == wanted));
        row.get(column?).filter(|cell| !cell.is_empty())
    }

    fn attempt(&self, row: &StringRecord, line: u64) -> Result<Attempt, String> {
        let cell = |names: &[&str]| self.cell(row, names).unwrap_or("");
        let number = |names: &[&str], name: &str| match cell(names) {
            "" => Ok(None),
            written => spreadsheet_number(written)
                .map(Some)
                .ok_or_else(|| format!("the {name} \"{}\" is not a number", excerpt(written))),
        };
        Ok(Attempt {
            solved: was_solved(cell(SOLVED))?,
            puzzle: cell(PUZZLE).into(),
            player: cell(PLAYER).into(),
            player_rating: number(
                &["playerrating", "playersrating", "userrating", "rating"],
                "player's rating",
            )?,
            player_deviation: number(
                &["playerdeviation", "playerrd", "deviation", "rd"],
                "deviation",
            )?,
            rank: number(&["rank"], "rank")?,
            line,
        })
    }
}

/// Reads a CSV log with the columns `puzzle` and `solved`, and perhaps `player`, `player_rating`,
/// `player_deviation` and `rank`.
pub fn read(log: Input) -> Result<Vec<Attempt>, AttemptsError> {
    let (file, log) = (log.name(), read_rows(log, [PUZZLE, SOLVED])?);
    let attempt = |&(line, ref row): &_| {
        log.attempt(row, line).map_err(|cause| AttemptsError::Row {
            file: file.clone(),
            line,
            cause,
        })
    };
    log.rows.iter().map(attempt).collect()
}

/// The rows under the first line that names a column of each of the `needed` kinds.
pub(crate) fn read_rows(log: Input, needed: [&[&str]; 2]) -> Result<Log, AttemptsError> {
    let (file, text) = (log.name(), log.read_text()?);
    let fail = |line, cause| AttemptsError::Row { file: file.clone(), line, cause };
    let header_of = |line: &str, delimiter: u8| {
        let bare = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let names = Vec::from_iter(line.split(char::from(delimiter)).map(bare));
        let has = |kind: &&[&str]| names.iter().any(|name| kind.contains(&name.as_str()));
        needed.iter().all(has).then_some((delimiter, names.clone()))
    };
    let mut rest = text.as_str();
    let header = (1..).zip(text.split_inclusive('\n').take(LINES_TO_TRY)).find_map(|(at, line)| {
        rest = &rest[line.len()..];
        Some((at, b",;\t|".iter().find_map(|&delimiter| header_of(line, delimiter))?))
    });
    let (header_line, (delimiter, names)) =
        header.ok_or_else(|| fail(1, "no header names the columns puzzle and solved".into()))?;
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut rows = Vec::new();
    for row in reader.from_reader(rest.as_bytes()).records() {
        let row = row.map_err(|error| fail(header_line, error.to_string()))?;
        // A row's position is that of the blank lines before it.
        let line = row.position().map_or(0, |start| {
            let blank = rest.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
            header_line + start.line() + blank.count() as u64
        });
        if row.iter().any(|cell| !cell.is_empty()) {
            rows.push((line, row));
        }
    }
    Ok(Log { names, rows })
}

#[test]
fn a_spreadsheets_log_is_read_and_a_bad_row_is_named() {
    let log =
        "Week 3\r\nSolved;Player's rating;Puzzle ID\r\nTRUE;1.850;a\r\n;;\r\n\r\n0;900,5;b\r\n";
    let read = |log: &str| read(Input::text("log.csv", log));
    let found = read(log).unwrap().into_iter().map(|a| (a.player_rating, a.solved, a.line));
    assert_eq!(Vec::from_iter(found), [(Some(1850.0), true, 3), (Some(900.5), false, 6)]);
    let error = read(&log.replace("TRUE", "maybe")).unwrap_err().to_string();
    assert_eq!(error, "log.csv:3: solved is \"maybe\", not 1 or 0, yes or no");
}
