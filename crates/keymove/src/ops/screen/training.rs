//! Solving at a screen: the next puzzle, the verdict on each move, and the lesson after.

use clap::Args;
use keymove_core::{Puzzle, color_name, notation};
use keymove_formats::{Input, Record};
use keymove_report::{Check, Mark, MomentKind, Uci};
use keymove_store::{Library, NewAttempt};
use keymove_words::screen;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    lesson::{self, held},
    presentation::{Posed, Presentation, plays_both_sides},
};
use crate::{
    analysis::Plan,
    library::{Picker, Register, now, result_of},
    ops::{
        Errand, Host, Reply, RequestError, args::LibraryArgs, booklet::Stock, requests::OnInputs,
    },
};

/// Of so many flawed puzzles in a row, the next is not looked for.
const MOST_PASSED_OVER: usize = 200;

/// A puzzle to solve.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Exercise {
    /// Its number in the library.
    number: i64,
    posed: Posed,
    /// For a moment of a game, what is to be found in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<String>,
    /// Whether the pupil has tried it before, so that it is not rated.
    is_repeat: bool,
}

fn story(record: &Record) -> Option<String> {
    let (origin, puzzle) = record.report.origin.as_ref().zip(record.puzzle())?;
    let question = match origin.kind? {
        MomentKind::Allowed => format!("What has {}'s move allowed?", color_name(!puzzle.solver())),
        MomentKind::Chance if !origin.found => {
            let played = origin.played?.to_move(puzzle.position())?;
            format!(
                "The game went on {}. What did that miss?",
                notation::numbered(puzzle.position(), played)
            )
        }
        _ => return None,
    };
    Some(format!("From {}. {question}", screen::credit(&record.report)))
}

/// What a pupil should solve next.
#[derive(Args)]
pub(in crate::ops) struct NextExercise {
    /// The pupil
    #[arg(long, value_name = "NAME")]
    pupil: String,
    /// Not the puzzles of these numbers
    #[arg(long, value_name = "N", value_delimiter = ',')]
    skip: Vec<u32>,
    #[command(flatten)]
    on: OnInputs,
}

impl Errand for NextExercise {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let stock = Stock::open(&self.on, &[], host)?;
        let (library, register) = (&stock.library, Register::of(&stock.library));
        let pupil = register.find(&self.pupil)?;
        let exercise = |number: i64, record: &Record| -> Result<Reply, RequestError> {
            let is_repeat = library.attempts(pupil.id)?.iter().any(|it| it.made.puzzle == number);
            let posed = record.puzzle().map(|puzzle| Posed::of(&record.report, puzzle));
            Ok(Reply::for_a_page(posed.map(|posed| Exercise {
                number,
                posed,
                story: story(record),
                is_repeat,
            })))
        };
        if let Some(&number) = self.on.shelf.number.first() {
            return exercise(number.into(), &held(library, number, &stock.query.collections)?);
        }
        stock.rate_enough()?;
        let mut picker = Picker::for_pupil(&register, &pupil, stock.query.clone(), now())?;
        for _ in 0..self.skip.len() + MOST_PASSED_OVER {
            let Some(&number) = picker.next(1)?.first() else { break };
            let is_skipped = self.skip.iter().any(|&it| i64::from(it) == number);
            let record = stock.records([number])?.pop();
            if let Some(record) = record.filter(|it| !is_skipped && lesson::flaw(it).is_none()) {
                return exercise(number, &record);
            }
        }
        Ok(Reply::for_a_page::<Exercise>([]))
    }
}

/// One puzzle of the library.
#[derive(Args)]
pub(in crate::ops) struct ShowLesson {
    /// The puzzle's number in the library
    #[arg(long, value_name = "N")]
    number: u32,
    /// The collection whose source of it is meant
    #[arg(long, value_name = "NAME")]
    collection: Vec<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl ShowLesson {
    pub(super) fn open(&self, host: &Host) -> Result<(Library, Record), RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let record = held(&library, self.number, &self.collection)?;
        Ok((library, record))
    }
}

impl Errand for ShowLesson {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let ((library, record), analyzer) = (self.open(host)?, host.analyzer(lesson::plan())?);
        let (record, false_line) = lesson::learn(record, Some(&library), &analyzer, &host.budget());
        Ok(Reply::for_a_page(Presentation::of(record, false_line)))
    }
}

/// One pupil at one puzzle, from when it is set until it is left.
#[derive(Args)]
pub(super) struct Sitting {
    /// The pupil
    #[arg(long, value_name = "NAME")]
    pupil: String,
    /// Any text that is the same for all the requests of one go at the puzzle. Only its first result is recorded
    #[arg(long, value_name = "TEXT")]
    sitting: String,
    /// The moves so far, of both sides
    #[arg(long, value_name = "MOVES", default_value = "")]
    pub attempt: String,
    #[command(flatten)]
    pub puzzle: ShowLesson,
}

/// How a sitting has been recorded.
#[derive(Serialize, JsonSchema)]
pub(super) struct Credit {
    /// Whether it counts as solved: with no wrong move, and no hint but the idea.
    solved: bool,
    /// The pupil's rating now.
    rating: i32,
    /// What this request has done to it. There is none for a puzzle that was tried before.
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<i32>,
}

impl Sitting {
    pub fn record(
        &self,
        library: &Library,
        solved: bool,
        moves: &[Uci],
    ) -> Result<Credit, RequestError> {
        let register = Register::of(library);
        let mut attempt = NewAttempt::default();
        attempt.puzzle = self.puzzle.number.into();
        attempt.time = now();
        attempt.solved = solved;
        attempt.moves = Some(Vec::from_iter(moves.iter().map(Uci::to_string)).join(" "));
        attempt.moves.take_if(|moves| moves.is_empty());
        attempt.receipt = Some(format!("{} sitting {}", attempt.puzzle, self.sitting));
        library.at_once(|| {
            let pupil = register.find(&self.pupil)?;
            let skill = || register.progress(&pupil, now()).map(|it| it.rating);
            let (before, mut earlier) = (skill()?, library.attempts(pupil.id)?.into_iter());
            if let Some(first) = earlier.find(|it| it.made.receipt == attempt.receipt) {
                return Ok(Credit {
                    solved: first.made.solved,
                    rating: before.value,
                    change: None,
                });
            }
            register.record(&pupil, &[attempt])?;
            let after = skill()?;
            // The first attempts are rated again as more come, which may outweigh this one.
            let is_its_doing = |change: &i32| (*change >= 0) == solved || *change == 0;
            let change = (after.attempts > before.attempts).then_some(after.value - before.value);
            Ok(Credit { solved, rating: after.value, change: change.filter(is_its_doing) })
        })
    }
}

/// What comes of a move.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Turn {
    verdict: Mark,
    /// The same for the pupil. It never gives the solution away.
    text: String,
    /// The moves that stand, with the defender's reply to the last.
    line: Vec<Uci>,
    /// After those, a wrong move and its refutation.
    mistake: Vec<Uci>,
    /// Whether there is nothing left to find.
    is_over: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<Credit>,
}

impl Turn {
    fn of(check: Check, puzzle: &Puzzle) -> Self {
        let Check { verdict, mut moves, mut text, solved, reply, refutation, .. } = check;
        let mut mistake = Vec::new();
        match verdict {
            Mark::Wrong => {
                mistake.extend(moves.pop().into_iter().chain(refutation.into_iter().flatten()))
            }
            Mark::Unknown | Mark::Illegal => {
                moves.truncate(check.ply.unwrap_or(1) - 1);
            }
            _ if plays_both_sides(puzzle) && !solved => {
                let next = puzzle.solver() ^ (moves.len() % 2 == 1);
                text = format!("Right so far. Now find {}'s move.", color_name(next));
            }
            Mark::Alternative if solved => text = format!("Correct. {text}"),
            _ => moves.extend(reply),
        }
        Self { verdict, text, line: moves, mistake, is_over: solved, credit: None }
    }
}

/// A pupil's move.
#[derive(Args)]
pub(in crate::ops) struct TryMove {
    #[command(flatten)]
    sitting: Sitting,
}

impl Errand for TryMove {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, record) = self.sitting.puzzle.open(host)?;
        if let Some(flaw) = lesson::flaw(&record) {
            return Err(RequestError::Option(format!("this puzzle cannot be marked. {flaw}")));
        }
        let mut plan = Plan::check();
        plan.tactics.attempt = Some(self.sitting.attempt.clone());
        let record = lesson::without_false_line(&record).unwrap_or(record);
        let mut record = lesson::analysed(record, &host.analyzer(plan)?, &host.budget());
        let (Some(check), Some(puzzle)) = (record.report.check.take(), record.puzzle()) else {
            return Err(RequestError::Option("the move could not be judged: try it again".into()));
        };
        let settled = result_of(&check).ok();
        let credit = settled.map(|solved| self.sitting.record(&library, solved, &check.moves));
        let turn = Turn::of(check, puzzle);
        Ok(Reply::for_a_page([Turn { credit: credit.transpose()?, ..turn }]))
    }
}
