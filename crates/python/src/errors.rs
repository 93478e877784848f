//! The package's exceptions, which carry the command line's messages.

use keymove::{calibrate, compose, rating, tactics};
use pyo3::{PyErr, create_exception, exceptions::PyValueError};

create_exception!(keymove, KeymoveError, PyValueError, "Any of Keymove's errors.");
create_exception!(
    keymove,
    OptionError,
    KeymoveError,
    "An option is unknown, or its value is wrong."
);
create_exception!(
    keymove,
    InputError,
    KeymoveError,
    "A file cannot be read, or is in no known format."
);
create_exception!(keymove, PuzzleError, InputError, "A position, a move or a task is wrong.");
create_exception!(keymove, ModelError, KeymoveError, "A model or a calibration cannot be used.");
create_exception!(keymove, EngineError, KeymoveError, "A UCI engine cannot be started.");

pub fn raise(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = format!("{error:#}");
    if error.is::<clap::Error>() {
        // The rest is advice on the command line's usage.
        let cause = message.split("\n\nUsage:").next().unwrap_or("").split("\n\nFor more").next();
        OptionError::new_err(cause.unwrap_or("").trim_start_matches("error: ").trim().to_owned())
    } else if error.is::<compose::OrderError>() {
        OptionError::new_err(message)
    } else if error.is::<rating::ModelError>() || error.is::<rating::CalibrationError>() {
        ModelError::new_err(message)
    } else if error.is::<tactics::EngineError>() {
        EngineError::new_err(message)
    } else if error.is::<calibrate::CalibrateError>() {
        PuzzleError::new_err(message)
    } else {
        InputError::new_err(message)
    }
}
