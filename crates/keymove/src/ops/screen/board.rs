//! Whatever is pasted beside a board: a position, a problem, a study or a game.

use clap::{Args, ValueEnum};
use keymove_core::{MoveError, Puzzle, color_name, parse_moves, shakmaty::Position, split_moves};
use keymove_formats::{Input, ReadError, Reader, Record};
use keymove_report::Uci;
use keymove_store::Library;
use keymove_words::screen::{self, plainly};
use schemars::JsonSchema;
use serde::Serialize;

use super::{game::Game, lesson, presentation::Presentation};
use crate::{
    analysis::Plan,
    ops::{
        Errand, Host, Reply, RequestError,
        args::{LibraryArgs, ReadArgs},
    },
};

/// Of a text's entries, so many can be chosen among.
const MOST_ENTRIES: usize = 500;
/// A line with no task that is longer than this is the rest of a game.
const LONGEST_TACTIC: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// Its moves are to be walked through
    Game,
    /// Its moves are a solution; of a whole game, the final combination is
    Puzzle,
}

/// One entry of a text, or one puzzle of the library.
#[derive(Args)]
pub(in crate::ops) struct Subject {
    /// Which of the text's entries, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    entry: usize,
    /// The puzzle of this number in the library, in place of a text
    #[arg(long, value_name = "N")]
    number: Option<u32>,
    /// The collection whose source of it is meant
    #[arg(long, value_name = "NAME")]
    collection: Vec<String>,
    /// What to take it for [default: told from its moves]
    #[arg(long, value_name = "KIND")]
    take_as: Option<Kind>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    library: LibraryArgs,
}

/// A record, with the titles of all the text's entries, or with its library.
pub(super) struct Found {
    pub record: Record,
    titles: Vec<String>,
    library: Option<Library>,
}

fn refusal(cause: impl Into<String>) -> RequestError {
    RequestError::Option(cause.into())
}

/// A text has no name, and a single line no number.
fn unreadable(error: ReadError) -> RequestError {
    match error {
        ReadError::Unrecognised { .. } => refusal(
            "this is no position, game or problem that Keymove can read: paste a FEN, a PGN, or a \
             problem in Popeye's or Olive's notation",
        ),
        other => other.into(),
    }
}

impl Subject {
    pub(super) fn find(&self, inputs: Vec<Input>, host: &Host) -> Result<Found, RequestError> {
        if let Some(number) = self.number {
            let library = self.library.open_existing(&[], host)?;
            let record = lesson::held(&library, number, &self.collection)?;
            return Ok(Found { record, titles: Vec::new(), library: Some(library) });
        }
        let (mut titles, mut chosen) = (Vec::new(), None);
        for input in inputs {
            for entry in Reader::open(input).map_err(unreadable)?.take(MOST_ENTRIES) {
                let record = entry?.check(&self.read.options());
                let task =
                    record.puzzle().filter(|_| record.game().is_none()).map(screen::short_task);
                let parts = [screen::credit(&record.report)].into_iter().chain(task);
                let title = Vec::from_iter(parts.filter(|it| !it.is_empty())).join(": ");
                chosen = chosen.or((titles.len() == self.entry).then_some(record));
                titles.push(format!("{}. {title}", titles.len() + 1));
            }
        }
        let record = chosen.ok_or_else(|| refusal("there is no position in this text"))?;
        Ok(Found { record, titles, library: None })
    }

    fn is_game(&self, record: &Record) -> bool {
        let is_long = |it: &Puzzle| it.stipulation.is_none() && it.line().len() > LONGEST_TACTIC;
        let seems_one = record.game().is_some() || record.puzzle().is_some_and(is_long);
        self.take_as.map_or(seems_one, |kind| kind == Kind::Game)
    }
}

/// What one entry of a text has turned out to be: a puzzle, a game, or neither.
#[derive(Default, Serialize, JsonSchema)]
pub(in crate::ops) struct Explained {
    /// The title of each of the text's entries.
    entries: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Presentation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Game>,
    /// Why it is neither, or why a game breaks off.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Whether it is a part of a game that has players and several moves, and no solution in them.
fn has_only_been_played(record: &Record) -> bool {
    let report = &record.report;
    let has = |tag: &str| report.meta.get(tag).is_some_and(|name| name != "?");
    report.stipulation.is_none()
        && report.library.is_none()
        && has("White")
        && has("Black")
        && report.moves.iter().flatten().count() > 3
        && report.verification.as_ref().is_some_and(|it| !it.wins && !it.unique)
}

/// Everything that Keymove can say about one entry.
#[derive(Args)]
pub(in crate::ops) struct Explain {
    #[command(flatten)]
    subject: Subject,
}

impl Errand for Explain {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let Found { mut record, titles, library } = self.subject.find(inputs, host)?;
        let mut explained = Explained { entries: titles, ..Explained::default() };
        if let Some(start) =
            record.before_bad_move().filter(|it| it.report.moves.iter().flatten().count() > 1)
        {
            explained.error = record.error_in_words().map(|cause| plainly(&cause));
            explained.game = Game::of(&start);
        } else if self.subject.is_game(&record) {
            explained.game = Game::of(&record);
        } else if record.puzzle().is_some() {
            let mut plan = Plan::analyze();
            plan.share_cores(host.threads.unwrap_or(std::num::NonZeroUsize::MIN));
            let (notice, analyzer) = (record.notice().map(String::from), host.analyzer(plan)?);
            let false_line;
            (record, false_line) =
                lesson::learn(record, library.as_ref(), &analyzer, &host.budget());
            if let Some(notice) = notice {
                record.report.warn(notice);
            }
            if self.subject.take_as.is_none() && has_only_been_played(&record) {
                explained.game = Game::of(&record);
            } else {
                explained.puzzle = Presentation::of(record.clone(), false_line);
            }
        }
        if explained.puzzle.is_none() && explained.game.is_none() {
            let cause = record.error_in_words().unwrap_or("it does not end in mate".into());
            explained.error = Some(plainly(&cause));
        }
        Ok(Reply::for_a_page([explained]))
    }
}

/// A move that has been read.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Typed {
    #[serde(rename = "move")]
    played: Uci,
}

/// One move, as someone has typed it.
#[derive(Args)]
pub(in crate::ops) struct ReadMove {
    /// The position
    #[arg(long, value_name = "FEN")]
    fen: String,
    /// The move, in any notation
    #[arg(long, value_name = "MOVE")]
    typed: String,
}

impl Errand for ReadMove {
    fn run(&self, _: Vec<Input>, _: &Host) -> Result<Reply, RequestError> {
        let puzzle =
            Puzzle::from_text(&self.fen, "").map_err(|error| refusal(error.to_string()))?;
        let [written] = &split_moves(&self.typed)[..] else {
            return Err(refusal("type one move, such as Nf3"));
        };
        // A phone's keyboard gives a capital where none is meant, and none where one is.
        let mut other_case = written.clone();
        if let Some(first) = other_case.get_mut(..1) {
            match first.starts_with(char::is_lowercase) {
                true => first.make_ascii_uppercase(),
                false => first.make_ascii_lowercase(),
            }
        }
        let read = |text: &str| parse_moves(puzzle.position(), [text]);
        let moves = read(written).or_else(|error| read(&other_case).map_err(|_| error));
        let side = color_name(puzzle.position().turn());
        let moves = moves.map_err(|error| match error.cause {
            MoveError::Illegal(_) => refusal(format!("{side} cannot play {} here", error.text)),
            MoveError::Malformed => refusal(format!("\"{}\" cannot be read as a move", error.text)),
            cause => refusal(format!("{} {cause}", error.text)),
        })?;
        Ok(Reply::for_a_page(moves.into_iter().map(|m| Typed { played: m.into() })))
    }
}
