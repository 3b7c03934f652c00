//! Sets of squares as one word: bit `y * width + x`.

/// Every square of every board.
pub const ALL_SQUARES: u64 = u64::MAX;

/// The squares of `set`, in reading order.
pub fn each(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = first(set)?;
        set &= set - 1;
        Some(square)
    })
}

pub fn first(set: u64) -> Option<usize> {
    (set != 0).then(|| set.trailing_zeros() as usize)
}

pub fn only(square: usize) -> u64 {
    1 << square
}

pub fn without_first(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

pub fn several(set: u64) -> bool {
    without_first(set) != 0
}
