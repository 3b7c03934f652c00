//! What an audit can be asked to prove.

use std::str::FromStr;

use super::AuditReport;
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
        let player = printable(&report.player);
        let (counterexample, claim) = match self {
            Self::NeverLoses => (loss(report), "never loses".to_owned()),
            Self::Optimal => (
                mistake(report),
                format!("is optimal in all {}", counted(report.positions, "position")),
            ),
        };
        match counterexample {
            Some(found) => Finding::new(GateVerdict::Fail, format!("{player} {found}")),
            None if report.partial => Finding::new(
                GateVerdict::Inconclusive,
                format!("the audit ended early, and has found nothing against {player} so far"),
            ),
            None if report.method == Method::Exact => Finding::new(
                GateVerdict::Pass,
                report.evidence.qualify(format!("{player} {claim}")),
            ),
            None => Finding::new(
                GateVerdict::Inconclusive,
                format!(
                    "samples cannot prove that {player} {claim}, and its answers vary; a bot should reply with all of its candidates"
                ),
            ),
        }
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
        Some(match report.method {
            Method::Exact if !report.partial => {
                format!("can be beaten as {} with a chance of {chance}: {game}", side.name)
            }
            _ => format!("can be beaten as {}: {game}", side.name),
        })
    });
    losses.reduce(|first, second| format!("{first}\nand {second}"))
}

fn mistake(report: &AuditReport) -> Option<String> {
    let first = report.mistakes.listed.first()?;
    let plays = if first.plays.is_empty() {
        "forfeits".to_owned()
    } else {
        format!("plays {}", first.plays.join(" "))
    };
    let (mistakes, best) = (counted(report.mistakes.total, "position"), first.best.join(" "));
    Some(format!(
        "errs in {mistakes}: in {} it {plays}, where the best moves are {best}",
        first.board
    ))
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
