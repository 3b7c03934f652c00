//! What a position is worth to the minimax players. Those players are released, so this evaluation
//! must not change.

mod features;
#[cfg(test)]
mod fit;
mod weights;

pub use features::{DISC, Evaluation};

use tttbench_core::search::solve::verdict;
use tttbench_core::search::{Evaluate, Score};

use super::{Reversi, State, with_kernel};

/// Beyond every estimate.
pub const UNBOUNDED: i32 = 65 * DISC;

impl Evaluate for Reversi {
    type Accumulator = ();

    fn evaluate(&self, state: &State, (): ()) -> i32 {
        if state.is_over() {
            // A certain win is better than any estimate, and a wide one better than a narrow one.
            let margin = self.layout.margin(state.discs());
            return UNBOUNDED * margin.signum() + DISC * margin;
        }
        with_kernel!(self.kernel, |kernel| Evaluation::new(kernel, self.layout)
            .estimate(state.discs()))
    }

    fn score(&self, value: i32) -> Score {
        match value.abs() {
            UNBOUNDED.. => Score::Proven(verdict(value)),
            _ => Score::Points((10.0 * f64::from(value) / f64::from(DISC)).round() / 10.0),
        }
    }
}
