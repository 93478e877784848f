//! Solutions that no one field holds whole: a move to a column, a line in a comment, or a set-up
//! move that stands apart.

use keymove_core::{FirstMove, resembles_move, shakmaty::Chess, split_first_moves};
use keymove_report::Meta;

use crate::{
    Entry, ReadOptions,
    fields::{Role, is_called},
    limits::MOST_PLIES,
    read::movetext::starts_like_line,
    record::Original,
    solution_field::names_the_solution,
    warning::ReadWarning,
};

const SET_UP: [&str; 6] =
    ["lastmove", "setupmove", "blundermove", "blunder", "previousmove", "opponentmove"];
/// So much of a comment is searched for moves.
const LONGEST_COMMENT: usize = 2000;

/// Whether it is a name such as `move2`, or `from` or `to`.
pub(crate) fn is_part(name: &str) -> bool {
    is_numbered(name) || is_called(name, "from") || is_called(name, "to")
}

fn is_numbered(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len() && ["move", "ply", "zug"].iter().any(|it| is_called(stem, it))
}

fn field<'a>(fields: &'a Meta, names: &[&str]) -> Option<&'a str> {
    let mut named = fields.iter().filter(|(name, _)| names.iter().any(|it| is_called(name, it)));
    named.next().map(|(_, value)| value.trim())
}

fn of_parts(fields: &Meta) -> Option<String> {
    let moves = fields.iter().filter(|(name, _)| is_numbered(name)).map(|(_, it)| it.as_str());
    let squares = || {
        let promotion = field(fields, &["promotion"]).unwrap_or("");
        Some([field(fields, &["from"])?, field(fields, &["to"])?, promotion].concat())
    };
    [Some(Vec::from_iter(moves).join(" ")), squares()]
        .into_iter()
        .flatten()
        .find(|it| starts_like_line(it))
}

fn leading_moves(text: &str) -> Vec<String> {
    let mut words = split_first_moves(text, MOST_PLIES);
    words.truncate(words.iter().take_while(|word| resembles_move(word)).count());
    words
}

/// The moves after a label such as "Solution:".
fn labelled(comment: &str) -> Option<Vec<String>> {
    comment.match_indices(':').find_map(|(at, _)| {
        let label = comment[..at].trim_end().rsplit(|c: char| !c.is_alphabetic()).next()?;
        names_the_solution(label)
            .then(|| leading_moves(&comment[at + 1..]))
            .filter(|it| !it.is_empty())
    })
}

/// The first move that has its number.
fn numbered_move(comment: &str) -> Option<Vec<String>> {
    let is_number = |at: &usize| comment[..*at].ends_with(|c: char| c.is_ascii_digit());
    let dots = comment.match_indices('.').map(|(at, _)| at).filter(is_number);
    dots.map(|at| split_first_moves(&comment[at..], 1))
        .find(|first| first.iter().any(|it| resembles_move(it)))
}

impl Entry {
    fn is_legal(&self, moves: &[String], position: &Chess, options: &ReadOptions) -> bool {
        self.languages.read(position, moves, options.language).is_ok()
    }

    /// Where no field is the solution. A problem is solved afresh, so its comments are left alone.
    pub(crate) fn take_scattered_line(&mut self, position: &Chess, options: &ReadOptions) {
        if !self.moves.is_empty() {
            return;
        } else if let Some(line) = of_parts(&self.report.meta) {
            return self.state(Role::Moves, &line);
        } else if self.stipulation.is_some() {
            return;
        }
        let notes = match &self.original {
            Original::Notes(notes) => String::from_iter(notes.iter().map(|(_, it)| it.as_str())),
            _ => String::new(),
        };
        let notes = notes.replace(['{', '}'], " ");
        let comments = self.report.meta.values().chain([&notes]);
        let comments =
            Vec::from_iter(comments.map(|it| &it[..it.floor_char_boundary(LONGEST_COMMENT)]));
        let mut mentioned = comments.iter().filter_map(|it| numbered_move(it));
        if let Some(line) = comments.iter().find_map(|it| labelled(it)) {
            self.moves = line;
        } else if let Some(first) = mentioned.find(|it| self.is_legal(it, position, options)) {
            self.report.warn_of(ReadWarning::MoveInComment(first.concat()));
        }
    }

    /// Puts the move of a field such as `last_move` first, if the line is legal only after it.
    pub(crate) fn take_setup_move(&mut self, position: &Chess, options: &ReadOptions) {
        let is_open = self.first_move.is_none() && !self.moves.is_empty();
        let Some(setup) = field(&self.report.meta, &SET_UP).filter(|_| is_open) else { return };
        let whole = [split_first_moves(setup, 1), self.moves.clone()].concat();
        if !self.is_legal(&self.moves, position, options)
            && self.is_legal(&whole, position, options)
        {
            (self.moves, self.first_move) = (whole, Some(FirstMove::Setup));
            self.move_lines.clear();
        }
    }
}
