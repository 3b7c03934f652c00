//! A sampled audit's shares, beside those of chance and of the ladder's players.

use tttbench_core::audit::SampleReport;
use tttbench_core::review::Share;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::percent;

use super::shares::{share_axis, share_row};
use super::{sampled_audit, tactics};
use crate::report::page::{IntervalChart, Page, Rival};
use crate::report::{Document, Table};

type Rows = Vec<(String, Share)>;
type RowsOf<'a> = &'a dyn Fn(Option<Share>, &SampleReport) -> Rows;

pub fn add_charts(
    page: &mut Page,
    accuracy: Option<Share>,
    sample: &SampleReport,
    wording: Wording,
) {
    let phases = |accuracy: Option<Share>, sample: &SampleReport| {
        let overall = accuracy.map(|share| ("over all".to_owned(), share));
        let parts = sampled_audit::accuracies(sample, wording).into_iter();
        overall
            .into_iter()
            .chain(parts)
            .chain(sample.tactics.iter().flat_map(|it| tactics::by_length(it)))
            .collect()
    };
    let kinds = |_, sample: &SampleReport| {
        sample.kinds.iter().map(|it| (it.of.name().to_owned(), it.share)).collect()
    };
    let charts: [(_, _, RowsOf); 2] = [
        ("Accuracy", "How often it picks a best move. Higher is better.", &phases),
        ("Kinds of mistake", "How often it makes each, where it can. Lower is better.", &kinds),
    ];
    for (title, note, rows_of) in charts {
        let own = rows_of(accuracy, sample);
        if own.is_empty() {
            continue;
        }
        let chance = own.iter().map(|(_, share)| Some(share.random)).collect();
        let mut rivals = vec![Rival { sign: 'R', name: "random moves".to_owned(), values: chance }];
        for (sign, reference_player) in ('A'..).zip(&sample.reference_players) {
            let theirs = rows_of(reference_player.accuracy, &reference_player.sample);
            let value = |(label, _): &(String, _)| {
                Some(theirs.iter().find(|it| it.0 == *label)?.1.estimate)
            };
            rivals.push(Rival {
                sign,
                name: reference_player.player.clone(),
                values: own.iter().map(value).collect(),
            });
        }
        let table = table(&own, &rivals);
        let rows = Vec::from_iter(
            own.iter().map(|(label, it)| share_row(label, it.estimate, [it.low, it.high])),
        );
        let others = rivals.iter().flat_map(|rival| rival.values.iter().flatten().copied());
        let axis = share_axis(rows.iter().flat_map(|row| row.values).chain(others));
        let note = format!(
            "{note} The bar is its 95% interval, and the letters are other players in the same positions."
        );
        page.add(IntervalChart { title, note, axis, reference: None, rows, rivals });
        page.fold(&format!("{title} of each player, in numbers"), false, |it: &mut Document| {
            it.table(table)
        });
    }
}

fn table(own: &Rows, rivals: &[Rival]) -> Table {
    let mut table = Table::new(["where", "this player"]);
    table.and(rivals.iter().map(|rival| &rival.name));
    for (row, (label, share)) in own.iter().enumerate() {
        let theirs = rivals.iter().map(|rival| rival.values[row].map_or("-".to_owned(), percent));
        table.row([label, &percent(share.estimate)]).and(theirs);
    }
    table
}
