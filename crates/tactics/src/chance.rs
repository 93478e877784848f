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
    ending::{GAIN, end_of, recapture, settle_along},
    exact::{Prover, mate_in},
    material::{Spoils, balance},
    refutation::LONGEST_SHOWN,
    themes::chief_idea,
};

/// With a lead past this, either way, the game is decided and only short mates still count.
const DECIDED: i32 = 750;
/// Where the best move leaves no more than this, no move is to blame.
const STILL_LOST: Score = Score(-400);
const LONGEST_MATE: i32 = 4;
const LONGEST_MATE_WHEN_DECIDED: i32 = 2;
/// The most plies in which a mere pawn must fall, and the gain from which pawns must have become more.
const LONGEST_FOR_A_PAWN: usize = 5;
const PROMOTION: i32 = 4;
/// What a tactic must be worth, and what a move must lose to have missed it: in centipawns, and in
/// winning chances.
const MISSED: (i32, f64) = (150, 0.12);
/// A move that loses less by either measure has done as well. Between the two, it is not counted.
const KEPT: (i32, f64) = (80, 0.05);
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

/// The first move of `line`, if all of it can be played from this other `position`, and takes the same men.
fn replayed(position: &Chess, line: &[Move]) -> Option<Move> {
    let step =
        |position: Chess, &m: &Move| position.is_legal(m).then(|| notation::after(&position, m));
    line.iter().try_fold(position.clone(), step).and(line.first().copied())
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
        let is_open = !is_decided || had < Score::centipawns(0) && self.best.score > STILL_LOST;
        let is_likely = is_promising(self.start(), position, self.best)
            || is_costly(self.best.score.max(self.played.1), had)
            || self.seems_costly();
        if position.legal_moves().len() < 2 || !(mates_soon(self.best) || is_open && is_likely) {
            return Ok(None);
        }
        let Some((best, is_found)) = self.judge(analyst)? else { return Ok(None) };
        // A man that cannot get away is no chance of this move's.
        let is_fleeting = is_costly(best.score, had) || self.is_urgent(analyst, &best)?;
        if !(mates_soon(&best) || is_open && is_fleeting && best.score > STILL_LOST) {
            return Ok(None);
        }
        let mut shown = Shown::of(analyst, (self.start(), position), &best, self.effort)?;
        // To take back is no feat, but not to is a miss.
        if shown.is_none() && !is_found && self.before.1.is_capture() {
            shown = Shown::of(analyst, (position, position), &best, self.effort)?;
        }
        // A move that loses more than there was to win has another fault than a missed pawn.
        let is_a_blunder = !is_found && is_costly(had, self.played.1);
        // Nor has a man been missed that was taken, though with the wrong piece.
        let is_taken = |it: &Shown| {
            !is_found
                && matches!(it.line[..], [only] if only.is_capture() && only.to() == self.played.0.to())
        };
        let shown = shown.filter(|it| !(is_a_blunder && it.wins_only_pawns()));
        let shown = shown.filter(|it| it.spoils.is_none() || !is_taken(it));
        Ok(shown
            .and_then(|it| it.into_chance((self.before.0, Some(self.before.1)), best, is_found)))
    }

    /// Whether the second-best move loses much of what `best` wins.
    fn is_urgent(&self, analyst: &mut Analyst, best: &ScoredMove) -> Result<bool, EngineError> {
        let moves = analyst.unchecked_moves(self.position, Wanted::Best(2), self.effort)?;
        Ok(moves.get(1).is_some_and(|second| is_costly(best.score, second.score)))
    }

    /// The opponent's threat to mate or to win more than pawns, if there is one and it can be met.
    pub fn threat(&self, analyst: &mut Analyst) -> Result<Option<Chance>, EngineError> {
        let (last, best) = (self.before.1, self.best);
        let takes_back = last.is_capture() && best.played.to() == last.to();
        let is_open =
            best.score > STILL_LOST && best.score.as_centipawns() <= DECIDED && !takes_back;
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
        let shown = Shown::of(analyst, (&passed, &passed), &threat, self.effort.times(0.5))?;
        let Some(shown) = shown.filter(|it| !it.wins_only_pawns()) else { return Ok(None) };
        let judged = self.judge(analyst)?.filter(|(best, _)| best.score > STILL_LOST);
        let Some((best, is_found)) = judged else { return Ok(None) };
        if !is_found {
            // A move that stops it and loses in another way has not overlooked it.
            let after = notation::after(self.position, self.played.0);
            let Some(again) = replayed(&after, &shown.line) else { return Ok(None) };
            if !is_costly(best.score, -analyst.follow(&after, again, self.effort)?.score) {
                return Ok(None);
            }
        }
        Ok(shown.into_chance((&passed, None), best, is_found))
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

/// What a tactic wins, and how.
struct Shown {
    line: Vec<Move>,
    /// The best play after it.
    sequel: Vec<Move>,
    /// There are none in a mate.
    spoils: Option<Spoils>,
}

impl Shown {
    /// The line of `best` up to its mate or its first gain since `start`, if that is near.
    fn of(
        analyst: &mut Analyst,
        (start, position): (&Chess, &Chess),
        best: &ScoredMove,
        effort: Effort,
    ) -> Result<Option<Self>, EngineError> {
        let moves = best.score.moves_to_mate().filter(|moves| (1..=LONGEST_MATE).contains(moves));
        let prover = Prover::quick(analyst.budget());
        if let Some(rest) =
            moves.and_then(|it| prover.line(position, mate_in(it as usize)?, &[best.played]))
        {
            let line = [&[best.played], &rest[..]].concat();
            return Ok(Some(Self { line, sequel: Vec::new(), spoils: None }));
        }
        let (side, known) = (position.turn(), (best.score, &best.line()[..]));
        let ending = settle_along(analyst, (start, position), side, known, effort.times(0.5))?;
        let mut shown = ending.to_the_first_gain().to_vec();
        // In a lost position an engine may not trouble to take back, and a person would.
        while let Some(next) = shown
            .last()
            .and_then(|&last| recapture(&end_of(position, &shown), last))
            .filter(|_| !best.score.is_winning_mate())
        {
            shown.push(next);
        }
        let won = Spoils::between(start, &end_of(position, &shown), side);
        let longest = if won.is_of_pawns() && won.value() < PROMOTION {
            LONGEST_FOR_A_PAWN
        } else {
            LONGEST_SHOWN
        };
        if !(1..=longest).contains(&shown.len()) || won.value() < 1 {
            return Ok(None);
        }
        let play = if ending.play.starts_with(&shown) { &ending.play } else { &shown };
        let (line, sequel) = play.split_at((shown.len() - 1) / 2 * 2 + 1);
        Ok(Some(Self { line: line.to_vec(), sequel: sequel.to_vec(), spoils: Some(won) }))
    }

    fn wins_only_pawns(&self) -> bool {
        self.spoils
            .is_some_and(|it| it.value() < GAIN || it.is_of_pawns() && it.value() < PROMOTION)
    }

    /// The chance, whose line is played after `start` and its `setup` move.
    fn into_chance(
        self,
        (start, setup): (&Chess, Option<Move>),
        best: ScoredMove,
        is_found: bool,
    ) -> Option<Chance> {
        let mut tactic = Puzzle::new(start.clone());
        tactic.set_line([setup.as_slice(), &self.line].concat()).ok()?;
        let tactic = if setup.is_some() { tactic.after_setup_move() } else { tactic };
        let theme = match chief_idea(&tactic, &self.sequel) {
            Theme::HangingPiece if self.wins_only_pawns() => Theme::FreeCapture,
            theme => theme,
        };
        Some(Chance { tactic, theme, prize: self.spoils.map(Spoils::in_words), best, is_found })
    }
}
