//! What an audit found.

use serde::Serialize;

use crate::commands::measure::{Finding, Method};
use crate::commands::{Conclusion, ForfeitCount, Header};
use crate::error::{Error, ErrorKind};
use crate::exact::{Evidence, PolicySnapshot, Scope};
use crate::game::{Move, MoveSet, MoveWord, Picture, Verdict};
use crate::stats::Fraction;

#[derive(Clone, Debug, Serialize)]
pub struct AuditReport {
    #[serde(flatten)]
    pub header: Header,
    pub player: String,
    pub method: Method,
    pub evidence: Option<Evidence>,
    /// Whether it ended early, so that it holds only what was found until then.
    pub partial: bool,
    #[serde(skip)]
    pub cut_short: Option<Error>,
    /// An example of how the order of moves changes the player's answer, if it does.
    #[serde(skip)]
    pub history_dependence: Option<String>,
    /// Whether the player is so slow that it was not asked again as often as usual.
    #[serde(skip)]
    pub is_slow: bool,
    pub scope: Scope,
    /// How often the player was asked.
    pub questions: u64,
    pub positions: u64,
    pub optimal: u64,
    pub first: SideReport,
    pub second: SideReport,
    /// Where a candidate gives away some of the game's value.
    pub mistakes: Cases,
    /// Where it keeps the value, but may pass over a move that wins at once.
    pub delayed_wins: Cases,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Cases>,
    pub totals: Totals,
    pub forfeits: Vec<ForfeitCount>,
    #[serde(flatten)]
    pub requirement: Option<Finding>,
    #[serde(skip)]
    pub snapshot: PolicySnapshot,
    /// How many cases of each kind a reader is shown.
    #[serde(skip)]
    pub shown: usize,
}

/// How many cases there are of each kind, since the lists may be cut.
#[derive(Clone, Debug, Serialize)]
pub struct Totals {
    pub mistakes: u64,
    pub delayed_wins: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SideReport {
    #[serde(skip)]
    pub name: &'static str,
    /// Never true of an estimated or a partial audit.
    pub never_loses: bool,
    /// What keeps that from being a proof, if anything does.
    #[serde(skip)]
    pub caveat: Option<&'static str>,
    pub worst_loss: Fraction,
    pub losing_line: Option<Vec<MoveWord>>,
    #[serde(skip)]
    pub ends_in_forfeit: bool,
    /// The losing game, move by move.
    #[serde(skip)]
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub cell: Move,
    pub after: Picture,
    /// Whether the audited player gave away some of the game's value with it.
    pub is_mistake: bool,
}

/// Positions of one kind. In JSON it is the list.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Cases {
    /// Those that can arise in the player's own games first, then by move. A long list is cut.
    pub listed: Vec<Case>,
    #[serde(skip)]
    pub total: u64,
    #[serde(skip)]
    pub reachable: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub board: String,
    /// The player's candidates; none where it forfeits.
    pub plays: Vec<MoveWord>,
    /// The moves that keep the value, or that win at once.
    pub best: Vec<MoveWord>,
    /// The other player's candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Vec<MoveWord>>,
    /// For the side to move.
    pub value: Verdict,
    pub move_number: usize,
    pub reachable: bool,
    #[serde(skip)]
    pub node: usize,
    #[serde(skip)]
    pub picture: Picture,
    #[serde(skip)]
    pub mover: &'static str,
    /// The player's candidates, and the moves that they are held against.
    #[serde(skip)]
    pub squares: [MoveSet; 2],
}

impl AuditReport {
    pub fn sides(&self) -> [&SideReport; 2] {
        [&self.first, &self.second]
    }

    pub fn was_interrupted(&self) -> bool {
        self.cut_short.as_ref().is_some_and(|why| why.kind() == ErrorKind::Interrupted)
    }

    pub fn conclusion(&self, allow_forfeits: bool) -> Conclusion {
        let was_interrupted = self.was_interrupted();
        let gave_up = self.partial && !was_interrupted;
        Conclusion {
            was_interrupted,
            findings: Vec::from_iter(self.requirement.clone()),
            ..Conclusion::of_forfeits(&self.forfeits, allow_forfeits && !gave_up)
        }
    }
}
