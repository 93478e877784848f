//! NEON.

// Intrinsics cannot be called without `unsafe` from trait methods, which cannot enable features.
#![allow(unsafe_code)]

use std::arch::{aarch64::*, asm, is_aarch64_feature_detected};

use super::{
    Job,
    simd::{Simd, pair_bits},
};

/// Proof that the processor has NEON, and its dot product too if `DOT` is set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neon<const DOT: bool>(());

impl<const DOT: bool> Neon<DOT> {
    pub fn detect() -> Option<Self> {
        let base = is_aarch64_feature_detected!("neon");
        (base && (!DOT || is_aarch64_feature_detected!("dotprod"))).then_some(Self(()))
    }
}

impl Neon<false> {
    pub fn run(self, job: impl Job) {
        job.run::<_, 4>(self);
    }
}

impl Neon<true> {
    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "dotprod")]
        fn compiled(simd: Neon<true>, job: impl Job) {
            job.run::<_, 4>(simd);
        }
        // SAFETY: `self` proves the feature.
        unsafe { compiled(self, job) }
    }
}

/// `vdotq_s32`, which stable Rust does not have yet.
#[inline]
#[target_feature(enable = "dotprod")]
fn add_dot_products(mut sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction belongs to the enabled feature, and touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {a:v}.16b, {b:v}.16b",
            sums = inout(vreg) sums,
            a = in(vreg) a,
            b = in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

// SAFETY, for every block: `self` proves that the instructions exist, and each pointer comes from
// a slice that has just been cut to the length that is read or written.
#[allow(clippy::undocumented_unsafe_blocks)]
impl<const DOT: bool> Simd for Neon<DOT> {
    const LANES: usize = 4;
    type Floats = float32x4_t;
    type Pairs = int16x8_t;
    /// The two products of a pair are summed apart, and joined only at the end.
    type Sums = [int32x4_t; 2];

    #[inline(always)]
    fn splat(self, value: f32) -> float32x4_t {
        unsafe { vdupq_n_f32(value) }
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> float32x4_t {
        unsafe { vld1q_f32(values[..4].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: float32x4_t, values: &mut [f32]) {
        unsafe { vst1q_f32(values[..4].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn add(self, a: float32x4_t, b: float32x4_t) -> float32x4_t {
        unsafe { vaddq_f32(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: float32x4_t, b: float32x4_t) -> float32x4_t {
        unsafe { vmulq_f32(a, b) }
    }

    #[inline(always)]
    fn max(self, a: float32x4_t, b: float32x4_t) -> float32x4_t {
        unsafe { vmaxq_f32(a, b) }
    }

    #[inline(always)]
    fn min(self, a: float32x4_t, b: float32x4_t) -> float32x4_t {
        unsafe { vminq_f32(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: float32x4_t, b: float32x4_t, c: float32x4_t) -> float32x4_t {
        unsafe { vfmaq_f32(c, a, b) }
    }

    #[inline(always)]
    fn add_where(self, lanes: u64, a: float32x4_t, b: float32x4_t) -> float32x4_t {
        unsafe {
            let set = vtstq_u32(vdupq_n_u32(lanes as u32), vld1q_u32([1, 2, 4, 8].as_ptr()));
            vbslq_f32(set, vaddq_f32(a, b), a)
        }
    }

    #[inline(always)]
    fn sum(self, vector: float32x4_t) -> f32 {
        unsafe { vaddvq_f32(vector) }
    }

    #[inline(always)]
    fn interleave(self, a: float32x4_t, b: float32x4_t) -> [float32x4_t; 2] {
        unsafe { [vzip1q_f32(a, b), vzip2q_f32(a, b)] }
    }

    #[inline(always)]
    fn add_to_exponent(self, value: float32x4_t, power: float32x4_t) -> float32x4_t {
        unsafe {
            let exponent = vshlq_n_s32::<23>(vreinterpretq_s32_f32(power));
            vreinterpretq_f32_s32(vaddq_s32(vreinterpretq_s32_f32(value), exponent))
        }
    }

    #[inline(always)]
    fn store_rounded(self, vector: float32x4_t, values: &mut [i16]) {
        unsafe { vst1_s16(values[..4].as_mut_ptr(), vqmovn_s32(vcvtnq_s32_f32(vector))) }
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &[[i16; 2]]) -> int16x8_t {
        unsafe { vld1q_s16(pairs[..4].as_ptr().cast()) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> int16x8_t {
        unsafe { vreinterpretq_s16_s32(vdupq_n_s32(pair_bits(pair))) }
    }

    #[inline(always)]
    fn zero_sums(self) -> [int32x4_t; 2] {
        unsafe { [vdupq_n_s32(0); 2] }
    }

    #[inline(always)]
    fn add_products(self, sums: [int32x4_t; 2], a: int16x8_t, b: int16x8_t) -> [int32x4_t; 2] {
        unsafe {
            [vmlal_s16(sums[0], vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(sums[1], a, b)]
        }
    }

    #[inline(always)]
    fn sums_to_floats(self, sums: [int32x4_t; 2]) -> float32x4_t {
        unsafe { vcvtq_f32_s32(vpaddq_s32(sums[0], sums[1])) }
    }

    #[inline(always)]
    fn store_bytes(self, vector: float32x4_t, values: &mut [u8]) {
        let bytes = unsafe {
            let narrow = vqmovn_s32(vcvtnq_s32_f32(vector));
            vget_lane_u32::<0>(vreinterpret_u32_s8(vqmovn_s16(vcombine_s16(narrow, narrow))))
        };
        values[..4].copy_from_slice(&bytes.to_le_bytes());
    }

    #[inline(always)]
    fn add_byte_products(
        self,
        sums: [int32x4_t; 2],
        levels: int16x8_t,
        weights: int16x8_t,
    ) -> [int32x4_t; 2] {
        unsafe {
            let (a, b) = (vreinterpretq_s8_s16(levels), vreinterpretq_s8_s16(weights));
            if DOT {
                [add_dot_products(sums[0], a, b), sums[1]]
            } else {
                let (low, high) = (vmull_s8(vget_low_s8(a), vget_low_s8(b)), vmull_high_s8(a, b));
                [vpadalq_s16(sums[0], low), vpadalq_s16(sums[1], high)]
            }
        }
    }

    #[inline(always)]
    fn byte_sums_to_floats(self, sums: [int32x4_t; 2]) -> float32x4_t {
        if DOT { unsafe { vcvtq_f32_s32(sums[0]) } } else { self.sums_to_floats(sums) }
    }
}
