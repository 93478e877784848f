//! The line network's transformer block.

use keymove_core::{Budget, Stopped};

use super::Loader;
use crate::{
    ModelError,
    kernel::{
        Aligned, AttackMap, BoardAttention, Finish, HEAD, HeadBias, Linear, Scratch, attend, zeros,
    },
};

/// Attention costs the square of its span, so a line with more of the solver's moves than this is
/// cut into even stretches. No puzzle that the networks learnt from has more than 15.
const LONGEST_SPAN: usize = 256;

/// Memory that the blocks reuse.
pub(super) struct Workspace {
    /// The queries, keys and values, and later the feed-forward layer's hidden units.
    wide: Aligned,
    mixed: Aligned,
    pub scratch: Scratch,
}

impl Workspace {
    /// Enough for blocks whose tokens hold `len` values in all.
    pub fn new(len: usize) -> Self {
        Self { wide: zeros(3 * len), mixed: zeros(len), scratch: Scratch::new() }
    }
}

/// Pre-norm attention, then a pre-norm feed-forward layer twice as wide.
pub(super) struct Block {
    qkv: Linear,
    out: Linear,
    up: Linear,
    down: Linear,
}

impl Block {
    pub fn load(loader: &Loader, name: &str, width: usize) -> Result<Self, ModelError> {
        let matrix = |part, shape: [usize; 2]| loader.matrix(&format!("{name}.{part}"), &shape);
        let normed = |norm, matrix| loader.after_norm(&format!("{name}.{norm}"), matrix);
        Ok(Self {
            qkv: loader.pack(normed("norm1", matrix("qkv", [3 * width, width])?)?),
            out: loader.pack(matrix("out", [width, width])?),
            up: loader.pack(normed("norm2", matrix("up", [2 * width, width])?)?),
            down: loader.pack(matrix("down", [width, 2 * width])?),
        })
    }

    /// Runs the block over a batch of positions, each attending only to its own puzzle's.
    pub fn apply_to_lines(
        &self,
        tokens: &mut [f32],
        lengths: &[usize],
        work: &mut Workspace,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let width = self.qkv.inputs();
        let mut outcome = Ok(());
        self.apply(tokens, work, |qkv, mixed, _| {
            let mut start = 0;
            for span in lengths.iter().copied().flat_map(spans) {
                outcome = budget.check_interrupt();
                if outcome.is_err() {
                    break;
                }
                let end = start + span * width;
                attend(&qkv[3 * start..3 * end], width, |_, _, _| 0.0, &mut mixed[start..end]);
                start = end;
            }
        });
        outcome
    }

    fn apply(
        &self,
        tokens: &mut [f32],
        work: &mut Workspace,
        attention: impl FnOnce(&[f32], &mut [f32], &mut Scratch),
    ) {
        let Workspace { wide, mixed, scratch } = work;
        let (qkv, mixed) = (&mut wide[..3 * tokens.len()], &mut mixed[..tokens.len()]);
        self.qkv.apply(tokens, qkv, Finish::Store, scratch);
        attention(qkv, mixed, scratch);
        self.out.apply(mixed, tokens, Finish::Add, scratch);
        let hidden = &mut wide[..2 * tokens.len()];
        self.up.apply(tokens, hidden, Finish::SquaredRelu, scratch);
        self.down.apply(hidden, tokens, Finish::Add, scratch);
    }
}

/// The lengths of the stretches of a line within which positions attend to each other.
fn spans(length: usize) -> impl Iterator<Item = usize> {
    let count = length.div_ceil(LONGEST_SPAN);
    (0..count).map(move |at| (length + at) / count)
}

/// A block over the 64 squares, with attention biased by geometry and by who attacks whom.
pub(super) struct BoardBlock {
    block: Block,
    attention: BoardAttention,
}

impl BoardBlock {
    pub fn load(loader: &Loader, name: &str, width: usize) -> Result<Self, ModelError> {
        /// The biases are stored at a quarter of their size.
        const GAIN: f32 = 4.0;
        /// Two squares lie from -7 to 7 ranks apart, and as many files.
        const SPAN: usize = 15;
        let heads = width / HEAD;
        let offsets = loader.weights.tensor(&format!("{name}.offset"), &[heads, SPAN * SPAN])?;
        let edges = loader.weights.tensor(&format!("{name}.edge"), &[heads, 2])?;
        let head_bias = |(offsets, edge): (&[f32], &[f32])| {
            let geometry = (0..64 * 64).map(|at| {
                let (key, query) = (at / 64, at % 64);
                GAIN * offsets[(key / 8 + 7 - query / 8) * SPAN + key % 8 + 7 - query % 8]
            });
            HeadBias {
                geometry: Aligned::from_iter(64, geometry),
                query_attacks_key: GAIN * edge[0],
                key_attacks_query: GAIN * edge[1],
            }
        };
        let heads = offsets.chunks(SPAN * SPAN).zip(edges.chunks(2)).map(head_bias).collect();
        let attention = BoardAttention { kernel: loader.kernel, heads };
        Ok(Self { block: Block::load(loader, name, width)?, attention })
    }

    pub fn apply(&self, squares: &mut [f32], map: &AttackMap, work: &mut Workspace) {
        self.block.apply(squares, work, |qkv, mixed, scratch| {
            self.attention.apply(qkv, map, mixed, scratch);
        });
    }
}

#[test]
fn spans_cover_a_line_and_cut_only_a_very_long_one() {
    for length in 1..=2500 {
        assert_eq!(spans(length).sum::<usize>(), length);
        assert!(spans(length).all(|span| span <= LONGEST_SPAN));
        assert_eq!(spans(length).count() == 1, length <= LONGEST_SPAN);
    }
}
