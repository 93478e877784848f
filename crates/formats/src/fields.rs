//! What the names of columns, tags and keys mean.

use keymove_core::{
    FirstMove, parse_move,
    shakmaty::{Chess, Move},
    split_moves,
};
pub(crate) use keymove_report::filter::is_called;

/// Starts the name of every field that Keymove adds to a CSV or PGN file.
pub(crate) const PREFIX: &str = "Keymove";
pub(crate) const ID: &str = "KeymoveId";
pub(crate) const FIRST_MOVE: &str = "KeymoveFirstMove";
pub(crate) const ATTEMPT: &str = "attempt";
pub(crate) const STIPULATION: &str = "Stipulation";
pub(crate) const INTENDED: &str = "IntendedSolutions";
pub(crate) const ERROR: &str = "KeymoveError";
pub(crate) const WARNINGS: &str = "KeymoveWarnings";
/// Says what puzzle the results in the other fields were computed from.
pub(crate) const FINGERPRINT: &str = "KeymoveFingerprint";
/// Holds, as a JSON object, the fields for which a CSV file has no column.
pub(crate) const OTHER: &str = "KeymoveOther";
/// The change that makes a twin, in its file's words.
pub(crate) const TWIN: &str = "Twin";
/// The board of a diagram that is not itself for solving, which each of its twins carries.
pub(crate) const ZERO_POSITION: &str = "ZeroPosition";
/// Ends the id of a duplex's second half.
pub(crate) const DUPLEX: &str = "-duplex";
/// The options of an Olive file that do not change the task, such as `SetPlay`.
pub(crate) const OLIVE_OPTIONS: &str = "OliveOptions";
pub(crate) const TOURNEY: &str = "Tourney";
/// Olive's name for the source's own tourney.
pub(crate) const DITTO: &str = "ditto";
pub(crate) const TOURNEY_DATE: &str = "TourneyDate";
pub(crate) const JUDGES: &str = "Judges";

/// The part of a puzzle that a field states.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Role {
    Id,
    Fen,
    Moves,
    FirstMove,
    Stipulation,
    Intended,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Id, Self::Fen, Self::Moves, Self::FirstMove, Self::Stipulation, Self::Intended];

    /// The names that it goes by, the most specific first.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["keymoveid", "puzzleid", "id", "problemid"],
            Self::Fen => {
                &["fen", "fenstring", "puzzlefen", "startfen", "initialfen", "epd", "fenbefore"]
            }
            Self::Moves => {
                &["moves", "mainline", "solution", "solutionmoves", "movesuci", "movessan", "pv"]
            }
            Self::FirstMove => &["keymovefirstmove"],
            Self::Stipulation => &["stipulation", "stip"],
            Self::Intended => &["intendedsolutions"],
        }
    }

    /// Which of `names` has this role.
    pub fn find<'a>(self, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        self.names()
            .iter()
            .find_map(|wanted| names.clone().position(|name| is_called(name, wanted)))
    }
}

pub(crate) fn first_move_name(first_move: FirstMove) -> &'static str {
    match first_move {
        FirstMove::Setup => "setup",
        FirstMove::Solution => "solution",
    }
}

/// `name`, or `name_2`, `name_3`... if it is taken.
pub(crate) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    for count in 2.. {
        if !is_taken(&candidate) {
            break;
        }
        candidate = format!("{name}_{count}");
    }
    candidate
}

/// Whether a spreadsheet would run `cell` as a formula, were it not for any apostrophes before it.
pub(crate) fn needs_formula_guard(cell: &str) -> bool {
    let bare = cell.trim_start_matches('\'');
    let is_number = bare.parse::<f64>().is_ok_and(f64::is_finite);
    bare.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number
}

/// Whether a record's fields name a composer.
pub(crate) fn has_author(fields: &keymove_report::Meta) -> bool {
    let is_author = |name: &str| is_called(name, "author") || is_called(name, "composer");
    fields.iter().any(|(name, value)| is_author(name) && !value.trim().is_empty())
}

/// `first` as it is written among the moves that EPD's `am` says to avoid, if it is one of them.
pub(crate) fn avoided(
    fields: &keymove_report::Meta,
    position: &Chess,
    first: Move,
) -> Option<String> {
    split_moves(fields.get("am")?).into_iter().find(|it| parse_move(position, it) == Ok(first))
}
