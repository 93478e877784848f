//! `keymove sheet` and `keymove diagram`.

use std::{
    collections::HashSet,
    fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use keymove::{
    Record,
    chess::text::{counted, listed_up_to},
    formats::Input,
    ops::{
        Booklet, Gathering, Host, Request, WithoutInput,
        requests::{Diagram, PictureFormat, Sheet, SheetFormat},
    },
};

use crate::{
    args::InputPaths,
    console,
    destination::Destination,
    interrupt::{self, Listener},
    job::{Job, Outcome, spinner},
};

#[derive(Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false).help("A file (.zst and .gz too), a library, - for standard input, or a FEN in quotes [default: the library]")))]
pub struct SheetArgs {
    /// Write to FILE, whose extension is .pdf or .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// [default: by the extension of -o, else pdf]
    #[arg(long)]
    format: Option<SheetFormat>,

    #[command(flatten)]
    request: Sheet,
    #[command(flatten)]
    input: InputPaths,
}

#[derive(Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false)))]
pub struct DiagramArgs {
    /// Write one picture to a .svg or .png FILE, or one for each puzzle into a FOLDER/
    #[arg(short, long, value_name = "FILE|FOLDER/")]
    output: Option<PathBuf>,

    /// [default: by the extension of -o, else svg]
    #[arg(long)]
    format: Option<PictureFormat>,

    #[command(flatten)]
    request: Diagram,
    #[command(flatten)]
    input: InputPaths,
}

/// The format that is given, or that the output's extension names, or else `usual`.
pub fn format_of<F: ValueEnum>(given: Option<F>, output: Option<&Path>, usual: F) -> Result<F> {
    match (given, output.and_then(Path::extension)) {
        (Some(given), _) => Ok(given),
        (None, None) => Ok(usual),
        (None, Some(end)) => F::from_str(&end.to_string_lossy(), true).or_else(|_| {
            bail!("the extension .{} does not tell a format: add --format", end.display())
        }),
    }
}

pub fn open(output: Option<&Path>, is_binary: bool, sources: &[&Path]) -> Result<Destination> {
    ensure!(
        !is_binary || output.is_some() || !io::stdout().is_terminal(),
        "this format is not for a terminal: name a file with -o"
    );
    Destination::open(output, sources)
}

/// Gives `take` the selected records. Returns the outcome, and whether all the input was read.
fn gather(
    request: &impl Request,
    (input, host): (&InputPaths, &Host),
    take: impl FnMut(Record) -> Result<()>,
) -> Result<(Outcome, bool)> {
    let start = |inputs| Ok(request.start(inputs, host)?.run);
    let mut job = Job::show(input.inputs()?, start)?;
    job.by_ref().try_for_each(take)?;
    Ok((job.finish(), job.is_whole()))
}

/// What to end with when there is nothing to print.
fn nothing(outcome: Outcome) -> Result<Outcome> {
    match outcome {
        Outcome::NothingDone | Outcome::Interrupted => Ok(outcome),
        _ => bail!("the selection matches no puzzle, so nothing is written"),
    }
}

/// The command line, where a request with no input reads the library.
fn library_host() -> Host {
    let mut host = interrupt::host();
    host.without_input = WithoutInput::Library;
    host
}

pub fn choose_booklet(request: &Sheet, inputs: &[Input]) -> Result<Option<Booklet>> {
    let (_listener, bar) = (Listener::new(), spinner("choosing the puzzles")?);
    let booklet = request.booklet(inputs, &library_host());
    bar.finish_and_clear();
    Ok(booklet?)
}

/// Says what there is to say of `booklet` so far. It fails if that has no puzzle.
pub fn tell_of(booklet: &mut Booklet) -> Result<()> {
    booklet.notices.drain(..).for_each(|notice| console::note(&notice.to_string()));
    booklet.shortages.drain(..).for_each(|shortage| console::warning(&shortage.to_string()));
    if booklet.puzzles() == 0 { nothing(Outcome::AllDone).map(drop) } else { Ok(()) }
}

pub fn print_booklet(
    request: &Sheet,
    mut booklet: Booklet,
    format: SheetFormat,
    destination: Destination,
) -> Result<Outcome> {
    // Until the sheets are delivered, Ctrl-C must leave time to take them out of the library again.
    let (host, _listener) = (library_host(), Listener::new());
    let bar = spinner(&format!("writing the answers to {}", counted(booklet.puzzles(), "puzzle")))?;
    let answered = request.answer_booklet(&mut booklet, &host);
    bar.finish_and_clear();
    if interrupt::has_come() {
        return Ok(Outcome::Interrupted);
    }
    answered?;
    booklet.shortages.extend(Sheet::unprintable(format, &booklet));
    tell_of(&mut booklet)?;
    booklet.enter()?;
    let fate = destination.deliver(request.draw_booklet(format, &booklet, &host)?, true)?;
    let remembered = booklet.hand_out();
    if !remembered.is_empty() {
        let sheets = listed_up_to(remembered.iter().map(|it| format!("\"{it}\"")).collect(), 3);
        console::note(&format!(
            "the library remembers {sheets}; `keymove pupil mark` takes the results"
        ));
    }
    Ok(Outcome::AllDone.after(fate))
}

impl SheetArgs {
    pub fn run(self) -> Result<Outcome> {
        let format = format_of(self.format, self.output.as_deref(), SheetFormat::Pdf)?;
        let sources = self.input.sources(self.request.files());
        let destination = open(self.output.as_deref(), format == SheetFormat::Pdf, &sources)?;
        if let Some(booklet) = choose_booklet(&self.request, &self.input.inputs()?)? {
            return print_booklet(&self.request, booklet, format, destination);
        }
        let (mut gathering, cannot_keep) = (Gathering::default(), "cannot use a temporary file");
        let keep = |record| gathering.add(record).context(cannot_keep);
        let (outcome, is_whole) = gather(&self.request, (&self.input, &library_host()), keep)?;
        if outcome == Outcome::Interrupted {
            return Ok(outcome);
        }
        let (chosen, shortages) = gathering.choose(self.request.choice());
        for shortage in shortages {
            console::warning(&shortage.to_string());
        }
        let mut records = chosen.collect::<io::Result<Vec<_>>>().context(cannot_keep)?;
        if records.is_empty() {
            return nothing(outcome);
        }
        let (host, listener) = (interrupt::host(), Listener::new());
        let bar = spinner(&format!("writing the answers to {}", counted(records.len(), "puzzle")))?;
        self.request.answer(&mut records, &host)?;
        bar.finish_and_clear();
        if interrupt::has_come() {
            return Ok(Outcome::Interrupted);
        }
        for warning in Sheet::doubts(&records) {
            console::warning(&warning.to_string());
        }
        drop(listener);
        let document = self.request.draw(format, &records, &host)?;
        Ok(outcome.after(destination.deliver(document, is_whole)?))
    }
}

impl DiagramArgs {
    pub fn run(self) -> Result<Outcome> {
        const MOST: usize = Diagram::MOST_IN_A_PICTURE;
        let is_folder =
            |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(['/', '\\']);
        let sources = self.input.sources(self.request.files());
        if let Some(folder) = self.output.as_deref().filter(is_folder) {
            return self.run_into(folder, &sources);
        }
        let format = format_of(self.format, self.output.as_deref(), PictureFormat::Svg)?;
        let destination = open(self.output.as_deref(), format == PictureFormat::Png, &sources)?;
        let mut records = Vec::new();
        let (outcome, is_whole) = gather(
            &self.request,
            (&self.input, &interrupt::host()),
            |mut record| {
                record.trim_for_print();
                records.push(record);
                ensure!(
                    records.len() <= MOST,
                    "one picture holds {MOST} diagrams: choose with --top, or name a folder with -o FOLDER/"
                );
                Ok(())
            },
        )?;
        if records.is_empty() || outcome == Outcome::Interrupted {
            return nothing(outcome);
        }
        Ok(outcome.after(destination.deliver(self.request.draw(format, &records)?, is_whole)?))
    }

    fn run_into(&self, folder: &Path, sources: &[&Path]) -> Result<Outcome> {
        fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        let format = self.format.unwrap_or(PictureFormat::Svg);
        let (end, mut taken) =
            (if format == PictureFormat::Svg { "svg" } else { "png" }, HashSet::new());
        let (outcome, _) = gather(&self.request, (&self.input, &interrupt::host()), |record| {
            if interrupt::has_come() {
                return Ok(());
            }
            // An id is the user's text, and must not lead out of the folder.
            let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            let mut name: String = record.report.id.chars().take(60).map(safe).collect();
            while !taken.insert(name.to_lowercase()) {
                name += &format!("-{}", taken.len() + 1);
            }
            let path = folder.join(format!("{name}.{end}"));
            let picture = self.request.draw(format, &[record])?;
            open(Some(&path), true, sources)?.deliver(picture, true).map(drop)
        })?;
        if taken.is_empty() { nothing(outcome) } else { Ok(outcome) }
    }
}
