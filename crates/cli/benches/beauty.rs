//! The speed and memory of `keymove beauty` on whole games, and whether beauty helps to find keys.
//!
//! `cargo bench --bench beauty -- GAMES.pgn[.zst] [PROBLEMS.epd]`

mod support;

use std::{fs, time::Instant};

use anyhow::Result;
use keymove::{
    Plan, Rater, Selection, Selector, SortKey,
    beauty::Terms,
    chess::{notation, shakmaty::Position},
    formats::{Input, ReadOptions, Reader},
    rating::Shipped,
    solver::{SolveOptions, Solver},
};
use support::{arguments, from_root, keymove, peak_memory, read_text};

fn main() -> Result<()> {
    let mut arguments = arguments();
    let games =
        read_text(&from_root(arguments.next().unwrap_or("examples/games.pgn".into())))? + "\n";
    let folder = tempfile::tempdir()?;
    let [few, many] = [3, 30].map(|copies| {
        let path = folder.path().join(format!("{copies}.pgn"));
        fs::write(&path, games.repeat(copies)).map(|()| path)
    });
    let (few, many) = (few?, many?);

    // The command reads on a thread of its own, so here every step runs in this one.
    let analyzer = Plan::beauty().build(|| Rater::shipped(Shipped::Fast))?;
    let mut selection = Selection::default();
    (selection.sort, selection.top) = (Some(SortKey::Beauty), Some(10));
    let (mut selector, mut scored, start) = (Selector::new(selection), 0, Instant::now());
    for entry in Reader::open(Input::File(many.clone()))? {
        let mut records = [entry?.check(&ReadOptions::default())];
        analyzer.analyze(&mut records);
        let [record] = records;
        scored += u32::from(record.report.beauty.is_some());
        selector.offer(record);
    }
    println!(
        "{:.0} mating games a second on one thread, over {scored}",
        f64::from(scored) / start.elapsed().as_secs_f64()
    );
    for (path, count) in [(few, scored / 10), (many, scored)] {
        println!(
            "peak memory for {count} games: {}",
            peak_memory(keymove("beauty", path).args(["--sort", "beauty", "--top", "10"]))
        );
    }
    arguments.next().map_or(Ok(()), |problems| ordering(Input::File(from_root(problems))))
}

/// The time to the first key, with first moves tried in order of their beauty, and in plain orders.
fn ordering(problems: Input) -> Result<()> {
    let solver = Solver::new(SolveOptions::default());
    let (mut seconds, mut tried, mut count) = ([0.0; 3], [0; 3], 0);
    for entry in Reader::open(problems)? {
        let record = entry?.check(&ReadOptions::default());
        let Some((puzzle, 3..=4)) =
            record.puzzle().and_then(|puzzle| Some((puzzle, puzzle.stipulation?.moves())))
        else {
            continue;
        };
        let (position, left) =
            (puzzle.position(), puzzle.stipulation.map_or(0, |task| task.moves() - 1));
        count += 1;
        for order in 0..3 {
            let start = Instant::now();
            let mut moves = position.legal_moves().to_vec();
            match order {
                1 => moves
                    .sort_by_cached_key(|&m| (-1000.0 * Terms::of(position, &[m]).score()) as i32),
                2 => moves.sort_by_cached_key(|&m| {
                    (m.is_capture(), notation::after(position, m).is_check())
                }),
                _ => {}
            }
            let is_key = |&m: &_| {
                solver.mating_line(&notation::after(position, m), position.turn(), left).is_some()
            };
            tried[order] += moves.iter().position(is_key).map_or(moves.len(), |at| at + 1);
            seconds[order] += start.elapsed().as_secs_f64();
        }
    }
    for (order, name) in ["as generated", "by beauty", "quiet moves first"].into_iter().enumerate()
    {
        println!(
            "{name}: {:.1} moves tried for a key, {:.2} s for {count} problems",
            tried[order] as f64 / f64::from(count),
            seconds[order]
        );
    }
    Ok(())
}
