//! Attempts as files state them: a CSV of ids, Lichess's puzzle activity, or the output of `check`.

use keymove_formats::{Input, ReadError, ReadOptions, Reader, Record};
use keymove_report::{Mark, Source, filter::field};

use super::parse_date;
use crate::research::attempts::{self, AttemptsError, DATE, PLAYER, SOLVED, was_solved};

/// How a log names a puzzle.
#[derive(Debug, Clone)]
pub(crate) enum Named {
    Id(String),
    Position(Box<Record>),
}

/// One attempt of a log.
#[derive(Debug, Clone)]
pub(crate) struct Logged {
    /// Where it was read, if it comes from a file.
    pub place: Option<Source>,
    pub pupil: Option<String>,
    pub puzzle: Named,
    pub solved: bool,
    pub moves: Option<String>,
    pub time: Option<i64>,
}

fn time_of(written: Option<&str>) -> Result<Option<i64>, String> {
    written.filter(|it| !it.is_empty()).map(parse_date).transpose()
}

impl Logged {
    /// An attempt that is made now, at the puzzle of this id.
    pub fn at_id(id: &str, solved: bool) -> Self {
        Self {
            place: None,
            pupil: None,
            puzzle: Named::Id(id.into()),
            solved,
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
            (Some(check), ..) if check.solved || check.verdict == Mark::Wrong => check.solved,
            (Some(check), ..) => return Err(unsettled(check.verdict.name())),
            (None, Some(written), _) => was_solved(written)?,
            (None, None, Some(mark)) => was_solved(mark).map_err(|_| unsettled(mark))?,
            (None, None, None) => {
                return Err(
                    "no column says whether it was solved; `keymove check --record` marks moves"
                        .into(),
                );
            }
        };
        // A PGN's date is that of the game, and a CSV's name may be that of the puzzle.
        let is_of_a_game = field(fields, &["event", "site"]).is_some();
        let marked = report.check.iter().flat_map(|check| &check.moves).map(ToString::to_string);
        let marked = Some(Vec::from_iter(marked).join(" ")).filter(|it| !it.is_empty());
        Ok(Self {
            place: report.source.clone(),
            pupil: field(fields, &["pupil", "student"]).or(field(fields, PLAYER)).map(String::from),
            puzzle: Named::Position(record.clone().into()),
            solved,
            moves: record.attempt().map(String::from).or(marked),
            time: time_of(
                field(fields, DATE).filter(|_| !is_of_a_game && report.library.is_none()),
            )?,
        })
    }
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
    if with_positions.iter().any(Result::is_ok) {
        return Ok(with_positions);
    }
    let file = log.name();
    let of_row = |row: Result<attempts::Attempt, AttemptsError>| {
        let row = row.map_err(|error| error.to_string())?;
        let place = Source::new(&file, row.line);
        Ok(Logged {
            time: time_of(Some(&row.date)).map_err(|cause| located(&place, cause))?,
            place: Some(place),
            pupil: Some(row.player).filter(|name| !name.is_empty()),
            ..Logged::at_id(&row.puzzle, row.solved)
        })
    };
    match attempts::read_rows(log) {
        Ok(rows) => Ok(rows.into_iter().map(of_row).collect()),
        Err(_) if !with_positions.is_empty() => Ok(with_positions),
        Err(AttemptsError::Read(error)) => Err(error),
        Err(AttemptsError::Row { file, line, cause }) => {
            Err(ReadError::Unrecognised { file, line, cause })
        }
    }
}
