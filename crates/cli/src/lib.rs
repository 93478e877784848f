//! The `keymove` command: a thin front end over the `keymove` library.
//!
//! It is a library so that the Python package can install the same command. Other programs should
//! use the `keymove` crate, whose `ops` module has every request.

mod args;
mod commands;
mod console;
mod destination;
mod interrupt;
mod job;
mod results;
mod searches;
mod study_files;

use std::{ffi::OsString, io};

use anyhow::{Context, Result};
use clap::Parser;
use keymove::{
    Run, Stream,
    calibrate::{Calibrator, Predicted},
    formats::Input,
    ops::Host,
};

use crate::commands::Command;

/// Grades chess puzzles and problems.
#[derive(Parser)]
#[command(name = "keymove", bin_name = "keymove", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  keymove rate puzzles.csv -o rated.csv
  keymove solve 'kbK5/pp6/1P6/8/8/8/8/R7 w - -' --stipulation '#2'
  keymove mine games.pgn --format jsonl | keymove sheet - --rating 1000..1400 -o tonight.pdf
  keymove serve

Exit status: 0 if every record was processed, 1 if some were bad, 2 if nothing could be done.";

/// Runs the command line, whose first word is the program's name, and gives its exit status.
pub fn main(args: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(usage) => {
            // If the terminal is gone, there is nowhere to say so.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    interrupt::catch();
    let ends_by_interrupt = matches!(command, Command::Serve(_));
    match command.run() {
        Ok(_) if interrupt::has_come() && !ends_by_interrupt => interrupt::STATUS,
        Ok(outcome) => outcome.status(),
        // Whoever was reading has all they want, as with `| head`.
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            console::error(&format!("{error:#}"));
            job::Outcome::NothingDone.status()
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn parse(words: &[String]) -> Result<Command> {
    Ok(Cli::try_parse_from(["keymove"].into_iter().chain(words.iter().map(String::as_str)))?
        .command)
}

/// Starts a command that gives puzzles, such as `["rate", "-", "--model=fast"]`, on `inputs` in
/// place of those that it names. It prints nothing.
pub fn start(words: &[String], inputs: Vec<Input>) -> Result<Run> {
    let request = parse(words)?.into_request().context("this command gives no puzzles")?;
    Ok(request.start(inputs, &Host::default())?.run)
}

/// [`start`] for `calibrate`, with `log` in place of its `--attempts`.
pub fn start_calibrating(
    words: &[String],
    inputs: Vec<Input>,
    log: Option<Input>,
) -> Result<(Calibrator, Stream<Predicted>)> {
    let Command::Calibrate(args) = parse(words)? else { anyhow::bail!("it is another command") };
    let attempts = log.map(keymove::attempts::read).transpose()?.unwrap_or_default();
    let (calibrator, options) = args.request.prepare(attempts, &Host::default())?;
    let stream = Stream::start(inputs, calibrator.predictor(), options)?;
    Ok((calibrator, stream))
}
