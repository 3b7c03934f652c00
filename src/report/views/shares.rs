//! Charts of percentages.

use tttbench_core::text::percent;

use crate::report::page::{Axis, IntervalChart, IntervalRow};

/// A percentage and its confidence interval.
pub fn share_row(label: &str, share: f64, [low, high]: [f64; 2]) -> IntervalRow {
    IntervalRow { label: label.to_owned(), values: [low, share, high], text: percent(share) }
}

/// Shares with their intervals, on an axis that takes in the share of an even result.
pub fn share_intervals(
    title: &'static str,
    note: String,
    even: f64,
    rows: Vec<IntervalRow>,
) -> IntervalChart {
    let values = rows.iter().flat_map(|row| row.values).chain([even]);
    IntervalChart {
        title,
        note,
        axis: share_axis(values),
        reference: Some(even),
        rows,
        rivals: Vec::new(),
    }
}

pub fn share_axis(shares: impl IntoIterator<Item = f64>) -> Axis {
    Axis::around(shares, 0.001, |share| format!("{}%", (share * 1e3).round() / 10.0))
}

/// Names for the three colours of a bar: good, even and bad.
pub fn legend(names: [impl Into<String>; 3]) -> Vec<(String, &'static str)> {
    names.into_iter().map(Into::into).zip(["good", "even", "bad"]).collect()
}
