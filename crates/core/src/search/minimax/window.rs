//! The range of values that a search is about.

use std::ops::Neg;

/// Beyond every value, with room for a window around it.
pub const INFINITY: i32 = i32::MAX - 2;

/// The values that matter. A search returns the true value if that lies strictly inside; at or
/// below `alpha` it returns an upper bound, and at or above `beta` a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };
}

impl Neg for Window {
    type Output = Self;

    /// The same window as the other side sees it.
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
