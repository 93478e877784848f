//! An engine's look at every move of a given line, from the last to the first.
//!
//! A search from the diagram often misses what is plain at the end of the line. Going backwards,
//! each move is worth what follows it, unless another is shown to be better.

use keymove_core::{
    Puzzle,
    shakmaty::{Chess, Move, Position},
};

use crate::{
    Analyst, Effort, EngineError, Score, ScoredMove, Wanted,
    ending::{Ending, settle_line},
    exact::{Prover, mate_in},
    marking::{CLEAR_WIN, is_as_good},
};

/// Of a longer line, the later moves are taken as they are.
pub(crate) const MOST_PLIES: usize = 41;
/// How much larger a search is that must confirm a fault.
const TO_CONFIRM: f64 = 6.0;

/// One move of the line. Scores are for the side that makes it.
#[derive(Debug, Clone)]
pub(crate) struct Look {
    /// The move, with the best play after it, which may leave the line.
    pub own: ScoredMove,
    /// The best of the other moves.
    pub second: Option<ScoredMove>,
    /// For a reply, whether `second` is clearly the better defence.
    pub is_bettered: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Survey {
    pub ending: Ending,
    pub looks: Vec<Look>,
    pub positions: Vec<Chess>,
    /// Whether the engine may be believed when it sees no win. The built-in one often misses one.
    pub is_sure: bool,
}

impl Survey {
    pub fn of(
        analyst: &mut Analyst,
        prover: &Prover,
        puzzle: &Puzzle,
        effort: Effort,
    ) -> Result<Self, EngineError> {
        let (positions, line) = (puzzle.positions(), puzzle.line());
        let mut ending = settle_line(analyst, puzzle.position(), line, effort.times(0.7))?;
        if (ending.score < Score::WINNING || ending.is_in_doubt) && !ending.play.is_empty() {
            let deeper = analyst.affordable(effort.times(TO_CONFIRM), effort);
            ending = settle_line(analyst, puzzle.position(), line, deeper)?;
        }
        let (mut value, mut play, mut looks) = (ending.value, ending.play.clone(), Vec::new());
        for (index, &played) in line.iter().enumerate().rev() {
            let own = ScoredMove { played, score: value.one_ply_earlier(), continuation: play };
            let look = match index {
                MOST_PLIES.. => Look { own, second: None, is_bettered: false },
                _ if index % 2 == 0 => attack(analyst, &positions[index], own, index == 0, effort)?,
                _ => defence(analyst, prover, &positions[index], own, effort)?,
            };
            let is_better = |second: &&ScoredMove| {
                look.is_bettered || index % 2 == 0 && !is_as_good(second.score, look.own.score)
            };
            let best = look.second.as_ref().filter(is_better).unwrap_or(&look.own);
            (value, play) = (best.score, best.line());
            play.truncate(MOST_PLIES);
            looks.push(look);
        }
        looks.reverse();
        Ok(Self { ending, looks, positions, is_sure: analyst.engine.revision().is_none() })
    }

    /// The first of the solver's moves that does not do what the line claims.
    pub fn failure(&self) -> Option<usize> {
        let claims_a_win = self.ending.score >= Score::WINNING;
        let fails = |&index: &usize| {
            let Look { own, second, .. } = &self.looks[index];
            let own = own.score.as_centipawns();
            let other = second.as_ref().map_or(own, |second| second.score.as_centipawns());
            let is_lost = own <= -Score::WINNING.0;
            // A fall that rests on one reply, and not on the end of the line, needs a sure engine.
            let is_borne_out = self.is_sure || !claims_a_win || own <= -600;
            is_borne_out && (is_lost || own < 80 && claims_a_win)
                || own < 150 && other >= CLEAR_WIN.0.max(own + 250)
        };
        (0..self.looks.len()).step_by(2).find(fails)
    }
}

fn others(moves: Vec<ScoredMove>, played: Move) -> (Option<ScoredMove>, Option<ScoredMove>) {
    let (own, others): (Vec<_>, Vec<_>) = moves.into_iter().partition(|it| it.played == played);
    (own.into_iter().next(), others.into_iter().next())
}

fn attack(
    analyst: &mut Analyst,
    position: &Chess,
    mut own: ScoredMove,
    is_first: bool,
    effort: Effort,
) -> Result<Look, EngineError> {
    let swings = analyst.swings();
    let moves = match is_first && own.score < Score::centipawns(600) {
        true => analyst.steady_moves(position, Wanted::Best(2), effort)?,
        false => analyst.moves(position, Wanted::Best(2), effort)?,
    };
    let (searched, second) = others(moves, own.played);
    if analyst.swings() > swings {
        // That search was the deepest, so its word stands.
        own = searched.filter(|it| it.score < own.score).unwrap_or(own);
    }
    Ok(Look { own, second, is_bettered: false })
}

/// Whether a defence that leaves the solver `other` is clearly better than one that leaves `own`:
/// by a pawn and a half, and in a rout by a sixth.
fn leaves_clearly_less(other: Score, own: Score) -> bool {
    let (less, more) = (other.as_centipawns(), own.as_centipawns());
    if own.moves_to_mate().is_some() { other < own } else { more - less >= (more / 6).max(150) }
}

fn defence(
    analyst: &mut Analyst,
    prover: &Prover,
    position: &Chess,
    own: ScoredMove,
    effort: Effort,
) -> Result<Look, EngineError> {
    let mated_in = own.score.moves_to_mate().filter(|&moves| moves < 0);
    let task = mated_in.and_then(|moves| mate_in(1 + moves.unsigned_abs() as usize));
    let escapes = task.and_then(|task| prover.escapes(position, task, usize::MAX));
    if position.legal_moves().len() < 2 || escapes.as_ref().is_some_and(Vec::is_empty) {
        return Ok(Look { own, second: None, is_bettered: false });
    }
    let (_, second) =
        others(analyst.moves(position, Wanted::Best(2), effort.times(0.5))?, own.played);
    let Some(mut second) = second else { return Ok(Look { own, second, is_bettered: false }) };
    if let Some(escapes) = escapes.filter(|escapes| !escapes.contains(&own.played)) {
        let escape = if escapes.contains(&second.played) { second.played } else { escapes[0] };
        let second = Some(analyst.follow(position, escape, effort.times(2.0))?);
        return Ok(Look { own, second, is_bettered: true });
    }
    let mut is_bettered = leaves_clearly_less(-second.score, -own.score);
    // The line's reply has been looked at from further on, so the other gets the larger search.
    for factor in [1.0, TO_CONFIRM] {
        if is_bettered {
            let larger = analyst.affordable(effort.times(factor), effort);
            second = analyst.follow(position, second.played, larger)?;
            is_bettered = leaves_clearly_less(-second.score, -own.score);
        }
    }
    if is_bettered && -second.score >= Score::WINNING {
        // Scores of won positions grow with the depth, so like must be compared with like.
        let again = analyst.follow(position, own.played, effort)?;
        is_bettered = leaves_clearly_less(-second.score, -again.score);
    }
    Ok(Look { own, second: Some(second), is_bettered })
}
