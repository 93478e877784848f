//! The one line that stands for a solution.
//!
//! The attacker always takes its quickest way. The defender takes the longest, and among those the
//! one with the fewest duals, then one that stops a threat, then a capture, which shows a sacrifice
//! accepted, then the first from its own corner.

use crate::{
    Limited,
    board::{Board, Move},
    search::Search,
};

/// How many defences are followed in search of fewer duals, before the first has to do.
const MOST_ALTERNATIVES: usize = 200;

/// A line, last move first.
#[derive(Default)]
struct Tail {
    moves: Vec<Move>,
    duals: usize,
}

struct Chooser<'s, 'a> {
    search: &'s mut Search<'a>,
    alternatives: usize,
}

/// Why a given line cannot be continued: the attacker's move at this index does not win in time,
/// or the defender's breaks the rule of reflex play.
pub(crate) struct Astray(pub usize);

impl Search<'_> {
    /// The line of a mate within `moves` of the attacker's, if there is one.
    pub fn mating_line(
        &mut self,
        board: &Board,
        attacker_starts: bool,
        moves: u16,
    ) -> Limited<Option<Vec<Move>>> {
        let mut chooser = Chooser { search: self, alternatives: MOST_ALTERNATIVES };
        let tail = if attacker_starts {
            let Some((moves, answers)) = chooser.search.answers(board, moves)? else {
                return Ok(None);
            };
            chooser.answer(board, &answers, moves)?
        } else if chooser.search.is_lost(board, Move::NONE, moves)? {
            chooser.defend(board, moves)?
        } else {
            return Ok(None);
        };
        Ok(Some(tail.moves.into_iter().rev().collect()))
    }

    /// The moves that finish `given`, which must hold a first move, for a task of `moves`.
    pub fn finish_line(
        &mut self,
        board: &Board,
        given: &[Move],
        moves: u16,
    ) -> Limited<Result<Vec<Move>, Astray>> {
        let (mut board, mut left) = (*board, moves);
        for (ply, &played) in given.iter().enumerate() {
            if ply % 2 == 0 {
                if !self.wins_with(&board, played, left)? {
                    return Ok(Err(Astray(ply)));
                }
                left -= 1;
            } else if !self.defences(&board).contains(&played) {
                return Ok(Err(Astray(ply)));
            }
            board = board.play(played);
        }
        let mut chooser = Chooser { search: self, alternatives: MOST_ALTERNATIVES };
        let tail = if given.len() % 2 == 1 {
            chooser.defend(&board, left)?
        } else {
            let (moves, answers) = chooser.search.answers(&board, left)?.unwrap_or_default();
            chooser.answer(&board, &answers, moves)?
        };
        Ok(Ok(tail.moves.into_iter().rev().collect()))
    }
}

impl Chooser<'_, '_> {
    fn answer(&mut self, board: &Board, answers: &[Move], moves: u16) -> Limited<Tail> {
        let Some(&answer) = answers.first() else { return Ok(Tail::default()) };
        let mut tail = self.defend(&board.play(answer), moves - 1)?;
        tail.moves.push(answer);
        tail.duals += usize::from(answers.len() > 1);
        Ok(tail)
    }

    fn defend(&mut self, board: &Board, left: u16) -> Limited<Tail> {
        let (threat_length, threats) = self.search.threats(board, left)?;
        let mut defences = Vec::new();
        for defence in self.search.defences(board) {
            let next = board.play(defence);
            let moves = self.search.shortest(&next, left)?.unwrap_or(0);
            let is_idle = self.search.threats_stand(&next, &threats, threat_length)?;
            defences.push((defence, moves, is_idle));
        }
        let longest = defences.iter().map(|&(_, moves, _)| moves).max().unwrap_or(0);
        defences.retain(|&(_, moves, _)| moves == longest);
        defences.sort_by_key(|&(defence, _, is_idle)| (is_idle, board.victim(defence).is_none()));

        let mut best: Option<Tail> = None;
        for (defence, ..) in defences {
            if let Some(best) = &best {
                if best.duals == 0 || self.alternatives == 0 {
                    break;
                }
                self.alternatives -= 1;
            }
            let next = board.play(defence);
            let answers = self.search.winning_moves(&next, longest)?;
            let mut tail = self.answer(&next, &answers, longest)?;
            tail.moves.push(defence);
            best = best.filter(|best| best.duals <= tail.duals).or(Some(tail));
        }
        Ok(best.unwrap_or_default())
    }
}
