//! The `keymove` command: a thin front end over the `keymove` library.

mod args;
mod commands;
mod console;
mod destination;
mod job;
mod results;
mod table;

use std::{io, process::ExitCode};

use clap::Parser;

use crate::commands::Command;

/// Grades chess puzzles and problems.
#[derive(Parser)]
#[command(name = "keymove", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  keymove rate puzzles.csv -o rated.csv
  keymove rate puzzles.pgn --rating 1200..1500 --theme fork --top 20
  keymove solve 'kbK5/pp6/1P6/8/8/8/8/R7 w - -' --stipulation '#2'
  keymove analyze '4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -' --moves 'Nh6+ Kh8 Qg8+ Rxg8 Nf7#'

Exit status: 0 if every record was processed, 1 if some were bad, 2 if nothing could be done.";

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(outcome) => outcome.into(),
        // Whoever was reading has all they want, as with `| head`.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(&format!("{error:#}"));
            job::Outcome::NothingDone.into()
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
