//! A training curve's result.

use serde::Serialize;
use tttbench_core::audit::{Clue, ValueGrades};
use tttbench_core::message::{Message, message};
use tttbench_core::review::Part;
use tttbench_core::review::Share;
use tttbench_core::search::mistake::Mistake;
use tttbench_core::stats::Interval;
use tttbench_core::text::printable;

use super::ladder::Rung;
use crate::commands::{Conclusion, ForfeitCount, Header};

#[derive(Serialize)]
pub struct CurveReport {
    #[serde(flatten)]
    pub header: Header,
    pub seed: u64,
    /// For each match.
    pub rounds: u64,
    pub openings: String,
    pub partial: bool,
    /// The checkpoint with the highest rating.
    pub best: Option<String>,
    /// The others that cannot be told from it.
    pub close_to_best: Vec<String>,
    pub falls: Vec<Fall>,
    pub checkpoints: Vec<Checkpoint>,
    /// The built-in players whose ratings are the scale.
    pub anchors: Vec<Rung>,
    pub forfeits: Vec<ForfeitCount>,
}

/// A loss of strength that is significant, after allowing for the number of comparisons.
#[derive(Serialize)]
pub struct Fall {
    pub from: String,
    pub to: String,
    /// The change in the rating, which is negative.
    pub elo: f64,
}

#[derive(Default, Serialize)]
pub struct Checkpoint {
    pub player: String,
    /// Why it has no figures.
    pub error: Option<Message>,
    pub elo: Option<Estimate>,
    pub accuracy: Option<Share>,
    /// Each change is from the last checkpoint that has figures, in the same positions.
    pub accuracy_change: Option<Estimate>,
    pub value: Option<ValueGrades>,
    pub value_error_change: Option<Estimate>,
    pub kinds: Vec<Part<Mistake>>,
    pub clues: Vec<Clue>,
    pub matches: Vec<Met>,
}

#[derive(Serialize)]
pub struct Met {
    pub opponent: String,
    pub score: Estimate,
}

/// With its 95% interval.
#[derive(Clone, Copy, Serialize)]
pub struct Estimate {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl From<Interval> for Estimate {
    fn from(Interval { mean, low, high, .. }: Interval) -> Self {
        Self { estimate: mean, low, high }
    }
}

impl CurveReport {
    pub fn conclusion(&self, allow_forfeits: bool) -> Conclusion {
        let mut conclusion = Conclusion::of_forfeits(&self.forfeits, allow_forfeits);
        for Checkpoint { player, error, .. } in &self.checkpoints {
            let complaint = error.as_ref().map(|it| message!("{}: {}", &*printable(player), it));
            conclusion.has_bot_fault |= complaint.is_some();
            conclusion.complaints.extend(complaint);
        }
        Conclusion { was_interrupted: self.partial, ..conclusion }
    }
}
