//! A tournament as a page.

use crate::commands::measure::Method;
use crate::commands::tournament::{Standing, TournamentReport};
use crate::report::page::{Axis, CollapsedTable, HeatMap, IntervalChart, IntervalRow, Page};
use crate::report::views::elo;
use crate::report::{Block, Document, Report};

pub fn page(report: &TournamentReport) -> Page {
    if report.standings.is_empty() {
        return report.document().into();
    }
    let mut page = Page::new(format!("Tournament on {}", report.header.game), report.size());
    page.add(ratings(report));
    let players = report.standings.iter().map(|standing| standing.player.as_str()).collect();
    page.add(HeatMap { players, scores: report.scores() });
    page.blocks([Block::Heading("In numbers".to_owned()), Block::Table(report.ratings())]);
    let title = "Scores of the row against the column";
    page.add(CollapsedTable { title, table: report.cross_table() });
    if report.method == Method::Exact {
        let title = "Odds of each pairing, over both sides";
        page.add(CollapsedTable { title, table: report.odds() });
    }
    let mut facts = Document::default();
    report.add_facts(&mut facts);
    page.blocks(facts.blocks);
    page
}

fn ratings(report: &TournamentReport) -> IntervalChart {
    let is_exact = report.method == Method::Exact;
    let row = |&Standing { ref player, low, elo, high, .. }: &Standing| IntervalRow {
        label: player.clone(),
        values: if is_exact { [elo; 3] } else { [low, elo, high] },
        text: elo::signed(elo),
    };
    let rows = Vec::from_iter(report.standings.iter().map(row));
    let basis = if is_exact { "from the exact odds" } else { "with 95% intervals" };
    IntervalChart {
        title: "Ratings",
        note: format!("Elo {basis}; {} is 0.", report.anchor.as_deref().unwrap_or("the mean")),
        axis: Axis::around(rows.iter().flat_map(|row| row.values), 1.0, elo::signed),
        reference: 0.0,
        rows,
    }
}
