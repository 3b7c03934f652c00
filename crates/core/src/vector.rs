//! Which vector instructions the hot loops may use.

use std::sync::OnceLock;

/// An instruction set, from the least to the most capable. Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    Portable,
    /// AVX2, with the POPCNT, LZCNT, BMI1 and BMI2 that come with it.
    Avx2,
    /// AVX-512 F, DQ, CD, BW and VL as well.
    Avx512,
}

impl Vectors {
    /// The best set that the processor has and `TTTBENCH_VECTORS` (`off`, `avx2`) allows.
    #[inline]
    pub fn detect() -> Self {
        static CHOSEN: OnceLock<Vectors> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::supported().min(Self::allowed()))
    }

    /// Every set that may run here, for testing vector code against its scalar twin.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512].into_iter().filter(|&set| set <= Self::detect())
    }

    /// Does `work`, which must be `#[inline(always)]`, in code that is compiled for this set.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
            #[target_feature(enable = "avx512f,avx512dq,avx512cd,avx512bw,avx512vl")]
            fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            match self.min(Self::detect()) {
                // SAFETY: `detect` found these instructions.
                Self::Avx512 => return unsafe { with_avx512(work) },
                // SAFETY: `detect` found these instructions.
                Self::Avx2 => return unsafe { with_avx2(work) },
                Self::Portable => {}
            }
        }
        work()
    }

    fn allowed() -> Self {
        let setting = std::env::var("TTTBENCH_VECTORS").unwrap_or_default();
        match setting.trim().to_lowercase().as_str() {
            "" | "on" | "1" | "auto" | "avx512" => Self::Avx512,
            "avx2" => Self::Avx2,
            _ => Self::Portable,
        }
    }

    fn supported() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt),*) => { $(std::is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2", "popcnt", "lzcnt", "bmi1", "bmi2") {
                let wide = has!("avx512f", "avx512dq", "avx512cd", "avx512bw", "avx512vl");
                return if wide { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Portable
    }
}

/// The index of one of a word's set bits. `skip` gets the number of set bits, and returns how many
/// of them lie below the chosen one.
#[inline]
#[allow(unsafe_code)]
pub fn chosen_bit(word: u64, skip: impl FnOnce(u32) -> u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if Vectors::detect() >= Vectors::Avx2 {
        #[target_feature(enable = "popcnt,bmi1,bmi2")]
        fn without_a_loop(word: u64, skip: impl FnOnce(u32) -> u32) -> u32 {
            std::arch::x86_64::_pdep_u64(1 << skip(word.count_ones()), word).trailing_zeros()
        }
        // SAFETY: `detect` found these instructions.
        return unsafe { without_a_loop(word, skip) };
    }
    (0..skip(word.count_ones())).fold(word, |rest, _| rest & (rest - 1)).trailing_zeros()
}

/// Starts fetching memory that will be needed soon.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_place).cast()) }
    }
}
