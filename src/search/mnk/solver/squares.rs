//! Sets of squares as one word: bit `y * width + x`.

use crate::game::Move;

/// Every square of every board.
pub const EVERYWHERE: u64 = u64::MAX;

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

/// A reflection or rotation of the board: for each square, where it goes.
pub struct Mirror([usize; 64]);

impl Mirror {
    pub fn new(images: &[Move]) -> Self {
        Self(std::array::from_fn(|square| images.get(square).map_or(square, |image| image.index())))
    }

    pub fn image(&self, set: u64) -> u64 {
        each(set).fold(0, |image, square| image | only(self.0[square]))
    }

    pub fn keeps(&self, set: u64) -> bool {
        each(set).all(|square| set & only(self.0[square]) != 0)
    }
}
