//! Scoring positions with Stockfish and the tables.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use keymove_core::{
    Budget, Puzzle, material_value, notation,
    shakmaty::{Board, CastlingMode, Chess, Color, Position, Role, Setup, Square},
};
use keymove_tactics::{Effort, Engine, Query, ScoredMove, Session, Uci, Wanted};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::sample::Sample;

/// Mates and the tables' wins count as this many centipawns.
const WON: i32 = 2600;
/// One search labels a position in each of so many variations, which is far cheaper than a search
/// for each.
const VARIATIONS: usize = 5;
const SEARCHES_A_WALK: usize = 2;

#[derive(clap::Args)]
pub struct Label {
    /// Lichess's puzzles, as .csv.zst. Each gives one walk, and so does one random ending in two
    puzzles: Vec<PathBuf>,
    /// The folder of Syzygy tables
    #[arg(long)]
    syzygy: PathBuf,
    /// Stockfish
    #[arg(long)]
    engine: PathBuf,
    /// Where the samples go
    #[arg(short, long)]
    output: PathBuf,
    /// Stop after so many samples
    #[arg(long)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Label {
    pub fn run(&self) -> Result<()> {
        let options = [format!("SyzygyPath={}", self.syzygy.display()).parse()?, "Hash=2".parse()?];
        let engine = Uci::start_with_options(
            &self.engine,
            Uci::USUAL_TIMEOUT,
            &options,
            &Budget::unlimited(),
        )?;
        let mut walker = Walker {
            session: engine.session()?,
            random: Pcg64::seed_from_u64(self.seed),
            output: BufWriter::new(File::create(&self.output)?),
            left: self.count,
        };
        for path in &self.puzzles {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            for row in csv::Reader::from_reader(zstd::Decoder::new(file)?).records() {
                if walker.left == 0 {
                    break;
                }
                let row = row?;
                let mut positions = Puzzle::from_text(&row[1], &row[2])?.positions();
                // Most of a puzzle's positions are won, but not that before the blunder.
                let at = if walker.random.random_bool(0.7) { 0 } else { positions.len() - 2 };
                walker.walk(positions.swap_remove(at))?;
                if walker.random.random_bool(0.5) {
                    let ending = random_ending(&mut walker.random);
                    walker.walk(ending)?;
                }
            }
        }
        Ok(walker.output.flush()?)
    }
}

struct Walker<'a> {
    session: Box<dyn Session + 'a>,
    random: Pcg64,
    output: BufWriter<File>,
    /// How many samples are still wanted.
    left: usize,
}

impl Walker<'_> {
    /// Searches, follows one of the variations, at times makes a random move, and searches again.
    fn walk(&mut self, mut position: Chess) -> Result<()> {
        for _ in 0..SEARCHES_A_WALK {
            if position.is_game_over() || !Uci::accepts(&position) {
                break;
            }
            let depth = if position.board().occupied().count() <= 10 { 4 } else { 2 };
            let query = Query::new(&position, Wanted::Best(VARIATIONS), Effort::depth(depth));
            let found = self.session.search(&query)?.moves;
            for sample in
                found.iter().filter_map(|scored| first_quiet(&position, scored)).take(self.left)
            {
                self.output.write_all(&sample.0)?;
                self.left -= 1;
            }
            let followed = found.choose(&mut self.random).context("no move was scored")?;
            followed.line().into_iter().take(4).for_each(|m| position.play_unchecked(m));
            if self.random.random_bool(0.5)
                && let Some(&m) = position.legal_moves().choose(&mut self.random)
            {
                position.play_unchecked(m);
            }
        }
        Ok(())
    }
}

/// The first position of the variation that a search would evaluate: one with no check, whose best
/// move neither captures nor promotes.
fn first_quiet(start: &Chess, scored: &ScoredMove) -> Option<Sample> {
    let line = scored.line();
    let is_quiet = |&(ply, position): &(usize, &Chess)| {
        !position.is_check() && line.get(ply).is_none_or(|m| !m.is_capture() && !m.is_promotion())
    };
    let positions = notation::positions(start, &line);
    let (ply, position) = positions.iter().enumerate().skip(1).find(is_quiet)?;
    let score = if ply % 2 == 0 { scored.score } else { -scored.score };
    let centipawns = score.as_centipawns().clamp(-WON, WON) as i16;
    (!position.is_game_over()).then(|| Sample::new(position, centipawns))
}

/// Four to eleven men on random squares, with neither side more than a rook and a pawn ahead.
fn random_ending(random: &mut Pcg64) -> Chess {
    use Role::*;
    const ROLES: [Role; 12] =
        [Pawn, Pawn, Pawn, Pawn, Pawn, Knight, Knight, Bishop, Bishop, Rook, Rook, Queen];
    loop {
        let mut men = vec![King.of(Color::White), King.of(Color::Black)];
        for _ in 0..random.random_range(2..=6) + random.random_range(0..=3) {
            men.push(
                ROLES[random.random_range(0..ROLES.len())].of(Color::from_white(random.random())),
            );
        }
        let mut board = Board::empty();
        let mut lead = 0;
        for man in men {
            board.set_piece_at(Square::new(random.random_range(0..64)), man);
            lead += man.color.fold_wb(1, -1) * i32::from(material_value(man.role));
        }
        let setup = Setup { board, ..Setup::empty() };
        if lead.abs() <= 6
            && let Ok(position) = setup.position::<Chess>(CastlingMode::Standard)
        {
            return position;
        }
    }
}
