//! A log of people's attempts at puzzles.

use keymove_core::text::{excerpt, spreadsheet_number};
use keymove_formats::{Input, ReadError};

/// How far down a title may push the header.
const LINES_TO_TRY: usize = 50;

/// The names that a log's columns go by, in lower case and without spaces.
pub(crate) const SOLVED: &[&str] = &["solved", "success", "win", "correct", "result"];
pub(crate) const PLAYER: &[&str] = &["player", "playerid", "user", "pupil", "student", "name"];
pub(crate) const DATE: &[&str] = &["date", "datetime", "timestamp", "day"];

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
    /// When it was made, as the log has it.
    pub date: String,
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

/// Where each field is in a row.
struct Columns {
    delimiter: u8,
    puzzle: usize,
    solved: usize,
    player: Option<usize>,
    rating: Option<usize>,
    deviation: Option<usize>,
    rank: Option<usize>,
    date: Option<usize>,
}

impl Columns {
    fn of(header: &str, delimiter: u8) -> Option<Self> {
        let bare = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let names: Vec<String> = header.split(char::from(delimiter)).map(bare).collect();
        let find = |wanted: &[&str]| {
            wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
        };
        Some(Self {
            delimiter,
            puzzle: find(&["puzzle", "puzzleid", "id"])?,
            solved: find(SOLVED)?,
            player: find(PLAYER),
            rating: find(&["playerrating", "playersrating", "userrating", "rating"]),
            deviation: find(&["playerdeviation", "playerrd", "deviation", "rd"]),
            rank: find(&["rank"]),
            date: find(DATE),
        })
    }

    fn attempt(&self, row: &csv::StringRecord, line: u64) -> Result<Attempt, String> {
        let cell = |column: Option<usize>| column.and_then(|at| row.get(at)).unwrap_or("");
        let number = |column, name: &str| match cell(column) {
            "" => Ok(None),
            written => spreadsheet_number(written)
                .map(Some)
                .ok_or_else(|| format!("the {name} \"{}\" is not a number", excerpt(written))),
        };
        let solved = was_solved(cell(Some(self.solved)))?;
        Ok(Attempt {
            puzzle: cell(Some(self.puzzle)).into(),
            player: cell(self.player).into(),
            player_rating: number(self.rating, "player's rating")?,
            player_deviation: number(self.deviation, "deviation")?,
            solved,
            rank: number(self.rank, "rank")?,
            date: cell(self.date).into(),
            line,
        })
    }
}

/// Reads 1 or 0, or a word or a tick for either.
pub(crate) fn was_solved(written: &str) -> Result<bool, String> {
    let written = written.trim().to_lowercase();
    match (written.as_str(), spreadsheet_number(&written)) {
        ("true" | "yes" | "y" | "wahr" | "solved" | "right" | "correct" | "win" | "✓" | "✔", _)
        | (_, Some(1.0)) => Ok(true),
        (
            "false" | "no" | "n" | "falsch" | "failed" | "wrong" | "incorrect" | "loss" | "✗" | "✘",
            _,
        )
        | (_, Some(0.0)) => Ok(false),
        _ => Err(format!("solved is \"{}\", not 1 or 0", excerpt(&written))),
    }
}

/// Reads a CSV log with the columns `puzzle` and `solved`, and perhaps `player`, `player_rating`,
/// `player_deviation`, `rank` and `date`.
pub fn read(log: Input) -> Result<Vec<Attempt>, AttemptsError> {
    read_rows(log)?.into_iter().collect()
}

/// [`read`], in which a bad row spoils only itself.
pub(crate) fn read_rows(log: Input) -> Result<Vec<Result<Attempt, AttemptsError>>, AttemptsError> {
    let (file, text) = (log.name(), log.read_text()?);
    let fail = |line, cause| AttemptsError::Row { file: file.clone(), line, cause };
    let mut rest = text.as_str();
    let header = (1..).zip(text.split_inclusive('\n').take(LINES_TO_TRY)).find_map(|(at, line)| {
        rest = &rest[line.len()..];
        Some((at, b",;\t|".iter().find_map(|&delimiter| Columns::of(line, delimiter))?))
    });
    let (header_line, columns) =
        header.ok_or_else(|| fail(1, "no header names the columns puzzle and solved".into()))?;
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(columns.delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut attempts = Vec::new();
    for row in reader.from_reader(rest.as_bytes()).records() {
        let row = row.map_err(|error| fail(header_line, error.to_string()))?;
        // A row's position is that of the blank lines before it.
        let line = row.position().map_or(0, |start| {
            let blank = rest.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
            header_line + start.line() + blank.count() as u64
        });
        if row.iter().any(|cell| !cell.is_empty()) {
            attempts.push(columns.attempt(&row, line).map_err(|cause| fail(line, cause)));
        }
    }
    Ok(attempts)
}

#[test]
fn a_spreadsheets_log_is_read_and_a_bad_row_is_named() {
    let log =
        "Week 3\r\nSolved;Player's rating;Puzzle ID\r\nTRUE;1.850;a\r\n;;\r\n\r\n0;900,5;b\r\n";
    let read = |log: &str| read(Input::text("log.csv", log));
    let found = read(log).unwrap().into_iter().map(|a| (a.player_rating, a.solved, a.line));
    assert_eq!(Vec::from_iter(found), [(Some(1850.0), true, 3), (Some(900.5), false, 6)]);
    let error = read(&log.replace("TRUE", "maybe")).unwrap_err().to_string();
    assert_eq!(error, "log.csv:3: solved is \"maybe\", not 1 or 0");
}
