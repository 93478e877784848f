//! A loaded network of any architecture.

use std::path::Path;

use keymove_core::{Budget, Puzzle, Stopped, shakmaty::Chess, text::excerpt};

use crate::{
    Calibration, Guesses, Kernel, ModelError, Prediction, Shipped, encode,
    encoder::encode_bare,
    kernel::{Precision, WIDTH_STEP},
    network::{HeadedNetwork, LineNetwork, Loader, PaperNetwork},
    weights::Weights,
};

/// Puzzles go through a network together up to about this many positions, which bounds the memory
/// and the steps that cannot be interrupted.
const BATCH_POSITIONS: usize = 512;

/// A rating network, packed for this processor. It can be shared between threads.
pub struct Model {
    name: String,
    network: Network,
    kernel: Kernel,
    calibration: Calibration,
}

enum Network {
    Line(Box<LineNetwork>),
    Paper(Box<PaperNetwork>),
    Headed(Box<HeadedNetwork>),
}

impl Model {
    /// Loads a built-in network.
    pub fn shipped(which: Shipped, kernel: Kernel) -> Result<Self, ModelError> {
        Self::from_bytes(which.bytes(), kernel)
    }

    /// Loads a safetensors file.
    pub fn from_file(path: impl AsRef<Path>, kernel: Kernel) -> Result<Self, ModelError> {
        Self::from_bytes(&std::fs::read(path)?, kernel)
    }

    /// Loads the contents of a safetensors file.
    pub fn from_bytes(bytes: &[u8], kernel: Kernel) -> Result<Self, ModelError> {
        let weights = Weights::parse(bytes)?;
        let network =
            Network::load(&Loader { weights: &weights, kernel, precision: Precision::Words })?;
        let checksum = crc32fast::hash(bytes);
        let (name, calibration) = match Calibration::for_shipped_weights(checksum) {
            Some(calibration) => (weights.architecture, calibration),
            None => (format!("{}@{checksum:08x}", weights.architecture), Calibration::none()),
        };
        Ok(Self { name, network, kernel, calibration })
    }

    /// The network that the first release had in this one's place, if that is another and
    /// `calibration` was fitted to it. With that one the calibration gives what it always gave.
    pub fn earlier_for(&self, calibration: &Calibration) -> Option<Self> {
        let own = Shipped::named(&self.name)?;
        let earlier = Some(own.in_first_release()).filter(|&earlier| earlier != own)?;
        calibration.is_of(earlier).then(|| Self::shipped(earlier, self.kernel).ok())?
    }

    /// The architecture's name. Weights other than the project's own add `@` and their CRC-32.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The correction measured for these weights, or none if they are not the project's own.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// Predicts each puzzle. A dozen or more at a time are faster, and give the same results.
    ///
    /// A puzzle gets `None` if it has no line, or if unsound weights overflow on it.
    pub fn predict(&self, puzzles: &[&Puzzle]) -> Vec<Option<Prediction>> {
        let predictions = self.predict_within(puzzles, &Budget::unlimited());
        predictions.into_iter().map(|found| found.ok().flatten()).collect()
    }

    /// [`Self::predict`], which stops at the budget's deadline or cancel. It counts no nodes.
    /// The puzzles that were not finished by then get `Err`.
    pub fn predict_within(
        &self,
        puzzles: &[&Puzzle],
        budget: &Budget,
    ) -> Vec<Result<Option<Prediction>, Stopped>> {
        let mut predictions = Vec::with_capacity(puzzles.len());
        while predictions.len() < puzzles.len() {
            match self.predict_batch(first_batch(&puzzles[predictions.len()..]), budget) {
                Ok(found) => predictions.extend(found.into_iter().map(Ok)),
                Err(Stopped) => predictions.resize(puzzles.len(), Err(Stopped)),
            }
        }
        predictions
    }

    fn predict_batch(
        &self,
        puzzles: &[&Puzzle],
        budget: &Budget,
    ) -> Result<Vec<Option<Prediction>>, Stopped> {
        budget.check_interrupt()?;
        let encoded: Vec<_> = puzzles.iter().map(|puzzle| encode(puzzle)).collect();
        let lines: Vec<&[_]> =
            encoded.iter().map(Vec::as_slice).filter(|l| !l.is_empty()).collect();
        let mut predictions = match &self.network {
            Network::Line(network) => network.predict(&lines, budget)?,
            Network::Paper(network) => network.predict(&lines, budget)?,
            Network::Headed(network) => network.predict(&lines, budget)?,
        }
        .into_iter();
        let next = |line: &Vec<_>| if line.is_empty() { None } else { predictions.next() };
        Ok(encoded.iter().map(next).map(|found| found.filter(Prediction::is_finite)).collect())
    }

    /// Guesses the best move without being shown it. The paper's network cannot.
    pub fn guesses(&self, position: &Chess) -> Option<Guesses> {
        let network = match &self.network {
            Network::Line(network) => network,
            Network::Headed(network) => network.largest(),
            Network::Paper(_) => return None,
        };
        let (encoded, places) = encode_bare(position);
        places.first()?;
        let [glance, considered] =
            network.guess(&encoded).map(|logs| places.iter().map(|&at| logs[at].exp()).collect());
        Some(Guesses { glance, considered })
    }
}

/// As many of the first puzzles as fit in a batch, but at least one.
fn first_batch<'a>(puzzles: &'a [&'a Puzzle]) -> &'a [&'a Puzzle] {
    let mut positions = 0;
    for (count, puzzle) in puzzles.iter().enumerate() {
        positions += puzzle.solver_moves();
        if positions > BATCH_POSITIONS {
            return &puzzles[..count.max(1)];
        }
    }
    puzzles
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Model").field(&self.name).finish()
    }
}

impl Network {
    fn load(loader: &Loader) -> Result<Self, ModelError> {
        const WIDEST: usize = 4096;
        let name = &loader.weights.architecture;
        let unknown = || ModelError::Architecture(excerpt(name));
        let (kind, sizes) = name.split_once('-').ok_or_else(unknown)?;
        let sizes: Result<Vec<usize>, _> = sizes.split('-').map(str::parse).collect();
        let fits = |width: usize| (1..=WIDEST).contains(&width) && width.is_multiple_of(WIDTH_STEP);
        match (kind, &sizes.map_err(|_| unknown())?[..]) {
            ("line", &[width, blind, informed]) if fits(width) && blind > 0 => {
                Ok(Self::Line(Box::new(LineNetwork::load(loader, width, blind, informed)?)))
            }
            ("paper", &[filters, blocks]) if fits(filters) => {
                Ok(Self::Paper(Box::new(PaperNetwork::load(loader, filters, blocks)?)))
            }
            ("head", &[networks @ (1 | 2), width]) if fits(width) => {
                Ok(Self::Headed(Box::new(HeadedNetwork::load(loader, networks, width)?)))
            }
            _ => Err(unknown()),
        }
    }
}
