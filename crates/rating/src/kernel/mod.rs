//! The two operations that take nearly all of a network's time: a linear layer, and attention
//! over the board. Each has a SIMD form, and a [`plain`] twin in `f32` that tests compare it with.

mod attention;
mod bytes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packed;
mod plain;
mod simd;
mod steady;
#[cfg(test)]
mod tests;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

use aligned_vec::AVec;
pub(crate) use plain::{attend, dot, log_softmax, rms_scale, softmax};
use simd::Simd;

/// Every row's width is a multiple of this, so that no kernel has a tail to handle.
pub(crate) const WIDTH_STEP: usize = 32;
/// The width of one attention head.
pub(crate) const HEAD: usize = 32;

/// The instructions that a model runs on.
#[derive(Debug, Clone, Copy)]
pub struct Kernel(Instructions);

#[derive(Debug, Clone, Copy)]
enum Instructions {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2Vnni(x86::Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(x86::Avx512<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon<false>),
    #[cfg(target_arch = "aarch64")]
    NeonDot(neon::Neon<true>),
}

/// Work that is written once for every instruction set.
trait Job {
    /// `ROWS` is how many rows of two vectors each fit in the registers at once.
    fn run<S: Simd, const ROWS: usize>(self, simd: S);
    fn run_plain(self);
}

impl Kernel {
    /// Portable `f32` arithmetic: the reference that the others are tested against.
    pub const PLAIN: Self = Self(Instructions::Plain);

    /// Every kernel that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let detected = [
            Some(Instructions::Plain),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Instructions::Avx2Vnni),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Instructions::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Instructions::Avx512Vnni),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Instructions::Neon),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Instructions::NeonDot),
        ];
        detected.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that this processor can run.
    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::PLAIN)
    }

    /// `plain`, `avx2`, `avx2-vnni`, `avx512`, `avx512-vnni`, `neon` or `neon-dot`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Plain => "plain",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2Vnni(_) => "avx2-vnni",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512Vnni(_) => "avx512-vnni",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_) => "neon",
            #[cfg(target_arch = "aarch64")]
            Instructions::NeonDot(_) => "neon-dot",
        }
    }

    fn run(self, job: impl Job) {
        match self.0 {
            Instructions::Plain => job.run_plain(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2Vnni(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512Vnni(simd) => simd.run(job),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => simd.run(job),
            #[cfg(target_arch = "aarch64")]
            Instructions::NeonDot(simd) => simd.run(job),
        }
    }
}

/// Values that start on a cache line, so that no vector straddles two.
pub(crate) type Aligned<T = f32> = AVec<T, aligned_vec::ConstAlign<64>>;

pub(crate) fn zeros<T: Default + Clone>(len: usize) -> Aligned<T> {
    let mut values = Aligned::with_capacity(64, len);
    values.resize(len, T::default());
    values
}

/// Working memory that the kernels reuse from call to call.
pub(crate) struct Scratch {
    rows: packed::RoundedRows,
    head: Box<attention::HeadScratch>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { rows: packed::RoundedRows::new(), head: Box::default() }
    }
}

/// The weights of a linear layer, one row of `inputs` values for each output.
pub(crate) struct Matrix {
    pub inputs: usize,
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    /// Whether each input row is first divided by its root mean square.
    pub normalizes: bool,
}

/// What a linear layer does with its result.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Finish {
    Store,
    /// Adds it to what the output holds, as a residual connection does.
    Add,
    Relu,
    SquaredRelu,
}

/// The integers that a SIMD kernel multiplies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    /// 16 bits. The last bits of a result depend on the processor, as in the first release.
    Words,
    /// 16 bits, with the same result on every processor.
    SteadyWords,
    /// 8 bits, with the same result on every processor.
    Bytes,
}

impl Precision {
    /// What goes with it in the layers that round straight into a rating.
    pub fn fine(self) -> Self {
        if self == Self::Bytes { Self::SteadyWords } else { self }
    }
}

/// A linear layer, ready to run. Its widths are padded with zeros to [`WIDTH_STEP`].
pub(crate) struct Linear {
    kernel: Kernel,
    precision: Precision,
    /// Its `weights` are empty once they have been packed.
    matrix: Matrix,
    packed: packed::PackedWeights,
}

impl Linear {
    pub fn new(matrix: Matrix, kernel: Kernel, precision: Precision) -> Self {
        let mut layer =
            Self { kernel, precision, matrix: padded(matrix), packed: Default::default() };
        kernel.run(packed::Pack(&mut layer));
        layer
    }

    pub fn inputs(&self) -> usize {
        self.matrix.inputs
    }

    pub fn outputs(&self) -> usize {
        self.matrix.bias.len()
    }

    /// Maps each row of `input` to a row of `output`. No row affects another.
    pub fn apply(&self, input: &[f32], output: &mut [f32], finish: Finish, scratch: &mut Scratch) {
        assert_eq!(input.len() * self.outputs(), output.len() * self.inputs());
        let rows = &mut scratch.rows;
        self.kernel.run(packed::Multiply { layer: self, input, output, finish, rows });
    }

    /// [`Self::apply`] into new memory.
    pub fn map(&self, input: &[f32], finish: Finish, scratch: &mut Scratch) -> Aligned {
        let mut output = zeros(input.len() / self.inputs() * self.outputs());
        self.apply(input, &mut output, finish, scratch);
        output
    }
}

fn padded(mut matrix: Matrix) -> Matrix {
    let inputs = matrix.inputs.next_multiple_of(WIDTH_STEP);
    if inputs != matrix.inputs {
        let padding = [0.0; WIDTH_STEP];
        let rows = matrix.weights.chunks_exact(matrix.inputs);
        let pad = |row| [row, &padding[..inputs - matrix.inputs]].concat();
        matrix = Matrix { weights: rows.flat_map(pad).collect(), inputs, ..matrix };
    }
    let outputs = matrix.bias.len().next_multiple_of(WIDTH_STEP);
    matrix.weights.resize(outputs * inputs, 0.0);
    matrix.bias.resize(outputs, 0.0);
    matrix
}

/// Who attacks whom, both ways round.
pub(crate) struct AttackMap {
    /// Bit `j` of entry `i`: the man on `i` attacks or defends `j`.
    attacks: [u64; 64],
    attackers: [u64; 64],
}

impl AttackMap {
    pub fn new(attacks: [u64; 64]) -> Self {
        let mut attackers = [0; 64];
        for (from, &targets) in attacks.iter().enumerate() {
            for target in keymove_core::shakmaty::Bitboard(targets) {
                attackers[target.to_usize()] |= 1 << from;
            }
        }
        Self { attacks, attackers }
    }
}

/// What one head adds to its attention scores.
pub(crate) struct HeadBias {
    /// By where the two squares lie, at `64 * key + query`.
    pub geometry: Aligned,
    pub query_attacks_key: f32,
    pub key_attacks_query: f32,
}

/// Attention between the 64 squares of one board.
pub(crate) struct BoardAttention {
    pub kernel: Kernel,
    pub heads: Vec<HeadBias>,
}

impl BoardAttention {
    /// Each row of `qkv` holds a square's queries, then its keys, then its values.
    pub fn apply(&self, qkv: &[f32], map: &AttackMap, output: &mut [f32], scratch: &mut Scratch) {
        let (heads, scratch) = (&self.heads[..], &mut *scratch.head);
        self.kernel.run(attention::Attend { heads, qkv, map, output, scratch });
    }
}
