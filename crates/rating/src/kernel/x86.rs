//! AVX2 and AVX-512.

// Intrinsics cannot be called without `unsafe` from trait methods, which cannot enable features.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    Job,
    simd::{Simd, pair_bits},
};

/// Proof that the processor has AVX2 and FMA, and AVX-VNNI too if `VNNI` is set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx2<const VNNI: bool>(());

/// Proof that the processor has AVX-512 F and BW, and VNNI too if `VNNI` is set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx512<const VNNI: bool>(());

impl<const VNNI: bool> Avx2<VNNI> {
    pub fn detect() -> Option<Self> {
        let base = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        (base && (!VNNI || is_x86_feature_detected!("avxvnni"))).then_some(Self(()))
    }
}

impl Avx2<false> {
    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx2,fma")]
        fn compiled(simd: Avx2<false>, job: impl Job) {
            job.run::<_, 4>(simd);
        }
        // SAFETY: `self` proves the features.
        unsafe { compiled(self, job) }
    }
}

impl Avx2<true> {
    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx2,fma,avxvnni")]
        fn compiled(simd: Avx2<true>, job: impl Job) {
            job.run::<_, 4>(simd);
        }
        // SAFETY: `self` proves the features.
        unsafe { compiled(self, job) }
    }
}

impl<const VNNI: bool> Avx512<VNNI> {
    pub fn detect() -> Option<Self> {
        let base = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        (base && (!VNNI || is_x86_feature_detected!("avx512vnni"))).then_some(Self(()))
    }
}

impl Avx512<false> {
    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn compiled(simd: Avx512<false>, job: impl Job) {
            job.run::<_, 8>(simd);
        }
        // SAFETY: `self` proves the features.
        unsafe { compiled(self, job) }
    }
}

impl Avx512<true> {
    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
        fn compiled(simd: Avx512<true>, job: impl Job) {
            job.run::<_, 8>(simd);
        }
        // SAFETY: `self` proves the features.
        unsafe { compiled(self, job) }
    }
}

// SAFETY, for every block: `self` proves that the instructions exist, and each pointer comes from
// a slice that has just been cut to the length that is read or written.
#[allow(clippy::undocumented_unsafe_blocks)]
impl<const VNNI: bool> Simd for Avx2<VNNI> {
    const LANES: usize = 8;
    type Floats = __m256;
    type Pairs = __m256i;
    type Sums = __m256i;

    #[inline(always)]
    fn splat(self, value: f32) -> __m256 {
        unsafe { _mm256_set1_ps(value) }
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> __m256 {
        unsafe { _mm256_loadu_ps(values[..8].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256, values: &mut [f32]) {
        unsafe { _mm256_storeu_ps(values[..8].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn add(self, a: __m256, b: __m256) -> __m256 {
        unsafe { _mm256_add_ps(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m256, b: __m256) -> __m256 {
        unsafe { _mm256_mul_ps(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m256, b: __m256) -> __m256 {
        unsafe { _mm256_max_ps(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256, b: __m256) -> __m256 {
        unsafe { _mm256_min_ps(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m256, b: __m256, c: __m256) -> __m256 {
        unsafe { _mm256_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn add_where(self, lanes: u64, a: __m256, b: __m256) -> __m256 {
        unsafe {
            let bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            let set = _mm256_and_si256(_mm256_set1_epi32(lanes as i32), bits);
            _mm256_add_ps(a, _mm256_and_ps(b, _mm256_castsi256_ps(_mm256_cmpeq_epi32(set, bits))))
        }
    }

    #[inline(always)]
    fn sum(self, vector: __m256) -> f32 {
        unsafe {
            let four =
                _mm_add_ps(_mm256_castps256_ps128(vector), _mm256_extractf128_ps::<1>(vector));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn interleave(self, a: __m256, b: __m256) -> [__m256; 2] {
        unsafe {
            let (low, high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
            [_mm256_permute2f128_ps::<0x20>(low, high), _mm256_permute2f128_ps::<0x31>(low, high)]
        }
    }

    #[inline(always)]
    fn add_to_exponent(self, value: __m256, power: __m256) -> __m256 {
        unsafe {
            let exponent = _mm256_slli_epi32::<23>(_mm256_castps_si256(power));
            _mm256_castsi256_ps(_mm256_add_epi32(_mm256_castps_si256(value), exponent))
        }
    }

    #[inline(always)]
    fn store_rounded(self, vector: __m256, values: &mut [i16]) {
        unsafe {
            let wide = _mm256_cvtps_epi32(vector);
            let narrow =
                _mm_packs_epi32(_mm256_castsi256_si128(wide), _mm256_extracti128_si256::<1>(wide));
            _mm_storeu_si128(values[..8].as_mut_ptr().cast(), narrow);
        }
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &[[i16; 2]]) -> __m256i {
        unsafe { _mm256_loadu_si256(pairs[..8].as_ptr().cast()) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> __m256i {
        unsafe { _mm256_set1_epi32(pair_bits(pair)) }
    }

    #[inline(always)]
    fn zero_sums(self) -> __m256i {
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        unsafe {
            if VNNI {
                _mm256_dpwssd_avx_epi32(sums, a, b)
            } else {
                _mm256_add_epi32(sums, _mm256_madd_epi16(a, b))
            }
        }
    }

    #[inline(always)]
    fn sums_to_floats(self, sums: __m256i) -> __m256 {
        unsafe { _mm256_cvtepi32_ps(sums) }
    }

    #[inline(always)]
    fn store_bytes(self, vector: __m256, values: &mut [u8]) {
        unsafe {
            let wide = _mm256_cvtps_epi32(vector);
            let narrow =
                _mm_packs_epi32(_mm256_castsi256_si128(wide), _mm256_extracti128_si256::<1>(wide));
            _mm_storeu_si64(values[..8].as_mut_ptr(), _mm_packs_epi16(narrow, narrow));
        }
    }

    #[inline(always)]
    fn add_byte_products(self, sums: __m256i, levels: __m256i, weights: __m256i) -> __m256i {
        unsafe {
            if VNNI {
                _mm256_dpbusd_avx_epi32(sums, levels, weights)
            } else {
                self.add_products(sums, _mm256_maddubs_epi16(levels, weights), _mm256_set1_epi16(1))
            }
        }
    }
}

// SAFETY, for every block: `self` proves that the instructions exist, and each pointer comes from
// a slice that has just been cut to the length that is read or written.
#[allow(clippy::undocumented_unsafe_blocks)]
impl<const VNNI: bool> Simd for Avx512<VNNI> {
    const LANES: usize = 16;
    type Floats = __m512;
    type Pairs = __m512i;
    type Sums = __m512i;

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> __m512 {
        unsafe { _mm512_loadu_ps(values[..16].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512, values: &mut [f32]) {
        unsafe { _mm512_storeu_ps(values[..16].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn add(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_add_ps(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_mul_ps(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_max_ps(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_min_ps(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn add_where(self, lanes: u64, a: __m512, b: __m512) -> __m512 {
        unsafe { _mm512_mask_add_ps(a, lanes as u16, a, b) }
    }

    #[inline(always)]
    fn sum(self, vector: __m512) -> f32 {
        unsafe { _mm512_reduce_add_ps(vector) }
    }

    #[inline(always)]
    fn interleave(self, a: __m512, b: __m512) -> [__m512; 2] {
        unsafe {
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            [_mm512_permutex2var_ps(a, low, b), _mm512_permutex2var_ps(a, high, b)]
        }
    }

    #[inline(always)]
    fn add_to_exponent(self, value: __m512, power: __m512) -> __m512 {
        unsafe {
            let exponent = _mm512_slli_epi32::<23>(_mm512_castps_si512(power));
            _mm512_castsi512_ps(_mm512_add_epi32(_mm512_castps_si512(value), exponent))
        }
    }

    #[inline(always)]
    fn store_rounded(self, vector: __m512, values: &mut [i16]) {
        unsafe {
            let narrow = _mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(vector));
            _mm256_storeu_si256(values[..16].as_mut_ptr().cast(), narrow);
        }
    }

    #[inline(always)]
    fn load_pairs(self, pairs: &[[i16; 2]]) -> __m512i {
        unsafe { _mm512_loadu_si512(pairs[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> __m512i {
        unsafe { _mm512_set1_epi32(pair_bits(pair)) }
    }

    #[inline(always)]
    fn zero_sums(self) -> __m512i {
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        unsafe {
            if VNNI {
                _mm512_dpwssd_epi32(sums, a, b)
            } else {
                _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
            }
        }
    }

    #[inline(always)]
    fn sums_to_floats(self, sums: __m512i) -> __m512 {
        unsafe { _mm512_cvtepi32_ps(sums) }
    }

    #[inline(always)]
    fn store_bytes(self, vector: __m512, values: &mut [u8]) {
        unsafe {
            let narrow = _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(vector));
            _mm_storeu_si128(values[..16].as_mut_ptr().cast(), narrow);
        }
    }

    #[inline(always)]
    fn add_byte_products(self, sums: __m512i, levels: __m512i, weights: __m512i) -> __m512i {
        unsafe {
            if VNNI {
                _mm512_dpbusd_epi32(sums, levels, weights)
            } else {
                self.add_products(sums, _mm512_maddubs_epi16(levels, weights), _mm512_set1_epi16(1))
            }
        }
    }
}
