//! Plays the built-in engine against its first revision, at equal time and with no tables.
//!
//! `cargo bench -p keymove-tactics --bench games -- [GAMES] [MILLISECONDS A MOVE]`

use std::{
    collections::HashMap,
    env, thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use keymove_core::{
    notation,
    shakmaty::{Chess, Color, Position},
};
use keymove_tactics::{Builtin, Effort, Engine, Query, Wanted};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

fn main() -> Result<()> {
    let mut numbers = env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let (games, time) = (numbers.next().unwrap_or(200), numbers.next().unwrap_or(20));
    let engines = [Builtin::new(), Builtin::of_revision(1).context("the first revision")?];
    let play_as = |side| -> Result<Vec<usize>> {
        let game =
            |seed| play(&engines, side, opening(&engines[1], seed)?, Duration::from_millis(time));
        (0..games / 2).map(game).collect()
    };
    let (black, white) = thread::scope(|scope| {
        let black = scope.spawn(|| play_as(Color::Black));
        let white = play_as(Color::White);
        (black.join(), white)
    });
    let results = [black.ok().context("a game panicked")??, white?].concat();
    let [lost, drawn, won] =
        [0, 1, 2].map(|halves| results.iter().filter(|&&it| it == halves).count());
    let share = 50.0 * results.iter().sum::<usize>() as f64 / results.len() as f64;
    println!("{time} ms a move: +{won} ={drawn} -{lost}, {share:.1}%");
    Ok(())
}

/// Eight random plies, after which `judge` finds the game level.
fn opening(judge: &Builtin, seed: u64) -> Result<Chess> {
    let mut random = Pcg64::seed_from_u64(seed);
    loop {
        let mut position = Chess::new();
        for _ in 0..8 {
            position
                .legal_moves()
                .choose(&mut random)
                .into_iter()
                .for_each(|&m| position.play_unchecked(m));
        }
        let query = Query::new(&position, Wanted::Best(1), Effort::depth(6));
        if !position.is_game_over()
            && judge.session()?.search(&query)?.moves[0].score.as_centipawns().abs() <= 100
        {
            return Ok(position);
        }
    }
}

/// The half points of the first engine, which has `side`.
fn play(engines: &[Builtin; 2], side: Color, mut position: Chess, time: Duration) -> Result<usize> {
    let mut sessions = [engines[0].session()?, engines[1].session()?];
    let mut seen: HashMap<String, u8> = HashMap::new();
    loop {
        let times = seen.entry(notation::epd(&position)).or_default();
        *times += 1;
        if position.is_checkmate() {
            return Ok(2 * usize::from(position.turn() != side));
        } else if position.is_game_over() || *times == 3 || position.halfmoves() >= 100 {
            return Ok(1);
        }
        let mut query = Query::new(&position, Wanted::Best(1), Effort::depth(u8::MAX));
        query.deadline = Some(Instant::now() + time);
        let best = sessions[usize::from(position.turn() != side)].search(&query)?.moves[0].played;
        position.play_unchecked(best);
    }
}
