//! Testing a study's line move by move, from its end back to the key, as an editor does.

use keymove_core::{
    Aside, Puzzle, notation, parse_moves,
    shakmaty::{Chess, Move, Position},
};
use keymove_report::DualKind;

use super::{
    detour, is_lesser_promotion,
    oracle::{Judged, Oracle, Standing, Verdict},
};
use crate::{EngineError, Fate};

/// An engine is asked for so many moves where a second one works.
const MOST_RIVALS: usize = 5;
/// So many of those, or of the replies that seem to refute, get a second look.
const MOST_SETTLED: usize = 3;
/// A longer line shares the effort of one of this length.
const USUAL_MOVES: usize = 10;
/// The searches that a move takes on average, where a node limit must be shared out.
const SEARCHES_A_MOVE: usize = 12;

/// What was found at one of the solver's moves.
#[derive(Debug, Clone)]
pub(crate) struct Tested {
    /// Its place in the line, from 0.
    pub index: usize,
    /// The move. If it fails, its play is the refutation.
    pub own: Judged,
    /// Whether it seems to fail only because a later move of the line does.
    pub follows_from_later: bool,
    /// The other moves that work.
    pub rivals: Vec<Rival>,
    /// Those that do not, the best first: all by the tables, and else a few.
    pub failing: Vec<Judged>,
    /// Whether no exact move comes after it, so that the play has ended.
    pub is_after_the_play: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Rival {
    pub judged: Judged,
    pub kind: DualKind,
}

impl Tested {
    pub fn duals(&self) -> impl Iterator<Item = &Rival> {
        self.rivals.iter().filter(|it| it.kind == DualKind::Dual)
    }

    /// Whether it has a dual that comes only once the exact play is over.
    pub fn is_loose(&self) -> bool {
        self.index > 0 && self.is_after_the_play && self.duals().next().is_some()
    }

    /// Whether any move works here.
    fn is_solvable(&self) -> bool {
        self.own.verdict.is_reached() || !self.rivals.is_empty()
    }
}

/// One for each of the solver's moves, in the order of the line.
pub(super) fn each_move(
    oracle: &mut Oracle,
    puzzle: &Puzzle,
    asides: &[Aside],
) -> Result<Vec<Tested>, EngineError> {
    let moves = puzzle.solver_moves();
    oracle.effort = oracle.effort.times((USUAL_MOVES as f64 / moves as f64).min(1.0));
    oracle.spread_over(SEARCHES_A_MOVE * moves);
    let mut test = Test { oracle, line: puzzle.line(), positions: puzzle.positions(), asides };
    let (mut tested, mut is_after_the_play) = (Vec::<Tested>::new(), true);
    for index in (0..puzzle.line().len()).step_by(2).rev() {
        let (verdict, follows_from_later) = test.after_move(index, tested.last())?;
        let own = Judged { played: test.line[index], verdict };
        let matters = index == 0 || !is_after_the_play || !own.verdict.is_reached();
        let (rivals, failing) = test.rivals(index, &own, matters)?;
        let found = Tested { index, own, follows_from_later, rivals, failing, is_after_the_play };
        is_after_the_play &= found.duals().next().is_some() || test.is_obvious(index);
        tested.push(found);
    }
    tested.reverse();
    Ok(tested)
}

struct Test<'a, 'b, 'c> {
    oracle: &'a mut Oracle<'b, 'c>,
    line: &'a [Move],
    positions: Vec<Chess>,
    asides: &'a [Aside],
}

impl Test<'_, '_, '_> {
    /// Whether the move takes a man, or has no choice.
    fn is_obvious(&self, index: usize) -> bool {
        self.line[index].is_capture() || self.positions[index].legal_moves().len() == 1
    }

    /// The verdict after the move at `index`, and whether that only follows from the `next` one's.
    fn after_move(
        &mut self,
        index: usize,
        next: Option<&Tested>,
    ) -> Result<(Verdict, bool), EngineError> {
        let position = self.positions[index + 1].clone();
        if let Some(known) = self.oracle.known(&position)? {
            return Ok((known, false));
        }
        let given = self.line.get(index + 1).copied();
        let mut worst: Option<Verdict> = None;
        for reply in self.oracle.moves(&position, 2, 1.0)? {
            let is_given = given == Some(reply.played) && next.is_some();
            let reply = match reply.verdict.standing {
                _ if is_given => continue,
                Standing::Reached => reply,
                Standing::Open | Standing::Missed => self.second_look(index + 1, reply.played)?,
            };
            if worst.as_ref().is_none_or(|it| reply.verdict.standing < it.standing) {
                worst = Some(reply.into_verdict());
            }
            if worst.as_ref().is_some_and(Verdict::is_missed) {
                break;
            }
        }
        // The line's own reply has had the deeper look, since the play after it was tested first.
        let by_the_line = given.zip(next).map(|(played, next)| {
            let best =
                next.rivals.first().map(|it| &it.judged).filter(|_| !next.own.verdict.is_reached());
            let verdict = best.unwrap_or(&next.own).clone().into_verdict();
            (Judged { played, verdict }.into_verdict(), !next.is_solvable())
        });
        Ok(match (worst, by_the_line) {
            (Some(other), Some((own, _))) if other.standing < own.standing || other.is_missed() => {
                (other, false)
            }
            // The line's reply loses a game that another would draw.
            (Some(other), Some((own, _)))
                if own.fate() == Some(Fate::Win) && other.fate() == Some(Fate::Draw) =>
            {
                (other, false)
            }
            (_, Some(own)) => own,
            (Some(other), None) => (other, false),
            (None, None) => (self.oracle.glance(&position, 1.0)?, false),
        })
    }

    /// The settled verdict on a move at `index`, once the engine has been through the author's
    /// variations on it from their ends.
    fn second_look(&mut self, index: usize, played: Move) -> Result<Judged, EngineError> {
        let position = &self.positions[index];
        let lines = self.asides.iter().filter(|aside| aside.after == index);
        let lines = lines
            .filter_map(|aside| parse_moves(position, aside.moves.iter().map(String::as_str)).ok());
        for line in lines.filter(|line| line.first() == Some(&played)).take(MOST_SETTLED) {
            for later in notation::positions(position, &line)[1..].iter().skip(1).rev() {
                self.oracle.glance(later, 0.2)?;
            }
        }
        self.oracle.judge(position, played)
    }

    /// The other moves that work, and some that do not. Unless it `matters`, the engine is
    /// taken at its first word.
    fn rivals(
        &mut self,
        index: usize,
        own: &Judged,
        matters: bool,
    ) -> Result<(Vec<Rival>, Vec<Judged>), EngineError> {
        let position = self.positions[index].clone();
        let is_tabled = self.oracle.is_tabled(&position)?;
        if position.legal_moves().len() == 1 {
            return Ok(Default::default());
        }
        // Where the line's move fails, the one that was meant may be as deep as any key.
        let times = if own.verdict.is_reached() { 1.0 } else { 4.0 };
        let mut others = self.oracle.moves(&position, 2, times)?;
        if !is_tabled && others.iter().all(|it| it.verdict.is_reached()) {
            others = self.oracle.moves(&position, MOST_RIVALS + 1, 1.5)?;
        }
        others.retain(|it| it.played != own.played);
        let (mut rivals, mut failing) = (Vec::new(), Vec::new());
        for (place, mut other) in others.into_iter().enumerate() {
            let is_hopeful = other.verdict.is_reached()
                || (place == 0 && !(own.verdict.is_reached() && other.verdict.is_missed()));
            if !is_tabled && matters && is_hopeful && !other.verdict.is_decided() {
                if place >= MOST_SETTLED && rivals.len() < place {
                    break;
                } else if place < MOST_SETTLED {
                    other = self.second_look(index, other.played)?;
                }
            }
            if !other.verdict.is_reached() {
                failing.push(other);
                continue;
            }
            let has_dual = rivals.iter().any(|it: &Rival| it.kind == DualKind::Dual);
            let kind = if !own.verdict.is_reached() || (has_dual && !is_tabled && !matters) {
                DualKind::Dual
            } else if is_lesser_promotion(other.played, own.played)
                || self.is_taken_either_way(index, other.played)
            {
                DualKind::Promotion
            } else {
                detour::kind_of(self.oracle, &self.positions, index, other.played, 0.4)?
            };
            rivals.push(Rival { judged: other, kind });
        }
        Ok((rivals, failing))
    }

    /// Whether `rival` only chooses another man for a promotion that the line's reply takes.
    fn is_taken_either_way(&self, index: usize, rival: Move) -> bool {
        let is_taken = self.line.get(index + 1).is_some_and(|reply| reply.to() == rival.to());
        is_taken && notation::squares(rival) == notation::squares(self.line[index])
    }
}
