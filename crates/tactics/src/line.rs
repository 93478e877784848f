//! Building a puzzle's line by Lichess's rules.

use keymove_core::shakmaty::{Chess, Move, Position};

use crate::{Analyst, Effort, EngineError, Score, ScoredMove, Wanted};

/// Lichess takes mates in fewer than 15.
pub(crate) const LONGEST: usize = 14;

/// A line that starts with the solver's move and ends with one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactic {
    /// The moves.
    pub line: Vec<Move>,
    /// The score of each of the solver's.
    pub scores: Vec<Score>,
    /// Whether each of the solver's moves is the only one by Lichess's rule.
    pub is_unique: bool,
}

impl Tactic {
    /// A line in which each of the solver's moves is the only one.
    pub fn new(line: Vec<Move>, scores: Vec<Score>) -> Self {
        Self { line, scores, is_unique: true }
    }

    /// The score of the first move.
    pub fn score(&self) -> Score {
        self.scores.first().copied().unwrap_or(Score::centipawns(0))
    }
}

/// Why a position makes no puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoLine {
    /// It has fewer than two legal moves.
    NoChoice,
    /// No move wins.
    NoWin,
    /// Another first move is nearly as good.
    SeveralWin,
    /// It mates, but at some point another move wins too.
    DualInMate,
    /// The advantage is gone later in the line.
    Fizzles,
    /// The side to move is mated.
    Checkmate,
    /// The side to move is stalemated.
    Stalemate,
    /// It has one legal move.
    OnlyMove,
    /// Even the best move loses.
    Lost,
}

impl NoLine {
    /// The reason in words.
    pub const fn reason(self) -> &'static str {
        match self {
            Self::NoChoice => "there are fewer than two legal moves",
            Self::NoWin => "no move wins",
            Self::SeveralWin => "another first move is nearly as good",
            Self::DualInMate => "a later move of the mate is not the only win",
            Self::Fizzles => "the advantage does not last",
            Self::Checkmate => "it is checkmate already",
            Self::Stalemate => "it is stalemate already",
            Self::OnlyMove => "there is only one legal move",
            Self::Lost => "the side to move loses whatever it plays",
        }
    }
}

/// By how much the first of `moves` leads the second, in winning chances.
pub(crate) fn lead(moves: &[ScoredMove]) -> f64 {
    moves.get(1).map_or(f64::INFINITY, |second| moves[0].score.chances() - second.score.chances())
}

/// The line by Lichess's rules: it goes on while the solver has exactly one winning move.
/// `caution` is added to the winning chances that such a move needs, and to its lead.
pub fn lichess_line(
    analyst: &mut Analyst,
    start: &Chess,
    effort: Effort,
    caution: f64,
) -> Result<Result<Tactic, NoLine>, EngineError> {
    if start.legal_moves().len() < 2 {
        return Ok(Err(NoLine::NoChoice));
    }
    let (mut position, mut line, mut scores) = (start.clone(), Vec::new(), Vec::new());
    // How much of the line ends on a move of the solver's that had alternatives.
    let mut worth_keeping = 0;
    // The search of the solver's move has mostly found the reply already.
    let for_replies = Effort { nodes: effort.nodes.map(|nodes| nodes.div_ceil(3)), ..effort };
    while line.len() < 2 * LONGEST {
        let moves = analyst.moves(&position, Wanted::Best(2), effort)?;
        let Some(best) = moves.first() else { break };
        scores.push(best.score);
        let mates_now = best.score == Score::mate_in(1);
        if best.score.chances() < Score::WINNING.chances() + caution {
            return Ok(Err(if line.is_empty() { NoLine::NoWin } else { NoLine::Fizzles }));
        }
        if lead(&moves) <= Score::UNIQUE_GAP + caution && !mates_now {
            match line.is_empty() {
                true => return Ok(Err(NoLine::SeveralWin)),
                false if scores[0].is_winning_mate() => return Ok(Err(NoLine::DualInMate)),
                false => break,
            }
        }
        line.push(best.played);
        position.play_unchecked(best.played);
        if moves.len() > 1 || mates_now {
            worth_keeping = line.len();
        }
        let Some(reply) = analyst.best(&position, for_replies)? else { break };
        line.push(reply.played);
        position.play_unchecked(reply.played);
    }
    line.truncate(worth_keeping);
    scores.truncate(worth_keeping.div_ceil(2));
    Ok(Ok(Tactic::new(line, scores)))
}
