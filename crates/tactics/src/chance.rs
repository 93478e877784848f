//! What a player could have won at one move of a game, and what had to be stopped.
//!
//! Unlike a puzzle's, such a move need not be the only good one. But it must show its mate or its
//! gain within a few moves, and to pass it by must cost something.

use keymove_core::{
    Puzzle, Theme, notation,
    shakmaty::{Chess, Move, Position},
};

use crate::{
    Analyst, Effort, EngineError, Score, ScoredMove, Wanted,
    ending::{GAIN, end_of, settle_along},
    exact::Prover,
    material::{Spoils, balance},
    refutation::{LONGEST_SHOWN, short_mate},
    themes::chief_idea,
};

/// With a lead past this, either way, the game is decided and only short mates still count.
const DECIDED: i32 = 750;
const LONGEST_MATE: i32 = 4;
const LONGEST_MATE_WHEN_DECIDED: i32 = 2;
/// What a tactic must be worth, and what a move must lose to have missed it: in centipawns, and in
/// winning chances.
const MISSED: (i32, f64) = (170, 0.12);
/// A move that loses less by either measure has done as well. Between the two, it is not counted.
const KEPT: (i32, f64) = (90, 0.05);
/// The sizes, as multiples of the effort, of the search after a pass and of the one that confirms a miss.
const AFTER_A_PASS: f64 = 0.15;
const TO_CONFIRM: f64 = 5.0;

/// One move of a game, with a quick search's view of it.
#[derive(Debug, Clone, Copy)]
pub struct Turn<'a> {
    /// The position before the opponent's last move, that move, and the score that the player had there.
    pub before: (&'a Chess, Move, Score),
    /// The position, with the player to move.
    pub position: &'a Chess,
    /// The best move there.
    pub best: &'a ScoredMove,
    /// The move that was played, and its score.
    pub played: (Move, Score),
    /// The size of the searches that look closer.
    pub effort: Effort,
}

/// A tactic that a player had, or had to stop.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Chance {
    /// The tactic, up to its mate or its gain. That of a threat starts as if the player had passed.
    pub tactic: Puzzle,
    /// The heading that it comes under.
    pub theme: Theme,
    /// What it wins, such as "a rook". A mate has nothing here.
    pub prize: Option<String>,
    /// The player's best move.
    pub best: ScoredMove,
    /// Whether the move that was played did as well.
    pub is_found: bool,
}

/// What `played` loses against `best`, in centipawns and in winning chances.
fn loss(best: Score, played: Score) -> (i32, f64) {
    (best.as_centipawns() - played.as_centipawns(), best.chances() - played.chances())
}

fn is_costly(best: Score, played: Score) -> bool {
    let (centipawns, chances) = loss(best, played);
    centipawns >= MISSED.0 && chances >= MISSED.1
}

/// Whether a move that scores `played` does as well as the best, if that can be said. A mate may
/// take one move more, unless it is a mate in one.
fn does_as_well(best: Score, played: Score) -> Option<bool> {
    let (centipawns, chances) = loss(best, played);
    match best.moves_to_mate() {
        Some(moves @ 1..=LONGEST_MATE) => {
            Some(played >= Score::mate_in(moves + i32::from(moves > 1)))
        }
        _ if centipawns <= KEPT.0 || chances <= KEPT.1 => Some(true),
        _ => is_costly(best, played).then_some(false),
    }
}

/// Whether a quick search's variation wins men or mates. It only spares the closer look.
fn is_promising(start: &Chess, position: &Chess, best: &ScoredMove) -> bool {
    let (side, line) = (position.turn(), best.line());
    let positions = notation::positions(position, &line[..line.len().min(LONGEST_SHOWN + 1)]);
    let gains = |it: &Chess| balance(it, side) - balance(start, side) >= GAIN;
    let mut after_replies = positions.iter().skip(2).step_by(2).chain(positions.last());
    best.score.is_winning_mate() || after_replies.any(gains)
}

impl Turn<'_> {
    /// Whether the move that was played seems to have lost something.
    pub fn seems_costly(&self) -> bool {
        is_costly(self.best.score, self.played.1)
    }

    /// Whether a closer look agrees that the move lost something, where the reply scores `reply`.
    pub fn is_to_blame(&self, analyst: &mut Analyst, reply: Score) -> Result<bool, EngineError> {
        let best = analyst.best(self.position, self.effort.times(2.0))?;
        Ok(best.is_some_and(|it| it.played != self.played.0 && is_costly(it.score, -reply)))
    }

    /// Where the men are counted from. What the opponent has just taken must be won back first.
    fn start(&self) -> &Chess {
        let (before, last, _) = self.before;
        if last.is_capture() || last.is_promotion() { before } else { self.position }
    }

    /// The player's chance to mate or to win men, if there is one.
    pub fn chance(&self, analyst: &mut Analyst) -> Result<Option<Chance>, EngineError> {
        let (position, had) = (self.position, self.before.2);
        let is_decided = had.as_centipawns().abs() > DECIDED;
        let longest = if is_decided { LONGEST_MATE_WHEN_DECIDED } else { LONGEST_MATE };
        let mates_soon = |best: &ScoredMove| best.score >= Score::mate_in(longest);
        let is_open =
            !is_decided || had < self.best.score && self.best.score.as_centipawns().abs() < DECIDED;
        let is_likely = is_promising(self.start(), position, self.best)
            || is_costly(self.best.score.max(self.played.1), had);
        if position.legal_moves().len() < 2 || !(mates_soon(self.best) || is_open && is_likely) {
            return Ok(None);
        }
        let Some((best, is_found)) = self.judge(analyst)? else { return Ok(None) };
        // A man that cannot get away is no chance of this move's.
        let is_fleeting =
            is_costly(best.score, had) || !is_found || self.is_urgent(analyst, &best)?;
        if !(mates_soon(&best) || is_open && is_fleeting) {
            return Ok(None);
        }
        let setup = Some((self.before.0, self.before.1));
        let shown = show(analyst, (self.start(), position), setup, &best, self.effort)?;
        Ok(shown.map(|(tactic, theme, prize)| Chance { tactic, theme, prize, best, is_found }))
    }

    /// Whether the second-best move loses much of what `best` wins.
    fn is_urgent(&self, analyst: &mut Analyst, best: &ScoredMove) -> Result<bool, EngineError> {
        let moves = analyst.unchecked_moves(self.position, Wanted::Best(2), self.effort)?;
        Ok(moves.get(1).is_some_and(|second| is_costly(best.score, second.score)))
    }

    /// The opponent's threat to mate or to win men, if there is one and it can be met.
    pub fn threat(&self, analyst: &mut Analyst) -> Result<Option<Chance>, EngineError> {
        let (last, best) = (self.before.1, self.best);
        let takes_back = last.is_capture() && best.played.to() == last.to();
        let is_open = best.score.as_centipawns().abs() <= DECIDED && !takes_back;
        let Some(passed) = notation::passed(self.position).filter(|_| is_open) else {
            return Ok(None);
        };
        let is_real = |it: &ScoredMove| {
            is_costly(best.score, -it.score) && is_promising(&passed, &passed, it)
        };
        let glance = self.effort.times(AFTER_A_PASS);
        if !analyst.unchecked_moves(&passed, Wanted::Best(1), glance)?.iter().any(is_real) {
            return Ok(None);
        }
        let Some(threat) = analyst.best(&passed, self.effort.times(0.5))?.filter(is_real) else {
            return Ok(None);
        };
        let Some((tactic, theme, prize)) =
            show(analyst, (&passed, &passed), None, &threat, self.effort.times(0.5))?
        else {
            return Ok(None);
        };
        let Some((best, is_found)) = self.judge(analyst)? else { return Ok(None) };
        if !is_found {
            // A move that stops it and loses in another way has not overlooked it.
            let after = notation::after(self.position, self.played.0);
            let is_same = |m: &Move| notation::squares(*m) == notation::squares(threat.played);
            let Some(again) = after.legal_moves().into_iter().find(is_same) else {
                return Ok(None);
            };
            if !is_costly(best.score, -analyst.follow(&after, again, self.effort)?.score) {
                return Ok(None);
            }
        }
        Ok(Some(Chance { tactic, theme, prize, best, is_found }))
    }

    /// The best move, and whether the player's did as well. A miss needs a larger search to agree.
    fn judge(&self, analyst: &mut Analyst) -> Result<Option<(ScoredMove, bool)>, EngineError> {
        let (position, (played, seems)) = (self.position, self.played);
        let mut verdict = None;
        for effort in [self.effort, self.effort.times(TO_CONFIRM)] {
            let Some(best) = analyst.best(position, effort)? else { break };
            let is_plain = best.played == played
                || !best.score.is_winning_mate()
                    && !self.seems_costly()
                    && does_as_well(best.score, seems) == Some(true);
            if is_plain {
                return Ok(Some((best, true)));
            }
            let own = analyst.follow(position, played, effort)?;
            match does_as_well(best.score, own.score) {
                Some(true) if own.score >= best.score => return Ok(Some((own, true))),
                Some(true) => return Ok(Some((best, true))),
                Some(false) => verdict = Some((best, false)),
                None => return Ok(None),
            }
        }
        Ok(verdict)
    }
}

/// The line of `best` up to its mate or its first gain since `start`, with its theme and its prize.
fn show(
    analyst: &mut Analyst,
    (start, position): (&Chess, &Chess),
    setup: Option<(&Chess, Move)>,
    best: &ScoredMove,
    effort: Effort,
) -> Result<Option<(Puzzle, Theme, Option<String>)>, EngineError> {
    let side = position.turn();
    let (line, sequel, prize) =
        match short_mate(&Prover::quick(analyst.budget()), position, best.score) {
            Some(mate) => (mate, Vec::new(), None),
            None => {
                let known = (best.score, &best.line()[..]);
                let ending =
                    settle_along(analyst, (start, position), side, known, effort.times(0.5))?;
                let shown = ending.to_the_first_gain();
                let won = Spoils::between(start, &end_of(position, shown), side);
                let is_clear = won.value() >= GAIN && !won.is_of_pawns() && !ending.is_in_doubt;
                if shown.is_empty() || shown.len() > LONGEST_SHOWN || !is_clear {
                    return Ok(None);
                }
                let (line, sequel) = ending.play.split_at((shown.len() - 1) / 2 * 2 + 1);
                (line.to_vec(), sequel.to_vec(), Some(won.in_words()))
            }
        };
    let mut tactic = Puzzle::new(setup.map_or(position, |(before, _)| before).clone());
    let moves = setup.map(|(_, played)| played).into_iter().chain(line).collect();
    if tactic.set_line(moves).is_err() {
        return Ok(None);
    }
    let tactic = if setup.is_some() { tactic.after_setup_move() } else { tactic };
    let theme = chief_idea(&tactic, &sequel);
    Ok(Some((tactic, theme, prize)))
}
