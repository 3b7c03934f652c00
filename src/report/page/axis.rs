//! The scale of a chart.

const DEFAULT_STEPS: f64 = 5.0;

pub struct Axis {
    low: f64,
    high: f64,
    /// Each tick's place in percent, and its label.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis with round ends and ticks that takes in all `values`. No step is below `finest`.
    pub fn around(
        values: impl IntoIterator<Item = f64>,
        finest: f64,
        label: impl Fn(f64) -> String,
    ) -> Self {
        let ends = values.into_iter().map(|value| (value, value));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let step = round_step(((high - low) / DEFAULT_STEPS).max(finest));
        let first = (low / step).floor() as i64;
        let last = ((high / step).ceil() as i64).max(first + 1);
        let mut axis = Self { low: first as f64 * step, high: last as f64 * step, ticks: vec![] };
        let values = (first..=last).map(|steps| steps as f64 * step);
        axis.ticks = values.map(|value| (axis.place(value), label(value))).collect();
        axis
    }

    /// How far along the axis a value lies, in percent.
    pub fn place(&self, value: f64) -> f64 {
        in_percent((value - self.low) / (self.high - self.low))
    }
}

/// A share in percent, rounded finely enough for any screen.
pub fn in_percent(share: f64) -> f64 {
    (share * 1e4).round() / 100.0
}

/// The least 1, 2 or 5 times a power of ten that is no smaller than `rough`.
fn round_step(rough: f64) -> f64 {
    let power = libm::exp10(libm::log10(rough).floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        let axis = Axis::around(values.iter().copied(), 1.0, |value| value.to_string());
        axis.ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_enclose_the_values() {
        assert_eq!(labels(&[-30.0, 530.0]), ["-200", "0", "200", "400", "600"]);
    }

    #[test]
    fn one_value_or_none_still_makes_a_scale() {
        assert_eq!([labels(&[7.0]), labels(&[])], [["7", "8"], ["0", "1"]]);
    }
}
