//! Whether `similar` knows a problem again, once it is mirrored, has its colours swapped, or is shifted.

use std::path::PathBuf;

use anyhow::{Context, Result};
use keymove::{
    Puzzle,
    chess::{
        notation,
        shakmaty::{Board, CastlingMode, Chess, FromSetup, Piece, Position, Setup, Square},
    },
    library::Library,
    store::Query,
};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use crate::{
    spread,
    support::{keymove, records, timed},
};

const PROBLEMS: usize = 1000;

/// The position changed in one of three ways, if that leaves a valid one.
fn changed(position: &Chess, way: usize, random: &mut Pcg64) -> Option<Chess> {
    let (files, ranks) = (random.random_range(-3..=3), random.random_range(-2..=2));
    let mut setup = Setup::empty();
    setup.turn = position.turn() ^ (way == 1);
    for (square, man) in position.board() {
        let (square, man) = match way {
            0 => (square.flip_horizontal(), man),
            1 => (square.flip_vertical(), Piece { color: !man.color, ..man }),
            _ => (
                Square::from_coords(square.file().offset(files)?, square.rank().offset(ranks)?),
                man,
            ),
        };
        Board::set_piece_at(&mut setup.board, square, man);
    }
    Chess::from_setup(setup, CastlingMode::Standard)
        .ok()
        .filter(|it| it.board() != position.board())
}

pub fn run(files: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("problems.sqlite");
    // Some of the files have records that are refused.
    let start = std::time::Instant::now();
    keymove("import", "--library").arg(&path).args(files).output()?;
    let (library, mut random) = (Library::open_existing(&path)?, Pcg64::seed_from_u64(1));
    let mut all = library.search(&Query::default())?.first(usize::MAX)?;
    println!("{} problems, imported in {:.0} s", all.len(), start.elapsed().as_secs_f64());
    all.shuffle(&mut random);
    let (mut times, mut first, mut behind_an_image) = (Vec::new(), 0, 0);
    let mut image_times = Vec::new();
    for found in all {
        let puzzle: Puzzle =
            library.puzzle(found.number, &Query::default())?.context("gone")?.puzzle;
        let image = (0..20).find_map(|_| changed(puzzle.position(), times.len() % 3, &mut random));
        let Some(image) = image else { continue };
        let mut command = keymove("similar", notation::fen(&image));
        command.args(puzzle.stipulation.map(|task| format!("--stipulation={task}")));
        let (seconds, answers) = records(command.arg("--library").arg(&path))?;
        let similar = answers[0]["similar"].as_array().context("no section")?;
        match similar.iter().position(|it| it["number"] == found.number) {
            Some(0) => first += 1,
            Some(_)
                if ["same", "mirrored", "shifted"].iter().any(|it| similar[0]["kind"] == *it) =>
            {
                behind_an_image += 1
            }
            _ => println!("missed: {}", notation::fen(&image)),
        }
        times.push(seconds);
        image_times.push(timed(command.arg("--kind=same,mirrored,shifted"))?.0);
        if times.len() == PROBLEMS {
            break;
        }
    }
    println!(
        "of {}, {first} are first, and {behind_an_image} are behind another entry of that position",
        times.len()
    );
    let slow = times.iter().filter(|&&seconds| seconds >= 0.1).count();
    println!("each in a process of its own, with all kinds of likeness: {}", spread(times));
    println!("{slow} took 100 ms or more; for the same position only: {}", spread(image_times));
    Ok(())
}
