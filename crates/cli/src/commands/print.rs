//! `keymove sheet` and `keymove diagram`.

use std::{
    collections::HashSet,
    fs,
    io::{self, IsTerminal},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use keymove::{
    Plan, Record, Selector,
    render::{Diagrams, Orientation, Paper, PerPage, Sheet},
    report::Difficulty,
    worksheet::Choice,
};

use crate::{
    args::{EngineArgs, InputArgs, LimitArgs, RatingArgs, SelectionArgs, named},
    console,
    destination::Destination,
    job::{Job, Outcome},
};

/// More diagrams than this go into a folder, one to a file.
const MOST_IN_A_PICTURE: usize = 60;

#[derive(Args)]
pub struct SheetArgs {
    /// Write to FILE, whose extension is .pdf or .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// [default: by the extension of -o, else pdf]
    #[arg(long)]
    format: Option<SheetFormat>,

    /// What stands at the top of each page
    #[arg(long, value_name = "TEXT", default_value = "Chess puzzles")]
    title: String,

    #[arg(long, default_value = "a4", ignore_case = true, value_parser = named::<Paper>(&["a4", "letter"]))]
    paper: Paper,

    /// How many puzzles are on a page
    #[arg(long, value_name = "N", default_value = "6", value_parser = named::<PerPage>(&["4", "6", "12"]))]
    per_page: PerPage,

    /// Only this third of the collection, by rating
    #[arg(long, value_parser = named::<Difficulty>(&["easy", "medium", "hard"]))]
    level: Option<Difficulty>,

    /// N puzzles, spread evenly from the easiest to the hardest
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,

    /// Do not print the ratings
    #[arg(long, alias = "no-ratings")]
    hide_ratings: bool,

    /// Leave the solutions out, as for pupils' copies
    #[arg(long)]
    no_solutions: bool,

    #[command(flatten)]
    printed: PrintedArgs,
}

#[derive(Args)]
pub struct DiagramArgs {
    /// Write one picture to a .svg or .png FILE, or one for each puzzle into a FOLDER/
    #[arg(short, long, value_name = "FILE|FOLDER/")]
    output: Option<PathBuf>,

    /// [default: by the extension of -o, else svg]
    #[arg(long)]
    format: Option<PictureFormat>,

    /// The width of each diagram
    #[arg(long, value_name = "PIXELS", default_value_t = Diagrams::default().size, value_parser = value_parser!(u16).range(64..=4000))]
    size: u16,

    /// Draw the first move of the given line
    #[arg(long)]
    arrow: bool,

    /// Put the task and the credit below
    #[arg(long)]
    caption: bool,

    #[command(flatten)]
    printed: PrintedArgs,
}

#[derive(Args)]
struct PrintedArgs {
    /// Whose side is at the bottom; with `solver`, composed problems are seen from White's
    #[arg(long, value_name = "SIDE", default_value = "solver", value_parser = named::<Orientation>(&["solver", "white", "black"]))]
    orientation: Orientation,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SheetFormat {
    Pdf,
    #[value(alias = "htm")]
    Html,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PictureFormat {
    Svg,
    Png,
}

/// The format that is given, or that the output's extension names, or else `usual`.
fn format_of<F: ValueEnum>(given: Option<F>, output: Option<&Path>, usual: F) -> Result<F> {
    match (given, output.and_then(Path::extension)) {
        (Some(given), _) => Ok(given),
        (None, None) => Ok(usual),
        (None, Some(end)) => F::from_str(&end.to_string_lossy(), true).or_else(|_| {
            bail!("the extension .{} does not tell a format: add --format", end.display())
        }),
    }
}

impl PrintedArgs {
    fn open(&self, output: Option<&Path>, is_binary: bool) -> Result<Destination> {
        ensure!(
            !is_binary || output.is_some() || !io::stdout().is_terminal(),
            "this format is not for a terminal: name a file with -o"
        );
        Destination::open(
            output,
            &self.input.paths().chain(self.rating.paths()).collect::<Vec<_>>(),
        )
    }

    /// Gives `take` the selected records. Returns the outcome, and whether all the input was read.
    fn gather(
        &self,
        mut plan: Plan,
        mut take: impl FnMut(Record) -> Result<()>,
    ) -> Result<(Outcome, bool)> {
        let (selection, mut stream) = (self.selection.selection(), self.input.stream_options());
        stream.read.keeps_other_tasks = true;
        self.limits.apply(&mut plan);
        self.rating.apply(&mut plan);
        self.engine.apply(&mut plan)?;
        plan.provide_for(&selection);
        let mut job =
            Job::start_on(self.input.inputs()?, stream, plan.build(|| self.rating.rater())?)?;
        let mut selector = Selector::new(selection);
        while !selector.is_full()
            && let Some(record) = job.next()
        {
            if record.report.error.is_none() {
                selector.offer(record).map(&mut take).transpose()?;
            }
        }
        selector.finish().into_iter().try_for_each(take)?;
        let is_whole = job.is_whole();
        Ok((job.finish(), is_whole))
    }
}

/// What to end with when there is nothing to print.
fn nothing(outcome: Outcome) -> Result<Outcome> {
    match outcome {
        Outcome::NothingDone | Outcome::Interrupted => Ok(outcome),
        _ => bail!("the selection matches no puzzle, so nothing is written"),
    }
}

impl SheetArgs {
    pub fn run(self) -> Result<Outcome> {
        let format = format_of(self.format, self.output.as_deref(), SheetFormat::Pdf)?;
        let destination = self.printed.open(self.output.as_deref(), format == SheetFormat::Pdf)?;
        let (mut plan, mut records) = (Plan::sheet(), Vec::new());
        plan.keeps_results = self.printed.rating.is_usual();
        let (outcome, is_whole) = self.printed.gather(plan, |record| {
            records.push(record);
            Ok(())
        })?;
        let (mut sheet, mut choice) = (Sheet::default(), Choice::default());
        (choice.level, choice.count) = (self.level, self.count.map(NonZeroUsize::get));
        choice.keeps_order = self.printed.selection.selection().sort.is_some();
        let (records, warnings) = choice.apply(records);
        warnings.iter().for_each(|warning| console::warning(warning));
        if records.is_empty() {
            return nothing(outcome);
        }
        (sheet.title, sheet.paper, sheet.per_page) = (self.title, self.paper, self.per_page);
        (sheet.shows_ratings, sheet.shows_solutions) = (!self.hide_ratings, !self.no_solutions);
        sheet.orientation = self.printed.orientation;
        match format {
            SheetFormat::Pdf => destination.deliver(sheet.pdf(&records)?, is_whole)?,
            SheetFormat::Html => destination.deliver(sheet.html(&records), is_whole)?,
        }
        Ok(outcome)
    }
}

impl DiagramArgs {
    fn draw(&self, format: PictureFormat, records: &[Record]) -> Result<Vec<u8>> {
        let mut diagrams = Diagrams::default();
        (diagrams.size, diagrams.orientation) = (self.size, self.printed.orientation);
        (diagrams.shows_solution, diagrams.has_caption) = (self.arrow, self.caption);
        Ok(match format {
            PictureFormat::Svg => diagrams.svg(records).into(),
            PictureFormat::Png => diagrams.png(records)?,
        })
    }

    pub fn run(self) -> Result<Outcome> {
        let is_folder =
            |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(['/', '\\']);
        if let Some(folder) = self.output.as_deref().filter(is_folder) {
            return self.run_into(folder);
        }
        let format = format_of(self.format, self.output.as_deref(), PictureFormat::Svg)?;
        let destination =
            self.printed.open(self.output.as_deref(), format == PictureFormat::Png)?;
        let mut records = Vec::new();
        let (outcome, is_whole) = self.printed.gather(Plan::legal(), |record| {
            records.push(record);
            ensure!(
                records.len() <= MOST_IN_A_PICTURE,
                "one picture holds {MOST_IN_A_PICTURE} diagrams: choose with --top, or name a folder with -o FOLDER/"
            );
            Ok(())
        })?;
        if records.is_empty() {
            return nothing(outcome);
        }
        destination.deliver(self.draw(format, &records)?, is_whole)?;
        Ok(outcome)
    }

    fn run_into(&self, folder: &Path) -> Result<Outcome> {
        fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        let format = self.format.unwrap_or(PictureFormat::Svg);
        let (end, mut taken) =
            (if format == PictureFormat::Svg { "svg" } else { "png" }, HashSet::new());
        let (outcome, _) = self.printed.gather(Plan::legal(), |record| {
            // An id is the user's text, and must not lead out of the folder.
            let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            let mut name: String = record.report.id.chars().take(60).map(safe).collect();
            while !taken.insert(name.to_lowercase()) {
                name += &format!("-{}", taken.len() + 1);
            }
            let path = folder.join(format!("{name}.{end}"));
            self.printed.open(Some(&path), true)?.deliver(self.draw(format, &[record])?, true)
        })?;
        if taken.is_empty() { nothing(outcome) } else { Ok(outcome) }
    }
}
