//! How a player of a class did, in a word or two.

use serde::{Serialize, Serializer};
use tttbench_runner::engines::process::TIMEOUT;

use super::{AuditReport, SideReport};
use crate::commands::ForfeitCount;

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
        if forfeits.reason == TIMEOUT { Self::TooSlow } else { Self::Error }
    }
}

impl Serialize for Standing {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

impl AuditReport {
    pub fn standing(&self) -> Standing {
        let sides = self.sides().map(|side| self.standing_on(side));
        sides.chain(self.own_forfeits().map(Standing::of_forfeits)).min().unwrap_or(Standing::Error)
    }

    pub fn standing_on(&self, side: &SideReport) -> Standing {
        let forfeits = self.own_forfeits().map(Standing::of_forfeits).min();
        let is_slow = forfeits == Some(Standing::TooSlow);
        let errs = side.lost_games().any(|game| game.first_mistake().is_some());
        let throws_a_win = side.losses.as_ref().is_some_and(|it| it.thrown_line.is_some());
        match side.losing_line {
            _ if side.never_loses && side.caveat.is_some() => Standing::NeverLosesByBoard,
            _ if side.never_loses => Standing::NeverLoses,
            Some(_) if is_slow && side.ends_in_forfeit && !errs => Standing::TooSlow,
            Some(_) if side.excuse().is_some() && !throws_a_win => Standing::LosesByForce,
            Some(_) => Standing::CanBeBeaten,
            None if is_slow => Standing::TooSlow,
            None if self.partial => Standing::Unfinished,
            None if side.losses.as_ref().is_some_and(|it| it.questions == 0) => Standing::NotTried,
            None => Standing::NoLossFound,
        }
    }

    /// The audited player's forfeits, without those of the player that it is compared with.
    pub fn own_forfeits(&self) -> impl Iterator<Item = &ForfeitCount> {
        self.forfeits.iter().filter(|forfeits| forfeits.player == self.player)
    }
}
