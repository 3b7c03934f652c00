//! The path of a sequential test, thinned to what a chart can show.

const MAX_POINTS: usize = 512;

/// The log-likelihood ratio after evenly spaced rounds.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    ratios: Vec<f64>,
    /// How often every other point was dropped.
    halvings: u32,
}

impl Trace {
    /// Takes the ratio after each round in turn, counted from 1.
    pub fn note(&mut self, round: u64, llr: f64) {
        if round.trailing_zeros() < self.halvings {
            return;
        }
        self.ratios.push(llr);
        if self.ratios.len() == MAX_POINTS {
            self.ratios = self.ratios.iter().copied().skip(1).step_by(2).collect();
            self.halvings += 1;
        }
    }

    pub fn points(&self) -> impl Iterator<Item = (u64, f64)> + '_ {
        (1..).map(|point| point << self.halvings).zip(self.ratios.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_keeps_few_points_each_at_its_own_round() {
        let mut trace = Trace::default();
        (1..=10_000).for_each(|round| trace.note(round, round as f64));
        assert!(trace.points().all(|(round, llr)| llr == round as f64));
        assert_eq!((trace.points().count(), trace.points().last()), (312, Some((9984, 9984.0))));
    }
}
