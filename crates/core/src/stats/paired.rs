//! The paired test: two versions of a player answer the same positions.

use super::Interval;

/// The normal quantile that leaves 0.5% in each tail.
pub const Z_99: f64 = 2.575829;

/// Added to the sum of the squared differences, as if one more position had got better and one
/// worse. Without it the interval is too narrow when few positions differ.
const PADDING: f64 = 2.0;

/// Pairs of chances from 0 to 1, such as each version's chance of a right move in a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paired {
    pub pairs: u64,
    /// In how many pairs the new chance is higher, and lower.
    pub better: u64,
    pub worse: u64,
    sums: [f64; 2],
    squares: f64,
}

impl Paired {
    pub fn add(&mut self, new: f64, old: f64) {
        let difference = Self::difference(new, old);
        self.pairs += 1;
        self.better += u64::from(difference > 0.0);
        self.worse += u64::from(difference < 0.0);
        self.sums = [self.sums[0] + new, self.sums[1] + old];
        self.squares += difference * difference;
    }

    /// The new chance less the old one, or 0 if they differ only by rounding, as a chance that was
    /// read from a file may.
    pub fn difference(new: f64, old: f64) -> f64 {
        if (new - old).abs() < 1e-12 { 0.0 } else { new - old }
    }

    /// The means of the new chances and of the old.
    pub fn means(&self) -> [f64; 2] {
        self.sums.map(|sum| sum / self.pairs.max(1) as f64)
    }

    /// The mean difference, give or take `z` standard errors. Its variance is that of McNemar's
    /// test, which assumes no change, so the interval of a large change is wider than it need be.
    pub fn interval(&self, z: f64) -> Interval {
        let [new, old] = self.means();
        let mean = Self::difference(new, old);
        let margin = z * (self.squares + PADDING).sqrt() / self.pairs.max(1) as f64;
        let (low, high) = ((mean - margin).max(-1.0), (mean + margin).min(1.0));
        Interval { mean, low, high, superiority: None }
    }

    /// Whether the whole interval is below zero.
    pub fn has_fallen(&self, z: f64) -> bool {
        self.interval(z).high < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Stream;
    use crate::stats::Z_95;

    const TRIALS: u64 = 4000;

    /// Seeded samples in which each position gets worse, or better, by `step` with these chances.
    fn samples(size: u64, [worse, better]: [f64; 2], step: f64) -> impl Iterator<Item = Paired> {
        (0..TRIALS).map(move |trial| {
            let (draws, mut paired) = (Stream(size).branch(trial), Paired::default());
            for index in 0..size {
                match f64::from(draws.draw(index)) / 2f64.powi(32) {
                    draw if draw < worse => paired.add(1.0 - step, 1.0),
                    draw if draw < worse + better => paired.add(1.0, 1.0 - step),
                    _ => paired.add(1.0, 1.0),
                }
            }
            paired
        })
    }

    fn share(samples: impl Iterator<Item = Paired>, holds: impl Fn(&Paired) -> bool) -> f64 {
        samples.filter(holds).count() as f64 / TRIALS as f64
    }

    #[test]
    fn a_harmless_change_seldom_fails() {
        for size in [10, 110, 1000] {
            for (each_way, step) in [(0.003, 1.0), (0.05, 1.0), (0.25, 1.0), (0.5, 0.5)] {
                let samples = Vec::from_iter(samples(size, [each_way; 2], step));
                let [at_95, at_99] =
                    [Z_95, Z_99].map(|z| share(samples.iter().copied(), |it| it.has_fallen(z)));
                println!("{size} positions, {each_way} each way: {at_95} and {at_99}");
                assert!(at_95 < 0.03 && at_99 < 0.008, "{size} {each_way}: {at_95} {at_99}");
            }
        }
    }

    #[test]
    fn a_real_fall_fails_and_is_within_the_interval() {
        for (chances, least_power) in [([0.015, 0.0], 0.95), ([0.07, 0.03], 0.9)] {
            let samples = Vec::from_iter(samples(1000, chances, 1.0));
            let power = share(samples.iter().copied(), |it| it.has_fallen(Z_99));
            let coverage = share(samples.into_iter(), |it| {
                let Interval { low, high, .. } = it.interval(Z_95);
                (low..=high).contains(&(chances[1] - chances[0]))
            });
            println!("{chances:?}: fails {power}, covers {coverage}");
            assert!(power > least_power && coverage > 0.94, "{chances:?}: {power} {coverage}");
        }
    }

    #[test]
    fn nine_positions_that_got_worse_are_the_fewest_that_fail() {
        let mut paired = Paired::default();
        (0..100).for_each(|_| paired.add(1.0, 1.0));
        let has_fallen = [(); 9].map(|()| {
            paired.add(0.0, 1.0);
            paired.has_fallen(Z_99)
        });
        assert_eq!(has_fallen.iter().position(|&it| it), Some(8));
    }
}
