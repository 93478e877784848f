//! Trees, lines and engines, through the public interface.

mod answers;
mod book;
mod budgets;
mod lines;
mod marks;
mod mining;
mod replay;
mod signatures;
mod themes;
mod trees;
#[cfg(unix)]
mod uci;

use keymove_core::{
    Puzzle, notation, parse_move,
    shakmaty::{Chess, Position},
};
use keymove_tactics::{Analyst, Answer, Engine, EngineError, Query, Score, ScoredMove, Session};

/// An engine that knows the scores of some moves, for the side that makes them. Any other move
/// scores `otherwise`, or one pawn less than the worst that it knows there.
#[derive(Debug)]
struct Scripted {
    known: Vec<(Chess, ScoredMove)>,
    otherwise: i32,
}

impl Scripted {
    /// Each line's last move gets the score.
    fn new(fen: &str, lines: &[(&str, i32)], otherwise: i32) -> Self {
        let last_move = |&(line, score): &(&str, i32)| {
            let (earlier, last) = line.rsplit_once(' ').unwrap_or(("", line));
            let position = puzzle(fen, earlier).positions().pop().unwrap();
            let played = parse_move(&position, last).unwrap();
            (position, ScoredMove::new(played, Score::centipawns(score)))
        };
        Self { known: lines.iter().map(last_move).collect(), otherwise }
    }

    fn analyst(&self) -> Analyst<'_> {
        Analyst::new(self, Default::default()).unwrap()
    }
}

impl Engine for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(Box::new(self))
    }
}

impl Session for &Scripted {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        let here = self
            .known
            .iter()
            .filter(|(position, _)| notation::epd(position) == notation::epd(query.position));
        let mut moves: Vec<ScoredMove> = here.map(|(_, found)| found.clone()).collect();
        let worst = moves
            .iter()
            .map(|found| found.score.as_centipawns() - 100)
            .fold(self.otherwise, i32::min);
        let others = query
            .position
            .legal_moves()
            .into_iter()
            .filter(|&m| moves.iter().all(|known| known.played != m));
        moves.extend(
            others.map(|m| ScoredMove::new(m, Score::centipawns(worst))).collect::<Vec<_>>(),
        );
        moves.sort_by_key(|found| -found.score);
        Ok(Answer::new(query.wanted.select(moves), 1))
    }
}

fn puzzle(fen: &str, moves: &str) -> Puzzle {
    Puzzle::from_text(fen, moves).unwrap()
}
