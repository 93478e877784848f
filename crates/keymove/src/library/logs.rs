//! Attempts as files state them: a CSV of ids, Lichess's puzzle activity, or the output of `check`.

use csv::StringRecord;
use keymove_formats::{Input, ReadError, ReadOptions, Reader, Record};
use keymove_report::{Check, Mark, Source, filter::field};

use super::parse_date;
use crate::research::attempts::{self, AttemptsError, Log, PUZZLE, SOLVED, was_solved};

const PUPIL: &[&str] = &["pupil", "student", "player", "playerid", "user", "name"];
const DATE: &[&str] = &["date", "datetime", "timestamp", "day"];
const MOVES: &[&str] = &["attempt", "moves", "answer"];
/// A puzzle's printed number on a sheet.
const PLACE: &[&str] = &["number", "no", "nr", "puzzle"];

/// How a log names a puzzle.
#[derive(Debug, Clone)]
pub(crate) enum Named {
    Id(String),
    Position(Box<Record>),
    /// The numbers of a sheet of the pupil's, and of a puzzle on it.
    OnSheet(u32, usize),
}

/// One attempt of a log.
#[derive(Debug, Clone)]
pub(crate) struct Logged {
    /// Where it was read, if it comes from a file.
    pub place: Option<Source>,
    pub pupil: Option<String>,
    pub puzzle: Named,
    /// With none, the moves are still to be marked.
    pub solved: Option<bool>,
    pub moves: Option<String>,
    pub time: Option<i64>,
}

fn time_of(written: Option<&str>) -> Result<Option<i64>, String> {
    written.map(parse_date).transpose()
}

impl Logged {
    /// An attempt that is made now, at the puzzle of this id.
    pub fn at_id(id: &str, solved: bool) -> Self {
        Self {
            place: None,
            pupil: None,
            puzzle: Named::Id(id.into()),
            solved: Some(solved),
            moves: None,
            time: None,
        }
    }

    /// The attempt that a record states, or why it states none.
    pub fn of(record: &Record) -> Result<Self, String> {
        let (report, fields) = (&record.report, &record.report.meta);
        if let Some(cause) = &report.error {
            return Err(cause.clone());
        }
        let solved = match (&report.check, field(fields, SOLVED), field(fields, &["keymovemark"])) {
            (Some(check), ..) => Some(result_of(check)?),
            (None, Some(written), _) => Some(was_solved(written)?),
            (None, None, _) if record.attempt().is_some() => None,
            (None, None, Some(mark)) => Some(was_solved(mark).map_err(|_| unsettled(mark))?),
            (None, None, None) => return Err("no column Solved or Attempt says how it went".into()),
        };
        // A PGN's date is that of the game.
        let is_of_a_game = field(fields, &["event", "site"]).is_some();
        let marked = report.check.iter().flat_map(|check| &check.moves).map(ToString::to_string);
        let marked = Some(Vec::from_iter(marked).join(" ")).filter(|it| !it.is_empty());
        Ok(Self {
            place: report.source.clone(),
            pupil: field(fields, PUPIL).map(String::from),
            puzzle: Named::Position(record.clone().into()),
            solved,
            moves: record.attempt().map(String::from).or(marked),
            time: time_of(
                field(fields, DATE).filter(|_| !is_of_a_game && report.library.is_none()),
            )?,
        })
    }
}

/// Whether a marked attempt is solved, unless it is neither that nor failed.
pub(crate) fn result_of(check: &Check) -> Result<bool, String> {
    let is_settled = check.solved || check.verdict == Mark::Wrong;
    if is_settled { Ok(check.solved) } else { Err(unsettled(check.verdict.name())) }
}

/// The attempt in a row that names its puzzle. A row with no result is none.
fn of_row(log: &Log, row: &StringRecord, place: Source) -> Result<Option<Logged>, String> {
    let (solved, moves) = (log.cell(row, SOLVED), log.cell(row, MOVES));
    if solved.or(moves).is_none() {
        return Ok(None);
    }
    let printed = log.cell(row, &["sheet"]).zip(log.cell(row, PLACE));
    let printed = printed
        .and_then(|(sheet, place)| Some(Named::OnSheet(sheet.parse().ok()?, place.parse().ok()?)));
    Ok(Some(Logged {
        place: Some(place),
        pupil: log.cell(row, PUPIL).map(String::from),
        puzzle: printed
            .or(log.cell(row, PUZZLE).map(|id| Named::Id(id.into())))
            .ok_or("it names no puzzle, by its id or by its sheet and number")?,
        solved: solved.map(was_solved).transpose()?,
        moves: moves.map(String::from),
        time: time_of(log.cell(row, DATE))?,
    }))
}

fn unsettled(verdict: &str) -> String {
    format!("it is marked {verdict}, and so is neither solved nor failed")
}

/// Each attempt of `log`, or what is wrong with it, after the file and the line.
pub(crate) fn read_log(log: Input) -> Result<Vec<Result<Logged, String>>, ReadError> {
    let log = log.into_rereadable()?;
    let located = |place: &Source, cause| format!("{place}: {cause}");
    let of_entry = |entry: Result<keymove_formats::Entry, ReadError>| {
        let record = entry.map_err(|error| error.to_string())?.check(&ReadOptions::default());
        let place = record.report.source.clone().unwrap_or_default();
        Logged::of(&record).map_err(|cause| located(&place, cause))
    };
    let with_positions = match Reader::open(log.clone()) {
        Ok(entries) => Vec::from_iter(entries.map(of_entry)),
        Err(ReadError::Unrecognised { .. }) => Vec::new(),
        Err(error) => return Err(error),
    };
    if !with_positions.is_empty() {
        return Ok(with_positions);
    }
    let file = log.name();
    match attempts::read_rows(log, [&[PUZZLE, PLACE].concat(), &[SOLVED, MOVES].concat()]) {
        Ok(log) => {
            let read = |(line, row): &(u64, StringRecord)| {
                let place = Source::new(&file, *line);
                of_row(&log, row, place.clone()).map_err(|cause| located(&place, cause)).transpose()
            };
            Ok(log.rows.iter().filter_map(read).collect())
        }
        Err(AttemptsError::Read(error)) => Err(error),
        Err(AttemptsError::Row { file, line, cause }) => {
            Err(ReadError::Unrecognised { file, line, cause })
        }
    }
}
