//! The vector operations that the kernels are written in.
//!
//! A value of a type that implements [`Simd`] is proof that the processor has its instructions,
//! so the methods are safe to call. Kernels are `#[inline(always)]` and avoid closures, because
//! only code that is inlined into an instruction set's `run` is compiled for that set.

/// The `f32` values in the widest vector.
pub(super) const MOST_LANES: usize = 16;

pub(super) trait Simd: Copy {
    /// `f32` values in a vector.
    const LANES: usize;
    /// A vector of `f32`.
    type Floats: Copy;
    /// A vector of pairs of `i16`, or of the four bytes that take a pair's place.
    type Pairs: Copy;
    /// A running `i32` sum for each lane.
    type Sums: Copy;

    fn splat(self, value: f32) -> Self::Floats;
    /// Reads the first `LANES` values.
    fn load(self, values: &[f32]) -> Self::Floats;
    /// Writes the first `LANES` values.
    fn store(self, vector: Self::Floats, values: &mut [f32]);
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// `a * b + c`
    fn mul_add(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats;
    /// `a + b` in the lanes whose bit is set in `lanes`, and `a` in the others.
    fn add_where(self, lanes: u64, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sum(self, vector: Self::Floats) -> f32;
    /// `a0 b0 a1 b1 ...` over two vectors.
    fn interleave(self, a: Self::Floats, b: Self::Floats) -> [Self::Floats; 2];
    /// Adds the integer in the low bits of each lane of `power` to the exponent of `value`.
    fn add_to_exponent(self, value: Self::Floats, power: Self::Floats) -> Self::Floats;

    /// Writes each lane as the nearest `i16`.
    fn store_rounded(self, vector: Self::Floats, values: &mut [i16]);
    fn load_pairs(self, pairs: &[[i16; 2]]) -> Self::Pairs;
    fn splat_pair(self, pair: [i16; 2]) -> Self::Pairs;
    fn zero_sums(self) -> Self::Sums;
    /// Adds `a[0] * b[0] + a[1] * b[1]` to each lane's sum.
    fn add_products(self, sums: Self::Sums, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    fn sums_to_floats(self, sums: Self::Sums) -> Self::Floats;

    /// Writes each lane, which is from 0 to 127, as the nearest byte.
    fn store_bytes(self, vector: Self::Floats, values: &mut [u8]);
    /// Adds the products of each lane's four bytes to its sum. Those of `levels` are from 0 to
    /// 127, and those of `weights` from -127 to 127.
    fn add_byte_products(
        self,
        sums: Self::Sums,
        levels: Self::Pairs,
        weights: Self::Pairs,
    ) -> Self::Sums;

    #[inline(always)]
    fn byte_sums_to_floats(self, sums: Self::Sums) -> Self::Floats {
        self.sums_to_floats(sums)
    }
}

/// A pair as the 32 bits that it takes in memory.
#[inline(always)]
pub(super) fn pair_bits(pair: [i16; 2]) -> i32 {
    bytemuck::cast(pair)
}
