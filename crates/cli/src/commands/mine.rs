//! `keymove mine`, and the files that let it go on.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use keymove::{
    chess::ContentHash,
    ops::{Beginning, Keeping, KeptJournal, Request, Steps, requests::Mine},
};

use super::puzzles::Puzzles;
use crate::{
    console,
    destination::{Destination, Fate, PARTIAL, folder_of, is_among},
    interrupt,
    job::Outcome,
    results::Results,
};

#[derive(Args)]
pub struct MineArgs {
    /// Go on with the interrupted run that had the same -o, inputs and settings
    #[arg(long, requires = "output")]
    resume: bool,

    /// Discard the work of an interrupted run that had the same -o
    #[arg(long, requires = "output", conflicts_with = "resume")]
    restart: bool,

    #[command(flatten)]
    pub puzzles: Puzzles<Mine>,
}

impl MineArgs {
    pub fn run(mut self) -> Result<Outcome> {
        self.puzzles.input.open_folders()?;
        let Puzzles { request, input, output } = &self.puzzles;
        let (options, inputs) = (output.write_options()?, input.inputs()?);
        let sources = input.sources(request.files());
        let destination = output.open(&sources)?;
        let keeping = self.keeping(&destination, &sources)?;
        let target = destination.files().map(|(_, target)| target.to_owned()).unwrap_or_default();
        let start = |inputs, host: &_| request.start_keeping(inputs, host, keeping);
        let mut results = Results::start(inputs, start, (destination, &sources), options)?;
        results.write_all(|_| {})?;

        let is_cut_short = results.job.steps.tally().is_cut_short() || interrupt::has_come();
        let journal = results.job.steps.take_journal();
        // What an earlier part of this run left is no finished output, and this holds all of it.
        let earlier_output = journal.as_ref().and_then(|journal| journal.earlier_output);
        let is_own = self.resume && earlier_output.is_some() && earlier_output == hash_of(&target);
        let (outcome, closed) = results.finish(is_own)?;
        let Some(mut journal) = journal else { return Ok(outcome) };
        if closed.fate != Fate::Discarded && (self.resume || !is_cut_short) {
            remove_partials(&journal, &target, &sources, closed.fate);
        }
        if is_cut_short {
            if let Some(hash) = (closed.fate == Fate::Delivered).then(|| hash_of(&target)).flatten()
            {
                journal.note_output(hash).context("cannot record the progress")?;
            }
            console::note("the games are not all mined: the same command with --resume goes on");
        } else {
            journal.remove()?;
        }
        Ok(outcome)
    }

    /// The journal beside the output, if that is a file.
    fn keeping(&self, destination: &Destination, sources: &[&Path]) -> Result<Option<Keeping>> {
        let Some((named, (partial, _))) = self.puzzles.output.path().zip(destination.files())
        else {
            ensure!(!self.resume, "--resume needs -o to name a file");
            return Ok(None);
        };
        let path = named.with_added_extension("resume");
        ensure!(
            !is_among(&path, sources),
            "{} is an input, and the run would keep its journal there: name another output",
            path.display()
        );
        let beginning = match (self.resume, self.restart) {
            (true, _) => Beginning::Resume,
            (_, true) => Beginning::Restart,
            _ => Beginning::Fresh,
        };
        let partial = partial.file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(Some(Keeping { path, beginning, partial }))
    }
}

fn hash_of(path: &Path) -> Option<ContentHash> {
    File::open(path).and_then(ContentHash::of_reader).ok()
}

/// Removes the unfinished files of the earlier runs, all of whose results this one has.
fn remove_partials(journal: &KeptJournal, target: &Path, sources: &[&Path], fate: Fate) {
    let start = format!("{}{PARTIAL}", target.file_name().unwrap_or_default().to_string_lossy());
    let is_superseded = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_named = match &journal.earlier_partials {
            Some(names) => names.iter().any(|earlier| *earlier == name),
            None => fate == Fate::Delivered,
        };
        is_named && name.starts_with(&start) && !is_among(path, sources)
    };
    let files = fs::read_dir(folder_of(target)).into_iter().flatten().flatten();
    for path in files.map(|file| file.path()).filter(is_superseded) {
        if let Err(error) = fs::remove_file(&path) {
            console::warning(&format!("cannot remove {}: {error}", path.display()));
        }
    }
}
