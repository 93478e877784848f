//! Errands in a library.

use keymove::ops::{AnyRequest, Host, Operation};
use pyo3::prelude::*;

use crate::{
    Source,
    errors::{OptionError, raise},
    inputs,
    requests::{self, Pairs},
};

/// Gives each object of the reply as JSON, and what in the inputs was refused.
#[pyfunction]
pub fn errand(
    py: Python,
    command: &str,
    options: Pairs,
    sources: Vec<Source>,
) -> PyResult<(Vec<String>, Vec<String>)> {
    let unknown = || OptionError::new_err(format!("'{command}' is no command of the library"));
    let operation: Operation = command.parse().map_err(|_| unknown())?;
    let AnyRequest::Errand(errand) =
        operation.request(&requests::options(options)).map_err(raise)?
    else {
        return Err(unknown());
    };
    let reply = py.detach(move || errand.run(inputs(sources), &Host::default())).map_err(raise)?;
    Ok((reply.objects.iter().map(ToString::to_string).collect(), reply.refusals))
}
