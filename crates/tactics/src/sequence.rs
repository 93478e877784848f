//! A player's only good moves in a game, one after another.

use keymove_core::shakmaty::{Move, Position};

use crate::{
    Analyst, NoLine, Prospect, Score,
    line::{Found, stands_alone},
    only_move::QUICK,
    prospect::Walk,
};

/// From this loss of winning chances, Lichess's analysis calls a move a mistake.
const MISTAKE: f64 = 0.2;
/// The best move must leave at least this.
const HELD: Score = Score(-100);
const LONGEST: usize = 8;

/// The line that goes on while every move of the solver's but one is a mistake. It asks less than a
/// puzzle's does, and searches less. While the solver's moves are those of the `game`, so are the replies.
pub fn only_good_moves(analyst: &mut Analyst, prospect: &Prospect, game: &[Move]) -> Found {
    let mut walk = Walk::new(prospect, QUICK);
    let (mut worth_keeping, mut of_a_puzzle) = (0, None);
    let next_in_the_game = |walk: &Walk| game.strip_prefix(&walk.tactic.line[..])?.first().copied();
    while walk.moves() < LONGEST && !walk.has_repeated() {
        let margin = |best: Score, second: Score| {
            (best.chances() - second.chances() - MISTAKE).min(best.chances() - HELD.chances())
        };
        let Some(choice) = walk.choose(analyst, margin)?.filter(|it| it.passes) else { break };
        let best = choice.best;
        let is_alone =
            choice.second.is_none_or(|it| stands_alone(best.score, it, prospect.caution) > 0.0);
        if !is_alone || best.score < Score::WINNING {
            of_a_puzzle.get_or_insert(walk.moves());
        }
        walk.play(&best);
        if choice.second.is_some() {
            worth_keeping = walk.moves();
        }
        let played = next_in_the_game(&walk).filter(|_| !walk.end().is_game_over());
        match (played, best.continuation.first().copied()) {
            (Some(reply), expected) => {
                if Some(reply) != expected {
                    of_a_puzzle.get_or_insert(walk.moves());
                }
                walk.push(reply);
            }
            (None, _) if walk.reply(analyst)? => {}
            (None, _) => break,
        }
    }
    walk.tactic.moves_of_a_puzzle = of_a_puzzle;
    Ok(if worth_keeping == 0 { Err(NoLine::SeveralWin) } else { Ok(walk.cut(worth_keeping)) })
}
