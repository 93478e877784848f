//! The speed of the filter and of the verdict on games' positions, and how often a proof game is found.
//!
//! `cargo bench --bench legality -- GAMES.pgn[.zst]`

mod support;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use keymove::{
    Arbiter,
    chess::{
        Diagram, notation,
        shakmaty::{EnPassantMode, Position, Setup},
    },
    formats::{Input, ReadOptions, Reader},
    report::Verdict,
    retro::find_proof_game,
};
use support::{arguments, from_root};

fn main() -> Result<()> {
    let games = Input::File(from_root(arguments().next().unwrap_or("examples/games.pgn".into())));
    let arbiter = Arbiter::default();
    let (mut count, mut sensible, mut at_move_20) = (0, 0, Vec::new());
    let (mut filtering, mut judging) = (Duration::ZERO, Duration::ZERO);
    for entry in Reader::open(games)? {
        let Some(positions) =
            entry?.check(&ReadOptions::default()).puzzle().map(|game| game.positions())
        else {
            continue;
        };
        let setups: Vec<Setup> =
            positions.iter().map(|position| position.to_setup(EnPassantMode::Legal)).collect();
        let start = Instant::now();
        sensible += setups.iter().filter(|setup| arbiter.closure.accepts(setup)).count();
        filtering += start.elapsed();
        let start = Instant::now();
        let illegal = setups.iter().position(|setup| {
            arbiter.judge(&Diagram::from(setup.clone()), None).verdict == Verdict::Illegal
        });
        judging += start.elapsed();
        ensure!(
            illegal.is_none(),
            "a game's position is called illegal: {:?}",
            illegal.map(|ply| notation::fen(&positions[ply]))
        );
        count += setups.len();
        at_move_20.extend(setups.into_iter().nth(40).filter(|_| at_move_20.len() < 200));
    }
    let rate = |time: Duration| count as f64 / time.as_secs_f64();
    println!(
        "{count} positions, none illegal, {sensible} sensible; a second: {:.0} filtered, {:.0} judged",
        rate(filtering),
        rate(judging)
    );

    let start = Instant::now();
    let prove = |target: &Setup| {
        find_proof_game(target, u64::MAX, Some(Instant::now() + Duration::from_secs(5)))
    };
    let proved = at_move_20.iter().filter_map(prove).count();
    println!(
        "a proof game within 5 s for {proved} of {} positions after move 20, in {:.0?} in all",
        at_move_20.len(),
        start.elapsed()
    );
    Ok(())
}
