//! The plain data of shards and records. Every name here is part of a file format.

use crate::spec::Version;
use serde::{Deserialize, Serialize};
use tttbench_core::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunKind {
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
    /// The digest of a policy table's content.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// The player's own settings, such as `clock=10+0.1, depth=4`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub settings: String,
    /// Whether it is the game's random player, whose rating is 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub random: bool,
    /// Present for a player that is not built in. A file that lacks it matches any version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<Version>,
}

/// What identifies a run's openings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum OpeningSet {
    Single { board: String },
    File { count: u64, digest: String },
    Random { plies: u64 },
}

/// One of several equal shares of every pairing's rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

/// The times that a run allows its bots and engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotTimes {
    pub(super) move_time_ms: u32,
    pub(super) time_margin_ms: u32,
    pub(super) startup_time_ms: u32,
}

/// The games that one player forfeited for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeits {
    /// The player's index in the pairing's lineup.
    pub player: usize,
    pub reason: String,
    pub count: u64,
    /// What happened the first time.
    pub detail: Message,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disqualified {
    /// The player's label.
    pub player: String,
    pub reason: Message,
}
