//! The request that a bot is sent for each decision.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tttbench_core::game::MoveWord;
use tttbench_core::notation::{RequestFields, move_words};
use tttbench_core::players::{TimeLeft, Turn};

/// The protocol's version. It rises only with a change that would break a bot, which a new field
/// does not.
pub const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Request<'a, P> {
    pub protocol: u32,
    pub game: &'a str,
    pub game_id: u64,
    #[serde(flatten)]
    pub position: P,
    pub legal: Vec<MoveWord>,
    pub seed: u32,
    pub time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub increment_ms: Option<u32>,
}

impl<'a, P: Serialize> Request<'a, P> {
    pub fn new<G: RequestFields<Position = P>>(
        game: &'a str,
        turn: &Turn<G>,
        time: Duration,
        clock: Option<TimeLeft>,
    ) -> Self {
        Self {
            protocol: VERSION,
            game,
            game_id: turn.game_id,
            position: turn.game.position(&turn.view, turn.history),
            legal: move_words(turn.game, turn.game.legal(&turn.view).into_iter()),
            seed: turn.seed,
            time_ms: time.as_millis() as u64,
            clock_ms: clock.map(|clock| clock.ms),
            increment_ms: clock.map(|clock| clock.increment_ms),
        }
    }

    pub fn line(&self) -> String {
        let mut line = Vec::with_capacity(512);
        serde_json::to_writer(&mut line, self).expect("a request is plain data");
        line.push(b'\n');
        String::from_utf8(line).expect("JSON is UTF-8")
    }
}

/// What a built-in player needs of a request besides the position.
#[derive(Deserialize)]
pub struct Envelope {
    pub protocol: Option<u32>,
    pub game: Option<String>,
    #[serde(default)]
    pub game_id: u64,
    #[serde(default)]
    pub seed: u64,
    pub clock_ms: Option<u64>,
    #[serde(default)]
    pub increment_ms: u64,
}
