//! What to read, and how.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use keymove::{
    StreamOptions,
    chess::{
        Diagram, FirstMove, Stipulation,
        shakmaty::{Bitboard, Rank, Square},
    },
    formats::Input,
};

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// A file (.zst and .gz too), - for standard input, or a FEN in quotes
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// The line of a FEN argument, in SAN or UCI: 'Nf6+ gxf6 Bxf7#'
    #[arg(long, value_name = "LINE")]
    moves: Option<String>,

    /// Whose move each line starts with [default: told from the line]
    #[arg(long, value_name = "WHOSE")]
    first_move: Option<FirstMoveArg>,

    /// The task of every record: '#3', 'h#2', 'h#2.5' or 's#3'
    #[arg(long, value_name = "TASK")]
    stipulation: Option<Stipulation>,

    /// How many solutions are intended [default: as the file says]
    #[arg(long, value_name = "N")]
    solutions: Option<NonZeroUsize>,

    /// The castling rights of every record, as in FEN: KQkq, or - for none
    #[arg(long, value_name = "RIGHTS", value_parser = parse_castling, allow_hyphen_values = true)]
    castling: Option<Bitboard>,

    /// The en passant square of every record, as in FEN: e6, or - for none
    #[arg(long, value_name = "SQUARE", value_parser = parse_en_passant, allow_hyphen_values = true)]
    en_passant: Option<EnPassant>,

    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Clone, Copy)]
struct EnPassant(Option<Square>);

fn parse_en_passant(text: &str) -> Result<EnPassant, &'static str> {
    let square = text
        .parse()
        .ok()
        .filter(|square: &Square| matches!(square.rank(), Rank::Third | Rank::Sixth));
    match text {
        "-" | "none" => Ok(EnPassant(None)),
        _ => square
            .map(|square| EnPassant(Some(square)))
            .ok_or("give the square that the pawn passed, such as e6, or -"),
    }
}

fn parse_castling(text: &str) -> Result<Bitboard, &'static str> {
    let rook = |letter| match letter {
        'K' => Ok(Square::H1),
        'Q' => Ok(Square::A1),
        'k' => Ok(Square::H8),
        'q' => Ok(Square::A8),
        _ => Err("give letters among KQkq, or -"),
    };
    if matches!(text, "-" | "none") {
        Ok(Bitboard::EMPTY)
    } else {
        text.chars().map(rook).collect()
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstMoveArg {
    /// The opponent's, as on Lichess
    Setup,
    /// The solver's
    Solution,
}

impl InputArgs {
    /// Fails before any work is done if an input is missing.
    pub fn inputs(&self) -> Result<Vec<Input>> {
        let inputs: Vec<Input> =
            self.inputs.iter().map(|path| self.input(path)).collect::<Result<_>>()?;
        let fens = inputs.iter().filter(|input| matches!(input, Input::Fen { .. })).count();
        if self.moves.is_some() && fens != 1 {
            bail!("--moves gives the line of a FEN argument, so exactly one input must be a FEN");
        }
        Ok(inputs)
    }

    fn input(&self, path: &Path) -> Result<Input> {
        if path == "-" {
            return Ok(Input::Stdin);
        }
        match (path.metadata(), path.to_str().filter(|text| resembles_fen(text))) {
            (Err(_), Some(fen)) => {
                Ok(Input::Fen { fen: fen.into(), moves: self.moves.clone().unwrap_or_default() })
            }
            (Err(_), None) if path == "w" || path == "b" => bail!("a FEN must be put in quotes"),
            (found, _) => {
                if found.with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
                    bail!("{} is a folder: name the files in it", path.display());
                }
                Ok(Input::File(path.into()))
            }
        }
    }

    /// The arguments that may be files, which no output may replace.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(PathBuf::as_path)
    }

    pub fn stream_options(&self) -> StreamOptions {
        let mut options = StreamOptions::default();
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        options.threads = threads.unwrap_or(options.threads);
        options.read.first_move = self.first_move.map(|whose| match whose {
            FirstMoveArg::Setup => FirstMove::Setup,
            FirstMoveArg::Solution => FirstMove::Solution,
        });
        options.read.stipulation = self.stipulation;
        options.read.intended_solutions = self.solutions.map(NonZeroUsize::get);
        options.read.castling = self.castling;
        options.read.en_passant = self.en_passant.map(|EnPassant(square)| square);
        options
    }
}

/// Even a broken FEN counts, so that the error is about the FEN and not about a missing file.
fn resembles_fen(text: &str) -> bool {
    let mut words = text.split([' ', '\u{a0}', '_']).filter(|word| !word.is_empty());
    let board = words.next().unwrap_or("");
    let has_side = matches!(words.next(), Some("w" | "b"));
    !board.starts_with('/')
        && (Diagram::resembles_board(board) || (board.contains('/') && has_side))
}
