//! How long each player takes for a move.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

use crate::control::lock;

/// Histograms keep times to this many digits, which bounds their memory.
const DIGITS: u8 = 2;

/// The times of a run's players, by label.
#[derive(Debug, Default)]
pub struct Timings(Mutex<Vec<(String, Arc<Mutex<Times>>)>>);

#[derive(Debug)]
pub struct Times {
    nanoseconds: Histogram<u64>,
    longest: Duration,
}

#[derive(Serialize)]
pub struct Timing {
    pub player: String,
    pub moves: u64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub longest_ms: f64,
}

impl Timings {
    /// Where the times of the player with this label go.
    pub fn of(&self, label: &str) -> Arc<Mutex<Times>> {
        let mut all = lock(&self.0);
        let place = all.iter().position(|(known, _)| known == label).unwrap_or_else(|| {
            all.push((label.to_owned(), Arc::new(Mutex::new(Times::new()))));
            all.len() - 1
        });
        all[place].1.clone()
    }

    /// The figures of every player that has moved.
    pub fn summary(&self) -> Vec<Timing> {
        lock(&self.0).iter().filter_map(|(label, times)| lock(times).summary(label)).collect()
    }
}

impl Times {
    fn new() -> Self {
        let nanoseconds = Histogram::new(DIGITS).expect("so few digits are allowed");
        Self { nanoseconds, longest: Duration::ZERO }
    }

    pub(super) fn add(&mut self, time: Duration) {
        // The histogram grows to fit any time short of centuries.
        _ = self.nanoseconds.record(time.as_nanos() as u64);
        self.longest = self.longest.max(time);
    }

    fn summary(&self, label: &str) -> Option<Timing> {
        let longest_ms = self.longest.as_nanos() as f64 / 1e6;
        let at = |share| longest_ms.min(self.nanoseconds.value_at_quantile(share) as f64 / 1e6);
        (!self.nanoseconds.is_empty()).then(|| Timing {
            player: label.to_owned(),
            moves: self.nanoseconds.len(),
            median_ms: at(0.5),
            p99_ms: at(0.99),
            longest_ms,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_good_to_a_hundredth_and_the_longest_is_exact() {
        let mut times = Times::new();
        (1..=10_000).for_each(|ms| times.add(Duration::from_millis(ms)));
        let timing = times.summary("mine").unwrap();
        assert_eq!((timing.moves, timing.longest_ms), (10_000, 10_000.0));
        assert!((5000.0..5050.0).contains(&timing.median_ms), "{}", timing.median_ms);
        assert!((9900.0..9999.0).contains(&timing.p99_ms), "{}", timing.p99_ms);
    }
}
