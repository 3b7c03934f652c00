//! Judging Reversi positions, and solving endgames exactly.

mod evaluation;
#[cfg(test)]
mod fit;
mod last_squares;
mod lookahead;
mod ordering;
mod pages;
mod root;
mod search;
mod solver;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod weights;

pub use solver::{Endgames, MOST_EMPTIES_IN_PLAY};

use rand::Rng;

use super::perft::Count;
use super::solve::verdict;
use super::{Evaluate, Score, Simulate};
use crate::game::Outcome;
use crate::games::reversi::{Reversi, State, with_kernel};
use crate::rng::{Dice, Stream};
use evaluation::{DISC, Evaluation};
use lookahead::UNBOUNDED;

impl Count for Reversi {
    const ENDED_GAMES_COUNT: bool = true;
    const POSITIONS_RECUR: bool = true;
    const QUICK_DEPTH: u32 = 7;

    fn perft(&self, state: &Self::State, depth: u32) -> u64 {
        self.count_sequences(state, depth)
    }
}

impl Evaluate for Reversi {
    type Sums = ();

    fn evaluate(&self, state: &State, (): ()) -> i32 {
        if state.is_over() {
            // A certain win is better than any hope, and a wide one better than a narrow one.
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

    fn default_depth(&self) -> u32 {
        4
    }
}

impl Simulate for Reversi {
    fn playout(&self, state: State, dice: &mut Dice) -> Outcome {
        self.random_game(&state, Stream(dice.next_u64()))
    }
}
