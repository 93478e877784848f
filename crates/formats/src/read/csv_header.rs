//! What a table's columns are.

use std::collections::HashSet;

use keymove_core::{Puzzle, notation, split_first_moves};

use super::{address::fen_in_address, epd, movetext::is_line};
use crate::{
    fields::{self, Role},
    limits::{LONGEST_HEADER, MOST_FIELDS},
    scattered_line,
    solution_field::{is_never_the_solution, names_the_solution},
};

#[rustfmt::skip]
pub(crate) const LICHESS_COLUMNS: [&str; 10] = [
    "PuzzleId", "FEN", "Moves", "Rating", "RatingDeviation", "Popularity", "NbPlays", "Themes",
    "GameUrl", "OpeningTags",
];

/// A table's column names, each different, and the columns that state the puzzle.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Header {
    pub names: Vec<String>,
    roles: Vec<Option<Role>>,
    #[serde(default)]
    pub is_too_long: bool,
}

impl Header {
    /// Finds the columns by name, and failing that by what `sample`, a row, holds in them.
    pub fn new(written: &[String], sample: &[String]) -> Self {
        let (mut names, mut taken) = (Vec::new(), HashSet::new());
        // A spreadsheet may pad each row to its own width. Cells past the limit fail their row.
        let written = &written[..written.len().min(MOST_FIELDS)];
        let sample = &sample[..sample.len().min(MOST_FIELDS)];
        for (at, name) in written.iter().map(|name| name.trim()).enumerate() {
            let name = if name.is_empty() { &unnamed(at) } else { name };
            let name = fields::unused_name(name, |name| taken.contains(name));
            taken.insert(name.clone());
            names.push(name);
        }
        let has_a_solution = names.iter().any(|name| names_the_solution(name));
        let may_be_the_line = |at: usize| {
            // Beside the best move, one under any other name is the one that was played.
            let is_one_move =
                || sample.get(at).is_some_and(|it| split_first_moves(it, 2).len() < 2);
            let is_played = has_a_solution && !names_the_solution(&names[at]) && is_one_move();
            !(is_played || is_never_the_solution(&names[at]) || scattered_line::is_part(&names[at]))
        };
        let mut roles = vec![None; names.len()];
        for role in Role::ALL {
            let is_free =
                |at: usize| roles[at].is_none() && (role != Role::Moves || may_be_the_line(at));
            let unclaimed =
                || (0..names.len()).zip(sample).map(|(at, cell)| is_free(at).then_some(cell));
            let by_content =
                |fits: fn(&str) -> bool| unclaimed().position(|cell| cell.is_some_and(|c| fits(c)));
            let column = role.find(names.iter().map(String::as_str)).or_else(|| match role {
                Role::Fen => by_content(epd::starts_with_board)
                    .or_else(|| by_content(|it| fen_in_address(it).is_some())),
                Role::Moves => longest_line(unclaimed()),
                _ => None,
            });
            if let Some(column) = column {
                roles[column] = Some(role);
            }
        }
        let is_too_long = names.iter().map(String::len).sum::<usize>() > LONGEST_HEADER;
        Self { names, roles, is_too_long }
    }

    /// Names the columns of a table that starts with `row`.
    pub(super) fn for_bare_row(row: &[String]) -> Self {
        let is_lichess = matches!(row, [_, fen, moves, rating, ..]
            if epd::starts_with_board(fen) && is_line(moves) && rating.trim().parse::<f64>().is_ok());
        let mut names: Vec<&str> = match row.len() {
            _ if !is_lichess => Vec::new(),
            6 => [&LICHESS_COLUMNS[..5], &["Themes"]].concat(),
            8.. => LICHESS_COLUMNS.to_vec(),
            _ => LICHESS_COLUMNS[..4].to_vec(),
        };
        names.resize(names.len().max(row.len()), "");
        let mut header = Self::new(&names.into_iter().map(String::from).collect::<Vec<_>>(), row);
        if !is_lichess {
            if header.column(Role::Fen) == Some(1) && header.roles[0].is_none() {
                header.roles[0] = Some(Role::Id);
            }
            for (role, name) in [(Role::Id, "Id"), (Role::Fen, "FEN"), (Role::Moves, "Moves")] {
                if let Some(column) = header.column(role) {
                    header.names[column] = name.into();
                }
            }
        }
        header
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == Some(role))
    }

    pub fn role(&self, column: usize) -> Option<Role> {
        self.roles.get(column).copied().flatten()
    }

    /// The same, with the line in the column called `name`.
    pub fn with_line_in(&self, name: &str) -> Self {
        let mut header = self.clone();
        for (role, own) in header.roles.iter_mut().zip(&self.names) {
            *role =
                if own == name { Some(Role::Moves) } else { role.filter(|&it| it != Role::Moves) };
        }
        header
    }

    /// Writes a puzzle whose rights or line have changed back into its row.
    pub fn restate(&self, cells: &mut [String], puzzle: &Puzzle) {
        let (start, line) = puzzle.from_start();
        for (role, text) in
            [(Role::Fen, notation::fen(start)), (Role::Moves, notation::uci_line(&line))]
        {
            if let Some(cell) = self.column(role).and_then(|column| cells.get_mut(column)) {
                *cell = text;
            }
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.iter().any(|other| fields::is_called(other, name))
    }
}

pub(super) fn unnamed(column: usize) -> String {
    format!("Column{}", column + 1)
}

/// An id such as "a1" looks like a move too, so the longest candidate wins, and then the last.
fn longest_line<'a>(cells: impl Iterator<Item = Option<&'a String>>) -> Option<usize> {
    // With tags it is the game that the puzzle is from.
    let is_bare_line = |cell: &str| !super::pgn::starts_with_tag(cell) && is_line(cell);
    let lines =
        cells.enumerate().filter_map(|(at, cell)| Some((at, cell.filter(|c| is_bare_line(c))?)));
    lines.max_by_key(|(_, cell)| cell.len()).map(|(at, _)| at)
}
