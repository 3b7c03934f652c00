//! What only a sampled audit reports.

use serde::Serialize;

use super::tactics_report::TacticsReport;
use crate::review::{Part, Share};
use crate::search::mistake::{Direction, Mistake};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "source", content = "name", rename_all = "lowercase")]
pub enum SampleSource {
    Suite(&'static str),
    File(String),
    Drawn,
    /// From whole games of the player, with the moves that it made there.
    Played,
}

#[derive(Clone, Debug, Serialize)]
pub struct SampleReport {
    #[serde(flatten)]
    pub source: SampleSource,
    pub seed: u64,
    /// Whether every position has its value. Otherwise only wins in one and blocks are graded.
    #[serde(skip)]
    pub is_solved: bool,
    /// The first and the last move number in the sample.
    pub moves: Option<[usize; 2]>,
    /// The player's accuracy in each part of that range, and on each side.
    pub phases: Vec<Part<[usize; 2]>>,
    pub sides: Vec<Part<&'static str>>,
    /// How often the player makes each kind of mistake, in the positions that allow it.
    pub kinds: Vec<Part<Mistake>>,
    /// How often the player misses a win in one or a block, by the direction of its line.
    pub directions: Vec<Part<Direction>>,
    /// How much of the best margin a move gives away on average, in games that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discs_lost: Option<f64>,
    /// Only on a board that is too large to solve, and has a tactical suite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tactics: Option<Box<TacticsReport>>,
    #[serde(skip)]
    pub reference_players: Vec<ReferencePlayer>,
}

/// How one of the ladder's players does on the same positions.
#[derive(Clone, Debug)]
pub struct ReferencePlayer {
    pub player: String,
    pub accuracy: Option<Share>,
    pub sample: SampleReport,
}
