//! The three numbers that define an m,n,k game.

use std::fmt;

use crate::error::{Result, refuse};
use crate::game::MAX_SIDE;
use crate::text::{parse_whole, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    /// How many in a row win.
    pub k: usize,
}

impl Shape {
    pub const TIC_TAC_TOE: Self = Self { width: 3, height: 3, k: 3 };

    /// Reads `W,H,K`, or `N` for `N,N,N`.
    pub fn parse(numbers: &str) -> Result<Self> {
        let side = |text| parse_whole(text, 1..=MAX_SIDE as u64).map(|side| side as usize);
        let sides: Result<Vec<usize>> = numbers.split(',').map(side).collect();
        match sides.as_deref() {
            Ok(&[n]) => Ok(Self { width: n, height: n, k: n }),
            Ok(&[width, height, k]) if k <= width.max(height) => Ok(Self { width, height, k }),
            _ => refuse!(
                "{} is no board: write mnk:W,H,K or mnk:N, with sides from 1 to {MAX_SIDE} \
                 and K from 1 to the longer side",
                quoted(&format!("mnk:{numbers}"))
            ),
        }
    }

    #[inline]
    pub fn squares(self) -> usize {
        self.width * self.height
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::TIC_TAC_TOE => write!(out, "ttt"),
            Self { width, height, k } => write!(out, "mnk:{width},{height},{k}"),
        }
    }
}
