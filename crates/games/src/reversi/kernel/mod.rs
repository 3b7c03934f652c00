//! Legal moves, flips and stable discs, worked out along all four line directions at once.
//!
//! The algorithms are written once, in [`Kernel`], over four lanes. Each instruction set supplies
//! the lanes. Everything is inlined into [`Kernel::enter`], which turns those instructions on.
//! A call from an iterator adaptor may not be inlined, and is then many times slower: use loops.

mod lanes;
mod portable;
mod rays;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;

use tttbench_core::vector::Vectors;

/// A kernel chosen at run time. [`with_kernel!`] runs code on it.
#[derive(Clone, Copy, Debug)]
pub enum AnyKernel {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl AnyKernel {
    /// The kernel for `vectors`, or the portable one if the processor lacks something.
    pub fn new(vectors: Vectors) -> Self {
        let vectorised = match vectors {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => x86::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => x86::Avx2::detect().map(Self::Avx2),
            _ => None,
        };
        vectorised.unwrap_or(Self::Portable(Portable))
    }
}

/// Evaluates an expression with the [`Kernel`] inside an [`AnyKernel`], compiled for it.
macro_rules! with_kernel {
    ($any:expr, |$kernel:ident| $work:expr) => {{
        use $crate::reversi::kernel::AnyKernel;
        match $any {
            AnyKernel::Portable($kernel) => $crate::reversi::compiled!($kernel, $work),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2($kernel) => $crate::reversi::compiled!($kernel, $work),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512($kernel) => $crate::reversi::compiled!($kernel, $work),
        }
    }};
}

/// Evaluates an expression in a function of its own, compiled for a kernel's instruction set.
/// Recursive functions need it, since they cannot be inlined into their caller.
macro_rules! compiled {
    ($kernel:expr, $work:expr) => {
        $crate::reversi::Kernel::enter(
            $kernel,
            #[inline(always)]
            move || $work,
        )
    };
}

pub(crate) use compiled;
pub use lanes::{Kernel, Lanes};
pub(crate) use with_kernel;
