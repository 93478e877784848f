//! A game to walk through, and its tactical moments.

use clap::Args;
use keymove_core::{Aside, Theme, notation, parse_moves, shakmaty::Chess, text::printable};
use keymove_formats::{Input, Record};
use keymove_report::{MomentKind, Report, Uci};
use keymove_words::screen::{self, plainly};
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Subject;
use crate::{
    games::review::{ReviewOptions, Reviewer},
    ops::{Errand, Host, Reply, RequestError},
};

/// A game to walk through.
#[derive(Serialize, JsonSchema)]
pub(super) struct Game {
    /// Its first position.
    fen: String,
    /// How many plies count as played there.
    first_ply: usize,
    moves: Vec<Uci>,
    /// The annotator's, in the order of the game.
    notes: Vec<GameNote>,
    /// The players, the event and the year.
    credit: String,
    /// The result, as its PGN has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    /// Whether it is a whole game that ends in mate, so that its finish can be taken as a puzzle.
    has_finish: bool,
    /// Whether it starts from a position of its own, so that its moves can be taken as a solution.
    is_a_part: bool,
    /// What was assumed or dropped in reading it.
    warnings: Vec<String>,
}

/// A mark, a comment or a variation.
#[derive(Default, Serialize, JsonSchema)]
struct GameNote {
    /// How many of the game's plies come before it. A variation is in place of the last of them.
    ply: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<&'static str>,
    variation: Vec<Uci>,
    text: String,
}

impl GameNote {
    /// A variation ends before any move that cannot be played, and says so.
    fn of(aside: Aside, positions: &[Chess]) -> Option<Self> {
        let parsed =
            parse_moves(positions.get(aside.after)?, aside.moves.iter().map(String::as_str));
        let (moves, fault) = match parsed {
            Ok(moves) => (moves, String::new()),
            Err(error) => (error.before().to_vec(), format!("({}) ", error.in_words())),
        };
        let variation = moves.into_iter().map(Uci::from).collect();
        Some(Self {
            ply: aside.after + 1,
            mark: None,
            variation,
            text: printable(&(fault + &aside.comment)),
        })
    }
}

impl Game {
    pub fn of(record: &Record) -> Option<Self> {
        let (puzzle, report, written) = (record.puzzle()?, &record.report, record.annotations());
        let (start, moves) = puzzle.from_start();
        let positions = notation::positions(start, &moves);
        let marks = written.marks.into_iter().map(|(ply, mark)| GameNote {
            ply,
            mark: Some(mark),
            ..GameNote::default()
        });
        let comments = written.comments.into_iter().map(|(ply, text)| GameNote {
            ply,
            text: printable(&text),
            ..GameNote::default()
        });
        let variations =
            written.variations.into_iter().filter_map(|it| GameNote::of(it, &positions));
        let mut notes = Vec::from_iter(
            marks.chain(comments).chain(variations).filter(|it| it.ply <= moves.len()),
        );
        notes.sort_by_key(|note| note.ply);
        let is_whole = record.game().is_some();
        Some(Self {
            fen: notation::fen(start),
            first_ply: notation::Numbering::default().ply(start),
            moves: moves.into_iter().map(Uci::from).collect(),
            notes,
            credit: screen::credit(report),
            result: report.meta.get("Result").filter(|it| *it != "*").map(|it| printable(it)),
            has_finish: is_whole && puzzle.mating_side().is_some(),
            // What is left of a broken record has no source.
            is_a_part: !is_whole && report.source.is_some(),
            warnings: report.warnings.iter().map(|it| plainly(it)).collect(),
        })
    }
}

/// A move of a game at which there was something to see.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Moment {
    /// How many of the game's plies come before it.
    ply: usize,
    /// Whether the player saw it.
    found: bool,
    /// What happened.
    text: String,
    /// The best play in its place; or if it `is_punished`, after it.
    line: Vec<Uci>,
    is_punished: bool,
}

impl Moment {
    /// A threat that was met, or a plain capture that was made, is no event.
    fn of(report: Report) -> Option<Self> {
        let record = Record::from_report(report);
        let (origin, puzzle) = record.report.origin.as_ref().zip(record.puzzle())?;
        let theme = origin.theme.as_deref().and_then(|theme| theme.parse().ok());
        let is_plain =
            matches!(theme, Some(Theme::FreeCapture | Theme::HangingPiece | Theme::Trade));
        let (line, text) = (record.report.moves.clone()?, origin.text.clone()?);
        let missed = Self { ply: origin.ply, found: false, text, line, is_punished: false };
        match (origin.kind?, origin.found) {
            (MomentKind::Allowed, _) => {
                Some(Self { ply: origin.ply.checked_sub(1)?, is_punished: true, ..missed })
            }
            (MomentKind::Chance | MomentKind::Threat, false) => Some(missed),
            (MomentKind::Chance, true) if !is_plain => {
                let played = notation::numbered(
                    puzzle.position(),
                    origin.played?.to_move(puzzle.position())?,
                );
                let idea =
                    theme.map(|it| format!(" ({})", keymove_words::theme_title(it).to_lowercase()));
                let text = format!("{played} takes its chance{}.", idea.unwrap_or_default());
                Some(Self { found: true, text, ..missed })
            }
            _ => None,
        }
    }
}

/// The tactical moments of one game.
#[derive(Args)]
pub(in crate::ops) struct FindMoments {
    #[command(flatten)]
    subject: Subject,
}

impl Errand for FindMoments {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let game = self.subject.find(inputs, host)?.record;
        let game = game.before_bad_move().unwrap_or(game);
        let mut options = ReviewOptions::default();
        options.limits.time = host.record_time;
        let reviewer = Reviewer::new(Vec::new(), options, host.any_engine(), host.any_rater()?);
        let found = reviewer.moments_in(&game, &host.budget())?;
        let mut moments = Vec::from_iter(found.into_iter().filter_map(Moment::of));
        // A move that overlooks a threat allows it too.
        moments.sort_by_key(|it| (it.ply, it.found, it.is_punished));
        moments.dedup_by_key(|it| it.ply);
        Ok(Reply::for_a_page(moments))
    }
}
