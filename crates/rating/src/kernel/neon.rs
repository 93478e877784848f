//! NEON.

// Intrinsics cannot be called without `unsafe` from trait methods, which cannot enable features.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{
    Job,
    simd::{Simd, pair_bits},
};

/// Proof that the processor has NEON.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    pub fn run(self, job: impl Job) {
        job.run::<_, 4>(self);
    }
}

// SAFETY, for every block: `self` proves that the instructions exist, and each pointer comes from
// a slice that has just been cut to the length that is read or written.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Simd for Neon {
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
}
