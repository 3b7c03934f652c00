//! One call for each command. Their results name no game type, and are what the reports show.

pub mod analyze;
pub mod audit;
pub mod bench;
pub mod check;
pub mod comparison;
mod encounter;
mod ending;
pub mod explore;
mod forfeits;
pub mod gate;
pub mod judge;
mod match_report;
mod matches;
pub mod measure;
pub mod merge;
pub mod perft;
pub mod play;
pub mod player_list;
pub mod policy;
pub mod refused;
mod room;
pub mod roster;
mod run;
pub mod serve;
mod sides;
pub mod solve;
pub mod solve_file;
mod sprt_report;
mod table_report;
pub mod tournament;
pub mod tree;
pub mod tree_stats;

use serde::Serialize;

pub use audit::{Audit, AuditResult};
pub use encounter::{Encounter, run_match};
pub use ending::Ending;
pub use forfeits::ForfeitCount;
pub use match_report::{MatchReport, Method};
pub use matches::{Match, MatchResult};
pub use run::Run;
pub use sides::Sides;
pub use sprt_report::SprtReport;
pub use table_report::{TableReport, TableStanding};

/// The version of the JSON results. Fields are only ever added, so it has never changed.
const SCHEMA: u32 = 1;

/// The fields that every result starts with.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Header {
    pub schema: u32,
    pub command: String,
    pub game: String,
}

impl Header {
    pub fn new(command: &str, game: impl ToString) -> Self {
        Self { schema: SCHEMA, command: command.to_owned(), game: game.to_string() }
    }
}
