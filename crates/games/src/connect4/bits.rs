//! The word that holds a set of cells.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};
use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::{AtomicU64, AtomicU128};
use tttbench_core::search::pages::Zeroable;

/// `u64` for the boards that fit it, since it is much quicker, and `u128` for the rest.
pub trait Bits:
    'static
    + Copy
    + Default
    + Ord
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;
    type Atomic: Zeroable + Default + Send + Sync;

    /// As many of the low bits as fit.
    fn truncated(wide: u128) -> Self;
    fn count(self) -> i32;
    fn lowest(self) -> Self;
    fn wrapping_mul(self, factor: Self) -> Self;
    fn load(atomic: &Self::Atomic) -> Self;
    fn store(self, atomic: &Self::Atomic);

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// `self` if `condition` holds, and else the empty set, without a branch.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NONE)
    }
}

macro_rules! bits {
    ($word:ty, $atomic:ty) => {
        impl Bits for $word {
            const BITS: u32 = Self::BITS;
            const NONE: Self = 0;
            type Atomic = $atomic;

            #[inline(always)]
            fn truncated(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn wrapping_mul(self, factor: Self) -> Self {
                self.wrapping_mul(factor)
            }

            #[inline(always)]
            fn load(atomic: &$atomic) -> Self {
                atomic.load(Relaxed)
            }

            #[inline(always)]
            fn store(self, atomic: &$atomic) {
                atomic.store(self, Relaxed);
            }
        }
    };
}
bits!(u64, AtomicU64);
bits!(u128, AtomicU128);
