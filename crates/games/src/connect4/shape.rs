//! The three numbers that define a game of Connect Four.

use std::fmt;

use tttbench_core::error::{Result, refuse};
use tttbench_core::text::{parse_whole, quoted};

const SHORTEST_SIDE: u32 = 4;
/// A column takes one bit more than its height.
const MAX_BITS: u32 = u128::BITS;
pub const MAX_COLUMNS: usize = (MAX_BITS / (SHORTEST_SIDE + 1)) as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: u32,
    pub height: u32,
    /// How many in a row win.
    pub k: u32,
}

impl Shape {
    pub const STANDARD: Self = Self { width: 7, height: 6, k: 4 };

    /// Reads `W,H,K`, `W,H`, or nothing for the standard board.
    pub fn parse(numbers: &str) -> Result<Self> {
        let number = |text| parse_whole(text, 0..=u16::MAX.into()).map(|number| number as u32);
        let name = quoted(&format!("connect4:{numbers}"));
        let shape = match numbers.split(',').map(number).collect::<Result<Vec<_>>>().as_deref() {
            _ if numbers.is_empty() => Self::STANDARD,
            Ok(&[width, height]) => Self { width, height, ..Self::STANDARD },
            Ok(&[width, height, k]) => Self { width, height, k },
            _ => refuse!(
                "{name} is no board: write connect4:W,H or connect4:W,H,K for W columns, H rows \
                 and K in a row"
            ),
        };
        let Self { width, height, k } = shape;
        if width.min(height) < SHORTEST_SIDE {
            refuse!("{name} is too small: each side is at least {SHORTEST_SIDE}");
        } else if width * (height + 1) > MAX_BITS {
            refuse!("{name} is too large: W * (H + 1) is at most {MAX_BITS}");
        } else if !(2..=width.max(height)).contains(&k) {
            refuse!("{name} cannot be played: K is from 2 to the longer side");
        }
        Ok(shape)
    }

    #[inline]
    pub fn cells(self) -> u32 {
        self.width * self.height
    }

    /// How far a column is from the middle, in half columns.
    pub fn off_centre(self, column: u32) -> i32 {
        (2 * column + 1).abs_diff(self.width) as i32
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::STANDARD => write!(out, "connect4"),
            Self { width, height, k: 4 } => write!(out, "connect4:{width},{height}"),
            Self { width, height, k } => write!(out, "connect4:{width},{height},{k}"),
        }
    }
}
