//! Games of the built-in engine against itself, at mixed strengths.
//!
//! A strong player keeps the game going. At each move a weak one is asked too, and where that one's
//! move loses, the game is given to the miner as if it had been played.

use keymove::{
    Record,
    chess::{
        notation,
        shakmaty::{Chess, Move, Position},
    },
    formats::{Input, ReadOptions, Reader},
    tactics::{Builtin, Effort, Engine, Query, ScoredMove, Wanted},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

const MOST_PLIES: usize = 140;
/// So long, the strong player picks among more moves, so that the games differ.
const OPENING_PLIES: usize = 10;
/// The plies that the weak player looks ahead, and those in which a mistake may be seen to lose.
const WEAK: u8 = 1;
const SIGHTS: [u8; 6] = [2, 3, 3, 4, 4, 5];
/// How many of the weak player's moves are tried in a position.
const TRIES: usize = 5;
/// After a mistake, so many plies pass before the next, so that no two puzzles look alike.
const PAUSE: usize = 5;
/// In centipawns: a game ends at this lead, and a mistake gives one from no more than `LEVEL`.
const HOPELESS: i32 = 700;
const WINNING: i32 = 200;
const LEVEL: i32 = 160;

/// The mistakes in the game that `seed` gives, each as a game of that one move.
pub fn mistakes(seed: u64) -> Vec<Record> {
    let mut random = Pcg64::seed_from_u64(seed);
    let strong = random.random_range(2..=3);
    let engine = Builtin::new();
    let (Ok(mut deep), Ok(mut shallow)) = (engine.session(), engine.session()) else {
        return Vec::new();
    };
    let mut look = |position: &Chess, margin, depth| -> Vec<ScoredMove> {
        let session = if depth == WEAK { &mut shallow } else { &mut deep };
        let query = Query::new(position, Wanted::Within(margin), Effort::depth(depth));
        let found = (!position.is_game_over()).then(|| session.search(&query).ok()).flatten();
        found.map(|found| found.moves).unwrap_or_default()
    };
    let (mut position, mut found, mut next_try) = (Chess::new(), Vec::new(), OPENING_PLIES);
    for ply in 0..MOST_PLIES {
        let good = look(&position, if ply < OPENING_PLIES { 30 } else { 0 }, strong);
        let Some(best) = good.choose(&mut random) else { break };
        let standing = best.score.as_centipawns();
        if standing.abs() > HOPELESS || position.halfmoves() > 16 {
            break;
        }
        if ply >= next_try {
            let natural = look(&position, 160, WEAK);
            let sight = *SIGHTS.choose(&mut random).unwrap_or(&3);
            let loses = |tried: &&ScoredMove| {
                let reply = look(&notation::after(&position, tried.played), 0, sight);
                reply.first().is_some_and(|it| {
                    it.score.is_winning_mate()
                        || standing > -LEVEL && it.score.as_centipawns() > WINNING
                })
            };
            if let Some(mistake) = natural.choose_multiple(&mut random, TRIES).find(loses) {
                found.extend(game_of(&position, mistake.played));
                next_try = ply + PAUSE;
            }
        }
        position.play_unchecked(best.played);
    }
    found
}

fn game_of(position: &Chess, played: Move) -> Option<Record> {
    let (fen, played) = (notation::fen(position), notation::numbered(position, played));
    let pgn = Input::text("self-play", format!("[FEN \"{fen}\"]\n\n{played} *"));
    Some(Reader::open(pgn).ok()?.next()?.ok()?.check(&ReadOptions::default()))
}
