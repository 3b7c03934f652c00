//! Buckets in memory straight from the system, which clears each page only when it is first used.
//! Gigabytes are then there at once, and a short search pays for what it touches.
#![allow(unsafe_code)]

use std::ops::Deref;

use memmap2::{MmapMut, MmapRaw};

use super::table::Bucket;
use crate::error::{Error, Result};
use crate::text::size;

pub struct Buckets(MmapRaw);

impl Buckets {
    pub fn empty(count: usize) -> Result<Self> {
        let bytes = count * size_of::<Bucket>();
        let pages = MmapMut::map_anon(bytes).map_err(|_| {
            let size = size(bytes as u64);
            Error::input(format!("the system has no {size} for a table; --memory sets its cap"))
        })?;
        // With small pages nearly every lookup would also miss the TLB.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages.into()))
    }
}

impl Deref for Buckets {
    type Target = [Bucket];

    #[inline(always)]
    fn deref(&self) -> &[Bucket] {
        let count = self.0.len() / size_of::<Bucket>();
        // SAFETY: the mapping is ours alone, starts on a page, and was all zeros. A bucket is
        // nothing but atomic integers, for which any bits are valid and shared writes are allowed.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
