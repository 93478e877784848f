//! The line networks with a head on them.

use std::sync::OnceLock;

use keymove_core::{Budget, Stopped};

use super::{LineNetwork, Loader};
use crate::{
    Embedder, EncodedPosition, Kernel, ModelError, Prediction, Shipped, head::Head,
    kernel::Precision, weights::Weights,
};

pub(crate) struct HeadedNetwork {
    embedder: Embedder,
    head: Head,
    /// The default, which a head on the small network alone asks when it is unsure. It is loaded
    /// when that first happens.
    adviser: Option<(Kernel, OnceLock<Box<Self>>)>,
}

impl HeadedNetwork {
    /// A head on the small network, or on both.
    pub fn load(loader: &Loader, networks: usize, width: usize) -> Result<Self, ModelError> {
        Ok(Self {
            head: Head::load(
                &Loader { precision: Precision::SteadyWords, ..*loader },
                networks,
                width,
            )?,
            embedder: Embedder::of_first(networks, loader.kernel)?,
            adviser: (networks == 1).then(|| (loader.kernel, OnceLock::new())),
        })
    }

    fn shipped_default(kernel: Kernel) -> Result<Self, ModelError> {
        let weights = &Weights::parse(Shipped::Default.bytes())?;
        Self::load(&Loader { weights, kernel, precision: Precision::Words }, 2, 256)
    }

    pub fn largest(&self) -> &LineNetwork {
        self.embedder.largest()
    }

    pub fn predict(
        &self,
        lines: &[&[EncodedPosition]],
        budget: &Budget,
    ) -> Result<Vec<Prediction>, Stopped> {
        let (inputs, mut predictions) = self.embedder.read(lines, budget)?;
        self.head.correct(&inputs, &mut predictions);
        let Some((kernel, adviser)) = &self.adviser else { return Ok(predictions) };
        let (unsure, lines): (Vec<_>, Vec<_>) = (predictions.iter_mut().zip(lines.iter().copied()))
            .filter(|(own, _)| own.sd > Some(self.head.unsure_from))
            .unzip();
        if !unsure.is_empty() {
            let load = || Box::new(Self::shipped_default(*kernel).expect("it is built in"));
            let advice = adviser.get_or_init(load).predict(&lines, budget)?;
            unsure.into_iter().zip(advice).for_each(|(own, better)| own.defer_to(better));
        }
        Ok(predictions)
    }
}
