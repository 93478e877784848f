//! `keymove import`, `keymove library`, `keymove bin` and `keymove pupil`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use keymove::{
    formats::Input,
    library::Library,
    ops::{
        Errand, Operation, Reply, WithoutInput,
        requests::{Convert, Import, arranging, bin, library, pupil},
    },
};

use super::puzzles::Puzzles;
use crate::{
    args::{InputPaths, OutputArgs, SummaryFormat},
    console,
    destination::Destination,
    interrupt,
    job::{Job, Outcome},
    results::Results,
};

#[derive(Args)]
struct ReplyArgs {
    /// json is one object a line
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: SummaryFormat,
}

impl ReplyArgs {
    fn show(&self, reply: &Reply) -> Result<Outcome> {
        const MOST_REFUSALS: usize = 50;
        reply.refusals.iter().take(MOST_REFUSALS).for_each(|cause| console::error(cause));
        if reply.refusals.len() > MOST_REFUSALS {
            console::note(&format!("{} more were refused", reply.refusals.len() - MOST_REFUSALS));
        }
        let is_json = self.format == SummaryFormat::Json;
        let shown = if is_json { reply.json_lines() } else { reply.text.clone() };
        Destination::open(None, &[])?.deliver(shown, true)?;
        Ok(match (reply.refusals.is_empty(), reply.objects.is_empty()) {
            (true, _) => Outcome::AllDone,
            (false, false) => Outcome::SomeBad,
            (false, true) => Outcome::NothingDone,
        })
    }
}

#[derive(Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("starter")))]
pub struct ImportArgs {
    #[command(flatten)]
    request: Import,
    #[command(flatten)]
    input: InputPaths,
    #[command(flatten)]
    reply: ReplyArgs,
}

impl ImportArgs {
    pub fn run(self) -> Result<Outcome> {
        let start = |inputs| Ok(self.request.start(inputs, &interrupt::host())?);
        if self.input.paths().any(Library::is_at) {
            console::note(
                "only a library's puzzles are imported, not its pupils; a backup is restored by using it as the library",
            );
        }
        let mut job = Job::show(self.input.inputs()?, start)?;
        job.by_ref().for_each(drop);
        let failure = job.check();
        let outcome = if failure.is_ok() { job.finish() } else { Outcome::NothingDone };
        // What was stored before a failure is told too.
        let reply = job.steps.reply().map_err(anyhow::Error::from);
        let reply = reply.and_then(|it| {
            if it.objects.is_empty() && outcome != Outcome::AllDone {
                Ok(outcome)
            } else {
                self.reply.show(&it)
            }
        });
        failure?;
        if !job.is_whole() && outcome != Outcome::NothingDone {
            console::note("what was read is stored: the same command again adds the rest");
        }
        reply.map(|_| outcome)
    }
}

#[derive(Args)]
pub struct Run<E: Args> {
    #[command(flatten)]
    request: E,
    #[command(flatten)]
    reply: ReplyArgs,
}

impl<E: Args + Errand> Run<E> {
    fn run(&self) -> Result<Outcome> {
        self.run_on(Vec::new())
    }

    fn run_on(&self, inputs: Vec<Input>) -> Result<Outcome> {
        self.reply.show(&self.request.run(inputs, &interrupt::host())?)
    }
}

#[derive(Args)]
pub struct RunOnFiles<E: Args> {
    /// A file, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    errand: Run<E>,
}

impl<E: Args + Errand> RunOnFiles<E> {
    fn run(self) -> Result<Outcome> {
        let input = |path: PathBuf| {
            ensure!(
                path == *"-" || path.exists(),
                "there is no file {}; a pupil is named with --pupil",
                path.display()
            );
            Ok(if path == *"-" { Input::Stdin } else { Input::File(path) })
        };
        self.errand.run_on(self.files.into_iter().map(input).collect::<Result<_>>()?)
    }
}

#[derive(Subcommand)]
pub enum LibraryCommand {
    #[command(about = Operation::ListCollections.summary(), long_about = None)]
    List(Run<library::ListCollections>),
    #[command(about = Operation::RenameCollection.summary(), long_about = None)]
    Rename(Run<library::RenameCollection>),
    #[command(about = Operation::RemoveCollection.summary(), long_about = None)]
    Remove(Run<library::RemoveCollection>),
    #[command(about = Operation::CopyPuzzles.summary(), long_about = None)]
    Copy(Run<arranging::CopyPuzzles>),
    #[command(about = Operation::ArrangePuzzles.summary(), long_about = None)]
    Arrange(Run<arranging::ArrangePuzzles>),
    /// Write the puzzles, or a collection or any selection of them, in any format
    #[command(visible_alias = "search")]
    Export(Box<Puzzles<Convert>>),
    /// Copy the library, even while it is in use
    Backup(Run<library::Backup>),
    /// Read the whole file, and say whether it is damaged
    Check(Run<library::CheckLibrary>),
}

impl LibraryCommand {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::List(args) => args.run(),
            Self::Rename(args) => args.run(),
            Self::Remove(args) => args.run(),
            Self::Copy(args) => args.run(),
            Self::Arrange(args) => args.run(),
            Self::Export(args) => args.run_as(WithoutInput::Library, |_| {}),
            Self::Backup(args) => args.run(),
            Self::Check(args) => args.run(),
        }
    }
}

#[derive(Subcommand)]
pub enum BinCommand {
    #[command(about = Operation::PutInBin.summary(), long_about = None)]
    Put(Run<bin::PutInBin>),
    #[command(about = Operation::ListBin.summary(), long_about = None)]
    List(Run<bin::ListBin>),
    #[command(about = Operation::Restore.summary(), long_about = None)]
    Restore(Run<bin::Restore>),
    #[command(about = Operation::EmptyBin.summary(), long_about = None)]
    Empty(Run<bin::EmptyBin>),
}

impl BinCommand {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Put(args) => args.run(),
            Self::List(args) => args.run(),
            Self::Restore(args) => args.run(),
            Self::Empty(args) => args.run(),
        }
    }
}

#[derive(Args)]
pub struct NextArgs {
    #[command(flatten)]
    request: pupil::Next,
    #[command(flatten)]
    output: OutputArgs,
}

impl NextArgs {
    fn run(self) -> Result<Outcome> {
        use keymove::ops::Request;
        let (options, sources) = (self.output.write_options()?, self.request.files());
        let start = |inputs, host: &_| self.request.start(inputs, host);
        let mut results =
            Results::start(Vec::new(), start, (self.output.open(&sources)?, &sources), options)?;
        results.write_all(|_| {})?;
        Ok(results.finish(false)?.0)
    }
}

#[derive(Subcommand)]
pub enum PupilCommand {
    #[command(about = Operation::AddPupils.summary(), long_about = None)]
    Add(Run<pupil::AddPupils>),
    #[command(about = Operation::ListPupils.summary(), long_about = None)]
    List(Run<pupil::ListPupils>),
    #[command(about = Operation::ShowPupil.summary(), long_about = None)]
    Show(Run<pupil::ShowPupil>),
    #[command(about = Operation::EditPupil.summary(), long_about = None)]
    Edit(Run<pupil::EditPupil>),
    #[command(about = Operation::RemovePupil.summary(), long_about = None)]
    Remove(Run<pupil::RemovePupil>),
    #[command(about = Operation::RecordAttempt.summary(), long_about = None)]
    Record(Run<pupil::RecordAttempt>),
    #[command(about = Operation::ImportAttempts.summary(), long_about = None)]
    Import(RunOnFiles<pupil::ImportAttempts>),
    #[command(about = Operation::MarkSheet.summary(), long_about = None)]
    Mark(Run<pupil::MarkSheet>),
    #[command(about = Operation::DiscardSheet.summary(), long_about = None)]
    Discard(Run<pupil::DiscardSheet>),
    #[command(about = Operation::AttachReviews.summary(), long_about = None)]
    Attach(RunOnFiles<pupil::AttachReviews>),
    #[command(about = Operation::Forget.summary(), long_about = None)]
    Forget(Run<pupil::Forget>),
    #[command(about = Operation::History.summary(), long_about = None)]
    History(Run<pupil::History>),
    #[command(about = Operation::Next.summary(), long_about = None)]
    Next(Box<NextArgs>),
}

impl PupilCommand {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Add(args) => args.run(),
            Self::List(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Edit(args) => args.run(),
            Self::Remove(args) => args.run(),
            Self::Record(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Mark(args) => args.run(),
            Self::Discard(args) => args.run(),
            Self::Attach(args) => args.run(),
            Self::Forget(args) => args.run(),
            Self::History(args) => args.run(),
            Self::Next(args) => args.run(),
        }
    }
}
