//! The squeeze-and-excitation ResNet of Schütt, Huber and André (2024), table I.
//!
//! A board is 64 rows of channels, and a convolution is a linear layer over each square's patch.

use keymove_core::{Budget, Stopped};

use super::{Loader, THEME_SLOTS, add_to, per_puzzle};
use crate::{
    EncodedPosition, Kernel, ModelError, Prediction, THEMES,
    encoder::bit,
    kernel::{Aligned, Finish, Linear, Matrix, Scratch, log_softmax, zeros},
    prediction::PositionOutput,
};

const PLANES: usize = 18;
const SQUEEZED: usize = 32;
const HEAD_CHANNELS: usize = 64;
const HIDDEN: usize = 256;
/// The length of each one-hot move number.
const PLACES: usize = 15;
/// The from-square's logits, then the to-square's.
const MOVE_LOGITS: usize = 128;

pub(crate) struct PaperNetwork {
    stem: Convolution,
    blocks: Vec<ResidualBlock>,
    move_head: Head,
    theme_head: Head,
    rating_head: Head,
    pooling: Pooling,
    reads_cross_entropy: bool,
}

/// How a puzzle's positions are joined: the rows of the paper's table III.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pooling {
    First,
    Max,
    Weighted,
}

impl Pooling {
    /// The logit of a position's weight. Picking one position is a softmax that is sure of it.
    fn logit(self, is_first: bool, is_highest: bool, learnt: f32) -> f32 {
        match self {
            Self::Weighted => learnt,
            Self::First if is_first => 0.0,
            Self::Max if is_highest => 0.0,
            _ => -1e4,
        }
    }
}

impl PaperNetwork {
    pub fn load(loader: &Loader, filters: usize, blocks: usize) -> Result<Self, ModelError> {
        let block = |at| ResidualBlock::load(loader, &format!("blocks.{at}"), filters);
        let rating_inputs = HIDDEN + 2 * PLACES + MOVE_LOGITS;
        let poolings =
            [("weighted", Pooling::Weighted), ("max", Pooling::Max), ("first", Pooling::First)];
        Ok(Self {
            pooling: loader.weights.setting("pooling", &poolings)?,
            reads_cross_entropy: loader.weights.setting("move_ce", &[("1", true), ("0", false)])?,
            stem: Convolution::load(loader, "stem", "bn", PLANES, filters)?,
            blocks: (0..blocks).map(block).collect::<Result<_, _>>()?,
            move_head: Head::load(loader, "move", filters, [MOVE_LOGITS, HIDDEN])?,
            theme_head: Head::load(loader, "theme", filters, [2 * THEME_SLOTS, HIDDEN])?,
            rating_head: Head::load(loader, "elo", filters, [2, rating_inputs])?,
        })
    }

    pub fn predict(
        &self,
        puzzles: &[&[EncodedPosition]],
        budget: &Budget,
    ) -> Result<Vec<Prediction>, Stopped> {
        let positions: Vec<&EncodedPosition> = puzzles.iter().copied().flatten().collect();
        let lengths: Vec<usize> = puzzles.iter().map(|puzzle| puzzle.len()).collect();
        let scratch = &mut Scratch::new();
        let heads = [&self.move_head, &self.theme_head, &self.rating_head];
        let mut reduced = heads.map(|_| Vec::new());
        for position in &positions {
            budget.check_interrupt()?;
            let mut board = self.stem.apply(&planes(position), Finish::Relu, scratch);
            self.blocks.iter().for_each(|block| block.apply(&mut board, scratch));
            for (head, reduced) in heads.iter().zip(&mut reduced) {
                reduced.extend_from_slice(&head.reduce.map(&board, Finish::Store, scratch));
            }
        }
        let [moves, themes, ratings] =
            [0, 1, 2].map(|at| heads[at].hidden.map(&reduced[at], Finish::Relu, scratch));
        let mut move_logits = self.move_head.output.map(&moves, Finish::Store, scratch);
        let themes = self.theme_head.output.map(&themes, Finish::Store, scratch);

        let rows = ratings.chunks_exact(HIDDEN).zip(move_logits.chunks_exact_mut(MOVE_LOGITS));
        let mut outputs = (positions.iter().zip(rows))
            .map(|(position, (hidden, logits))| self.rate(position, hidden, logits, scratch));
        Ok((lengths.iter().zip(per_puzzle(&themes, 2 * THEME_SLOTS, &lengths)))
            .map(|(&length, themes)| self.join(outputs.by_ref().take(length).collect(), themes))
            .collect())
    }

    fn join(&self, mut outputs: Vec<PositionOutput>, themes: &[f32]) -> Prediction {
        let highest = outputs.iter().map(|output| output.standard_rating).fold(f32::MIN, f32::max);
        for (at, output) in outputs.iter_mut().enumerate() {
            output.weight_logit =
                self.pooling.logit(at == 0, output.standard_rating == highest, output.weight_logit);
        }
        Prediction::join(&outputs, None, pool_themes(themes, self.pooling))
    }

    /// Equation 4: the board's features, the move numbers and the move's cross-entropy.
    fn rate(
        &self,
        position: &EncodedPosition,
        hidden: &[f32],
        move_logits: &mut [f32],
        scratch: &mut Scratch,
    ) -> PositionOutput {
        let mut input = vec![0.0; self.rating_head.output.inputs()];
        input[..HIDDEN].copy_from_slice(hidden);
        let (before, after) = position.place_in_line();
        input[HIDDEN + before.min(PLACES - 1)] = 1.0;
        input[HIDDEN + PLACES + after.min(PLACES - 1)] = 1.0;
        let mut surprise = 0.0;
        for (end, logits) in move_logits.chunks_exact_mut(64).enumerate() {
            log_softmax(logits);
            let square = usize::from(position.line[end]);
            if self.reads_cross_entropy {
                input[HIDDEN + 2 * PLACES + 64 * end + square] = -logits[square];
            }
            surprise -= logits[square];
        }
        let output = self.rating_head.output.map(&input, Finish::Store, scratch);
        PositionOutput {
            standard_rating: output[0],
            weight_logit: output[1],
            surprise,
            features: hidden.into(),
        }
    }
}

/// Twelve planes of men, four of castling rights and two for en passant (section III-A).
fn planes(position: &EncodedPosition) -> Vec<f32> {
    let castling = [0, 7, 56, 63].map(|corner| position.has(corner, bit::CASTLING_ROOK));
    let en_passant = (0..64).any(|square| position.has(square, bit::EN_PASSANT));
    let square_planes = |square| {
        let men = (0..12).map(move |man| position.has(square, bit::MAN + man));
        men.chain(castling).chain([en_passant, position.has(square, bit::EN_PASSANT)])
    };
    (0..64).flat_map(square_planes).map(f32::from).collect()
}

/// Equation 1 for each theme. A row holds a position's values, then the logits of its weights.
fn pool_themes(rows: &[f32], pooling: Pooling) -> Vec<f32> {
    const LOGIT_LIMIT: f32 = 15.0;
    let rows = rows.chunks_exact(2 * THEME_SLOTS);
    let pool = |theme: usize| {
        let highest = rows.clone().map(|row| row[theme]).fold(f32::MIN, f32::max);
        let (mut sum, mut total) = (0.0, 0.0);
        for (at, row) in rows.clone().enumerate() {
            let learnt = row[THEME_SLOTS + theme].clamp(-LOGIT_LIMIT, LOGIT_LIMIT);
            let weight = pooling.logit(at == 0, row[theme] == highest, learnt).exp();
            sum += weight * row[theme];
            total += weight;
        }
        sum / total
    };
    (0..THEMES.len()).map(pool).collect()
}

/// Reorders each output's weights from PyTorch's channel-major order to square-major.
fn channels_last(mut matrix: Matrix, channels: usize) -> Matrix {
    let squares = matrix.inputs / channels;
    for row in matrix.weights.chunks_exact_mut(matrix.inputs) {
        let stored = row.to_vec();
        for (square, weights) in row.chunks_exact_mut(channels).enumerate() {
            for (channel, weight) in weights.iter_mut().enumerate() {
                *weight = stored[channel * squares + square];
            }
        }
    }
    matrix
}

/// A 3x3 convolution with its batch norm folded in.
struct Convolution(Linear);

impl Convolution {
    fn load(
        loader: &Loader,
        name: &str,
        norm: &str,
        channels: usize,
        filters: usize,
    ) -> Result<Self, ModelError> {
        const EPSILON: f32 = 1e-5;
        let mut matrix = channels_last(loader.matrix(name, &[filters, channels, 3, 3])?, channels);
        let part = |part| loader.weights.tensor(&format!("{norm}.{part}"), &[filters]);
        let (gain, shift) = (part("weight")?, part("bias")?);
        let (mean, variance) = (part("running_mean")?, part("running_var")?);
        for (filter, row) in matrix.weights.chunks_exact_mut(matrix.inputs).enumerate() {
            let scale = gain[filter] / (variance[filter] + EPSILON).sqrt();
            row.iter_mut().for_each(|weight| *weight *= scale);
            matrix.bias[filter] = shift[filter] - scale * mean[filter];
        }
        Ok(Self(loader.pack(matrix)))
    }

    fn apply(&self, board: &[f32], finish: Finish, scratch: &mut Scratch) -> Aligned {
        let channels = board.len() / 64;
        let mut patches = zeros(64 * self.0.inputs());
        for (square, patch) in patches.chunks_exact_mut(self.0.inputs()).enumerate() {
            for (tap, values) in patch.chunks_exact_mut(channels).take(9).enumerate() {
                let rank = (square / 8 + tap / 3).wrapping_sub(1);
                let file = (square % 8 + tap % 3).wrapping_sub(1);
                if rank < 8 && file < 8 {
                    values.copy_from_slice(&board[(8 * rank + file) * channels..][..channels]);
                }
            }
        }
        self.0.map(&patches, finish, scratch)
    }
}

struct ResidualBlock {
    first: Convolution,
    second: Convolution,
    squeeze: Linear,
    excite: Linear,
}

impl ResidualBlock {
    fn load(loader: &Loader, name: &str, filters: usize) -> Result<Self, ModelError> {
        let convolution = |number| {
            let (conv, norm) = (format!("{name}.conv{number}"), format!("{name}.bn{number}"));
            Convolution::load(loader, &conv, &norm, filters, filters)
        };
        let dense = |part, shape: [usize; 2]| loader.biased(&format!("{name}.{part}"), &shape);
        Ok(Self {
            first: convolution(1)?,
            second: convolution(2)?,
            squeeze: loader.pack(dense("squeeze", [SQUEEZED, filters])?),
            excite: loader.pack(dense("excite", [2 * filters, SQUEEZED])?),
        })
    }

    fn apply(&self, board: &mut [f32], scratch: &mut Scratch) {
        let filters = board.len() / 64;
        let inner = self.first.apply(board, Finish::Relu, scratch);
        let change = self.second.apply(&inner, Finish::Store, scratch);
        let mut mean = vec![0.0; filters];
        change.chunks_exact(filters).for_each(|square| add_to(&mut mean, square));
        mean.iter_mut().for_each(|sum| *sum /= 64.0);
        let squeezed = self.squeeze.map(&mean, Finish::Relu, scratch);
        let mut excited = self.excite.map(&squeezed, Finish::Store, scratch);
        let (gates, shifts) = excited.split_at_mut(filters);
        gates.iter_mut().for_each(|gate| *gate = 1.0 / (1.0 + (-*gate).exp()));
        for (square, change) in board.chunks_exact_mut(filters).zip(change.chunks_exact(filters)) {
            for (at, value) in square.iter_mut().enumerate() {
                *value = (*value + gates[at] * change[at] + shifts[at]).max(0.0);
            }
        }
    }
}

/// A 1x1 convolution, a hidden layer over the whole board, and the task's own output layer.
struct Head {
    reduce: Linear,
    hidden: Linear,
    output: Linear,
}

impl Head {
    fn load(
        loader: &Loader,
        name: &str,
        filters: usize,
        output: [usize; 2],
    ) -> Result<Self, ModelError> {
        let reduce = loader.biased(&format!("conv.{name}"), &[HEAD_CHANNELS, filters, 1, 1])?;
        let hidden = loader.biased(&format!("dense.{name}"), &[HIDDEN, 64 * HEAD_CHANNELS])?;
        Ok(Self {
            reduce: loader.pack(reduce),
            // Rounding rows this long, so near the output, would move ratings by whole points.
            hidden: Linear::new(
                channels_last(hidden, HEAD_CHANNELS),
                Kernel::PLAIN,
                loader.precision,
            ),
            output: Linear::new(loader.biased(name, &output)?, Kernel::PLAIN, loader.precision),
        })
    }
}
