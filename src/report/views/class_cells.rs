//! What every format says of a class and of each of its players.

use tttbench_core::audit::{Findings, SideReport};
use tttbench_core::exact::Scope;
use tttbench_core::text::counted;
use tttbench_core::text::marks::Wording;

use crate::commands::audit::{ClassReport, Standing, Submission};
use crate::commands::measure::{GateVerdict, Method};
use crate::report::{Document, Table};

impl ClassReport {
    pub(super) fn title(&self) -> String {
        format!("Audit of {} on {}", counted(self.size as u64, "player"), self.header.game)
    }

    pub(super) fn add_start(&self, document: &mut Document, wording: Wording) {
        let start = self.audits.iter().find_map(|it| it.report()?.start.as_deref());
        document.facts("from", start.map(|board| wording.shown(board)));
    }

    pub(super) fn add_partial(&self, document: &mut Document) {
        let missing = counted((self.size - self.audits.len()) as u64, "player");
        document.facts(
            "partial",
            self.partial.then(|| format!("it was interrupted, and lacks {missing}")),
        );
    }

    /// Long texts get a table of their own, where they push no figure aside.
    pub(super) fn add_remarks(
        &self,
        document: &mut Document,
        name: &str,
        of: &dyn Fn(&Submission) -> Option<String>,
    ) {
        let mut table = Table::new(["player", name]).with_word_columns(0..2);
        for it in &self.audits {
            of(it).inspect(|remark| _ = table.row([it.player(), remark]));
        }
        if !table.rows.is_empty() {
            document.table(table);
        }
    }

    pub(super) fn gate(&self, submission: &Submission) -> Option<GateVerdict> {
        let finding = submission.report().and_then(|report| report.requirement.as_ref());
        self.has_gate.then(|| finding.map_or(GateVerdict::Error, |it| it.verdict))
    }

    pub(super) fn verdicts(&self, submission: &Submission) -> Vec<&'static str> {
        submission.findings().map_or(vec![submission.standing.name(); self.sides.len()], |it| {
            it.sides.iter().map(|side| Standing::on(side, it).name()).collect()
        })
    }
}

pub fn time(submission: &Submission) -> String {
    format!("{:.1} s", submission.seconds)
}

pub fn error(submission: &Submission, wording: Wording) -> Option<String> {
    Some(wording.say(&submission.error()?))
}

pub fn clue(submission: &Submission, wording: Wording) -> Option<String> {
    submission.findings()?.grades.clues.first().map(|clue| clue.message(wording.marks))
}

/// Which of the rules in a student's file are wrong.
pub fn rules(submission: &Submission) -> Option<String> {
    submission.report()?.rules.as_ref()?.summary()
}

pub fn loss_in_words(submission: &Submission, wording: Wording) -> Option<String> {
    let (side, line) = shortest_loss(submission.findings()?)?;
    Some(format!("as {}: {line}", wording.shown(side.name)))
}

/// The shortest of the losses that are the player's own fault.
pub fn shortest_loss(found: &Findings) -> Option<(&SideReport, String)> {
    let in_time = found.sides.iter().filter(|side| Standing::on(side, found) != Standing::TooSlow);
    let losses = in_time.filter_map(|side| {
        Some((
            side,
            side.losing_line.as_ref().filter(|_| side.excuse().is_none()).or(side.thrown_line())?,
        ))
    });
    let (side, line) = losses.min_by_key(|(_, line)| line.len())?;
    let words = line.iter().copied().chain(side.ends_in_forfeit().then_some("(forfeit)"));
    Some((side, Vec::from_iter(words).join(" ")))
}

/// `None` for an unfinished audit, which covers other positions than the rest of the class.
pub fn accuracy(submission: &Submission) -> Option<f64> {
    Some(submission.findings().filter(|found| !found.is_partial())?.grades.accuracy?.estimate)
}

/// Why this submission's figures cannot be compared with the others'.
pub fn note(submission: &Submission) -> Option<String> {
    let report = submission.report()?;
    let why = if report.timed_out { "time limit" } else { "its forfeits took too long" };
    match report.findings.method() {
        _ if report.findings.is_partial() => Some(format!(
            "partial: {why}, after {}",
            counted(report.findings.totals()[0], "position")
        )),
        Method::Estimated => Some("estimated, since its answers vary".to_owned()),
        _ if report.findings.scope() == Scope::Reachable => {
            Some(format!("no accuracy: {}", report.findings.why_no_accuracy()))
        }
        _ => None,
    }
}
