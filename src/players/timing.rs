//! How long each player takes for a move.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use serde::Serialize;

use super::{Explanation, Fault, Player, PlayerFactory, Turn};
use crate::control::lock;
use crate::error::Error;
use crate::game::{Game, Policy};

/// Histograms keep times to this many digits, which bounds their memory.
const DIGITS: u8 = 2;

/// The times of a run's players, by label.
#[derive(Debug, Default)]
pub struct Timings(Mutex<Vec<(String, Arc<Mutex<Times>>)>>);

#[derive(Debug)]
struct Times {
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
    /// The same factory, with a stopwatch on each of its players.
    pub fn watch<G: Game>(&self, label: &str, factory: PlayerFactory<G>) -> PlayerFactory<G> {
        let mut all = lock(&self.0);
        let place = all.iter().position(|(known, _)| known == label).unwrap_or_else(|| {
            all.push((label.to_owned(), Arc::new(Mutex::new(Times::new()))));
            all.len() - 1
        });
        let times = all[place].1.clone();
        factory.map(move |player| Timed { player, times: times.clone() })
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

    fn add(&mut self, time: Duration) {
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

struct Timed<G: Game> {
    player: Box<dyn Player<G>>,
    times: Arc<Mutex<Times>>,
}

impl<G: Game> Timed<G> {
    fn measure<T>(
        &mut self,
        turn: &Turn<G>,
        decide: impl FnOnce(&mut dyn Player<G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.player.get_ready(turn)?;
        let began = Instant::now();
        let answer = decide(&mut *self.player)?;
        let time = began.elapsed();
        lock(&self.times).add(time);
        Ok(answer)
    }
}

impl<G: Game> Player<G> for Timed<G> {
    fn policy(&mut self, turn: &Turn<G>) -> Result<Policy, Fault> {
        self.measure(turn, |player| player.policy(turn))
    }

    fn explain(&mut self, turn: &Turn<G>) -> Result<Explanation, Fault> {
        self.measure(turn, |player| player.explain(turn))
    }

    fn get_ready(&mut self, turn: &Turn<G>) -> Result<(), Error> {
        self.player.get_ready(turn)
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
