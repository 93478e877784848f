//! A puzzle made ready for a library, which any thread may do.

use keymove_core::{
    Puzzle, PuzzleKey, Theme,
    shakmaty::{Board, Position},
    text::spreadsheet_number,
};
use keymove_report::{KnownRating, Meta, RatingBasis, Report, Source, filter::field};

use crate::{
    Mark, analyses,
    row::{Row, json, shape_of},
    terms::Terms,
};

/// How a file wrote a record, beyond what its report has.
#[derive(Debug, Clone, Copy, Default)]
pub struct Writing<'a> {
    /// A PGN's comments and variations, each after so many plies of the main line.
    pub notes: &'a [(usize, String)],
    /// The names of all the columns of a table.
    pub columns: &'a [String],
    /// Whether its id is only its ordinal, which changes when the file is edited.
    pub is_numbered: bool,
}

/// A puzzle on its way into a library.
#[derive(Debug, Clone)]
pub struct Accession {
    pub(crate) key: [u8; 16],
    pub(crate) shape: i64,
    pub(crate) board: Board,
    pub(crate) row: Row,
    pub(crate) id: String,
    pub(crate) is_numbered: bool,
    pub(crate) source: Source,
    pub(crate) headings: String,
    pub(crate) cells: String,
    pub(crate) notes: Option<String>,
    pub(crate) words: Terms,
    pub(crate) analyses: Option<String>,
}

const RATING_FIELDS: &[&str] = &["rating", "puzzlerating"];

/// The rating among a file's own fields. A figure that no puzzle could be rated, such as three
/// stars, is none. One that Keymove has written there counts as the network's.
pub fn stated_rating(fields: &Meta) -> Option<KnownRating> {
    let number = |names: &[&str], range: std::ops::RangeInclusive<f64>| {
        let value = spreadsheet_number(field(fields, names)?)?;
        range.contains(&value).then(|| value.round() as i32)
    };
    let rating = |names, deviations, basis| {
        let value = number(names, 100.0..=4000.0)?;
        Some(KnownRating::new(value, number(deviations, 1.0..=1000.0), basis))
    };
    let is_on_scale =
        field(fields, &["keymovescale"]).is_none_or(|it| it == keymove_report::LICHESS_SCALE);
    rating(RATING_FIELDS, &["ratingdeviation", "rd"], RatingBasis::File).or_else(|| {
        rating(&["keymoverating"], &["keymovesd"], RatingBasis::Network).filter(|_| is_on_scale)
    })
}

/// Whether a file's own fields have a rating that [`stated_rating`] cannot take.
pub fn has_unread_rating(fields: &Meta) -> bool {
    field(fields, RATING_FIELDS).is_some()
        && stated_rating(fields).is_none_or(|it| it.basis != RatingBasis::File)
}

/// The themes among a file's own fields, by Lichess's names. Those that it has no name for are left out.
pub fn stated_themes(fields: &Meta) -> Option<Vec<String>> {
    let theme = |name: &str| Theme::from_lichess(name).or_else(|| name.parse().ok());
    let mut themes = Vec::new();
    // "discovered attack, pin" has two themes, and so has "fork short".
    for phrase in field(fields, &["themes", "theme", "motifs", "motif"])?.split([',', ';', '|']) {
        let exact: Option<Vec<_>> = phrase.split_whitespace().map(Theme::from_lichess).collect();
        themes.extend(
            exact
                .or_else(|| Some(vec![theme(phrase)?]))
                .unwrap_or_else(|| phrase.split_whitespace().filter_map(theme).collect()),
        );
    }
    let mut names =
        Vec::from_iter(themes.into_iter().filter_map(Theme::on_lichess).map(String::from));
    names.sort();
    names.dedup();
    (!names.is_empty()).then_some(names)
}

pub(crate) fn headings(fields: &Meta, columns: &[String]) -> String {
    json(&(Vec::from_iter(fields.keys()), columns))
}

impl Accession {
    /// `puzzle` as its file states it, with the id, the fields and the analyses of `report`. Its
    /// rating and its themes are those of the report's `library`, or else the network's.
    pub fn new(puzzle: &Puzzle, report: &Report, writing: Writing) -> Self {
        let (mut row, board) = (Row::of(puzzle), puzzle.position().board());
        if let Some(stated) = &report.library {
            row.first_rating = stated.rating;
            row.themes = stated.themes.as_ref().map(|themes| themes.join(" "));
            row.are_themes_stated = row.themes.is_some();
        }
        analyses::inform(&mut row, report);
        let mut words = Terms::default();
        words.add_words(&report.id, &report.meta);
        Self {
            key: PuzzleKey::of(puzzle).hash().to_bytes(),
            shape: shape_of(board),
            board: board.clone(),
            row,
            id: report.id.clone(),
            is_numbered: writing.is_numbered,
            source: report.source.clone().unwrap_or_default(),
            headings: headings(&report.meta, writing.columns),
            cells: json(&Vec::from_iter(report.meta.values())),
            notes: (!writing.notes.is_empty()).then(|| json(&writing.notes)),
            words,
            analyses: analyses::worth_keeping(report).map(|it| json(&it)),
        }
    }

    /// Whether its file or its analyses have given it themes.
    pub fn has_themes(&self) -> bool {
        self.row.themes.is_some()
    }

    /// Gives it the themes that its line shows.
    pub fn set_themes(&mut self, themes: &[&str]) {
        self.row.themes = Some(themes.join(" "));
    }

    /// Gives it the marks of its play.
    pub fn set_marks(&mut self, marks: Vec<Mark>) {
        self.row.marks = marks;
    }

    /// About how many bytes it takes, for whoever holds many.
    pub fn size(&self) -> usize {
        let texts =
            [&self.row.fen, &self.row.moves, &self.source.file, &self.headings, &self.cells];
        let texts = texts.into_iter().chain(&self.notes).chain(&self.analyses);
        size_of::<Self>() + self.words.len() + texts.map(|text| text.capacity()).sum::<usize>()
    }
}
