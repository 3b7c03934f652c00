//! The counts of a game tree as a page.

use super::legend;
use crate::commands::tree::stats::TreeStats;
use crate::report::page::{Axis, Bar, Figure, Figures, LineChart, Page, Series, StackedBars};
use crate::report::{Block, Report};
use crate::search::tree_counter::Counts;
use crate::text::count;

pub fn page(stats: &TreeStats) -> Page {
    let (document, total) = (stats.document(), stats.total);
    let mut page = Page::new(document.title, "Every way to play");
    let classes = format!("{} up to symmetry", count(total.classes));
    let nodes =
        format!("in {} node{}", count(total.nodes), if total.nodes == 1 { "" } else { "s" });
    let figures = vec![
        Figure::new("Games", count(total.games.total), nodes),
        Figure::new("Positions", count(total.positions), classes),
        Figure::new("Value", stats.value.phrase(stats.sides), "with perfect play"),
    ];
    page.add(Figures { figures });
    page.add(growth(stats));
    page.add(endings(stats));
    page.blocks([Block::Heading("In numbers".to_owned())]);
    page.blocks(document.blocks);
    page
}

fn growth(stats: &TreeStats) -> LineChart {
    let series = |name, amount: fn(&Counts) -> f64| {
        let levels = stats.by_depth.iter();
        let points = levels.map(|level| (level.depth as f64, libm::log10(amount(&level.counts))));
        Series { name, points: points.collect() }
    };
    let series = vec![
        series("nodes", |counts| counts.nodes as f64),
        series("positions", |counts| counts.positions as f64),
        series("up to symmetry", |counts| counts.classes as f64),
    ];
    let points = || series[0].points.iter();
    LineChart {
        title: "The width of the tree",
        note: "At each depth, on a logarithmic scale.".to_owned(),
        x_name: "depth",
        x: Axis::around(points().map(|point| point.0), 1.0, |depth| depth.to_string()),
        y: Axis::around(points().map(|point| point.1), 1.0, power_of_ten),
        levels: Vec::new(),
        series,
    }
}

fn power_of_ten(exponent: f64) -> String {
    match exponent.round() as u32 {
        small @ ..5 => count(10u32.pow(small)),
        large => format!("1e{large}"),
    }
}

fn endings(stats: &TreeStats) -> StackedBars {
    let (games, [first, second]) = (stats.total.games, stats.sides);
    let shares = [games.first, games.draw, games.second].map(|n| n as f64 / games.total as f64);
    StackedBars {
        title: "How the games end".to_owned(),
        kinds: legend([format!("{first} wins"), "drawn".to_owned(), format!("{second} wins")]),
        bars: vec![Bar { label: String::new(), shares: shares.into() }],
    }
}
