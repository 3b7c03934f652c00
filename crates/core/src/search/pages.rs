//! A table in memory straight from the system, which clears each page only when it is first used.
//! Gigabytes are then there at once, and a short search pays for what it touches.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;

use memmap2::{MmapMut, MmapRaw};
use portable_atomic::{AtomicU64, AtomicU128};

use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::text::size;

/// # Safety
/// All zeros must be a valid value.
pub unsafe trait Zeroable {}

// SAFETY: an atomic integer is laid out as the integer.
unsafe impl Zeroable for AtomicU64 {}
// SAFETY: as for `AtomicU64`.
unsafe impl Zeroable for AtomicU128 {}
// SAFETY: an array is nothing but its items.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

pub struct Pages<T>(MmapRaw, PhantomData<T>);

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(count: usize) -> Result<Self> {
        let bytes = count * size_of::<T>();
        let pages = MmapMut::map_anon(bytes).map_err(|_| {
            let size = size(bytes as u64);
            Error::input(message!(
                "the system has no {size} for a table; {} sets its cap",
                option("memory")
            ))
        })?;
        // With small pages nearly every lookup would also miss the TLB.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages.into(), PhantomData))
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let count = self.0.len() / size_of::<T>();
        // SAFETY: the mapping is ours alone, starts on a page, and was all zeros, which is a `T`.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
