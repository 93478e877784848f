//! Whether another move that works is a real second way, or only a detour that the defender can
//! force back into the line.

use std::collections::{HashMap, HashSet};

use keymove_core::{
    Goal, notation,
    shakmaty::{Board, Chess, Color, Move, Position},
};
use keymove_report::DualKind;

use super::oracle::Oracle;
use crate::EngineError;

/// How far a detour is followed, with the tables and with an engine: the solver's positions in all,
/// and the replies in each.
const LIMITS: [Limits; 2] =
    [Limits { positions: 100, replies: 4 }, Limits { positions: 10, replies: 2 }];
/// A position that differs by more men from each of the line's has left it.
const MEN_ASTRAY: usize = 2;
/// So many replies are compared, each by a search of this share of the others'.
const GLANCES: (usize, f64) = (16, 0.1);
/// Where an engine finds so many moves that work, there may be more.
const MANY: usize = 6;

#[derive(Clone, Copy)]
struct Limits {
    positions: usize,
    replies: usize,
}

/// A position, whatever its clocks say.
type Place = (Board, Color);

fn place(position: &Chess) -> Place {
    (position.board().clone(), position.turn())
}

/// Where among the line's `positions` this one first stands, however long it took to reach.
pub(crate) fn place_of(positions: &[Chess], position: &Chess) -> Option<usize> {
    positions.iter().position(|it| it.board() == position.board() && it.turn() == position.turn())
}

/// What `rival` is beside the move at `index` of the line that has these `positions`. Each of its
/// searches has so many `times` the effort.
pub(crate) fn kind_of(
    oracle: &mut Oracle,
    positions: &[Chess],
    index: usize,
    rival: Move,
    times: f64,
) -> Result<DualKind, EngineError> {
    let limits = LIMITS[usize::from(!oracle.is_tabled(&positions[index])?)];
    let start = notation::after(&positions[index], rival);
    let mut search = Search {
        oracle,
        positions,
        limits,
        times,
        replies: HashMap::new(),
        good_moves: HashMap::new(),
        escapes: HashSet::new(),
    };
    loop {
        let (escapes, mut walk) = (search.escapes.len(), Walk::default());
        if search.is_forced_back(&start, index + 1, &mut walk)? {
            return Ok(if walk.is_ever_in_time {
                DualKind::Transposition
            } else {
                DualKind::LossOfTime
            });
        } else if search.escapes.len() == escapes {
            return Ok(DualKind::Dual);
        }
    }
}

struct Search<'a, 'b, 'c> {
    oracle: &'a mut Oracle<'b, 'c>,
    positions: &'a [Chess],
    limits: Limits,
    times: f64,
    /// The positions that the defender may make for, from each that has been looked at.
    replies: HashMap<Place, Vec<Chess>>,
    /// The solver's moves that work, in each position that has been looked at.
    good_moves: HashMap<Place, Option<Vec<Move>>>,
    /// Those positions from which the solver need not come back.
    escapes: HashSet<Place>,
}

/// One try at a way back for the defender. It is given up at the first escape, which the next avoids.
#[derive(Default)]
struct Walk {
    seen: HashSet<Place>,
    path: Vec<Place>,
    /// Whether some way meets the line no later than the line itself gets there.
    is_ever_in_time: bool,
}

impl Search<'_, '_, '_> {
    fn men_astray(&self, position: &Chess) -> usize {
        let board = position.board();
        let astray = |other: &Chess| {
            let count = |a: &Board, b: &Board| {
                a.iter().filter(|&(square, man)| b.piece_at(square) != Some(man)).count()
            };
            count(board, other.board()).max(count(other.board(), board))
        };
        self.positions.iter().map(astray).min().unwrap_or(usize::MAX)
    }

    fn meets_line(&self, position: &Chess, ply: usize, walk: &mut Walk) -> bool {
        let met = place_of(self.positions, position);
        walk.is_ever_in_time |= met.is_some_and(|index| ply <= index);
        met.is_some()
    }

    /// For a position with the defender to move, `ply` plies from the diagram.
    fn is_forced_back(
        &mut self,
        position: &Chess,
        ply: usize,
        walk: &mut Walk,
    ) -> Result<bool, EngineError> {
        if self.meets_line(position, ply, walk) {
            return Ok(true);
        }
        let after =
            position.legal_moves().into_iter().map(|reply| notation::after(position, reply));
        let near = Vec::from_iter(after.map(|next| (self.men_astray(&next), next)));
        if near.iter().any(|(astray, next)| *astray == 0 && self.meets_line(next, ply + 1, walk)) {
            return Ok(true);
        }
        if !self.replies.contains_key(&place(position)) {
            let narrowest = self.narrowest(near)?;
            self.replies.insert(place(position), narrowest);
        }
        let mut replies = self.replies[&place(position)].iter();
        let Some(next) = replies.find(|next| !self.escapes.contains(&place(next))).cloned() else {
            return Ok(false);
        };
        let (escapes, here) = (self.escapes.len(), place(&next));
        let must_return = if walk.path.contains(&here) {
            // Going round in circles wins nothing, but it does draw.
            self.oracle.goal == Goal::Win
        } else if walk.seen.insert(here.clone()) {
            walk.path.push(here.clone());
            let must_return = self.must_return(&next, ply + 1, walk)?;
            walk.path.pop();
            must_return
        } else {
            true
        };
        // If a later position has escaped, the defender may have another way there.
        if !must_return && self.escapes.len() == escapes {
            self.escapes.insert(here);
        }
        Ok(must_return)
    }

    /// Of the positions after the defender's replies, those near the line that leave the fewest good moves.
    fn narrowest(&mut self, mut near: Vec<(usize, Chess)>) -> Result<Vec<Chess>, EngineError> {
        let has_a_way_back = |next: &Chess| {
            next.legal_moves()
                .iter()
                .any(|&m| self.men_astray(&notation::after(next, m)) < MEN_ASTRAY)
        };
        near.retain(|(astray, next)| *astray <= MEN_ASTRAY && has_a_way_back(next));
        near.sort_by_key(|(astray, next)| (*astray, !next.is_check()));
        near.truncate(if self.good_moves.len() < self.limits.positions { GLANCES.0 } else { 0 });
        let mut ranked = Vec::new();
        for (_, next) in near {
            let Some(good) = self.working_moves(&next, self.times * GLANCES.1)? else { continue };
            let astray = good.iter().map(|&m| self.men_astray(&notation::after(&next, m))).max();
            ranked.extend(
                astray
                    .filter(|&astray| astray <= MEN_ASTRAY)
                    .map(|astray| ((astray, good.len()), next)),
            );
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        Ok(ranked.into_iter().take(self.limits.replies).map(|(_, next)| next).collect())
    }

    /// The solver's moves that work, unless there are many, or none.
    fn working_moves(
        &mut self,
        position: &Chess,
        times: f64,
    ) -> Result<Option<Vec<Move>>, EngineError> {
        let found = self.oracle.moves(position, MANY, times)?;
        let good =
            Vec::from_iter(found.iter().filter(|it| it.verdict.is_reached()).map(|it| it.played));
        let is_whole = good.len() < MANY || self.oracle.is_tabled(position)?;
        Ok(Some(good).filter(|good| is_whole && !good.is_empty()))
    }

    /// Whether each move of the solver's that works is forced back.
    fn must_return(
        &mut self,
        position: &Chess,
        ply: usize,
        walk: &mut Walk,
    ) -> Result<bool, EngineError> {
        if !self.good_moves.contains_key(&place(position))
            && self.good_moves.len() < self.limits.positions
        {
            let good = self.working_moves(position, self.times)?;
            self.good_moves.insert(place(position), good);
        }
        let Some(Some(good)) = self.good_moves.get(&place(position)).cloned() else {
            return Ok(false);
        };
        for played in good {
            if !self.is_forced_back(&notation::after(position, played), ply + 1, walk)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
