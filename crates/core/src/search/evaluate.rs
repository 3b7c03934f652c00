//! What the searching players ask of a game beyond its rules.

use rand::Rng as _;
use serde::Serialize;

use super::solver::verdict;
use crate::game::{Move, Outcome, PerfectInfo, Status, Verdict};
use crate::rng::{Rng, Stream};

/// The value of a won game, less its moves, in games without an evaluation of their own.
const WIN: i32 = 1000;

/// How positions are judged. By default, all unfinished ones are worth the same.
pub trait Evaluate: PerfectInfo {
    /// The evaluation terms that are updated move by move, rather than counted at every leaf.
    type Accumulator: Copy + Default;

    /// What a position, finished or not, is worth to its mover. Mirror images are worth the same.
    fn evaluate(&self, state: &Self::State, _accumulator: Self::Accumulator) -> i32 {
        let Status::Over(outcome) = self.status(state) else { return 0 };
        outcome.verdict(self.mover(state)).sign()
            * (WIN - self.move_number(state).unwrap_or(0) as i32)
    }
    /// A value as people are shown it.
    fn score(&self, value: i32) -> Score {
        if value == 0 { Score::Points(0.0) } else { Score::Proven(verdict(value)) }
    }
    /// How many plies the searching players look ahead by default.
    fn default_depth(&self) -> u32 {
        4
    }

    /// What to add to a value so that a sooner win is worth more, unless it already is.
    fn early_win_bonus(&self, _state: &Self::State) -> i32 {
        0
    }

    fn accumulator(&self, _state: &Self::State) -> Self::Accumulator {
        Self::Accumulator::default()
    }

    /// The accumulator once `mv` has been played in `state`.
    fn accumulator_after(
        &self,
        _state: &Self::State,
        accumulator: Self::Accumulator,
        _mv: Move,
    ) -> Self::Accumulator {
        accumulator
    }

    /// How a random game from here ends, for the Monte Carlo players.
    #[inline]
    fn rollout(&self, state: Self::State, rng: &mut Rng) -> Outcome {
        let mut outcome = Outcome::default();
        self.random_games(&state, &[Stream(rng.next_u64())], |ended| outcome = ended.outcome);
        outcome
    }

    /// The only move worth searching, if any: one that wins now, or stops a loss next move.
    fn urgent_move(&self, state: &Self::State) -> Option<Move> {
        self.legal(state).into_iter().find(|&mv| match self.status(&self.after(state, mv)) {
            Status::Over(outcome) => outcome.verdict(self.mover(state)) == Verdict::Win,
            Status::Turn(_) => false,
        })
    }
}

/// A player's score for a move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Score {
    Points(f64),
    Proven(Verdict),
}
