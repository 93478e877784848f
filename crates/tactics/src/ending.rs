//! What a line comes to, once the exchanges are over.

use std::cmp::Reverse;

use keymove_core::{
    motif::is_threat,
    notation,
    shakmaty::{Chess, Color, Move, Position, Role},
};

use crate::{Analyst, Effort, EngineError, Score, ScoredMove, material::balance};

/// Of an engine's variation, so many plies are trusted before it is asked again.
const TRUSTED: usize = 7;
/// How far the play is followed, in plies: always; for a gain that has not come; and for the loss
/// of one that the score does not believe in, or for a pawn's run.
const NEAR: usize = 5;
const FAR: usize = 9;
const FARTHEST: usize = 17;
/// The least that counts as a gain of material: the exchange.
pub(crate) const GAIN: i32 = 2;

/// The best play after a line.
#[derive(Debug, Clone)]
pub(crate) struct Ending {
    /// The score at the end of the line, for the side that is then to move.
    pub value: Score,
    /// The same for the side whose gain is counted.
    pub score: Score,
    /// As far as it was followed.
    pub play: Vec<Move>,
    /// The gain after each number of its plies, and whether the man that has just taken is safe.
    gains: Vec<(i32, bool)>,
    /// How many of them the exchanges take.
    settled: usize,
    /// Whether the score is far less than the men are worth, though none is seen to be lost.
    pub is_in_doubt: bool,
}

impl Ending {
    /// The play up to the end of the exchanges, or to mate.
    pub fn sequel(&self) -> &[Move] {
        &self.play[..self.settled]
    }

    /// The gain at the end of [`Self::sequel`].
    pub fn gain(&self) -> i32 {
        self.gains[self.settled].0
    }

    /// [`Self::sequel`], cut at the first gain that is kept, though more may be won later.
    pub fn to_the_first_gain(&self) -> &[Move] {
        let is_enough = |&at: &usize| {
            let (gain, is_safe) = self.gains[at];
            (GAIN..=self.gain()).contains(&gain) && is_safe && ends_an_exchange(&self.play, at)
        };
        &self.play[..(1..self.settled).find(is_enough).unwrap_or(self.settled)]
    }
}

/// Whether the first `plies` of `play` end with a capture that is not answered by one on its square.
fn ends_an_exchange(play: &[Move], plies: usize) -> bool {
    let last = play[plies - 1];
    last.is_capture() && play.get(plies).is_none_or(|next| next.to() != last.to())
}

/// The cheapest capture that pays, of the man which has just made the move `last`.
pub(crate) fn recapture(position: &Chess, last: Move) -> Option<Move> {
    let pays = |m: &Move| m.from().is_some_and(|from| is_threat(position.board(), from, last.to()));
    let captures = position.legal_moves().into_iter().filter(|m| m.to() == last.to() && pays(m));
    captures.min_by_key(|m| (m.role(), Reverse(m.promotion())))
}

/// Follows the best play from `end`, and finds where the gain of `side` since `start` is settled.
pub(crate) fn settle(
    analyst: &mut Analyst,
    (start, end): (&Chess, &Chess),
    side: Color,
    effort: Effort,
) -> Result<Ending, EngineError> {
    let best = analyst.best(end, effort)?;
    let over = if end.is_check() { Score::mate_in(0) } else { Score::centipawns(0) };
    let (value, known) = best.map_or((over, Vec::new()), |best| (best.score, best.line()));
    settle_along(analyst, (start, end), side, (value, &known), effort)
}

/// [`settle`] for the side that starts `line`. In a lost position an engine may not trouble to take
/// back, and a person would, so the lesser of the two gains counts.
pub(crate) fn settle_line(
    analyst: &mut Analyst,
    start: &Chess,
    line: &[Move],
    effort: Effort,
) -> Result<Ending, EngineError> {
    let (side, end) = (start.turn(), &end_of(start, line));
    let best = settle(analyst, (start, end), side, effort)?;
    let Some(last) = line.last().filter(|_| end.turn() != side) else { return Ok(best) };
    let cheapest = recapture(end, *last);
    let Some(recapture) =
        cheapest.filter(|m| best.play.first().is_some_and(|it| it.to() != m.to()))
    else {
        return Ok(best);
    };
    let plain = analyst.follow(end, recapture, effort.times(0.5))?;
    let mut other = settle_along(analyst, (start, end), side, (best.value, &plain.line()), effort)?;
    if plain.score.moves_to_mate().is_some() || other.gain() > best.gain() + 1 {
        return Ok(best);
    }
    other.settled = other.to_the_first_gain().len();
    Ok(if other.gain() <= best.gain() { other } else { best })
}

/// [`settle`] after a move that has been followed from `position`, for the side that replies.
pub(crate) fn settle_against(
    analyst: &mut Analyst,
    position: &Chess,
    tried: &ScoredMove,
    effort: Effort,
) -> Result<Ending, EngineError> {
    let end = notation::after(position, tried.played);
    let known = (tried.score.one_ply_later(), &tried.continuation[..]);
    settle_along(analyst, (position, &end), end.turn(), known, effort)
}

pub(crate) fn end_of(position: &Chess, line: &[Move]) -> Chess {
    line.iter().fold(position.clone(), |position, &m| notation::after(&position, m))
}

/// The legal move between the squares of `planned` that promotes to `role`, or to nothing.
pub(crate) fn with_promotion(position: &Chess, planned: Move, role: Option<Role>) -> Option<Move> {
    let is_it =
        |m: &Move| (m.from(), m.to(), m.promotion()) == (planned.from(), planned.to(), role);
    position.legal_moves().into_iter().find(is_it)
}

/// Engines promote to anything that wins, or that the `next` move takes. A rook or a bishop is meant
/// only among few men.
pub(crate) fn sensibly_promoted(position: &Chess, played: Move, next: Option<&Move>) -> Move {
    let is_taken = next.is_some_and(|next| next.to() == played.to());
    let is_idle =
        |&role: &Role| is_taken || role != Role::Knight && position.board().occupied().count() > 4;
    let queen = played
        .promotion()
        .filter(is_idle)
        .and_then(|_| with_promotion(position, played, Some(Role::Queen)));
    queen.unwrap_or(played)
}

/// [`settle`] where the score at `end` and the best play are known.
pub(crate) fn settle_along(
    analyst: &mut Analyst,
    (start, end): (&Chess, &Chess),
    side: Color,
    (value, known): (Score, &[Move]),
    effort: Effort,
) -> Result<Ending, EngineError> {
    let score = if end.turn() == side { value } else { value.one_ply_earlier() };
    let (base, positions) = (balance(start, side), vec![end.clone()]);
    let mut play = Play { side, base, positions, moves: Vec::new() };
    play.push(known);
    play.extend(analyst, NEAR, effort)?;
    let gain = play.gain(play.first_rest());
    let is_overrated =
        |gain: i32| gain >= GAIN && score.as_centipawns() < 90 * (base + gain).min(5);
    let is_doubted = is_overrated(gain) && base + gain > 0;
    let is_awaited = gain < GAIN && score >= Score::WINNING;
    let is_endgame = (end.board().occupied() & !end.board().pawns()).count() <= 6;
    if is_doubted || is_awaited {
        play.extend(analyst, if is_doubted || is_endgame { FARTHEST } else { FAR }, effort)?;
    }
    let settled = play.settled(is_awaited, is_doubted, score);
    let settled = settled + usize::from(play.takes_back(settled));
    let gains = (0..=play.moves.len()).map(|at| (play.gain(at), play.recapture(at).is_none()));
    let gains = Vec::from_iter(gains);
    let is_in_doubt = is_doubted && is_overrated(gains[settled].0);
    Ok(Ending { value, score, play: play.moves, gains, settled, is_in_doubt })
}

struct Play {
    side: Color,
    base: i32,
    positions: Vec<Chess>,
    moves: Vec<Move>,
}

impl Play {
    fn end(&self) -> &Chess {
        &self.positions[self.moves.len()]
    }

    fn push(&mut self, variation: &[Move]) {
        for (at, planned) in variation.iter().enumerate().take(TRUSTED) {
            let Some(legal) = with_promotion(self.end(), *planned, planned.promotion()) else {
                break;
            };
            let played = sensibly_promoted(self.end(), legal, variation.get(at + 1));
            self.positions.push(notation::after(self.end(), played));
            self.moves.push(played);
        }
    }

    /// Goes on to so many `plies`, and then until the men have stopped falling.
    fn extend(
        &mut self,
        analyst: &mut Analyst,
        plies: usize,
        effort: Effort,
    ) -> Result<(), EngineError> {
        while self.moves.len() < plies
            || self.rests().next().is_none() && self.moves.len() < FARTHEST
        {
            let Some(best) = analyst.best(self.end(), effort.times(0.4))? else { break };
            self.push(&best.line());
        }
        Ok(())
    }

    fn gain(&self, plies: usize) -> i32 {
        balance(&self.positions[plies], self.side) - self.base
    }

    fn recapture(&self, plies: usize) -> Option<Move> {
        recapture(&self.positions[plies], self.moves[plies.checked_sub(1)?])
    }

    /// Ends the play with a recapture that the engine has spurned after so many `plies`, if a gain is
    /// left then. Says whether it has.
    fn takes_back(&mut self, plies: usize) -> bool {
        let position = &self.positions[plies];
        let Some(recapture) = self.recapture(plies).filter(|_| position.turn() != self.side) else {
            return false;
        };
        let after = notation::after(position, recapture);
        let is_answered =
            after.legal_moves().iter().any(|&m| notation::after(&after, m).is_checkmate());
        if is_answered || balance(&after, self.side) - self.base < GAIN {
            return false;
        }
        self.moves.truncate(plies);
        self.positions.truncate(plies + 1);
        self.push(&[recapture]);
        true
    }

    /// Where the other side, not in check, has nothing better than a quiet move; and the game's end.
    fn rests(&self) -> impl Iterator<Item = usize> {
        (0..=self.moves.len()).filter(|&at| {
            let position = &self.positions[at];
            self.moves.get(at).map_or_else(
                || position.legal_moves().is_empty(),
                |next| {
                    let is_forcing = next.is_capture()
                        || next.is_promotion()
                        || self.positions[at + 1].is_check();
                    position.turn() != self.side && !position.is_check() && !is_forcing
                },
            )
        })
    }

    /// In a run of checks there is none, and the men are counted where the side's next move is quiet.
    fn first_rest(&self) -> usize {
        let is_calm = |at: &usize| self.moves[*at..].iter().take(2).all(|m| !m.is_capture());
        self.rests().next().or((0..self.moves.len()).find(is_calm)).unwrap_or(self.moves.len())
    }

    fn settled(&self, is_awaited: bool, is_doubted: bool, score: Score) -> usize {
        let mut at = self.first_rest();
        let later = |at: usize| self.rests().filter(move |&rest| rest > at);
        if is_awaited {
            at = later(at).find(|&rest| self.gain(rest) >= GAIN).unwrap_or(at);
        }
        // A man that falls to the very next move is part of the same harvest.
        while let Some(next) = later(at).next()
            && next <= at + 4
            && self.moves.get(at + 1).is_some_and(|m| {
                m.capture() > Some(Role::Pawn) && m.to() != self.moves[at].to() || m.is_promotion()
            })
            && self.gain(next) >= self.gain(at) + GAIN
        {
            at = next;
        }
        // A man that has taken may be trapped, or the other side may win one back by a quiet move.
        let is_lost_again = |&rest: &usize| {
            later(rest).chain([rest]).all(|it| self.gain(it) <= self.gain(at) - GAIN)
        };
        // Where the score believes in the gain, a later loss is only the engine's way to simplify.
        let is_near = |&rest: &usize| {
            is_doubted
                || rest <= at + 4 && score.as_centipawns() < 100 * (self.base + self.gain(at))
        };
        at = later(at).take_while(is_near).find(is_lost_again).unwrap_or(at);
        if self.end().is_checkmate() && score.is_winning_mate() && self.gain(0) < GAIN {
            return self.moves.len();
        }
        if self.positions[at].legal_moves().is_empty() {
            return at;
        }
        // Quiet moves and even trades before the rest add nothing, and nor does an extra that is far
        // off, or that the other side throws in.
        let is_desperate = self.positions[0].turn() != self.side
            && self.moves.first().is_some_and(|m| m.is_capture())
            && self.gain(at) > self.gain(0) + 1;
        let least = if at > 4 || is_desperate { self.gain(at).min(GAIN) } else { self.gain(at) };
        // A man given up for a new queen was never won.
        let pays_for_a_queen = matches!(self.moves[..], [taken, next, ..]
            if taken.is_capture() && next.is_promotion() && next.to() != taken.to());
        let is_done = |&earlier: &usize| {
            let is_kept = |&later: &usize| self.gain(later) >= self.gain(earlier);
            let after_own_moves =
                (earlier..=at).filter(|&it| self.positions[it].turn() != self.side);
            (least..=self.gain(at)).contains(&self.gain(earlier))
                && match earlier {
                    0 => {
                        self.positions[0].turn() != self.side
                            && !pays_for_a_queen
                            && (at > 4 && !self.moves[0].is_capture() && self.gain(0) >= GAIN
                                || after_own_moves.into_iter().all(|it| is_kept(&it)))
                    }
                    _ => {
                        ends_an_exchange(&self.moves, earlier) && self.recapture(earlier).is_none()
                            || self.moves[earlier - 1].is_promotion()
                    }
                }
        };
        let changes = |m: &Move| m.is_capture() || m.is_promotion();
        let last_change = self.moves[..at].iter().rposition(changes).map_or(0, |last| last + 1);
        (0..last_change).find(is_done).unwrap_or(last_change)
    }
}
