//! CSV: the input's columns, then Keymove's.

use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

use keymove_core::{FirstMove, notation};
use keymove_report::{Meta, SectionSet};

use super::{lichess, results};
use crate::{
    Record,
    fields::{self, Role},
    read::csv_header::{Header, LICHESS_COLUMNS},
    record::Original,
};

/// A library's records are from many files, so the header waits for so many, and has the columns
/// of them all. Any other input's first record settles it.
const MOST_WAITING: usize = 20_000;

pub(super) struct Csv {
    sections: SectionSet,
    columns: Vec<Column>,
    /// The rows before the header is written. There is none once it is.
    waiting: Option<Vec<Row>>,
}

struct Column {
    name: String,
    role: Option<Role>,
}

/// A record's values, before they are in any columns.
struct Row {
    stated: Vec<(Role, String)>,
    named: Meta,
}

impl Csv {
    pub fn new(sections: SectionSet) -> Self {
        Self { sections, columns: Vec::new(), waiting: Some(Vec::new()) }
    }

    pub fn write(&mut self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        let Some(waiting) = &mut self.waiting else {
            return write_rows([Row::of(record).cells(&self.columns)].into_iter(), out);
        };
        widen(&mut self.columns, columns(record, self.sections | SectionSet::of(&record.report)));
        waiting.push(Row::of(record));
        if record.report.library.is_none() || waiting.len() == MOST_WAITING {
            self.release(out)?;
        }
        Ok(())
    }

    /// Writes the header and the rows that have waited for it.
    pub fn release(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(rows) = self.waiting.take_if(|rows| !rows.is_empty()) else { return Ok(()) };
        let header = self.columns.iter().map(|column| column.name.clone()).collect();
        let rows = rows.into_iter().map(|row| row.cells(&self.columns));
        write_rows([header].into_iter().chain(rows), out)
    }
}

/// Adds those of `more` that are new, each before the next of them that is there already.
fn widen(columns: &mut Vec<Column>, more: Vec<Column>) {
    if columns.is_empty() {
        return columns.extend(more);
    }
    let mut place = columns.len();
    for column in more.into_iter().rev() {
        let is_it =
            |it: &Column| it.name == column.name || it.role.is_some() && it.role == column.role;
        match columns.iter().position(is_it) {
            Some(at) => place = at,
            None => columns.insert(place, column),
        }
    }
}

impl Row {
    fn of(record: &Record) -> Self {
        let report = &record.report;
        let mut named: Meta = report.meta.clone();
        named.extend(results::values(report).map(|(name, value)| (name.into(), value)));
        let fingerprint = record.puzzle().and_then(|puzzle| results::fingerprint(report, puzzle));
        named.extend(fingerprint.map(|(name, value)| (name.into(), value)));
        if report.origin.is_some() {
            named.extend(
                LICHESS_COLUMNS[3..].iter().map(|&name| (name.into(), lichess::cell(report, name))),
            );
        }
        named.insert(fields::WARNINGS.into(), report.warnings.join("; "));
        named.insert(fields::ERROR.into(), report.located_error().unwrap_or_default());
        let stated = Role::ALL.iter().map(|&role| (role, statement(record, role))).collect();
        Self { stated, named }
    }

    fn cells(self, columns: &[Column]) -> Vec<String> {
        let Self { stated, mut named } = self;
        let statement = |role| {
            let found = stated.iter().find(|(own, _)| *own == role);
            found.map(|(_, value)| value.clone()).unwrap_or_default()
        };
        let cell = |column: &Column| match column.role {
            Some(role) => statement(role),
            None if column.name == fields::OTHER => String::new(),
            None => named.shift_remove(&column.name).unwrap_or_default(),
        };
        let mut cells: Vec<String> = columns.iter().map(cell).collect();

        for (role, name) in
            [(Role::Stipulation, fields::STIPULATION), (Role::Intended, fields::INTENDED)]
        {
            if !columns.iter().any(|column| column.role == Some(role)) {
                named.insert(name.into(), statement(role));
            }
        }
        named.retain(|_, value| !value.is_empty());
        let other = columns.iter().rposition(|column| column.name == fields::OTHER);
        if let Some(at) = other.filter(|_| !named.is_empty()) {
            cells[at] = serde_json::Value::from_iter(named).to_string();
        }
        cells
    }
}

pub(super) fn write_rows(
    rows: impl Iterator<Item = Vec<String>>,
    out: &mut impl Write,
) -> io::Result<()> {
    // Flushing a CSV writer flushes its destination, so the rows are gathered first.
    let mut gathered = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    for row in rows {
        gathered.write_record(row.iter().map(|cell| guarded(cell).into_owned()))?;
    }
    out.write_all(&gathered.into_inner().map_err(|error| error.into_error())?)
}

fn columns(first: &Record, sections: SectionSet) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let header = match &first.original {
        Original::Row { header, .. } => Some(Arc::clone(header)),
        Original::Columns(names) => Some(Header::new(names, &[]).into()),
        Original::None | Original::Notes(_) | Original::Asides(_) => None,
    };
    if let Some(header) = header {
        let column =
            |(at, name): (usize, &String)| Column { name: name.clone(), role: header.role(at) };
        columns.extend(header.names.iter().enumerate().map(column));
        columns.retain(|column| {
            ![fields::FINGERPRINT, fields::WARNINGS, fields::ERROR, fields::OTHER]
                .contains(&&*column.name)
        });
    }
    let is_table = !columns.is_empty();
    let has_results = columns.iter().any(|column| results::is_result(&column.name))
        || !results::among_fields(&first.report).is_empty();
    let mut add = |name: &str, role: Option<Role>| {
        if !columns
            .iter()
            .any(|column| column.name == name || (role.is_some() && column.role == role))
        {
            columns.push(Column { name: name.into(), role });
        }
    };
    // Mined puzzles have no columns of their own, and get Lichess's.
    let is_mined = !is_table && first.report.origin.is_some();
    add(
        if is_table {
            fields::ID
        } else if is_mined {
            LICHESS_COLUMNS[0]
        } else {
            "Id"
        },
        Some(Role::Id),
    );
    add("FEN", Some(Role::Fen));
    add("Moves", Some(Role::Moves));
    LICHESS_COLUMNS[3..].iter().filter(|_| is_mined).for_each(|name| add(name, None));
    if first.report.stipulation.is_some() {
        add(fields::STIPULATION, Some(Role::Stipulation));
    }
    // A tag that would be read back as part of the puzzle waits in `KeymoveOther`.
    let has_role =
        |name: &str| Role::ALL.iter().any(|role| role.find([name].into_iter()).is_some());
    first.report.meta.keys().filter(|name| !has_role(name)).for_each(|name| add(name, None));
    add(fields::FIRST_MOVE, Some(Role::FirstMove));
    results::names(sections).for_each(|name| add(name, None));
    for name in [fields::WARNINGS, fields::ERROR, fields::OTHER] {
        add(name, None);
    }
    // Last, so that the columns of the first release keep their places.
    if has_results || !sections.is_empty() {
        add(fields::FINGERPRINT, None);
    }
    columns
}

/// A part of the puzzle: as the user wrote it if it came from a table, else in Lichess's way.
fn statement(record: &Record, role: Role) -> String {
    let written = match &record.original {
        Original::Row { header, cells } => header.column(role).map(|column| &cells[column]),
        _ => None,
    };
    let report = &record.report;
    let stated = match (role, record.puzzle()) {
        (Role::Stipulation, _) => report.stipulation.map(|task| task.to_string()),
        (Role::Intended, _) => report.intended_solutions.map(|count| count.to_string()),
        (Role::FirstMove, _) if report.fen.is_some() => {
            let first = if report.setup.is_some() { FirstMove::Setup } else { FirstMove::Solution };
            Some(fields::first_move_name(first).into())
        }
        _ if written.is_some() => None,
        (Role::Id, _) => Some(report.id.clone()),
        (Role::Fen, Some(puzzle)) => Some(notation::fen(puzzle.from_start().0)),
        (Role::Fen, None) if report.error.is_none() => report.fen.clone(),
        (Role::Moves, Some(puzzle)) => Some(notation::uci_line(&puzzle.from_start().1)),
        _ => None,
    };
    stated.or(written.cloned()).unwrap_or_default()
}

/// An apostrophe makes a spreadsheet show the cell as text. Keymove's reader takes it off again.
fn guarded(cell: &str) -> Cow<'_, str> {
    if fields::needs_formula_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}
