//! The charts of a match at a table that ends in a ranking.

use super::share_intervals;
use crate::commands::matches::{RankedReport, RankedStanding};
use crate::report::page::{Bar, IntervalRow, Page, StackedBars};
use crate::report::views::ranked::RANKS;
use crate::text::percent;

pub fn charts(page: &mut Page, report: &RankedReport) {
    if report.games == 0 {
        return;
    }
    let even = 1.0 / report.sides.len() as f64;
    let note = format!("Shares of the games, with 95% intervals. {} is even.", percent(even));
    page.add(share_intervals(
        "Wins",
        note,
        even,
        report.standings.iter().filter_map(wins).collect(),
    ));
    page.add(ranks(report));
}

fn wins(row: &RankedStanding) -> Option<IntervalRow> {
    let (share, [low, high]) = (row.win_ratio?, row.win_interval?);
    Some(IntervalRow {
        label: row.player.clone(),
        values: [low, share, high],
        text: percent(share),
    })
}

fn ranks(report: &RankedReport) -> StackedBars {
    let tones: &[&str] = match report.sides.len() {
        2 => &["good", "bad"],
        3 => &["good", "even", "bad"],
        4 => &["good", "fair", "poor", "bad"],
        _ => &["good", "fair", "even", "poor", "bad"],
    };
    let bar = |row: &RankedStanding| Bar {
        label: row.player.clone(),
        shares: row.ranks.iter().map(|&games| games as f64 / report.games as f64).collect(),
    };
    StackedBars {
        title: "Ranks".to_owned(),
        kinds: RANKS.map(String::from).into_iter().zip(tones.iter().copied()).collect(),
        bars: report.standings.iter().map(bar).collect(),
    }
}
