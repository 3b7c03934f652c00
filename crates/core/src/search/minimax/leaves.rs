//! Where a search gets the values of its leaves.

use crate::game::{Move, PerfectInfo, Status};
use crate::search::Evaluate;

pub trait Leaves<G: PerfectInfo> {
    /// Whether moves are ordered by the values of the positions that they lead to. If not, they
    /// are tried in reading order, as in the textbooks.
    const ORDERS_MOVES: bool;
    type Accumulator: Copy;

    fn accumulator(game: &G, state: &G::State) -> Self::Accumulator;
    fn accumulator_after(
        game: &G,
        state: &G::State,
        accumulator: Self::Accumulator,
        mv: Move,
    ) -> Self::Accumulator;
    /// The value for the mover.
    fn value(game: &G, state: &G::State, accumulator: Self::Accumulator) -> i32;

    /// See [`Evaluate::early_win_bonus`].
    fn early_win_bonus(_game: &G, _state: &G::State) -> i32 {
        0
    }
}

/// The game's own evaluation.
pub struct Estimates;

impl<G: Evaluate> Leaves<G> for Estimates {
    const ORDERS_MOVES: bool = true;
    type Accumulator = G::Accumulator;

    fn accumulator(game: &G, state: &G::State) -> G::Accumulator {
        game.accumulator(state)
    }

    #[inline]
    fn accumulator_after(
        game: &G,
        state: &G::State,
        accumulator: G::Accumulator,
        mv: Move,
    ) -> G::Accumulator {
        game.accumulator_after(state, accumulator, mv)
    }

    #[inline]
    fn value(game: &G, state: &G::State, accumulator: G::Accumulator) -> i32 {
        game.evaluate(state, accumulator)
    }

    fn early_win_bonus(game: &G, state: &G::State) -> i32 {
        game.early_win_bonus(state)
    }
}

/// The results of finished games, and 0 for the rest.
pub struct FinalScores;

impl<G: PerfectInfo> Leaves<G> for FinalScores {
    const ORDERS_MOVES: bool = false;
    type Accumulator = ();

    fn accumulator(_: &G, _: &G::State) {}

    fn accumulator_after(_: &G, _: &G::State, (): (), _: Move) {}

    #[inline]
    fn value(game: &G, state: &G::State, (): ()) -> i32 {
        match game.status(state) {
            Status::Over(outcome) => game.final_score(outcome, game.mover(state)),
            Status::Turn(_) => 0,
        }
    }
}
