//! A record as its file states it.

mod check;

use keymove_core::{
    ContentHash, Diagram, FirstMove, Goal, Language, Stipulation,
    shakmaty::{Bitboard, Color, Square},
    text,
};
use keymove_report::{Report, Source};
use serde::{Deserialize, Serialize};

use crate::{
    Encoding,
    fault::Fault,
    fields::{self, Role},
    languages::Languages,
    limits::{Limit, MOST_FIELDS},
    read::{
        address::{fen_in_address, moves_in_address},
        movetext::Movetext,
        pgn,
        question::Question,
        study,
    },
    record::{Original, size_of_text, text_size},
    rights::ProblemRules,
};

/// What the user says about every record, over what the files say.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whose move a line starts with. Keymove's own output states it, and is believed.
    pub first_move: Option<FirstMove>,
    /// The task.
    pub stipulation: Option<Stipulation>,
    /// How many solutions are intended.
    pub intended_solutions: Option<usize>,
    /// The rooks that may castle, if they and their king are at home.
    pub castling: Option<Bitboard>,
    /// The en passant square, or that there is none.
    pub en_passant: Option<Option<Square>>,
    /// Whether series-movers and fairy conditions are kept for printing, and not refused.
    pub keeps_other_tasks: bool,
    /// The column, tag or key that holds the solution.
    pub moves_field: Option<String>,
    /// Whose piece letters the moves have.
    pub language: Option<Language>,
    /// That of the files, for whoever [opens](crate::Reader::open_as) them.
    pub encoding: Option<Encoding>,
}

impl ReadOptions {
    /// Whether an earlier run's results may no longer hold.
    pub(crate) fn changes_the_task(&self) -> bool {
        self.stipulation.is_some() || self.castling.is_some() || self.en_passant.is_some()
    }
}

/// How to tell who solves, when nothing states it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Convention {
    /// The side to move, unless the other side gives mate.
    #[default]
    SideToMove,
    /// An even number of plies starts with the set-up move.
    Lichess,
    /// The same, as a guess that the user is told of.
    LichessAssumed,
}

/// One record, split from its file but not yet checked. Its serialised form is only for
/// [`Parcels`](crate::Parcels), and may change in any release.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The id, the source, the input's own fields, and any earlier analyses.
    pub(crate) report: Report,
    pub(crate) original: Original,
    pub(crate) fen: Option<String>,
    pub(crate) moves: Vec<String>,
    /// The line of the file that each move is on, where a record spans several.
    pub(crate) move_lines: Vec<u64>,
    /// The name and the text of the key or tag that the moves are from.
    pub(crate) line_key: Option<(String, String)>,
    pub(crate) languages: Languages,
    /// Whether a null move hands the first move to the other side.
    pub(crate) starts_with_pass: bool,
    /// The result that follows the moves.
    pub(crate) result: Option<String>,
    pub(crate) question: Option<Question>,
    /// Whether its table has had a line with an odd number of moves.
    pub(crate) is_among_odd_lines: bool,
    pub(crate) first_move: Option<FirstMove>,
    pub(crate) convention: Convention,
    pub(crate) stipulation: Option<String>,
    /// Whether a study's task is said to be Black's, or White's.
    pub(crate) is_blacks_task: Option<bool>,
    pub(crate) intended_solutions: Option<usize>,
    pub(crate) rules: Option<ProblemRules>,
    /// Whether it starts from the opening position and sets no task.
    pub(crate) is_game: bool,
    /// The task with its fairy conditions, if they are all that is wrong with the entry.
    pub(crate) fairy_task: Option<String>,
    /// A stored record's own FEN, where its set-up move should lead.
    pub(crate) fen_after_setup: Option<String>,
    /// Whether that FEN is the record itself, as in EPD, and so is believed where they differ.
    #[serde(default)]
    pub(crate) is_setup_secondary: bool,
    /// Whether its id is only its ordinal.
    #[serde(default)]
    pub(crate) is_numbered: bool,
    /// Whether Keymove has had it before, as its `key` shows.
    pub(crate) is_stored: bool,
    /// The length of the JSON that a stored record's analyses came from.
    pub(crate) stored_size: usize,
    /// Set by checking, once the FEN is read.
    #[serde(skip)]
    diagram: Option<Diagram>,
}

impl Entry {
    pub(crate) fn at(line: u64) -> Self {
        let mut report = Report::new("");
        report.source = Some(Source::new("", line));
        Self { report, ..Self::default() }
    }

    /// Marks the entry bad. The first cause found is the one reported.
    pub(crate) fn fail(&mut self, fault: impl Into<Fault>) {
        if self.report.error.is_none() {
            self.report.set_error(&fault.into());
        }
    }

    pub(crate) fn failed(line: u64, fault: impl Into<Fault>) -> Self {
        let mut entry = Self::at(line);
        entry.fail(fault);
        entry
    }

    /// Keeps one of the input's own fields, under a name that no earlier one has.
    pub(crate) fn keep(&mut self, name: &str, value: impl Into<String>) {
        let meta = &mut self.report.meta;
        if meta.len() >= MOST_FIELDS {
            return self.fail(Limit::Fields);
        }
        meta.insert(fields::unused_name(name, |name| meta.contains_key(name)), value.into());
    }

    /// Takes a field that states part of the puzzle.
    pub(crate) fn state(&mut self, role: Role, value: &str) {
        let value = value.trim();
        match role {
            _ if value.is_empty() => {}
            Role::Id => self.report.id = value.into(),
            Role::Fen => {
                self.fen = Some(fen_in_address(value).unwrap_or(value.into()));
                moves_in_address(value).into_iter().for_each(|moves| self.keep("moves", moves));
            }
            Role::Moves => {
                let Movetext { mut moves, notes } = Movetext::of(value);
                self.starts_with_pass = moves.first().is_some_and(|first| pgn::is_pass(first));
                self.moves = moves.split_off(self.starts_with_pass.into());
                if !notes.is_empty() && !matches!(self.original, Original::Row { .. }) {
                    self.original = Original::Notes(notes);
                }
            }
            Role::Stipulation => match study::task_stated(value) {
                Some((goal, solver)) => self.set_study(goal, Some(solver)),
                // An apostrophe keeps a spreadsheet from taking `=2` for a formula.
                None => self.stipulation = Some(value.trim_start_matches('\'').into()),
            },
            Role::Intended => self.intended_solutions = intended_count(value),
            Role::FirstMove => {
                let named = |&first: &_| value.eq_ignore_ascii_case(fields::first_move_name(first));
                self.first_move = [FirstMove::Setup, FirstMove::Solution].into_iter().find(named);
                if self.first_move.is_none() {
                    let name = fields::FIRST_MOVE;
                    self.fail(Fault::Malformed(format!("{name} must be setup or solution")));
                }
            }
        }
    }

    pub(crate) fn set_study(&mut self, goal: Goal, solver: Option<Color>) {
        self.stipulation = Stipulation::study(goal).map(|task| task.to_string());
        self.is_blacks_task = solver.map(Color::is_black);
    }

    /// Moves the kept fields that have one of these roles into the puzzle's statement.
    pub(crate) fn state_kept(&mut self, roles: &[Role]) {
        for &role in roles {
            let found = role.find(self.report.meta.keys().map(String::as_str));
            if let Some((name, value)) =
                found.and_then(|at| self.report.meta.shift_remove_index(at))
            {
                self.state(role, &value);
                if role == Role::Moves {
                    self.line_key = Some((name, value));
                }
            }
        }
    }

    /// Takes a stored report, whose moves and stipulation have been stated already.
    pub(crate) fn restore(&mut self, mut report: Report) {
        (self.fen, self.first_move) = (report.fen.take(), Some(FirstMove::Solution));
        if let Some(setup) = report.setup.take() {
            self.fen_after_setup = self.fen.replace(setup.fen);
            self.first_move = Some(FirstMove::Setup);
            self.moves.insert(0, setup.played.to_string());
        }
        // A puzzle that one command could not process may suit the next.
        if self.fen.is_some() {
            report.take_error();
        }
        self.intended_solutions = report.intended_solutions;
        self.is_stored = report.key.is_some();
        self.report = report;
    }

    /// The entry that a stored report describes, with its PGN comments and variations, each after
    /// so many plies.
    pub fn stored(report: Report, notes: Vec<(usize, String)>) -> Self {
        let mut entry = Self {
            moves: report.moves.iter().flatten().map(ToString::to_string).collect(),
            stipulation: report.stipulation.map(|task| task.to_string()),
            original: if notes.is_empty() { Original::None } else { Original::Notes(notes) },
            ..Self::default()
        };
        entry.restore(report);
        entry
    }

    /// Says that it was once a row of a table with these [columns](crate::Record::columns).
    #[must_use]
    pub fn with_columns(mut self, columns: Vec<String>) -> Self {
        if !columns.is_empty() {
            self.original = Original::Columns(columns);
        }
        self
    }

    /// Whether it is a whole game, and not a puzzle.
    pub fn is_game(&self) -> bool {
        self.is_game
    }

    /// About how many bytes it takes, for whoever holds many.
    pub fn size(&self) -> usize {
        let statement = self.moves.iter().chain(&self.fen).chain(&self.stipulation);
        size_of::<Self>()
            + statement.chain(&self.fairy_task).map(size_of_text).sum::<usize>()
            + text_size(&self.report)
            + self.original.text_size()
            + self.line_key.iter().map(|(_, text)| size_of_text(text)).sum::<usize>()
            + self.stored_size
    }

    /// A hash of what it states, wherever it stands in whatever file. Journals store it, so the
    /// recipe is frozen.
    pub fn content_hash(&self) -> ContentHash {
        let fields = self.report.meta.iter().flat_map(|(name, value)| [name, value]);
        let statement = self.fen.iter().chain(&self.stipulation).chain(&self.moves);
        let notes = match &self.original {
            Original::Notes(notes) => &notes[..],
            Original::None | Original::Asides(_) | Original::Row { .. } | Original::Columns(_) => {
                &[]
            }
        };
        ContentHash::of_parts(fields.chain(statement).chain(notes.iter().map(|(_, note)| note)))
    }
}

/// Reads "2", or a problemists' pattern such as "2.1.1.1", whose product is the count.
fn intended_count(written: &str) -> Option<usize> {
    let written = text::plain(written);
    let factors = written.split(['.', ';', ' ']).filter(|factor| !factor.is_empty());
    let mut counts = factors.map_while(|factor| factor.parse::<usize>().ok());
    let first = counts.next()?;
    counts.try_fold(first, usize::checked_mul).filter(|&count| count > 0)
}
