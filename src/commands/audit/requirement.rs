//! What an audit can be asked to prove.

use std::str::FromStr;

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::exact::Scope;
use tttbench_core::stats::Fraction;
use tttbench_core::text::marks::tagged;
use tttbench_core::text::{counted, plain, printable, quoted};

use super::{AuditOptions, AuditReport, Blunders, Case, Share, SideReport, Standing};
use crate::commands::measure::{Finding, GateVerdict, Measure, Method, fine_percent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    NeverLoses,
    Optimal,
    /// It misses no win in one and no block.
    NoBlunders,
}

/// One verdict on all that the options ask for, if they ask for anything.
pub fn judge(options: &AuditOptions, report: &AuditReport) -> Option<Finding> {
    let required = options.require.map(|requirement| requirement.judge(report));
    let accurate = options.min_accuracy.as_ref().map(|least| accuracy(report, least));
    let mut findings = Vec::from_iter(required.into_iter().chain(accurate));
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.verdict));
    let join = |worst: Finding, next: Finding| {
        Finding::new(worst.verdict, format!("{}\n{}", worst.message, next.message))
    };
    findings.into_iter().reduce(join)
}

impl Requirement {
    pub fn name(self) -> &'static str {
        ["never-loses", "optimal", "no-blunders"][self as usize]
    }

    fn judge(self, report: &AuditReport) -> Finding {
        let (player, positions) =
            (printable(&report.player), counted(report.positions, "position"));
        let only = match Vec::from_iter(report.sides())[..] {
            [side] => format!(" as {}", tagged(side.name)),
            _ => String::new(),
        };
        let (counterexample, claim) = match self {
            Self::NoBlunders => return blunders(report, &only),
            Self::NeverLoses => (loss(report), format!("{player} never loses{only}")),
            Self::Optimal => {
                (mistake(report), format!("{player} is optimal in all {positions}{only}"))
            }
        };
        let doubt = match counterexample {
            Some(found) => {
                let lost_side =
                    report.sides().find(|side| side.loses_by_force && self == Self::NeverLoses);
                let hopeless =
                    lost_side.map(|side| lost_by_force(report, side)).unwrap_or_default();
                return Finding::new(GateVerdict::Fail, format!("{hopeless}{player} {found}"));
            }
            None if report.partial => {
                format!("the audit ended early, and has found nothing against {player} so far")
            }
            None if self == Self::Optimal && report.optimal.is_none() => {
                format!(
                    "the board is too large to solve, so it is unknown whether {player} is optimal"
                )
            }
            None if self == Self::NeverLoses && report.sides().all(is_untried) => {
                format!("no loss was looked for, so it is unknown whether {player} can be beaten")
            }
            None if report.method == Method::Sampled => {
                format!("nothing was found against {player}, but a sampled audit proves nothing")
            }
            None if self == Self::Optimal && report.scope == Scope::Reachable => {
                format!("{player} makes no mistake in its own games, and cannot be asked elsewhere")
            }
            None if report.method != Method::Exact => format!(
                "samples cannot prove that {claim}, and its answers vary; a bot should reply with all of its candidates"
            ),
            None => return Finding::new(GateVerdict::Pass, claim).qualified(report.evidence),
        };
        Finding::new(GateVerdict::Inconclusive, doubt)
    }
}

fn is_untried(side: &SideReport) -> bool {
    side.losses.as_ref().is_some_and(|losses| losses.questions == 0)
}

/// Why no player could pass, and what to require instead.
fn lost_by_force(report: &AuditReport, side: &SideReport) -> String {
    let (name, other) = (tagged(side.name), ["second", "first"][side.seat]);
    let instead = match report.method {
        Method::Exact => "require optimal play",
        _ => "set a minimum accuracy",
    };
    format!(
        "{name} is lost by force here, so no player can pass never-loses on that side: \
         {instead} instead, or audit only the other side (--side {other})\n"
    )
}

fn loss(report: &AuditReport) -> Option<String> {
    let losses = report.sides().filter_map(|side| {
        let line = side.losing_line.as_ref()?.join(" ");
        let game = match side.ends_in_forfeit {
            true if line.is_empty() => "it forfeits the first move".to_owned(),
            true => format!("it forfeits after {line}"),
            false if side.losses.is_some() => format!("it loses {line}"),
            false => format!("its shortest loss is {line}"),
        };
        if report.standing_on(side) == Standing::TooSlow {
            return Some(format!("is too slow as {}: {game}", tagged(side.name)));
        }
        let is_known = report.method == Method::Exact && !report.partial;
        let chance = side.worst_loss.clone().filter(|_| is_known).map(Measure::Exact);
        let odds = chance.map(|chance| format!(" with a chance of {chance}")).unwrap_or_default();
        Some(format!("can be beaten as {}{odds}: {game}", tagged(side.name)))
    });
    losses.reduce(|first, second| format!("{first}\nand {second}"))
}

fn mistake(report: &AuditReport) -> Option<String> {
    // Without a solver, a missed win or block may have cost nothing.
    let example = example(report.optimal.and(report.mistakes.listed.first())?);
    Some(format!("errs in {}: {example}", counted(report.mistakes.total, "position")))
}

fn example(Case { board, plays, best, moves, .. }: &Case) -> String {
    let plays = if plays.is_empty() { "forfeits" } else { &format!("plays {}", plays.join(" ")) };
    let place = match moves {
        Some(moves) if !moves.is_empty() => format!("after {}", moves.join(" ")),
        _ => format!("in {}", tagged(board)),
    };
    format!("{place} it {plays}, where the best moves are {}", best.join(" "))
}

/// Like a minimum accuracy of 100%, this covers only the positions that were tried, so a sample can
/// pass.
fn blunders(report: &AuditReport, only: &str) -> Finding {
    let (player, blunders) = (printable(&report.player), &report.blunders);
    let positions = counted(blunders.positions, "position");
    let (verdict, message) = match blunders.cases.as_ref().and_then(|cases| cases.listed.first()) {
        Some(case) => {
            let missed = Blunders::in_words(blunders.counts());
            (GateVerdict::Fail, format!("{player} misses {missed}: {}", example(case)))
        }
        None if report.partial => (
            GateVerdict::Inconclusive,
            format!("the audit ended early, and has found no blunder by {player} so far"),
        ),
        None if blunders.positions == 0 => (
            GateVerdict::Inconclusive,
            "no decisive position has a line to complete or to block, so no blunder was possible; set a minimum accuracy instead".to_owned(),
        ),
        None => {
            let (verb, scope) = match report.method {
                Method::Exact => ("misses", format!("in any of the {positions} with one")),
                Method::Sampled => ("missed", format!("in the sample's {positions} with one")),
                Method::Estimated => ("missed", format!("in the answers that it gave in the {positions} with one")),
            };
            (GateVerdict::Pass, format!("{player} {verb} no win in one and no block{only}, {scope}"))
        }
    };
    Finding::new(verdict, message).qualified(report.evidence)
}

/// As in a match, a sampled share passes or fails only if its whole interval does.
fn accuracy(report: &AuditReport, least: &Fraction) -> Finding {
    /// What rounding may take from a sum of chances.
    const SLACK: f64 = 1e-12;
    let (player, least) = (printable(&report.player), least.to_f64());
    let Some(share) = report.accuracy.filter(|_| !report.partial) else {
        let why = match report.optimal {
            _ if report.partial => "the audit ended early",
            Some(_) => "no position has both good and bad moves",
            None => "the board is too large to solve",
        };
        let message = format!("the accuracy of {player} is unknown, since {why}");
        return Finding::new(GateVerdict::Inconclusive, message);
    };
    let Share { estimate, low, high, .. } = share;
    let verdict = match () {
        // No interval can prove 100%, so only the positions that were tried must be right.
        () if least == 1.0 => GateVerdict::of(estimate == 1.0),
        () if least <= low + SLACK => GateVerdict::Pass,
        () if high < least => GateVerdict::Fail,
        () => GateVerdict::Inconclusive,
    };
    let (relation, advice) = match verdict {
        GateVerdict::Pass => ("meets", ""),
        GateVerdict::Fail => ("misses", ""),
        _ if report.sample.is_none() => ("is too close to", ", and its answers vary"),
        _ => ("is too close to", "; a larger sample may settle it"),
    };
    let measure = if low == high {
        fine_percent(estimate)
    } else {
        Measure::Sampled(share.interval()).to_string()
    };
    let least = fine_percent(least);
    let message = format!("the accuracy of {measure} {relation} the minimum of {least}{advice}");
    Finding::new(verdict, message).qualified(report.evidence)
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let name = plain(typed).to_lowercase().replace('_', "-");
        match [Self::NeverLoses, Self::Optimal, Self::NoBlunders]
            .into_iter()
            .find(|known| known.name() == name)
        {
            Some(requirement) => Ok(requirement),
            None => refuse!("{} is none of never-loses, optimal and no-blunders", quoted(typed)),
        }
    }
}
