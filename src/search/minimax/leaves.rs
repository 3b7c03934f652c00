//! Where a search gets the values of its leaves.

use crate::game::{Move, PerfectInfo, Status};
use crate::search::Evaluate;
use crate::search::solve::Solve;

pub trait Leaves<G: PerfectInfo> {
    /// Whether unfinished positions have values worth trying the moves in order of. If not, they
    /// are tried in reading order, as in the textbooks.
    const GUIDE: bool;
    type Sums: Copy;

    fn sums(game: &G, state: &G::State) -> Self::Sums;
    fn sums_after(game: &G, state: &G::State, sums: Self::Sums, mv: Move) -> Self::Sums;
    /// For the mover.
    fn value(game: &G, state: &G::State, sums: Self::Sums) -> i32;

    /// See [`Evaluate::haste`].
    fn haste(_game: &G, _state: &G::State) -> i32 {
        0
    }
}

/// The game's own evaluation.
pub struct Estimates;

impl<G: Evaluate> Leaves<G> for Estimates {
    const GUIDE: bool = true;
    type Sums = G::Sums;

    fn sums(game: &G, state: &G::State) -> G::Sums {
        game.sums(state)
    }

    #[inline]
    fn sums_after(game: &G, state: &G::State, sums: G::Sums, mv: Move) -> G::Sums {
        game.sums_after(state, sums, mv)
    }

    #[inline]
    fn value(game: &G, state: &G::State, sums: G::Sums) -> i32 {
        game.evaluate(state, sums)
    }

    fn haste(game: &G, state: &G::State) -> i32 {
        game.haste(state)
    }
}

/// The results of finished games, and 0 for the rest.
pub struct FinalScores;

impl<G: Solve> Leaves<G> for FinalScores {
    const GUIDE: bool = false;
    type Sums = ();

    fn sums(_: &G, _: &G::State) {}

    fn sums_after(_: &G, _: &G::State, (): (), _: Move) {}

    #[inline]
    fn value(game: &G, state: &G::State, (): ()) -> i32 {
        match game.status(state) {
            Status::Over(outcome) => G::final_score(outcome, game.mover(state)),
            Status::Turn(_) => 0,
        }
    }
}
