//! Runs the checks of a file, and compares them with a baseline.

mod baseline;
mod changes;
mod grades;
mod snapshot;
mod stored;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use tttbench_core::audit::{Case, Change};
use tttbench_core::control::Control;
use tttbench_core::error::{ErrorKind, Result};
use tttbench_core::exact::{Evidence, ExactPurpose, PolicySnapshot};
use tttbench_core::message::Message;
use tttbench_runner::arena::{Profile, RunKind};
use tttbench_runner::spec::Settings;

use super::audit::{AuditOptions, AuditReport};
use super::matches::gate::Thresholds;
use super::matches::{MatchOptions, MatchOutcome, MatchReport, Prepared};
use super::measure::{Finding, GateVerdict, Method};
use super::{Conclusion, Header};
use crate::catalog::GameSpec;
use snapshot::Snapshot;
use stored::{Baseline, Key, Opponent};

pub struct CheckOptions {
    pub file: PathBuf,
    /// The game of the checks whose file names none.
    pub game: Option<GameSpec>,
    pub seed: Option<u64>,
    pub settings: Settings,
    pub allow_forfeits: bool,
    pub baseline: Option<PathBuf>,
    pub save_baseline: Option<PathBuf>,
}

pub struct Check {
    pub name: String,
    /// The check's file and line.
    pub place: String,
    pub game: GameSpec,
    pub task: Task,
}

pub enum Task {
    Audit(Box<AuditOptions>),
    Match(Box<MatchOptions>, Thresholds),
}

#[derive(Serialize)]
pub struct CheckReport {
    #[serde(flatten)]
    pub header: Header,
    pub passed: bool,
    /// Whether the run was interrupted, so that later checks are missing.
    pub partial: bool,
    pub checks: Vec<CheckResult>,
    /// These results as a baseline, unless a check failed, had an error or did not pass the old one.
    #[serde(skip)]
    pub baseline: Option<Baseline>,
}

#[derive(Serialize)]
pub struct CheckResult {
    pub name: String,
    pub verdict: GateVerdict,
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// A line for each finding, the worst first.
    pub message: Message,
    pub result: Option<CheckOutcome>,
    /// If the player is weaker than the baseline, the positions that the message numbers.
    #[serde(skip)]
    pub changes: Vec<Case>,
    /// Why the verdict is an error.
    #[serde(skip)]
    error: Option<ErrorKind>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum CheckOutcome {
    Audit(Box<AuditReport>),
    Match(MatchOutcome),
}

/// What each check measures. Whatever is wrong with them is found here, before anything is played.
pub fn keys(checks: &[Check], control: &Control) -> Result<Vec<Key>> {
    let key = |check: &Check| check.key(control).map_err(|error| error.within(&check.place));
    checks.iter().map(key).collect()
}

impl CheckOptions {
    pub fn run(&self, checks: &[Check], control: &Control) -> Result<CheckReport> {
        self.save_baseline.as_deref().map(Baseline::destination).transpose()?;
        let keys = keys(checks, control)?;
        let named = Vec::from_iter(checks.iter().map(|check| check.name.as_str()).zip(&keys));
        let read = |path| Baseline::read(path, &named, control);
        let before = self.baseline.as_deref().map(read).transpose()?;
        let with_snapshot = self.save_baseline.is_some() || before.is_some();

        let (mut results, mut baseline) = (Vec::new(), Some(Baseline::default()));
        for (check, (name, key)) in checks.iter().zip(named).take_while(|_| !control.is_stopped()) {
            let saved = before.as_ref().and_then(|before| before.get(name));
            let (outcome, snapshot) = match check.perform(with_snapshot, saved, control) {
                Ok(performed) => performed,
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                Err(error) => {
                    let finding = Finding::new(GateVerdict::Error, error.message());
                    results.push(CheckResult::new(name, None, vec![finding], Some(error.kind())));
                    baseline = None;
                    continue;
                }
            };
            let mut findings = outcome.findings(self.allow_forfeits);
            let error =
                (Finding::worst(&findings) == Some(GateVerdict::Error)).then_some(ErrorKind::Bot);
            let compare = |saved| check.compare(&outcome, &snapshot, saved, control);
            let (comparison, changes) = saved.map(compare).transpose()?.unzip();
            let is_unproved =
                comparison.as_ref().is_some_and(|finding| finding.verdict != GateVerdict::Pass);
            findings.extend(comparison.map(|finding| finding.qualified(outcome.evidence())));
            if findings.is_empty() {
                findings.push(snapshot.as_finding().qualified(outcome.evidence()));
            }
            findings.extend(outcome.allowed_forfeits().filter(|_| self.allow_forfeits));
            let has_failed = Finding::worst(&findings) == Some(GateVerdict::Fail);
            baseline = baseline.filter(|_| error.is_none() && !has_failed && !is_unproved);
            baseline.iter_mut().for_each(|baseline| baseline.add(name, key, snapshot.clone()));
            let result = CheckResult::new(name, Some(outcome), findings, error);
            results.push(CheckResult { changes: changes.unwrap_or_default(), ..result });
        }
        let partial = control.is_stopped();
        let passed = !partial && results.iter().all(|result| result.verdict == GateVerdict::Pass);
        Ok(CheckReport {
            header: Header::new("check", checks[0].game),
            passed,
            partial,
            checks: results,
            baseline: baseline.filter(|_| !partial),
        })
    }
}

impl CheckReport {
    /// Saves the results as a baseline if they are fit to be one, and says whether they were.
    pub fn save_baseline(&self, path: &Path, control: &Control) -> Result<bool> {
        let Some(baseline) = &self.baseline else { return Ok(false) };
        baseline.save(path, control).map(|()| true)
    }

    /// The messages of the checks that had an error: through a bot's fault, or else through bad input.
    pub fn errors(&self, by_bots: bool) -> Vec<Message> {
        let is_wanted = |kind| (kind == ErrorKind::Bot) == by_bots;
        let failed = self.checks.iter().filter(|check| check.error.is_some_and(is_wanted));
        failed.map(|check| check.message.clone()).collect()
    }
}

impl Check {
    fn key(&self, control: &Control) -> Result<Key> {
        let game = self.game.to_string();
        let (run, thresholds) = match &self.task {
            Task::Audit(audit) => return Ok(Key::Audit { game, side: audit.sides }),
            Task::Match(run, thresholds) => (run, thresholds),
        };
        let plan = run.prepare(RunKind::Match, control)?.plan;
        thresholds.suit(&plan)?;
        let opponent = |Profile { player, digest, .. }| Opponent { player, digest };
        let opponents = plan.players.into_iter().skip(1).map(opponent).collect();
        Ok(Key::Match { game, opponents, openings: plan.openings })
    }

    /// The verdict against the baseline, and for a failure the positions that show it.
    fn compare(
        &self,
        outcome: &CheckOutcome,
        now: &Snapshot,
        saved: &Snapshot,
        control: &Control,
    ) -> Result<(Finding, Vec<Case>)> {
        let comparison = match outcome {
            CheckOutcome::Audit(it) if !it.findings.is_partial() => it.findings.comparison.as_ref(),
            _ => None,
        };
        let mut finding = now.compare(saved, comparison);
        if finding.verdict != GateVerdict::Fail {
            return Ok((finding, Vec::new()));
        }
        let changed = Vec::from_iter(now.moves.changes_since(&saved.moves).take(changes::SHOWN));
        let cases = match comparison.map(|it| &it.differences) {
            Some(differences) => {
                // Worse positions come first. If there are none, the player reaches an old mistake
                // by a new route.
                let change = |case: &Case| case.difference.as_ref().map(|it| it.change);
                let has_worse = differences.listed.first().and_then(change) == Some(Change::Worse);
                let telling = differences
                    .listed
                    .iter()
                    .filter(|case| !has_worse || change(case) == Some(Change::Worse));
                telling.take(changes::SHOWN).cloned().collect()
            }
            None if changed.is_empty() => Vec::new(),
            None => self.game.run(changes::AsCases(&changed), control)?,
        };
        finding.message += changes::in_words(&cases);
        Ok((finding, cases))
    }

    fn perform(
        &self,
        with_snapshot: bool,
        saved: Option<&Snapshot>,
        control: &Control,
    ) -> Result<(CheckOutcome, Snapshot)> {
        match &self.task {
            Task::Audit(audit) => {
                let baseline = saved.map(|saved| Arc::new(saved.saved_answers()));
                let report =
                    self.game.run(&AuditOptions { baseline, ..(**audit).clone() }, control)?;
                let snapshot = Snapshot::of_audit(&report.findings);
                Ok((CheckOutcome::Audit(Box::new(report)), snapshot))
            }
            Task::Match(run, thresholds) => {
                let (report, snapshot) =
                    best_match(run.prepare(RunKind::Match, control)?, with_snapshot, control)?;
                let snapshot = Snapshot::of_match(&report, snapshot);
                Ok((CheckOutcome::Match(report.judged(thresholds)), snapshot))
            }
        }
    }
}

/// Computes the match exactly if it can, and otherwise plays it.
fn best_match(
    mut prepared: Prepared,
    with_snapshot: bool,
    control: &Control,
) -> Result<(MatchOutcome, PolicySnapshot)> {
    let exact = |Prepared { plan, setup, .. }: &Prepared| {
        if plan.sprt.is_some() || plan.has_clocks() {
            return Ok(None);
        }
        let pairing = &plan.pairings()[0];
        match setup.exact_match(pairing, ExactPurpose { is_gate: true, with_snapshot }) {
            Ok(odds) => Ok(Some((MatchReport::exact(plan, pairing, &odds).into(), odds.snapshot))),
            Err(error) if error.kind() == ErrorKind::Bot && plan.allow_forfeits => Ok(None),
            Err(error) if error.kind() == ErrorKind::NotExact => Ok(None),
            Err(error) => Err(error),
        }
    };
    let is_small = prepared.setup.is_small();
    if is_small && let Some(found) = exact(&prepared)? {
        return Ok(found);
    }
    let played = prepared.play(control)?;
    control.proceed()?;
    let report = MatchOutcome::of_run(&prepared.plan, played);
    // However large the game, players that never vary have few games between them.
    if !is_small
        && report.has_repeats()
        && report.ending().forfeits.is_empty()
        && let Some(found) = exact(&prepared)?
    {
        return Ok(found);
    }
    Ok((report, PolicySnapshot::default()))
}

impl CheckOutcome {
    fn evidence(&self) -> Option<Evidence> {
        match self {
            Self::Audit(report) => report.findings.evidence(),
            Self::Match(report) => report.two_sided()?.evidence,
        }
    }

    /// Forfeits that fail no check must still be seen.
    fn allowed_forfeits(&self) -> impl Iterator<Item = Finding> {
        let forfeits = match self {
            Self::Audit(report) => report.findings.forfeits(),
            Self::Match(report) => report.ending().forfeits.clone(),
        };
        forfeits.into_iter().map(|forfeits| Finding::new(GateVerdict::Pass, forfeits.summary()))
    }

    fn findings(&self, allow_forfeits: bool) -> Vec<Finding> {
        let Conclusion { mut findings, complaints, has_bot_fault, .. } = match self {
            Self::Audit(report) => report.conclusion(allow_forfeits),
            Self::Match(report) => report.ending().conclusion(),
        };
        let complaints = complaints.into_iter().filter(|_| has_bot_fault);
        findings.extend(complaints.map(|complaint| Finding::new(GateVerdict::Error, complaint)));
        findings
    }
}

impl CheckResult {
    fn new(
        name: &str,
        result: Option<CheckOutcome>,
        mut findings: Vec<Finding>,
        error: Option<ErrorKind>,
    ) -> Self {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.verdict));
        let method = result.as_ref().map(|outcome| match outcome {
            CheckOutcome::Audit(report) => report.findings.method(),
            CheckOutcome::Match(MatchOutcome::TwoSided(report)) => report.method,
            CheckOutcome::Match(MatchOutcome::Ranked(report)) => report.method,
        });
        let verdict = Finding::worst(&findings).unwrap_or(GateVerdict::Error);
        let message = Message::join(findings.into_iter().map(|finding| finding.message), "\n");
        let evidence = result.as_ref().and_then(CheckOutcome::evidence);
        Self {
            name: name.to_owned(),
            verdict,
            method,
            evidence,
            message,
            result,
            changes: Vec::new(),
            error,
        }
    }
}
