//! Worksheets and diagrams.

use std::{
    num::NonZeroUsize,
    path::Path,
    sync::{Mutex, OnceLock, PoisonError},
    time::Instant,
};

use clap::{Args, ValueEnum, value_parser};
use keymove_core::Budget;
use keymove_formats::{Input, Record};
use keymove_render::{
    self as render, Diagrams, DrawError, Orientation, Paper, PerPage, SheetError,
};
use keymove_report::Difficulty;

use super::{OnInputs, Request, Work};
use crate::{
    analysis::{Plan, SortKey},
    ops::{
        Host, RequestError,
        args::named,
        worksheet::{Choice, Shortage},
    },
};

/// A worksheet.
#[derive(Args)]
pub struct Sheet {
    /// What stands at the top of each page
    #[arg(long, value_name = "TEXT", default_value = "Chess puzzles")]
    title: String,

    /// The size of the paper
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

    /// Print a hint under each task
    #[arg(long, alias = "hint")]
    hints: bool,

    /// When the run ends, which holds for the answers too.
    #[arg(skip)]
    deadline: OnceLock<Option<Instant>>,

    #[command(flatten)]
    printed: PrintedArgs,
}

/// Pictures of positions.
#[derive(Args)]
pub struct Diagram {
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
    on: OnInputs,
}

/// What a worksheet is written as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
#[expect(missing_docs, reason = "a doc comment would be shown in the help")]
pub enum SheetFormat {
    #[default]
    Pdf,
    #[value(alias = "htm")]
    Html,
}

/// What a picture is written as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
#[expect(missing_docs, reason = "a doc comment would be shown in the help")]
pub enum PictureFormat {
    #[default]
    Svg,
    Png,
}

impl PrintedArgs {
    fn start(&self, plan: Plan, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let mut read = self.on.read.options();
        read.keeps_other_tasks = true;
        self.on.analyze_reading(read, plan, inputs, host)
    }
}

impl Sheet {
    /// Which of the selected puzzles are printed.
    pub fn choice(&self) -> Choice {
        // Quality says which to print, and a pupil still starts with the easiest.
        let sort = self.printed.on.common.selection().sort;
        Choice {
            level: self.level,
            count: self.count.map(NonZeroUsize::get),
            keeps_order: sort.is_some_and(|key| key != SortKey::Quality),
        }
    }

    /// Gives each of the chosen `records` its answer. They are few, where a collection may be large,
    /// so this comes after the choice. Those for which no time is left are printed without one.
    pub fn answer(&self, records: &mut [Record], host: &Host) -> Result<(), RequestError> {
        let (common, mut plan) = (&self.printed.on.common, Plan::answer_key());
        let options = common.stream_options(Default::default(), host);
        let budget = options.budget.until(self.deadline.get().copied().flatten());
        common.apply(&mut plan, host)?;
        let analyzer = plan.build(|| common.rater(host))?;
        let waiting = Mutex::new(records.chunks_mut(1));
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some(record) = next().filter(|_| !budget.is_interrupted()) {
                let mut answered = record.to_vec();
                let is_done = analyzer.analyze_within(&mut answered, &budget) == 1;
                if is_done && answered[0].report.error.is_none() {
                    record.swap_with_slice(&mut answered);
                }
            }
        };
        std::thread::scope(|scope| (0..options.threads.get()).for_each(|_| _ = scope.spawn(work)));
        Ok(())
    }

    /// What to tell whoever hands out `records`, which have been [answered](Self::answer).
    pub fn doubts(records: &[Record]) -> Vec<Shortage> {
        let numbers = |holds: fn(&Record) -> bool| {
            Vec::from_iter((1..).zip(records).filter(|(_, it)| holds(it)).map(|(number, _)| number))
        };
        let failing =
            numbers(|it| it.report.answer.as_ref().is_some_and(|it| it.outcome.is_none()));
        let unanswered =
            numbers(|it| it.report.answer.is_none() && it.other_task().is_none()).len();
        let failing = (!failing.is_empty()).then_some(Shortage::Failing(failing));
        failing
            .into_iter()
            .chain((unanswered > 0).then_some(Shortage::Unanswered(unanswered)))
            .collect()
    }

    /// The document. Only the host's cancel ends this: a run that is out of time still prints the
    /// puzzles that it has done.
    pub fn draw(
        &self,
        format: SheetFormat,
        records: &[Record],
        host: &Host,
    ) -> Result<Vec<u8>, SheetError> {
        let budget = Budget::unlimited().cancelled_by(host.cancel.clone());
        let mut sheet = render::Sheet::default();
        sheet.title.clone_from(&self.title);
        sheet.paper = self.paper;
        sheet.per_page = self.per_page;
        sheet.shows_ratings = !self.hide_ratings;
        sheet.shows_solutions = !self.no_solutions;
        sheet.shows_hints = self.hints;
        sheet.orientation = self.printed.orientation;
        match format {
            SheetFormat::Pdf => sheet.pdf_within(records, &budget),
            SheetFormat::Html => sheet.html_within(records, &budget).map(String::into_bytes),
        }
    }
}

impl Request for Sheet {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let options = self.printed.on.common.stream_options(Default::default(), host);
        self.deadline.get_or_init(|| options.budget.deadline());
        self.printed.start(Plan::sheet(), inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.printed.on.common.files([])
    }
}

impl Diagram {
    /// The most diagrams in one picture.
    pub const MOST_IN_A_PICTURE: usize = 60;

    /// One picture of all of `records`.
    pub fn draw(&self, format: PictureFormat, records: &[Record]) -> Result<Vec<u8>, DrawError> {
        let mut diagrams = Diagrams::default();
        diagrams.size = self.size;
        diagrams.orientation = self.printed.orientation;
        diagrams.shows_solution = self.arrow;
        diagrams.has_caption = self.caption;
        match format {
            PictureFormat::Svg => Ok(diagrams.svg(records).into()),
            PictureFormat::Png => diagrams.png(records),
        }
    }
}

impl Request for Diagram {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        self.printed.start(Plan::legal(), inputs, host)
    }

    fn files(&self) -> Vec<&Path> {
        self.printed.on.common.files([])
    }
}
