//! What the searching players ask of a game beyond its rules.

use rand::Rng;
use serde::Serialize;

use crate::game::{Move, Open, Outcome, Status, Verdict};
use crate::rng::{Dice, below};

/// A game whose positions can be judged without looking ahead.
pub trait Evaluate: Open {
    /// Sums that are cheaper to carry from move to move than to count at every leaf.
    type Sums: Copy + Default;

    /// What a position, finished or not, is worth to its mover. Mirror images are worth the same.
    fn evaluate(&self, state: &Self::State, sums: Self::Sums) -> i32;
    /// A value as people are shown it.
    fn score(&self, value: i32) -> Score;
    /// How many plies the searching players look ahead unless told.
    fn default_depth(&self) -> u32;

    /// What to add to a value so that a sooner win is worth more, unless it already is.
    fn haste(&self, _state: &Self::State) -> i32 {
        0
    }

    fn sums(&self, _state: &Self::State) -> Self::Sums {
        Self::Sums::default()
    }

    /// The sums once `mv` has been played in `state`.
    fn sums_after(&self, _state: &Self::State, sums: Self::Sums, _mv: Move) -> Self::Sums {
        sums
    }
}

/// What a player makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Score {
    Points(f64),
    Proven(Verdict),
}

/// A game that can be played out at random.
pub trait Simulate: Open {
    /// How the game ends if both sides play any legal move with equal chance.
    fn playout(&self, mut state: Self::State, dice: &mut Dice) -> Outcome {
        loop {
            if let Status::Over(outcome) = self.status(&state) {
                return outcome;
            }
            let legal = self.legal(&state);
            let place = below(dice.next_u32(), legal.len() as u32) as usize;
            let mv = legal.into_iter().nth(place).expect("an unfinished game has a move");
            self.play(&mut state, mv);
        }
    }

    /// A move that makes all others needless to try: one that wins now, or stops a loss next move.
    fn urgent_move(&self, state: &Self::State) -> Option<Move> {
        self.legal(state).into_iter().find(|&mv| match self.status(&self.after(state, mv)) {
            Status::Over(outcome) => outcome.verdict(self.mover(state)) == Verdict::Win,
            Status::Turn(_) => false,
        })
    }
}
