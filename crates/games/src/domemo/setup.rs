//! What depends on the number of players, and the house rule.

use std::fmt;
use std::ops::RangeInclusive;

use tttbench_core::error::{Result, refuse};
use tttbench_core::game::MAX_SEATS;
use tttbench_core::text::quoted;

pub const SEATS: RangeInclusive<usize> = 2..=MAX_SEATS;

/// The options of `--game domemo`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    /// Whether a hit earns another call. With `None`, the number of players decides.
    again: Option<bool>,
}

impl Variant {
    pub fn parse(options: &str) -> Result<Self> {
        let again = match options.replace(' ', "").as_str() {
            "" => None,
            "again=true" | "again=yes" | "again=on" | "again=1" => Some(true),
            "again=false" | "again=no" | "again=off" | "again=0" => Some(false),
            _ => refuse!(
                "{} is no option of DOMEMO: write domemo, domemo:again=false or domemo:again=true",
                quoted(options)
            ),
        };
        Ok(Self { again })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.again {
            None => write!(out, "domemo"),
            Some(again) => write!(out, "domemo:again={again}"),
        }
    }
}

/// The rules for one number of players.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub seats: usize,
    /// The tiles dealt to each player.
    pub hand: usize,
    /// The tiles that nobody ever sees. Those that are left over start face up.
    pub face_down: usize,
    /// Whether a hit earns another call.
    pub again: bool,
}

impl Setup {
    pub fn new(variant: Variant, seats: usize) -> Result<Self> {
        let (hand, face_down, again) = match seats {
            2 | 3 => (7, 7, true),
            4 => (5, 4, false),
            5 => (4, 4, false),
            _ => refuse!(
                "DOMEMO is for 2 to 5 players, not {seats}; a name may be repeated to fill a seat, \
                 and `tournament` takes more players than there are seats"
            ),
        };
        Ok(Self { seats, hand, face_down, again: variant.again.unwrap_or(again) })
    }
}
