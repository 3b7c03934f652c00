//! How a player of a class did, in a word or two.

use serde::{Serialize, Serializer};
use tttbench_core::audit::{Findings, SideReport};
use tttbench_core::players::{Forfeit, ForfeitCount};

/// The worst first. A player's overall standing is the worst among its sides and its forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    NoFile,
    Error,
    CanBeBeaten,
    TooSlow,
    Unfinished,
    LosesByForce,
    NotTried,
    NoLossFound,
    NeverLosesByBoard,
    NeverLoses,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoFile => "no file",
            Self::Error => "error",
            Self::CanBeBeaten => "can be beaten",
            Self::TooSlow => "too slow",
            Self::Unfinished => "unfinished",
            Self::LosesByForce => "loses by force",
            Self::NotTried => "no loss looked for",
            Self::NoLossFound => "no loss found",
            Self::NeverLosesByBoard => "never loses, if only the board counts",
            Self::NeverLoses => "never loses",
        }
    }

    pub fn of_forfeits(forfeits: &ForfeitCount) -> Self {
        if forfeits.reason == Forfeit::TIMEOUT { Self::TooSlow } else { Self::Error }
    }

    pub fn of(found: &Findings) -> Self {
        let sides = found.sides.iter().map(|side| Self::on(side, found));
        sides
            .chain(found.player.forfeits.iter().map(Self::of_forfeits))
            .min()
            .unwrap_or(Self::Error)
    }

    pub fn on(side: &SideReport, found: &Findings) -> Self {
        let forfeits = found.player.forfeits.iter().map(Self::of_forfeits).min();
        let is_slow = forfeits == Some(Self::TooSlow);
        let errs = side.lost_games().any(|game| game.first_mistake().is_some());
        match side.losing_line {
            _ if side.never_loses() && side.caveat().is_some() => Self::NeverLosesByBoard,
            _ if side.never_loses() => Self::NeverLoses,
            Some(_) if is_slow && side.ends_in_forfeit() && !errs => Self::TooSlow,
            Some(_) if side.excuse().is_some() && side.thrown_line().is_none() => {
                Self::LosesByForce
            }
            Some(_) => Self::CanBeBeaten,
            None if is_slow => Self::TooSlow,
            None if found.is_partial() => Self::Unfinished,
            None if side.is_untried() => Self::NotTried,
            None => Self::NoLossFound,
        }
    }
}

impl Serialize for Standing {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}
