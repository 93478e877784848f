//! The notes of a study's solution.

use keymove_core::{Goal, text::listed_up_to};
use keymove_report::Solution;

/// Of more moves, a sentence gives the count.
const MOST_NAMED: usize = 4;

/// What a solution's notes say.
pub(crate) enum Note {
    /// The engine's best first move, with which it sees no way to the goal.
    NoKeySeen(String),
    /// A move of the line that is neither upheld nor refuted, and the reply that it is in doubt after.
    Unconfirmed(String, Option<String>),
    /// The solver's last move that is the only one.
    ExactUpTo(String),
    /// Why a move before the surest failure seems to fail too.
    FailsEarlier(String),
    /// A first move that wins, where the task is to draw.
    EvenWins(String),
    OutOfBudget,
    TooLong,
    KeyAlone,
    MissingTables(Vec<String>),
}

impl Note {
    pub fn add_to(self, solution: &mut Solution, goal: Goal) {
        let (code, text) = self.worded(goal);
        solution.notes.push(text);
        solution.note_codes.push(code.into());
    }

    /// Its code and its text.
    pub fn worded(self, goal: Goal) -> (&'static str, String) {
        let goal = goal.name();
        match self {
            Self::NoKeySeen(best) => (
                "key-unconfirmed",
                format!(
                    "the engine likes {best} best, but sees no {goal}; more --nodes may find one"
                ),
            ),
            Self::Unconfirmed(own, reply) => {
                let after = reply.map_or(String::new(), |reply| format!(" {reply}"));
                (
                    "move-unconfirmed",
                    format!("the engine cannot tell whether {own}{after} is a {goal}"),
                )
            }
            Self::ExactUpTo(last) => (
                "exact-up-to",
                format!("the play is exact up to {last}, and after that other moves {goal} too"),
            ),
            Self::FailsEarlier(why) => {
                let why = why.trim_end_matches('.');
                (
                    "fails-earlier",
                    format!(
                        "test it again once that is mended, since the engine doubts an earlier move too: {why}"
                    ),
                )
            }
            Self::EvenWins(key) => {
                ("even-wins", format!("{key} even wins, though the task is to draw"))
            }
            Self::OutOfBudget => {
                ("budget-ended", "the budget ended before the study was tested".into())
            }
            Self::TooLong => (
                "line-too-long",
                format!("a line of more than {} plies is not tested", super::MOST_PLIES),
            ),
            Self::KeyAlone => ("key-alone", "only a key was looked for".into()),
            Self::MissingTables(files) => (
                "missing-table",
                format!(
                    "the Syzygy set is incomplete, so it proves nothing here: it lacks {}",
                    some_of(files)
                ),
            ),
        }
    }
}

pub(super) fn some_of(names: Vec<String>) -> String {
    listed_up_to(names, MOST_NAMED)
}
