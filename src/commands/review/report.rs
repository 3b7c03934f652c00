//! What a review found.

use serde::Serialize;
use tttbench_core::notation::Standing;
use tttbench_core::review::{AnnotatedGame, ReviewedMove};

use crate::commands::Header;
use crate::commands::refused::Refused;

#[derive(Serialize)]
pub struct Review {
    #[serde(flatten)]
    pub header: Header,
    #[serde(skip)]
    pub sides: [&'static str; 2],
    /// Whether a reader is shown every move of these games, and not just a list of them.
    #[serde(skip)]
    pub is_detailed: bool,
    /// Whether the players go by their labels, and not by their sides.
    #[serde(skip)]
    pub has_labels: bool,
    pub games: Vec<ReviewedGame>,
    /// A record's players by their labels, and otherwise the two sides.
    pub players: Vec<PlayerReview>,
    /// How many mistakes count in no accuracy, since not every move there has its value.
    #[serde(skip)]
    pub unsolved_mistakes: u64,
    /// Whether the review was interrupted, so that games are missing.
    pub partial: bool,
    #[serde(skip_serializing_if = "Refused::is_empty")]
    pub refused: Refused,
}

#[derive(Serialize)]
pub struct ReviewedGame {
    /// The game's place in the file, from 1.
    pub number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    pub players: [String; 2],
    pub result: Standing,
    pub forfeit: bool,
    /// Whether the loser's clock ran out.
    pub on_time: bool,
    /// How many of the moves were given to the players as an opening.
    pub opening: usize,
    /// The place in `moves`, from 0, of the mistake after which the value never changed.
    pub decided_by: Option<usize>,
    pub moves: Vec<ReviewedMove>,
    #[serde(skip)]
    pub boards: AnnotatedGame,
}

#[derive(Serialize)]
pub struct PlayerReview {
    pub player: String,
    pub games: u64,
    pub mistakes: u64,
    pub accuracy: Option<OwnAccuracy>,
}

/// An accuracy without an interval, since the moves of one game are not independent.
#[derive(Serialize)]
pub struct OwnAccuracy {
    pub estimate: f64,
    pub random: f64,
    pub positions: u64,
}
