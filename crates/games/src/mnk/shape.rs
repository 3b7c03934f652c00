//! The three numbers that define an m,n,k game.

use std::fmt;

use tttbench_core::error::{Result, refuse};
use tttbench_core::game::MAX_SIDE;
use tttbench_core::text::{parse_whole, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    /// How many in a row win.
    pub k: usize,
    /// Whether a longer line does not win.
    pub is_exact: bool,
}

impl Shape {
    pub const TIC_TAC_TOE: Self = Self { width: 3, height: 3, k: 3, is_exact: false };
    pub const GOMOKU: Self = Self { width: 15, height: 15, k: 5, is_exact: false };

    /// Reads `W,H,K`, or `N` for `N,N,N`.
    pub fn parse(numbers: &str) -> Result<Self> {
        let side = |text| parse_whole(text, 1..=MAX_SIDE as u64).map(|side| side as usize);
        let sides: Result<Vec<usize>> = numbers.split(',').map(side).collect();
        match sides.as_deref() {
            Ok(&[n]) => Ok(Self { width: n, height: n, k: n, is_exact: false }),
            Ok(&[width, height, k]) if k <= width.max(height) => {
                Ok(Self { width, height, k, is_exact: false })
            }
            _ => refuse!(
                "{} is no board: write mnk:W,H,K or mnk:N, with sides from 1 to {MAX_SIDE} \
                 and K from 1 to the longer side",
                quoted(&format!("mnk:{numbers}"))
            ),
        }
    }

    /// Reads Gomoku's options: a side, and `exact=true`. Both may be left out.
    pub fn parse_gomoku(options: &str) -> Result<Self> {
        const K: usize = Shape::GOMOKU.k;
        let mut shape = Self::GOMOKU;
        for (place, option) in options.split(',').map(str::trim).enumerate() {
            match (option, parse_whole(option, K as u64..=MAX_SIDE as u64)) {
                ("", _) if options.is_empty() => {}
                ("exact=true" | "exact=false", _) => shape.is_exact = option == "exact=true",
                (_, Ok(side)) if place == 0 => {
                    (shape.width, shape.height) = (side as usize, side as usize)
                }
                _ => refuse!(
                    "{} is no option of gomoku: write gomoku:N or gomoku:N,exact=true, with N from {K} to {MAX_SIDE}",
                    quoted(option)
                ),
            }
        }
        Ok(shape)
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
            Self { width, is_exact: true, .. } => write!(out, "gomoku:{width},exact=true"),
            Self { width, height, k, .. } => write!(out, "mnk:{width},{height},{k}"),
        }
    }
}
