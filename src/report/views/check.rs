//! The verdicts of a check file.

use tttbench_core::text::marks::Wording;
use tttbench_core::text::{counted, listed};

use super::audit::losing_game;
use super::faults::add_forfeited_game;
use super::{differences, match_outcome};
use crate::commands::check::{CheckOutcome, CheckReport, CheckResult};
use crate::commands::measure::{GateVerdict, Method};
use crate::report::diagram::side_by_side;
use crate::report::page::{Page, VerdictBanner};
use crate::report::{Document, Format, Report, Table, TestCase};

impl Report for CheckReport {
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Junit, Format::Markdown, Format::Html];

    fn page(&self, wording: Wording) -> Page {
        let mut page = Page::new(self.summary(), format!("Checks on {}", self.header.game));
        for check in &self.checks {
            let method = check.method.map(|method| format!(" ({})", method.name()));
            let title = format!("{}{}", check.name, method.unwrap_or_default());
            page.add(VerdictBanner::new(check.verdict, &title, &wording.say(&check.message)));
            page.write(|document| differences::add_changes(document, &check.changes, wording));
            match &check.result {
                Some(CheckOutcome::Match(result)) => {
                    let players = result.players();
                    let against =
                        format!("{} against {}", players[0], listed(&players[1..], "and"));
                    page.write(|it| {
                        it.text(format!("The match: {against}, on {}.", result.game()))
                    });
                    result
                        .ending()
                        .forfeits
                        .iter()
                        .for_each(|it| add_forfeited_game(&mut page, result.game(), it, wording));
                    match_outcome::charts(&mut page, result, wording);
                }
                Some(CheckOutcome::Audit(audit)) if check.verdict != GateVerdict::Pass => {
                    audit.findings.forfeits().iter().for_each(|it| {
                        add_forfeited_game(&mut page, &audit.header.game, it, wording)
                    });
                    page.write(|document| {
                        audit.add_clues(document, wording);
                        audit
                            .findings
                            .sides
                            .iter()
                            .for_each(|side| losing_game(document, side, wording));
                        audit.add_blunders(document, wording);
                        audit.add_mistakes(document, wording);
                    });
                }
                _ => {}
            }
        }
        page
    }

    fn document(&self, wording: Wording) -> Document {
        let mut document = Document::default();
        let mut table =
            Table::new(["verdict", "check", "method", "finding"]).with_word_columns(0..4);
        for check in &self.checks {
            let finding = match check.verdict {
                GateVerdict::Pass => wording.say(&check.message).replace('\n', "; "),
                _ => "see below".to_owned(),
            };
            let method = check.method.map_or("", Method::name);
            table.row([&verdict_text(check.verdict), &check.name, method, &finding]);
        }
        document.table(table);
        for check in self.checks.iter().filter(|check| check.verdict != GateVerdict::Pass) {
            details(&mut document, check, wording.say(&check.message), wording);
        }
        document.text(self.summary());
        document
    }

    fn test_cases(&self) -> Vec<TestCase<'_>> {
        Vec::from_iter(self.checks.iter().map(
            |CheckResult { name, verdict, message, result, changes, .. }| {
                let clues = match result {
                    Some(CheckOutcome::Audit(audit)) => audit.clue_lines(Wording::default()),
                    _ => String::new(),
                };
                let mut lines = vec![message.to_string() + &clues];
                lines.extend((!changes.is_empty()).then(|| differences::changes_legend(changes)));
                lines.extend(side_by_side(&differences::boards(changes, Wording::default())));
                TestCase { name, verdict: *verdict, message: lines.join("\n") }
            },
        ))
    }
}

impl CheckReport {
    fn summary(&self) -> String {
        let passed = self.checks.iter().filter(|check| check.verdict == GateVerdict::Pass).count();
        let partial = if self.partial { "; partial: the run was interrupted" } else { "" };
        format!("{passed} of {} passed{partial}", counted(self.checks.len() as u64, "check"))
    }
}

fn details(document: &mut Document, check: &CheckResult, message: String, wording: Wording) {
    document.heading(format!("{}: {}", verdict_text(check.verdict), check.name));
    document.text(message);
    differences::add_changes(document, &check.changes, wording);
    if let Some(CheckOutcome::Audit(audit)) = &check.result {
        audit.add_clues(document, wording);
        audit.add_blunders(document, wording);
        audit.findings.sides.iter().for_each(|side| losing_game(document, side, wording));
    }
}

/// Anything but a pass must catch the eye in a CI log.
fn verdict_text(verdict: GateVerdict) -> String {
    match verdict {
        GateVerdict::Pass => verdict.to_string(),
        _ => verdict.to_string().to_uppercase(),
    }
}
