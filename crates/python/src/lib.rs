//! The native part of the Python package. Records cross as JSON, and options as the names and
//! values of a request. `python/keymove/_native.pyi` has the types.

mod errors;
mod library;
mod requests;
mod review;
mod shared_review;
mod sheet;
mod tourney;

use std::{ffi::OsString, path::PathBuf, sync::Mutex};

use keymove::{
    Record, attempts,
    chess::Coded,
    formats::{self, Input},
    ops::{AnyRequest, Host, Pass, Step, Steps, args::PrintArgs, requests::Calibrate},
    render::Diagrams,
};
use pyo3::prelude::*;

use crate::{
    errors::{PuzzleError, raise},
    requests::Pairs,
};

/// Something to read puzzles from.
#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
struct Source(Input);

#[pymethods]
impl Source {
    #[staticmethod]
    fn file(path: PathBuf) -> Self {
        Self(Input::File(path))
    }

    #[staticmethod]
    fn text(name: String, bytes: &[u8]) -> Self {
        Self(Input::text(name, bytes))
    }

    #[staticmethod]
    fn fen(fen: String, moves: String) -> Self {
        Self(Input::Fen { fen, moves })
    }

    #[staticmethod]
    fn parcel(bytes: &[u8]) -> Self {
        Self(Input::Parcel(bytes.into()))
    }
}

fn inputs(sources: Vec<Source>) -> Vec<Input> {
    sources.into_iter().map(|source| source.0).collect()
}

/// Works without the GIL.
fn locked<T: Send, R: Send>(
    py: Python,
    state: &Mutex<T>,
    work: impl FnOnce(&mut T) -> R + Send,
) -> R {
    py.detach(|| work(&mut state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)))
}

/// A command in progress.
#[pyclass(frozen)]
struct Run(Mutex<Option<keymove::Run>>);

impl Run {
    fn start(py: Python, request: AnyRequest, sources: Vec<Source>) -> PyResult<Self> {
        let work = py.detach(move || request.start(inputs(sources), &Host::default()));
        Ok(Self(Mutex::new(Some(work.map_err(raise)?.run))))
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(py: Python, command: &str, options: Pairs, sources: Vec<Source>) -> PyResult<Self> {
        Self::start(py, requests::of_options(command, options)?, sources)
    }

    #[staticmethod]
    fn of_flags(
        py: Python,
        command: &str,
        flags: Vec<String>,
        sources: Vec<Source>,
    ) -> PyResult<Self> {
        Self::start(py, requests::of_flags(command, &flags)?, sources)
    }

    /// The next event's kind, text and code. It returns within a moment, so that Python sees Ctrl-C.
    fn next_event(&self, py: Python) -> PyResult<Option<(&'static str, String, String)>> {
        let event = locked(py, &self.0, |run| {
            let json = |record: Record| serde_json::to_string(&record.into_report());
            let Some(step) = run.as_mut().and_then(Steps::step) else { return Ok(None) };
            anyhow::Ok(Some(match step {
                Step::Done(record) => ("puzzle", json(record)?, String::new()),
                Step::Bad(record) => ("bad", json(*record)?, String::new()),
                Step::Unreadable(error) => ("unreadable", error.to_string(), error.code().into()),
                Step::Notice(notice) => ("note", notice.to_string(), notice.code().into()),
                Step::Failed(error) => return Err(error.into()),
                Step::Waiting => ("waiting", String::new(), String::new()),
            }))
        });
        event.map_err(raise)
    }

    fn close(&self, py: Python) {
        locked(py, &self.0, |run| *run = None);
    }
}

/// A file, cut at its records' boundaries.
#[pyclass(frozen)]
struct Parcels(Mutex<formats::Parcels>);

#[pymethods]
impl Parcels {
    #[new]
    fn new(path: PathBuf, size: usize) -> PyResult<Self> {
        formats::Parcels::open(Input::File(path), size)
            .map(|parcels| Self(parcels.into()))
            .map_err(raise)
    }

    fn next_parcel(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        locked(py, &self.0, Iterator::next).transpose().map_err(raise)
    }
}

/// Gives the calibration and the summary, both as JSON.
#[pyfunction]
fn calibrate(
    py: Python,
    options: Pairs,
    sources: Vec<Source>,
    log: Option<Source>,
) -> PyResult<(String, String)> {
    let request: Calibrate = requests::options(options).parse().map_err(raise)?;
    let start = || {
        let attempts = log.map(|log| attempts::read(log.0)).transpose()?.unwrap_or_default();
        let (calibrator, options) = request.prepare(attempts, &Host::default())?;
        let pass = Pass::start(inputs(sources), calibrator.predictor(), options)?;
        anyhow::Ok((calibrator, pass))
    };
    let (mut calibrator, mut pass) = py.detach(start).map_err(raise)?;
    while let Some(step) = py.detach(|| pass.step()) {
        py.check_signals()?;
        let predicted = match step {
            Step::Done(predicted) => predicted,
            Step::Unreadable(error) => return Err(raise(error)),
            Step::Failed(error) => return Err(raise(error)),
            Step::Bad(_) | Step::Notice(_) | Step::Waiting => continue,
        };
        let mut report = predicted.as_ref().report.clone();
        report.error =
            report.error.or(calibrator.add(predicted).err().map(|error| error.to_string()));
        report.located_error().map_or(Ok(()), |cause| Err(PuzzleError::new_err(cause)))?;
    }
    let (calibration, summary) = py.detach(|| calibrator.finish()).map_err(raise)?;
    Ok((calibration.to_json(), serde_json::to_string(&summary).map_err(raise)?))
}

fn record(json: &str) -> PyResult<Record> {
    let mut record = Record::from_report(serde_json::from_str(json).map_err(raise)?);
    record.keep_as_board();
    Ok(record)
}

/// A record's diagram as SVG.
#[pyfunction]
fn diagram(json: &str, size: u16, arrow: bool) -> PyResult<String> {
    let mut diagrams = Diagrams::default();
    (diagrams.size, diagrams.shows_solution, diagrams.has_caption) = (size, arrow, true);
    Ok(diagrams.svg(&[record(json)?]))
}

/// Records in one of the command line's formats, and what that could not hold.
#[pyfunction]
fn write(records: Vec<String>, format: &str, printing: Pairs) -> PyResult<(String, Vec<String>)> {
    let unknown = || {
        errors::OptionError::new_err(
            "the formats are text, jsonl, csv, pgn, epd, lichess, study, html, olive, popeye and latex",
        )
    };
    let mut options =
        formats::WriteOptions::new(formats::Format::from_name(format).ok_or_else(unknown)?);
    requests::options(printing).parse::<PrintArgs>().map_err(raise)?.apply(&mut options);
    let (format, mut losses) = (options.format, Vec::new());
    let mut writer = formats::Writer::new(Vec::new(), options);
    for json in records {
        let record = record(&json)?;
        let objection = format.objection(&record).filter(|_| format.is_for_problems());
        losses.extend(objection.map(|cause| format!("problem {}: {cause}", record.report.id)));
        writer.write(record)?;
    }
    losses.extend(writer.close()?.iter().map(ToString::to_string));
    Ok((String::from_utf8_lossy(&writer.finish()?).into(), losses))
}

/// The command line.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| keymove_cli::main(args))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Parcels, Run, Source, calibrate, diagram,
        errors::{
            EngineError, InputError, KeymoveError, LibraryError, ModelError, OptionError,
            PuzzleError,
        },
        library::errand,
        main,
        review::{review, review_page},
        shared_review::SharedReview,
        sheet::sheet,
        tourney::{tourney, tourney_document},
        write,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
