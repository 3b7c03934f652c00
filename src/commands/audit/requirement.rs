//! What an audit can be asked to prove.

use std::str::FromStr;

use super::{AuditReport, Case};
use crate::commands::measure::{Finding, GateVerdict, Measure, Method};
use crate::error::{Error, Result, refuse};
use crate::text::{counted, plain, printable, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    NeverLoses,
    Optimal,
}

impl Requirement {
    pub fn name(self) -> &'static str {
        ["never-loses", "optimal"][self as usize]
    }

    pub fn judge(self, report: &AuditReport) -> Finding {
        let (player, positions) =
            (printable(&report.player), counted(report.positions, "position"));
        let (counterexample, claim) = match self {
            Self::NeverLoses => (loss(report), format!("{player} never loses")),
            Self::Optimal => (mistake(report), format!("{player} is optimal in all {positions}")),
        };
        let doubt = match counterexample {
            Some(found) => return Finding::new(GateVerdict::Fail, format!("{player} {found}")),
            None if report.partial => {
                format!("the audit ended early, and has found nothing against {player} so far")
            }
            None if report.method != Method::Exact => format!(
                "samples cannot prove that {claim}, and its answers vary; a bot should reply with all of its candidates"
            ),
            None => return Finding::new(GateVerdict::Pass, claim).qualified(report.evidence),
        };
        Finding::new(GateVerdict::Inconclusive, doubt)
    }
}

fn loss(report: &AuditReport) -> Option<String> {
    let losses = report.sides().into_iter().filter_map(|side| {
        let (line, chance) =
            (side.losing_line.as_ref()?.join(" "), Measure::Exact(side.worst_loss.clone()));
        let game = match side.ends_in_forfeit {
            true if line.is_empty() => "it forfeits the first move".to_owned(),
            true => format!("it forfeits after {line}"),
            false => format!("its shortest loss is {line}"),
        };
        let is_known = report.method == Method::Exact && !report.partial;
        let odds = if is_known { format!(" with a chance of {chance}") } else { String::new() };
        Some(format!("can be beaten as {}{odds}: {game}", side.name))
    });
    losses.reduce(|first, second| format!("{first}\nand {second}"))
}

fn mistake(report: &AuditReport) -> Option<String> {
    let Case { board, plays, best, .. } = report.mistakes.listed.first()?;
    let plays = if plays.is_empty() { "forfeits" } else { &format!("plays {}", plays.join(" ")) };
    let (mistakes, best) = (counted(report.mistakes.total, "position"), best.join(" "));
    Some(format!("errs in {mistakes}: in {board} it {plays}, where the best moves are {best}"))
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let name = plain(typed).to_lowercase().replace('_', "-");
        match [Self::NeverLoses, Self::Optimal].into_iter().find(|known| known.name() == name) {
            Some(requirement) => Ok(requirement),
            None => refuse!("{} is neither never-loses nor optimal", quoted(typed)),
        }
    }
}
