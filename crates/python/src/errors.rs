//! The package's exceptions, which carry the command line's messages.

use keymove::{calibrate::CalibrateError, ops::RequestError};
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
create_exception!(
    keymove,
    LibraryError,
    KeymoveError,
    "A library cannot be used, or lacks what is named."
);

pub fn raise(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = format!("{error:#}");
    match error.downcast_ref() {
        Some(RequestError::Option(_) | RequestError::Order(_) | RequestError::Player(_)) => {
            OptionError::new_err(message)
        }
        Some(RequestError::Model(..) | RequestError::Calibration(..)) => {
            ModelError::new_err(message)
        }
        Some(RequestError::Library(_)) => LibraryError::new_err(message),
        Some(RequestError::Engine(_)) => EngineError::new_err(message),
        None if error.is::<CalibrateError>() => PuzzleError::new_err(message),
        _ => InputError::new_err(message),
    }
}
