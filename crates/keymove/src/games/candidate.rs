//! Which positions are searched for a puzzle, by each profile's rules.

use keymove_core::shakmaty::{Bitboard, Chess, Color, File, Position, Square};
use keymove_tactics::{
    Analyst, EngineError, NoLine, Prospect, Score, Tactic, balance, lichess_line_of,
    only_good_moves, teaching_line,
};

use super::replay::{Estimate, Replay};

/// By how much the opponent's move must raise the solver's winning chances, on Lichess.
const SWING: f64 = 0.6;
/// Above this, the solver was already winning.
const ALREADY_WINNING: i32 = 300;
/// Below this, a win counts on Lichess only if the solver is behind in material.
const CLEAR_WIN: i32 = 400;
const PIECES_OF_AN_ENDING: usize = 4;
const LONGEST_MATE: i32 = 14;
/// The screening is rough, so it is held to these in place of Lichess's +200 and 0.6.
const ROUGH_WIN: i32 = 120;
const ROUGH_SWING: f64 = 0.33;
/// A position that seems no worse than this may be saved, and one that is below that is lost.
const ROUGH_HOLD: i32 = -130;
const ROUGH_LOSS: i32 = -260;
/// A swing that Lichess's analysis calls a mistake.
const MISTAKE: f64 = 0.2;
/// The search that scores the position before the opponent's move, as a multiple of the effort.
const LOOK_BACK: f64 = 0.15;

/// A line, or the reason why there is none.
pub(super) type Verdict = Result<Result<Tactic, &'static str>, EngineError>;

/// A position of a game, with the scores around it. All are the solver's.
pub(super) struct Candidate<'a> {
    replay: &'a Replay,
    ply: usize,
    before: &'a Estimate,
    now: &'a Estimate,
    /// After the move that was played.
    played: Option<Score>,
}

/// Why Lichess passes the position over, whatever its score.
pub(super) fn skipped_by_lichess(replay: &Replay, ply: usize) -> Option<&'static str> {
    let (position, positions) = (&replay.positions[ply], &replay.positions[..=ply]);
    let reversible = &positions[ply.saturating_sub(position.halfmoves() as usize)..];
    // The fifty-move rule bounds the work, but a game need not have been stopped by it.
    let recent = &reversible[reversible.len().saturating_sub(100)..];
    if balance(position, position.turn()) > 0 {
        Some("the solver was already ahead in material")
    } else if (1..recent.len()).any(|at| recent[..at].contains(&recent[at])) {
        Some("a position has been repeated")
    } else if seems_free_to_castle(position) != position.castles().castling_rights() {
        Some("a king and rook are at home, and may not castle")
    } else {
        None
    }
}

/// The rooks that a diagram alone would give the right to castle.
fn seems_free_to_castle(position: &Chess) -> Bitboard {
    let board = position.board();
    let is_home =
        |side: &Color| board.king_of(*side) == Some(Square::from_coords(File::E, side.backrank()));
    let rooks = |side: Color| board.by_piece(side.rook()) & side.backrank() & Bitboard::CORNERS;
    Color::ALL.into_iter().filter(is_home).flat_map(rooks).collect()
}

fn with_reason(line: Result<Tactic, NoLine>) -> Result<Tactic, &'static str> {
    line.map_err(NoLine::reason)
}

impl<'a> Candidate<'a> {
    pub fn new(replay: &'a Replay, estimates: &'a [Estimate], ply: usize) -> Self {
        let played = estimates.get(ply + 1).map(|next| next.score.one_ply_earlier());
        Self { replay, ply, before: &estimates[ply - 1], now: &estimates[ply], played }
    }

    /// A strong move that was played shows a win that the screening may not see.
    fn hoped(&self) -> Score {
        let played = self.played.filter(|_| !self.now.is_given);
        played.map_or(self.now.score, |played| played.max(self.now.score))
    }

    fn swing(&self, score: Score) -> f64 {
        score.chances() + self.before.score.chances()
    }

    fn drop(&self) -> f64 {
        self.played.map_or(0.0, |played| self.hoped().chances() - played.chances())
    }

    fn seems_won(&self) -> bool {
        self.hoped() >= Score::centipawns(ROUGH_WIN)
    }

    /// Whether the opponent's move seems to have given a win away.
    pub fn seems_a_gift(&self) -> bool {
        let hoped = self.hoped();
        hoped >= Score::mate_in(LONGEST_MATE) || self.seems_won() && self.swing(hoped) > ROUGH_SWING
    }

    /// The same, or a win or a save seems to have been missed, or a lost game to be saved.
    pub fn seems_instructive(&self) -> bool {
        let is_lost = |score: Score| score <= Score::centipawns(ROUGH_LOSS);
        let is_held = self.hoped() >= Score::centipawns(ROUGH_HOLD);
        let is_spoilt = self.drop() > ROUGH_SWING;
        self.seems_a_gift()
            || is_spoilt && (self.seems_won() || is_held && self.played.is_some_and(is_lost))
            || is_held && is_lost(-self.before.score) && self.swing(self.hoped()) > ROUGH_SWING
    }

    /// There the engine whose scores run low takes many a draw for a win, and must be trusted less.
    fn is_an_ending(&self) -> bool {
        let board = self.replay.positions[self.ply].board();
        (board.occupied() & !board.pawns() & !board.kings()).count() <= PIECES_OF_AN_ENDING
    }

    /// `usual` with what the game tells.
    fn prospect(&self, usual: &Prospect<'a>) -> Prospect<'a> {
        let mut prospect = *usual;
        prospect.position = &self.replay.positions[self.ply];
        prospect.before = Some(&self.replay.positions[self.ply - 1]);
        prospect.hoped = Some(self.hoped());
        prospect
    }

    /// Why a win that scores `score` is no puzzle on Lichess, where the solver `had` that before.
    /// The engine's `caution` is added to each limit, in winning chances.
    fn objection(&self, had: Score, score: Score, caution: f64) -> Option<&'static str> {
        let position = &self.replay.positions[self.ply];
        let is_clear = score.chances() >= Score::centipawns(CLEAR_WIN).chances() + caution;
        if score >= Score::mate_in(LONGEST_MATE) {
            None
        } else if had > Score::centipawns(ALREADY_WINNING) {
            Some("the solver was already winning")
        } else if score < Score::WINNING {
            Some(NoLine::NoWin.reason())
        } else if score.chances() - had.chances() <= SWING + caution {
            Some("the opponent's move changed too little")
        } else if !is_clear && balance(position, position.turn()) == 0 {
            Some("the win is small, and the solver is not behind in material")
        } else {
            None
        }
    }

    /// Lichess's rules for a candidate go by the game's evaluations, or else by the engine's.
    pub fn lichess_puzzle(&self, analyst: &mut Analyst, usual: &Prospect<'a>) -> Verdict {
        let mut prospect = self.prospect(usual);
        if self.now.is_given && self.before.is_given {
            if let Some(reason) = self.objection(-self.before.score, self.now.score, 0.0) {
                return Ok(Err(reason));
            }
            prospect.evaluation = Some(self.now.score);
            return Ok(with_reason(lichess_line_of(analyst, &prospect)?));
        }
        if self.is_an_ending() {
            prospect.caution = prospect.caution.max(0.0);
        }
        let tactic = match lichess_line_of(analyst, &prospect)? {
            Ok(tactic) if !tactic.score().is_winning_mate() => tactic,
            other => return Ok(with_reason(other)),
        };
        let earlier = &self.replay.positions[self.ply - 1];
        let earlier = analyst.best(earlier, usual.effort.times(LOOK_BACK))?;
        let had = -earlier.map_or(self.before.score, |best| best.score);
        // The search from the end of the line sees furthest.
        let score = tactic.scores.iter().copied().max().unwrap_or(tactic.score());
        Ok(self.objection(had, score, prospect.caution.min(0.0)).map_or(Ok(tactic), Err))
    }

    /// With `wants_the_obvious`, a capture that the player found may be a whole puzzle.
    pub fn teaching_puzzle(
        &self,
        analyst: &mut Analyst,
        usual: &Prospect<'a>,
        wants_the_obvious: bool,
    ) -> Verdict {
        let mut prospect = self.prospect(usual);
        if self.is_an_ending() {
            prospect.caution = prospect.caution.abs();
        }
        prospect.too_easy = self.replay.moves.get(self.ply).copied().filter(|_| !wants_the_obvious);
        Ok(with_reason(teaching_line(analyst, &prospect)?))
    }

    /// Whether the opponent's move seems to have been a mistake, after which the solver at least holds.
    pub fn seems_after_a_mistake(&self) -> bool {
        self.hoped() >= Score::centipawns(ROUGH_HOLD) && self.swing(self.hoped()) > MISTAKE
    }

    /// The solver's only good moves against the replies of the game.
    pub fn line_of_the_game(&self, analyst: &mut Analyst, usual: &Prospect<'a>) -> Verdict {
        let mut prospect = self.prospect(usual);
        prospect.hoped = None;
        Ok(with_reason(only_good_moves(analyst, &prospect, &self.replay.moves[self.ply..])?))
    }
}
