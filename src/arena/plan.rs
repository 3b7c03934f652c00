//! All that identifies a run. Records and shards carry it, and must agree on it.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Disqualified, MAX_PLAYERS, MAX_ROUNDS, OpeningSet, Pairing};
use crate::error::{Error, Result, refuse};
use crate::stats::Sprt;
use crate::text::{parse_whole, quoted};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub command: Contest,
    pub game: String,
    /// The names of the seats.
    pub sides: Vec<String>,
    pub players: Vec<Profile>,
    pub seed: u64,
    /// For each pairing.
    pub rounds: u64,
    pub openings: Option<OpeningSet>,
    pub sprt: Option<Sprt>,
    pub allow_forfeits: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Contest {
    Match,
    /// Everyone against everyone.
    Tournament,
    /// The first player against each of the others.
    Gauntlet,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub label: String,
    /// The player as it was named. It is only ever compared, never run.
    pub player: String,
    /// Of a policy table's content.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Whether it is the game's random player, whose rating is 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub random: bool,
}

/// One of several equal shares of every pairing's rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

impl Plan {
    /// The schedule.
    pub fn pairings(&self) -> Vec<Pairing> {
        let players = self.players.len();
        let hosts = if self.command == Contest::Tournament { players } else { 1 };
        let lineups = (0..hosts).flat_map(|a| (a + 1..players).map(move |b| vec![a, b]));
        (0..).zip(lineups).map(|(number, lineup)| Pairing { number, lineup }).collect()
    }

    /// The rounds of each pairing that this run plays.
    pub fn share(&self) -> Range<u64> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let boundary =
            |index: u64| (u128::from(self.rounds) * u128::from(index) / u128::from(count)) as u64;
        boundary(index - 1)..boundary(index)
    }

    /// Whether no player of a pairing has been disqualified.
    pub fn stands(&self, pairing: &Pairing, disqualified: &[Disqualified]) -> bool {
        let is_out = |&player: &usize| {
            disqualified.iter().any(|out| out.player == self.players[player].label)
        };
        !pairing.lineup.iter().any(is_out)
    }

    /// Refuses a plan from a file that no run could have had.
    pub fn validate(&self) -> Result<()> {
        let players = if self.command == Contest::Match { 2..=2 } else { 2..=MAX_PLAYERS };
        let sound = players.contains(&self.players.len())
            && self.sides.len() == 2
            && (1..=MAX_ROUNDS).contains(&self.rounds)
            && self.shard.is_none_or(|shard| (1..=shard.count).contains(&shard.index));
        if sound { Ok(()) } else { refuse!("its description of the run is damaged") }
    }

    /// What differs, such as `seed 1, not 2`, if anything does.
    pub fn differences(&self, other: &Self) -> Option<String> {
        let (own, other) = (self.facts(), other.facts());
        let differing = own.iter().zip(other).filter(|(own, other)| own.1 != other.1);
        let phrases = Vec::from_iter(
            differing.map(|((name, own), (_, other))| format!("{name} {own}, not {other}")),
        );
        (!phrases.is_empty()).then(|| phrases.join("; "))
    }

    fn facts(&self) -> Vec<(String, String)> {
        let Ok(Value::Object(fields)) = serde_json::to_value(self) else {
            unreachable!("a plan is a JSON object")
        };
        let show = |name: &str, value: Value| match (name, value) {
            ("players", _) => Vec::from_iter(self.players.iter().map(Profile::to_string)).join(" "),
            (_, Value::Null) => "none".to_owned(),
            (_, value) => value.to_string().replace('"', ""),
        };
        let fields = fields.into_iter().filter(|(name, _)| name != "sides");
        fields.map(|(name, value)| (name.clone(), show(&name, value))).collect()
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let label =
            if self.label == self.player { String::new() } else { format!("{}=", self.label) };
        let content =
            self.digest.as_ref().map_or(String::new(), |digest| format!(" (content {digest})"));
        write!(out, "`{label}{}`{content}", self.player)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            let count = parse_whole(count, 1..=MAX_ROUNDS).ok()?;
            Some(Self { index: parse_whole(index, 1..=count).ok()?, count })
        });
        numbers.ok_or_else(|| {
            Error::input(format!("{} is not a share I/N, with I from 1 to N", quoted(text)))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
