//! A player tried in every position: can it be beaten, how, and where does it err?

mod examine;
mod report;
mod requirement;

pub(super) use examine::forfeits;
pub use report::{AuditReport, Case, Cases, SideReport};
pub use requirement::Requirement;

use crate::players::PlayerSpec;

/// More than 3x3 has positions.
const MOST_LISTED: usize = 10_000;
const USUALLY_SHOWN: usize = 4;

#[derive(Clone, Debug)]
pub struct AuditOptions {
    pub player: PlayerSpec,
    pub require: Option<Requirement>,
    /// Another player, whose differences from this one are listed.
    pub against: Option<PlayerSpec>,
    pub with_snapshot: bool,
    /// How many cases of each kind a reader is shown.
    pub shown: usize,
    /// Whether a program will read the cases too, and wants them all.
    pub lists_cases: bool,
}

impl AuditOptions {
    pub fn new(player: PlayerSpec) -> Self {
        Self {
            player,
            require: None,
            against: None,
            with_snapshot: false,
            shown: USUALLY_SHOWN,
            lists_cases: true,
        }
    }
}
