//! One call for each command. Their results name no game type, and are what the reports show.

pub mod analyze;
pub mod bench;
pub mod comparison;
pub mod judge;
mod match_result;
mod matches;
pub mod perft;
pub mod roster;
pub mod serve;
pub mod solve;
pub mod solve_file;
pub mod tree;
pub mod tree_stats;

use serde::{Deserialize, Serialize};

pub use match_result::{MatchReport, MatchResult, Sides};
pub use matches::Match;

use crate::catalog::GameSpec;

/// The version of the JSON results. Fields are only ever added, so it has never changed.
const SCHEMA: u32 = 1;

/// The fields that every result starts with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub schema: u32,
    pub command: String,
    pub game: String,
}

impl Header {
    pub fn new(command: &str, game: GameSpec) -> Self {
        Self { schema: SCHEMA, command: command.to_owned(), game: game.to_string() }
    }
}
