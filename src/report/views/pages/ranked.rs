//! The charts of a match at a table that ends in a ranking.

use super::{share_intervals, share_row};
use crate::commands::matches::{RankedReport, RankedStanding};
use crate::report::page::{Bar, Page, StackedBars};
use crate::report::views::ranked::RANKS;
use crate::text::percent;

pub fn charts(page: &mut Page, report: &RankedReport) {
    if report.games == 0 {
        return;
    }
    let even = 1.0 / report.sides.len() as f64;
    let note = format!("Shares of the games, with 95% intervals. {} is even.", percent(even));
    let wins =
        |row: &RankedStanding| Some(share_row(&row.player, row.win_ratio?, row.win_interval?));
    let rows = report.standings.iter().filter_map(wins).collect();
    page.add(share_intervals("Wins", note, even, rows));
    page.add(ranks(report));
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
