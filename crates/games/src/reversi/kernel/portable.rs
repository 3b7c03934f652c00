//! The scalar kernel, for any processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Kernel, Lanes};

/// Works on one lane after another.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

#[derive(Clone, Copy)]
pub struct Words([u64; 4]);

impl Words {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([operation(a, e), operation(b, f), operation(c, g), operation(d, h)])
    }

    #[inline(always)]
    fn map(self, operation: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| operation(word))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operation:path;)*) => {$(
        impl $trait for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $operation)
            }
        }
    )*};
}

operators! {
    BitAnd bitand u64::bitand;
    BitOr bitor u64::bitor;
    BitXor bitxor u64::bitxor;
    Add add u64::wrapping_add;
    Shl shl u64::shl;
    Shr shr u64::shr;
}

impl Not for Words {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}

impl Lanes for Words {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn union(self) -> u64 {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        self.map(|word| u64::from(word == 0).wrapping_neg())
    }

    #[inline(always)]
    fn where_above(self, other: Self) -> Self {
        self.zip(other, |word, other| u64::from(word > other).wrapping_neg())
    }

    #[inline(always)]
    fn blank_rows(self) -> [u8; 4] {
        const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        const GATHER_TOP_BITS: u64 = 0x0002_0408_1020_4081;
        // Adding carries into the top bit of each row that has a lower one set.
        let blank = self.map(|word| !(((word & LOW_SEVEN) + LOW_SEVEN) | word | LOW_SEVEN));
        let [a, b, c, d] = blank.map(|word| word.wrapping_mul(GATHER_TOP_BITS) >> 56).0;
        [a as u8, b as u8, c as u8, d as u8]
    }
}

impl Kernel for Portable {
    type Lanes = Words;

    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn lanes(self, words: [u64; 4]) -> Words {
        Words(words)
    }

    #[inline(always)]
    fn up_to_highest(self, lanes: Words) -> Words {
        lanes.map(|word| u64::MAX.unbounded_shr(word.leading_zeros()))
    }
}
