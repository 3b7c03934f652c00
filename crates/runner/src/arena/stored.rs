//! How shards and records store a run's plan and totals. Every name here is part of a file format.
//!
//! Plain data is defined here, as its own stored form. A working type has a `Stored` twin instead,
//! a serde remote definition. If the working type changes, its twin stops compiling, so the files
//! cannot change unnoticed.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tttbench_core::game::Verdict;
use tttbench_core::io::stored_as;
use tttbench_core::message::Message;
use tttbench_core::stats::Sprt;

use super::repeats::{ByOpening, Repeats, Seen};
use super::{Placings, Plan, Played, Ranks, Rounds, Tally, Trace};
use crate::spec::Version;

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

stored_as! {
    Plan => StoredPlan,
    Played => StoredPlayed,
    Tally => StoredTally,
    Rounds => StoredRounds,
    Ranks => StoredRanks,
    Placings => StoredPlacings,
    Repeats => StoredRepeats,
    Seen => StoredSeen,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Plan")]
struct StoredPlan {
    command: RunKind,
    game: String,
    sides: Vec<String>,
    players: Vec<Profile>,
    seed: u64,
    rounds: u64,
    openings: Option<OpeningSet>,
    sprt: Option<Sprt>,
    allow_forfeits: bool,
    shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seats: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bot_times: Option<BotTimes>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Played")]
struct StoredPlayed {
    tallies: Vec<Tally>,
    disqualified: Vec<Disqualified>,
    interrupted: bool,
    #[serde(skip)]
    trace: Trace,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tally")]
struct StoredTally {
    rounds: Rounds,
    margin: i64,
    forfeits: Vec<Forfeits>,
    #[serde(default, skip_serializing_if = "Ranks::is_empty")]
    ranks: Ranks,
    repeats: Repeats,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rounds")]
struct StoredRounds([[u64; 3]; 3]);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ranks")]
struct StoredRanks(Vec<Placings>);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Placings")]
struct StoredPlacings {
    rounds_by_wins: [u64; 6],
    rounds_ahead_of: [[u64; 6]; 5],
    games_by_place: [u64; 5],
    wins_by_seat: [u64; 5],
    moves: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Repeats", rename_all = "lowercase")]
enum StoredRepeats {
    Varied,
    Fixed {
        #[serde(serialize_with = "on_one_line", deserialize_with = "shared")]
        by_opening: Arc<BTreeMap<u64, Seen>>,
        distinct: Rounds,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Seen")]
struct StoredSeen(u64, [Verdict; 2]);

/// Indented, the map would be three times as long.
fn on_one_line<S: Serializer>(map: &ByOpening, out: S) -> Result<S::Ok, S::Error> {
    serde_json::value::to_raw_value(&**map).map_err(serde::ser::Error::custom)?.serialize(out)
}

fn shared<'de, D: Deserializer<'de>>(input: D) -> Result<ByOpening, D::Error> {
    BTreeMap::deserialize(input).map(Arc::new)
}
