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
    let bound = if report.method == Method::Exact { "up to" } else { "about" };
    let chance = format!("{bound} {} of its games", percent(side.worst_loss.to_f64()));
    let proviso = side.caveat.unwrap_or("whoever the opponent is");
    let (value, note) = match side.losing_line {
        _ if side.never_loses => ("never loses", proviso),
        Some(_) if report.partial => ("can lose", "in the game below"),
        Some(_) => ("can lose", &*chance),
        None => ("no loss seen", "which is no proof"),
    };
    Figure::new(format!("As {}", side.name), value, note)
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
