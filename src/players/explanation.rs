//! A player's account of one decision.

use crate::game::{Move, Policy};
use crate::search::Score;

pub struct Explanation {
    pub policy: Policy,
    /// What the scores are, such as `value 4 plies ahead`; empty if the player keeps none.
    pub meaning: String,
    pub scores: Vec<(Move, Score)>,
}

impl From<Policy> for Explanation {
    fn from(policy: Policy) -> Self {
        Self { policy, meaning: String::new(), scores: Vec::new() }
    }
}
