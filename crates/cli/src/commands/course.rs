//! `keymove course`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use keymove::{
    ops::{
        Request,
        requests::{Course, SheetFormat},
    },
    words::pupil::course_table,
};

use super::print::{choose_booklet, format_of, open, print_booklet, tell_of};
use crate::{console, job::Outcome};

#[derive(Args)]
pub struct CourseArgs {
    /// Write to FILE: the sheets as .pdf or .html, or the plan alone as .txt or .json
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// [default: by the extension of -o, else text]
    #[arg(long)]
    format: Option<CourseFormat>,

    #[command(flatten)]
    request: Course,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CourseFormat {
    /// The plan, which is not remembered
    #[value(alias = "txt")]
    Text,
    /// The same, as one object for each pupil
    #[value(alias = "jsonl")]
    Json,
    /// The sheets, with one answer key
    Pdf,
    /// The same, as a web page
    #[value(alias = "htm")]
    Html,
}

impl CourseArgs {
    pub fn run(self) -> Result<Outcome> {
        let (path, request) = (self.output.as_deref(), self.request.into_sheet());
        let format = format_of(self.format, path, CourseFormat::Text)?;
        let destination = open(path, format == CourseFormat::Pdf, &request.files())?;
        let mut booklet = choose_booklet(&request, &[])?.context("no course can be planned so")?;
        let plans = booklet.courses.iter();
        let plan = match format {
            CourseFormat::Pdf => {
                return print_booklet(&request, booklet, SheetFormat::Pdf, destination);
            }
            CourseFormat::Html => {
                return print_booklet(&request, booklet, SheetFormat::Html, destination);
            }
            CourseFormat::Text => Vec::from_iter(plans.map(course_table)).join("\n"),
            CourseFormat::Json => {
                plans.flat_map(serde_json::to_string).map(|line| line + "\n").collect()
            }
        };
        tell_of(&mut booklet)?;
        let fate = destination.deliver(plan, true)?;
        if format == CourseFormat::Text {
            console::note("this is only the plan: the same command with -o course.pdf prints it");
        }
        Ok(Outcome::AllDone.after(fate))
    }
}
