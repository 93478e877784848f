//! Help for a pupil who is stuck, from wherever the pupil's right moves have led.

use clap::{Args, ValueEnum};
use keymove_core::{
    Puzzle,
    motif::role_name,
    notation, parse_line,
    shakmaty::{Chess, Move, Position},
};
use keymove_formats::Input;
use keymove_report::Uci;
use keymove_tactics::{Analyst, Effort};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    lesson,
    training::{Credit, Sitting},
};
use crate::ops::{Errand, Host, Reply, RequestError};

/// How much is given away.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Help {
    /// What to look for
    Idea,
    /// Which man moves
    Piece,
    /// The move
    Move,
    /// Nothing: the pupil gives up
    Solution,
}

/// Help with the next move.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Hint {
    text: String,
    /// Where the man stands that is to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<String>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    played: Option<Uci>,
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<Credit>,
}

/// A pupil's call for help.
#[derive(Args)]
pub(in crate::ops) struct AskHint {
    /// How much to give away; with more than the idea, the puzzle counts as not solved
    #[arg(long, default_value = "idea")]
    help: Help,
    #[command(flatten)]
    sitting: Sitting,
}

impl Errand for AskHint {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, record) = self.sitting.puzzle.open(host)?;
        let (analyzer, budget) = (host.analyzer(lesson::plan())?, host.budget());
        let (mut record, _) = lesson::learn(record, Some(&library), &analyzer, &budget);
        let no_hint = || RequestError::Option("no hint was found here".into());
        let puzzle = record
            .puzzle()
            .filter(|_| lesson::flaw(&record).is_none())
            .ok_or_else(no_hint)?
            .clone();
        let played = parse_line(puzzle.position(), &self.sitting.attempt)
            .map_err(|error| RequestError::Option(error.in_words()))?;
        let mut hint = Hint { text: String::new(), square: None, played: None, credit: None };
        if self.help != Help::Solution {
            let rest = rest_of(&puzzle, &played);
            if !played.is_empty() && (self.help == Help::Idea || rest.line().is_empty()) {
                record = lesson::analysed(rest.clone().into(), &analyzer, &budget);
            }
            let found = rest.line().first().or(record.puzzle().and_then(|it| it.line().first()));
            let next =
                found.copied().or_else(|| best_move(rest.position(), host)).ok_or_else(no_hint)?;
            let (from, _) = notation::squares(next);
            let idea = record.report.answer.map(|it| it.hint).filter(|it| !it.is_empty());
            hint.text = match self.help {
                Help::Piece => format!("Move the {} on {from}.", role_name(next.role())),
                Help::Move => format!("Play {}.", puzzle.signs().san(rest.position(), next)),
                Help::Idea | Help::Solution => {
                    idea.unwrap_or("Look at every check, capture and threat.".into())
                }
            };
            hint.square = (self.help != Help::Idea).then(|| from.to_string());
            hint.played = (self.help == Help::Move).then(|| next.into());
        }
        if self.help != Help::Idea {
            let moves = Vec::from_iter(played.into_iter().map(Uci::from));
            hint.credit = Some(self.sitting.record(&library, false, &moves)?);
        }
        Ok(Reply::for_a_page([hint]))
    }
}

/// What is left of a puzzle after some right moves, with the rest of its line if they are the line's.
fn rest_of(puzzle: &Puzzle, played: &[Move]) -> Puzzle {
    let mut position = puzzle.position().clone();
    played.iter().for_each(|&m| position.play_unchecked(m));
    let mut rest = Puzzle::new(position);
    rest.stipulation = match puzzle.study() {
        Some(_) => puzzle.stipulation,
        None => puzzle.stipulation.and_then(|task| task.after(played.len())),
    };
    // Its moves were legal in the whole line.
    _ = rest.set_line(puzzle.line().strip_prefix(played).unwrap_or_default().to_vec());
    rest
}

/// For a position in which so many moves win that it holds no tactic.
fn best_move(position: &Chess, host: &Host) -> Option<Move> {
    let engine = host.any_engine();
    let mut analyst = Analyst::within(engine.engine_for(position), host.budget()).ok()?;
    Some(analyst.best(position, Effort::nodes(100_000)).ok()??.played)
}
