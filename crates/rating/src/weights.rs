//! Reading a safetensors model file.

use std::collections::HashMap;

use half::{bf16, f16, slice::HalfFloatSliceExt};
use keymove_core::text::excerpt;
use safetensors::{Dtype, SafeTensors};

use crate::encoder::ENCODER_VERSION;

/// The version of the model file's layout. A file that names none is version 1.
const FORMAT_VERSION: u32 = 1;

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is cut short, corrupt, or not a model at all.
    #[error("the model file is damaged or is not a model: {0}")]
    Damaged(String),
    /// The file needs a later Keymove.
    #[error("the model has {what} version {found}, and this Keymove reads only version {known}")]
    Version {
        /// "format" or "encoder".
        what: &'static str,
        /// The version in the file.
        found: String,
        /// The version that this Keymove has.
        known: u32,
    },
    /// The file holds a network that Keymove does not implement.
    #[error(
        "unknown architecture \"{0}\": expected line-WIDTH-BLIND-INFORMED, \
         paper-FILTERS-BLOCKS, head-1-WIDTH or head-2-WIDTH, with the width or filters a multiple of 32"
    )]
    Architecture(String),
}

/// The named tensors of one model file.
pub(crate) struct Weights<'a> {
    tensors: SafeTensors<'a>,
    metadata: HashMap<String, String>,
    /// The architecture's name, such as `line-96-3-1`.
    pub architecture: String,
}

impl<'a> Weights<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let damaged = |error: safetensors::SafeTensorError| ModelError::Damaged(error.to_string());
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let metadata = |key: &str| header.metadata().as_ref()?.get(key).cloned();
        for (what, known) in [("format", FORMAT_VERSION), ("encoder", ENCODER_VERSION)] {
            // PyTorch's own tools write "pt" under `format`.
            if let Some(found) = metadata(what).filter(|v| *v != known.to_string() && v != "pt") {
                return Err(ModelError::Version { what, found: excerpt(&found), known });
            }
        }
        let architecture = metadata("net")
            .ok_or_else(|| ModelError::Damaged("its metadata has no `net`".into()))?;
        let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
        Ok(Self { tensors, metadata: header.metadata().clone().unwrap_or_default(), architecture })
    }

    /// The choice that the metadata names under `key`, or else the first.
    pub fn setting<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T, ModelError> {
        let written = self.metadata.get(key).map_or(choices[0].0, String::as_str);
        let found = choices.iter().find(|(name, _)| *name == written).map(|&(_, choice)| choice);
        found.ok_or_else(|| ModelError::Damaged(format!("its {key} is \"{}\"", excerpt(written))))
    }

    /// The tensor `name`, which must have this shape and only finite values.
    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, ModelError> {
        let damaged = |fault: String| ModelError::Damaged(format!("tensor {name} {fault}"));
        let tensor = self.tensors.tensor(name).map_err(|_| damaged("is missing".into()))?;
        if tensor.shape() != shape {
            return Err(damaged(format!("has shape {:?}, not {shape:?}", tensor.shape())));
        }
        let pairs = tensor.data().as_chunks().0.iter().copied();
        let values: Vec<f32> = match tensor.dtype() {
            Dtype::F16 => pairs.map(f16::from_le_bytes).collect::<Vec<_>>().to_f32_vec(),
            Dtype::BF16 => pairs.map(|bytes| bf16::from_le_bytes(bytes).to_f32()).collect(),
            Dtype::F32 => {
                tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
            }
            other => return Err(damaged(format!("holds {other:?}, not floating point"))),
        };
        // A fold with no early exit vectorises, which matters to start-up time.
        if values.iter().fold(true, |finite, value| finite & value.is_finite()) {
            Ok(values)
        } else {
            Err(damaged("holds a value that is not a number".into()))
        }
    }
}
