//! Which sides of a game a player is asked about.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::one_of;

/// The names are stored in baselines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sides {
    First,
    Second,
    #[default]
    Both,
}

impl Sides {
    pub fn name(self) -> &'static str {
        ["first", "second", "both"][self as usize]
    }

    pub fn are_both(&self) -> bool {
        *self == Self::Both
    }

    pub fn has(self, seat: usize) -> bool {
        self.are_both() || self as usize == seat
    }

    pub fn seats(self) -> impl Iterator<Item = usize> {
        (0..2).filter(move |&seat| self.has(seat))
    }
}

impl FromStr for Sides {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        one_of(typed, "side", &[Self::First, Self::Second, Self::Both], Self::name)
    }
}
