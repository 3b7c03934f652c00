//! What the rules ask of a board representation.

mod bits;
mod flat;
mod grid;

use std::hash::Hash;

pub use bits::Bits;
pub use flat::Flat;
pub use grid::Grid;

use tttbench_core::game::{Move, Squares};

use super::Geometry;

pub trait Board: Copy + Send + Sync + 'static {
    /// Both seats' marks, as compactly as this board's sizes allow.
    type Key: Copy + Ord + Hash + Send + Sync;

    const EMPTY: Self;

    /// Puts `seat`'s mark on a free square, and says whether that completed a line.
    fn place(&mut self, geometry: &Geometry, square: Move, seat: usize) -> bool;
    fn free(&self, geometry: &Geometry) -> Squares;
    fn marks(&self, geometry: &Geometry) -> [Squares; 2];
    fn key(marks: [Squares; 2]) -> Self::Key;
}

/// A square of [`Grid`] or [`Flat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Free,
    O,
    X,
}

impl Cell {
    /// By seat.
    const HELD: [Self; 2] = [Self::O, Self::X];
}

/// The squares that hold `wanted`, of cells in reading order.
fn squares_with<'a>(cells: impl Iterator<Item = &'a Cell>, wanted: Cell) -> Squares {
    cells.enumerate().filter(|&(_, &cell)| cell == wanted).map(|(at, _)| Move(at as u16)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mnk::{Mnk, Shape};
    use tttbench_core::game::{Game, PerfectInfo, Policy};
    use tttbench_core::rng::Stream;

    /// All that a player can learn of each position of a random game.
    fn random_game<B: Board>(shape: Shape, seed: u64) -> Vec<([Squares; 2], Squares, bool)> {
        let game = Mnk::<B>::new(shape);
        let (mut state, mut seen) = (game.initial(), Vec::new());
        while let Some(mv) =
            Policy::from(game.legal(&state)).pick(Stream(seed).draw(seen.len() as u64))
        {
            game.play(&mut state, mv);
            seen.push((game.marks(&state), game.legal(&state).squares(), state.is_won()));
        }
        seen
    }

    proptest! {
        #[test]
        fn every_board_plays_the_games_of_the_grid(
            width in 1..=15usize, height in 1..=15usize, k in 1..=7usize, seed: u64,
        ) {
            let shape = Shape { width, height, k: k.min(width.max(height)), is_exact: false };
            let expected = random_game::<Grid>(shape, seed);
            prop_assert_eq!(&random_game::<Flat>(shape, seed), &expected);
            prop_assert_eq!(&random_game::<Bits<4>>(shape, seed), &expected);
            if shape.squares() <= 64 {
                prop_assert_eq!(&random_game::<Bits<1>>(shape, seed), &expected);
            }
        }
    }
}
