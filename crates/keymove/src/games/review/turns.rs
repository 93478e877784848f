//! One player's moments in one game.

use keymove_core::{
    Budget, notation,
    shakmaty::{Color, Move, Position, Square},
};
use keymove_formats::Record;
use keymove_report::{MomentKind, Report};
use keymove_tactics::{Analyst, Chance, Effort, EngineError, Turn};
use keymove_words::review::Event;

use crate::{
    analysis::Rater,
    games::{
        puzzle,
        replay::{Estimate, Replay},
    },
};

/// The same first move within so many plies is the same chance, still there.
const STILL_THERE: usize = 8;

pub(super) struct Turns<'a> {
    pub game: &'a Record,
    pub replay: &'a Replay,
    pub estimates: Vec<Estimate>,
    pub effort: Effort,
    pub rater: &'a Rater,
}

/// The tactics of one kind that have been counted.
#[derive(Default)]
struct Counted {
    first_moves: Vec<(usize, (Square, Square), bool)>,
    /// Before this ply the game is carrying one out.
    busy_until: usize,
}

impl Counted {
    /// Whether it is a new one: not the rest of one that was found, nor one that is still there,
    /// unless that was met and is now overlooked. The game `followed` so many of its plies, unless it is a threat.
    fn admit(&mut self, ply: usize, chance: &Chance, followed: Option<usize>) -> bool {
        let Some(first) = chance.tactic.line().first().map(|&m| notation::squares(m)) else {
            return false;
        };
        let is_the_same = |&(at, squares, was_found): &(usize, _, bool)| {
            squares == first && ply - at <= STILL_THERE && (chance.is_found || !was_found)
        };
        let is_new =
            !(self.first_moves.iter().any(is_the_same) || ply < self.busy_until && chance.is_found);
        self.first_moves.push((ply, first, chance.is_found));
        if let Some(followed) = followed.filter(|_| chance.is_found) {
            // The opponent may defend otherwise, and the player's next move still only collects.
            let length = chance.tactic.line().len();
            let busy = match chance.prize {
                None => length + 2,
                Some(_) if followed > 0 => length,
                Some(_) => 0,
            };
            self.busy_until = self.busy_until.max(ply + busy);
        }
        is_new
    }
}

impl Turns<'_> {
    fn turn(&self, ply: usize) -> Option<Turn<'_>> {
        let Replay { positions, moves } = self.replay;
        Some(Turn {
            before: (&positions[ply - 1], moves[ply - 1], -self.estimates[ply - 1].score),
            position: positions.get(ply)?,
            best: self.estimates[ply].best.as_ref()?,
            played: (*moves.get(ply)?, self.estimates[ply + 1].score.one_ply_earlier()),
            effort: self.effort,
        })
    }

    pub fn moments(&self, analyst: &mut Analyst, side: Color) -> Result<Vec<Report>, EngineError> {
        let [mut chances, mut threats, mut allowed] = std::array::from_fn(|_| Counted::default());
        let mut moments = Vec::new();
        let followed = |ply, chance: &Chance| Some(self.replay.followed(ply, chance.tactic.line()));
        for ply in
            (1..self.replay.moves.len()).filter(|&ply| self.replay.positions[ply].turn() == side)
        {
            let Some(turn) = self.turn(ply) else { continue };
            let chance = turn.chance(analyst)?;
            let threat = if chance.is_none() { turn.threat(analyst)? } else { None };
            if let Some(chance) = chance.filter(|it| chances.admit(ply, it, followed(ply, it))) {
                moments.extend(self.moment(MomentKind::Chance, ply, &chance, analyst.budget()));
            } else if let Some(threat) = threat.filter(|it| threats.admit(ply, it, None)) {
                moments.extend(self.moment(MomentKind::Threat, ply, &threat, analyst.budget()));
            }
            let Some(reply) = self.turn(ply + 1).filter(|_| turn.seems_costly()) else { continue };
            if let Some(given) = reply.chance(analyst)?
                && turn.is_to_blame(analyst, given.best.score)?
                && allowed.admit(ply + 1, &given, followed(ply + 1, &given))
            {
                moments.extend(self.moment(MomentKind::Allowed, ply + 1, &given, analyst.budget()));
            }
        }
        analyst.budget().check_interrupt()?;
        Ok(moments)
    }

    /// The record of a tactic after `ply` moves. There is none if it cannot be rated.
    fn moment(
        &self,
        kind: MomentKind,
        ply: usize,
        chance: &Chance,
        budget: &Budget,
    ) -> Option<Report> {
        let (tactic, is_threat) = (&chance.tactic, kind == MomentKind::Threat);
        let played = self.replay.moves[ply];
        let defence = [if chance.is_found { played } else { chance.best.played }];
        let line: &[Move] = if is_threat { &defence } else { tactic.line() };
        let mut record = puzzle::record(self.game, self.replay, ply, line, chance.best.score);
        let model = self.rater.model();
        let prediction = if is_threat {
            model.predict(&[tactic])
        } else {
            self.rater.rate([&mut record], budget)
        };
        // The strength's constants are for Lichess's scale, whatever the user's own.
        let difficulty =
            model.calibration().rating(model.name(), tactic, prediction.first()?.as_ref()?).value;
        let at = ply - usize::from(kind == MomentKind::Allowed);
        let event = Event {
            kind,
            position: &self.replay.positions[at],
            played: self.replay.moves[at],
            best: chance.best.played,
            is_found: chance.is_found,
            tactic,
            theme: chance.theme,
            prize: chance.prize.as_deref(),
        };
        let origin = record.report.origin.get_or_insert_default();
        origin.kind = Some(kind);
        origin.found = chance.is_found;
        origin.left_with = None;
        origin.theme = Some(chance.theme.tag().into());
        origin.difficulty = Some(difficulty);
        origin.text = Some(event.in_words());
        if is_threat {
            origin.threat = tactic.line().iter().map(|&m| m.into()).collect();
        }
        Some(record.into_report())
    }
}
