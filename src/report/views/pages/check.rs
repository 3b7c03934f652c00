//! The verdicts of a check file as a page, each with its evidence.

use super::matches;
use crate::commands::check::{CheckOutcome, CheckReport};
use crate::commands::measure::GateVerdict;
use crate::report::Document;
use crate::report::page::{Page, VerdictBanner};
use crate::report::views::audit::losing_game;

pub fn page(report: &CheckReport) -> Page {
    let mut page = Page::new(report.summary(), format!("Checks on {}", report.header.game));
    for check in &report.checks {
        let method = check.method.map(|method| format!(" ({})", method.name()));
        let title = format!("{}{}", check.name, method.unwrap_or_default());
        page.add(VerdictBanner { verdict: check.verdict, title: &title, message: &check.message });
        match &check.result {
            Some(CheckOutcome::Match(result)) => matches::charts(&mut page, result),
            Some(CheckOutcome::Audit(audit)) if check.verdict != GateVerdict::Pass => {
                let mut games = Document::default();
                audit.sides().into_iter().for_each(|side| losing_game(&mut games, side));
                page.blocks(games.blocks);
            }
            _ => {}
        }
    }
    page
}
