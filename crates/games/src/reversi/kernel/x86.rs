//! The AVX2 and AVX-512 kernels.
//!
//! Both keep the four lanes in one 256-bit register. AVX-512 adds a count of leading zeros, and
//! lets the compiler fuse pairs of logical operations.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::rays::STEPS;
use super::{Kernel, Lanes};

/// Only the kernels below make one, so a value proves that the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Register(__m256i);

macro_rules! operators {
    ($($trait:ident $method:ident $intrinsic:ident;)*) => {$(
        impl $trait for Register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Register` proves AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

operators! {
    BitAnd bitand _mm256_and_si256;
    BitOr bitor _mm256_or_si256;
    BitXor bitxor _mm256_xor_si256;
    Add add _mm256_add_epi64;
    Shl shl _mm256_sllv_epi64;
    Shr shr _mm256_srlv_epi64;
}

impl Not for Register {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        // SAFETY: a `Register` proves AVX2.
        self ^ Self(unsafe { _mm256_set1_epi64x(-1) })
    }
}

impl Lanes for Register {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes that may hold anything.
        unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn union(self) -> u64 {
        // SAFETY: a `Register` proves AVX2.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let pair = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        }
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        // SAFETY: a `Register` proves AVX2.
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn where_above(self, other: Self) -> Self {
        // SAFETY: a `Register` proves AVX2.
        Self(unsafe { _mm256_cmpgt_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn blank_rows(self) -> [u8; 4] {
        // SAFETY: a `Register` proves AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) }
            .to_le_bytes()
    }
}

/// Defines a kernel from its processor features, so that those checked are those turned on.
macro_rules! kernel {
    ($name:ident needs [$($feature:tt),*]; $up_to_highest:item) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Kernel for $name {
            type Lanes = Register;

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` comes from `detect`, which found these features.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn lanes(self, words: [u64; 4]) -> Register {
                // SAFETY: both types are 32 bytes that may hold anything.
                Register(unsafe { std::mem::transmute::<[u64; 4], __m256i>(words) })
            }

            #[inline(always)]
            fn nth_square(self, set: u64, skip: u32) -> u32 {
                // SAFETY: `self` proves BMI2.
                unsafe { _pdep_u64(1 << skip, set) }.trailing_zeros()
            }

            #[inline(always)]
            $up_to_highest
        }
    };
}

kernel! {
    Avx2 needs ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"];

    fn up_to_highest(self, mut lanes: Register) -> Register {
        let mut stride = self.lanes(STEPS);
        for _ in 0..3 {
            lanes = lanes | lanes >> stride;
            stride = stride + stride;
        }
        lanes
    }
}

kernel! {
    Avx512 needs [
        "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
        "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"
    ];

    fn up_to_highest(self, lanes: Register) -> Register {
        // SAFETY: `self` proves AVX-512 CD and VL.
        self.splat(u64::MAX) >> Register(unsafe { _mm256_lzcnt_epi64(lanes.0) })
    }
}
