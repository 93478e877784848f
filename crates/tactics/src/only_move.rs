//! Whether one move stands alone, by searches that grow for as long as that is in doubt.

use keymove_core::{
    notation,
    shakmaty::{Chess, Position},
};

use crate::{Analyst, Effort, EngineError, Score, ScoredMove, Wanted};

/// One search of a series. A margin, in winning chances, between its limits calls for the next.
pub(crate) struct Rung {
    /// As a multiple of the effort.
    size: f64,
    fails_below: f64,
    passes_above: f64,
}

const fn rung(size: f64, fails_below: f64, passes_above: f64) -> Rung {
    Rung { size, fails_below, passes_above }
}

impl Rung {
    /// Its search. A small `effort` is not cut down to one that sees nothing.
    pub fn effort(&self, effort: Effort) -> Effort {
        const LEAST_NODES: u64 = 6000;
        let mut own = effort.times(self.size);
        own.nodes = own.nodes.max(effort.nodes.map(|nodes| nodes.min(LEAST_NODES)));
        own
    }
}

/// Turns away what is plainly no puzzle, and lets the doubtful pass.
pub(crate) const SKETCH: &[Rung] = &[rung(0.05, -0.22, 0.0), rung(0.2, -0.15, -0.15)];
/// Decides.
pub(crate) const PROOF: &[Rung] =
    &[rung(0.25, -0.18, 0.42), rung(1.0, -0.11, 0.1), rung(4.0, 0.0, 0.0)];
/// Decides for teaching, where the limits themselves leave room for error.
pub(crate) const TRIAL: &[Rung] = &[rung(0.2, -0.1, 0.18), rung(1.0, 0.0, 0.0)];
/// For a study of many games, in which a few errors do no harm.
pub(crate) const QUICK: &[Rung] = &[rung(0.025, -0.04, 0.25), rung(0.12, 0.0, 0.0)];

/// The best move of a position.
pub(crate) struct Choice {
    pub best: ScoredMove,
    /// The score of the next best, unless there is no other move. All mates in one count as one.
    pub second: Option<Score>,
    /// Whether it does what was asked of it.
    pub passes: bool,
}

/// By how much `best` leads `second` beyond `gap`. A gap below Lichess's holds only against a move
/// that does not win.
pub(crate) fn beyond_gap(best: Score, second: Score, gap: f64) -> f64 {
    let lead = best.chances() - second.chances();
    let short_of_a_win = Score::WINNING.chances() - second.chances();
    (lead - gap.max(Score::UNIQUE_GAP)).max((lead - gap).min(short_of_a_win))
}

/// The best move, unless the game is over. `margin` says, from the two best scores, by how much it
/// passes. While the engine is short of the score that is `hoped` for, that is no reason to stop.
pub(crate) fn choose(
    analyst: &mut Analyst,
    position: &Chess,
    (effort, rungs): (Effort, &[Rung]),
    hoped: Option<Score>,
    margin: impl Fn(Score, Score) -> f64,
) -> Result<Option<Choice>, EngineError> {
    let legal = position.legal_moves();
    let mates = legal.iter().filter(|&&m| notation::after(position, m).is_checkmate()).count();
    let mut choice = None;
    for rung in rungs {
        let size = analyst.affordable(rung.effort(effort), rungs[0].effort(effort));
        let moves = analyst.moves(position, Wanted::Best(mates.max(1) + 1), size)?;
        let second = moves.get(mates.max(1)).map(|it| it.score);
        let Some(best) = moves.into_iter().next() else { break };
        let with_best = |best| second.map_or(f64::INFINITY, |second| margin(best, second));
        let found = with_best(best.score);
        let at_most = hoped.map_or(found, |hoped| with_best(hoped.max(best.score)).max(found));
        // Only a last rung that is meant to let the doubtful pass goes by the hope.
        let passes = if rung.passes_above < 0.0 { at_most } else { found } > rung.passes_above;
        choice = Some(Choice { best, second, passes });
        if passes || if rung.size < 1.0 { at_most } else { found } < rung.fails_below {
            break;
        }
    }
    Ok(choice)
}
