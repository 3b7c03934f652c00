//! What the rules ask of a board representation.

mod bits;
mod flat;
mod grid;

pub use bits::Bits;
pub use flat::Flat;
pub use grid::Grid;

use tttbench_core::game::{Move, Squares};

use super::Geometry;

/// What [`Grid`] and [`Flat`] store on any board. More would slow every copy of them.
pub const CELLS_A_SIDE: usize = 15;

pub trait Board<const W: usize>: Copy + Send + Sync + 'static {
    const EMPTY: Self;

    /// Puts `seat`'s mark on a free square, and says whether that completed a line.
    fn place(&mut self, geometry: &Geometry<W>, square: Move, seat: usize) -> bool;
    fn free(&self, geometry: &Geometry<W>) -> Squares<W>;
    fn marks(&self, geometry: &Geometry<W>) -> [Squares<W>; 2];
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
fn squares_with<'a, const W: usize>(
    cells: impl Iterator<Item = &'a Cell>,
    wanted: Cell,
) -> Squares<W> {
    cells.enumerate().filter(|&(_, &cell)| cell == wanted).map(|(at, _)| Move(at as u16)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mnk::{Mnk, Shape};
    use tttbench_core::game::{Game, MoveSet, PerfectInfo, Policy};
    use tttbench_core::rng::Stream;

    /// All that a player can learn of each position of a random game.
    fn random_game<B: Board<W>, const W: usize>(
        shape: Shape,
        seed: u64,
    ) -> Vec<([MoveSet; 3], bool)> {
        let game = Mnk::<B, W>::new(shape);
        let (mut state, mut seen) = (game.initial(), Vec::new());
        while let Some(mv) =
            Policy::from(game.legal(&state)).pick(Stream(seed).draw(seen.len() as u64))
        {
            game.play(&mut state, mv);
            let [o, x] = game.marks(&state).map(MoveSet::from);
            seen.push(([o, x, game.legal(&state)], state.is_won()));
        }
        seen
    }

    proptest! {
        #[test]
        fn every_board_plays_the_games_of_the_grid(
            width in 1..=20usize, height in 1..=20usize, k in 1..=7usize, seed: u64,
        ) {
            let shape = Shape { width, height, k: k.min(width.max(height)), is_exact: false };
            let expected = random_game::<Grid<20>, 7>(shape, seed);
            prop_assert_eq!(&random_game::<Bits<7>, 7>(shape, seed), &expected);
            if shape.squares() <= CELLS_A_SIDE.pow(2) {
                prop_assert_eq!(&random_game::<Flat, 4>(shape, seed), &expected);
            }
            if shape.squares() <= 256 {
                prop_assert_eq!(&random_game::<Bits<4>, 4>(shape, seed), &expected);
            }
            if shape.squares() <= 64 {
                prop_assert_eq!(&random_game::<Bits<1>, 1>(shape, seed), &expected);
            }
        }
    }
}
