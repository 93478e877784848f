//! Worksheets and courses.

use std::{fs, io, path::PathBuf};

use clap::ValueEnum;
use keymove::{
    chess::Coded,
    formats::Input,
    ops::{
        AnyRequest, Booklet, Gathering, Host, Operation, Request, Step, Steps, WithoutInput,
        requests::{Sheet, SheetFormat},
    },
};
use pyo3::prelude::*;

use crate::{
    Source,
    errors::{OptionError, PuzzleError, raise},
    inputs,
    requests::{self, Pairs},
};

/// Writes the sheet, or the course, and gives each note with its code. A bad record is an error
/// unless `skips_bad`.
#[pyfunction]
pub fn sheet(
    py: Python,
    is_course: bool,
    options: Pairs,
    sources: Vec<Source>,
    path: PathBuf,
    skips_bad: bool,
) -> PyResult<Vec<(String, String)>> {
    let operation = if is_course { Operation::Course } else { Operation::Sheet };
    let AnyRequest::Sheet(request) =
        operation.request(&requests::options(options)).map_err(raise)?
    else {
        return Err(OptionError::new_err("this is no request for a sheet"));
    };
    let format =
        SheetFormat::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true)
            .map_err(|_| OptionError::new_err("a sheet's file ends in .pdf or .html"))?;
    let mut host = Host::default();
    host.without_input = WithoutInput::Library;
    let mut printer = Printer { request, format, path, host, notes: Vec::new() };
    let inputs = inputs(sources);
    py.detach(|| match printer.request.booklet(&inputs, &printer.host).map_err(raise)? {
        Some(booklet) => printer.print_booklet(booklet),
        None => printer.print_records(inputs, skips_bad),
    })?;
    Ok(printer.notes)
}

struct Printer {
    request: Box<Sheet>,
    format: SheetFormat,
    path: PathBuf,
    host: Host,
    notes: Vec<(String, String)>,
}

impl Printer {
    fn note(&mut self, notes: impl IntoIterator<Item = impl Coded>) {
        self.notes.extend(notes.into_iter().map(|it| (it.to_string(), it.code().into())));
    }

    fn nothing(&self) -> PyErr {
        let why = String::from_iter(self.notes.iter().map(|(text, _)| format!("; {text}")));
        OptionError::new_err(format!("the selection matches no puzzle{why}"))
    }

    fn print_booklet(&mut self, mut booklet: Booklet) -> PyResult<()> {
        self.request.answer_booklet(&mut booklet, &self.host).map_err(raise)?;
        self.note(booklet.notices.drain(..));
        self.note(booklet.shortages.drain(..));
        self.note(Sheet::unprintable(self.format, &booklet));
        if booklet.puzzles() == 0 {
            return Err(self.nothing());
        }
        booklet.enter().map_err(raise)?;
        let document = self.request.draw_booklet(self.format, &booklet, &self.host);
        fs::write(&self.path, document.map_err(raise)?)?;
        booklet.hand_out();
        Ok(())
    }

    fn print_records(&mut self, inputs: Vec<Input>, skips_bad: bool) -> PyResult<()> {
        let mut run = self.request.start(inputs, &self.host).map_err(raise)?.run;
        let mut gathering = Gathering::default();
        while let Some(step) = run.step() {
            Python::attach(|py| py.check_signals())?;
            match step {
                Step::Done(record) => gathering.add(record)?,
                Step::Bad(bad) if !skips_bad => {
                    return Err(PuzzleError::new_err(
                        bad.report.located_error().unwrap_or_default(),
                    ));
                }
                Step::Unreadable(error) => return Err(raise(error)),
                Step::Failed(error) => return Err(raise(error)),
                Step::Notice(notice) => self.note([notice]),
                Step::Bad(_) | Step::Waiting => {}
            }
        }
        let (chosen, shortages) = gathering.choose(self.request.choice());
        self.note(shortages);
        let mut records = chosen.collect::<io::Result<Vec<_>>>()?;
        if records.is_empty() {
            return Err(self.nothing());
        }
        self.request.answer(&mut records, &self.host).map_err(raise)?;
        self.note(Sheet::doubts(&records));
        let document = self.request.draw(self.format, &records, &self.host).map_err(raise)?;
        Ok(fs::write(&self.path, document)?)
    }
}
