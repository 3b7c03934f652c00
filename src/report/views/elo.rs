//! Elo figures in words.

use tttbench_core::stats::Elo;

/// `+12`, `-12` or `0`.
pub fn signed(elo: f64) -> String {
    match elo.round() as i64 {
        0 => "0".to_owned(),
        rounded => format!("{rounded:+}"),
    }
}

/// The 95% interval, whose ends may be unbounded.
pub fn range(elo: Elo) -> String {
    match (elo.low.map(signed), elo.high.map(signed)) {
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("at least {low}"),
        (None, Some(high)) => format!("at most {high}"),
        (None, None) => "too few rounds to tell".to_owned(),
    }
}

/// The estimate with its interval.
pub fn describe(elo: Elo) -> String {
    match (elo.estimate, elo.low.or(elo.high)) {
        (Some(estimate), Some(_)) => format!("{} (95% interval: {})", signed(estimate), range(elo)),
        (Some(estimate), None) => format!("{} ({})", signed(estimate), range(elo)),
        (None, Some(_)) => format!("{} (with 95% confidence)", range(elo)),
        (None, None) => range(elo),
    }
}
