//! An audit as a page.

use super::legend;
use crate::commands::audit::{AuditReport, SideReport};
use crate::commands::measure::Method;
use crate::report::Report;
use crate::report::page::{Bar, Figure, Figures, Page, StackedBars, VerdictBanner};
use crate::text::{count, counted, percent};

pub fn page(report: &AuditReport) -> Page {
    let mut page = Page::new(&report.player, format!("Audit on {}", report.header.game));
    if let Some(finding) = &report.requirement {
        page.add(VerdictBanner { verdict: finding.verdict, title: "", message: &finding.message });
    }
    let optimal = format!("of {}", counted(report.positions, "position"));
    let mut figures = vec![Figure::new("Optimal in", count(report.optimal), optimal)];
    figures.extend(report.sides().map(|side| worst_case(report, side)));
    page.add(Figures { figures });
    page.add(positions(report));
    page.blocks(report.document().blocks);
    page
}

fn worst_case(report: &AuditReport, side: &SideReport) -> Figure {
    let name = format!("As {}", side.name);
    let bound = if report.method == Method::Exact { "up to" } else { "about" };
    match side.losing_line {
        _ if side.never_loses => Figure::new(
            name,
            "never loses",
            report.evidence.caveat().unwrap_or("whoever the opponent is"),
        ),
        Some(_) if report.partial => Figure::new(name, "can lose", "in the game below"),
        None => Figure::new(name, "no loss seen", "which is no proof"),
        Some(_) => {
            let chance = percent(side.worst_loss.to_f64());
            Figure::new(name, "can lose", format!("{bound} {chance} of its games"))
        }
    }
}

fn positions(report: &AuditReport) -> StackedBars {
    let (mistakes, met) = (report.mistakes.total, report.mistakes.reachable);
    let share = |positions| positions as f64 / report.positions.max(1) as f64;
    let shares = [report.optimal, mistakes - met, met].map(share).into();
    StackedBars {
        title: "How it plays each position".to_owned(),
        kinds: legend(["optimal", "errs, but never gets there", "errs in its own games"]),
        bars: vec![Bar { label: String::new(), shares }],
    }
}
