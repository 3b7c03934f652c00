//! The board as rows of cells. A line is found by walking outwards from the last move.

use tttbench_core::game::{MAX_SIDE, Move, Squares};

use super::{Bits, Board, Cell, Geometry, squares_with};

#[derive(Clone, Copy, Debug)]
pub struct Grid([[Cell; MAX_SIDE]; MAX_SIDE]);

impl Grid {
    fn cells(&self, geometry: &Geometry) -> impl Iterator<Item = &Cell> {
        self.0[..geometry.shape.height].iter().flat_map(|row| &row[..geometry.shape.width])
    }

    /// How many cells in a row beyond `(x, y)` hold the same mark as that cell. Cells off the board
    /// stay free.
    fn run(&self, (x, y): (usize, usize), (dx, dy): (isize, isize)) -> usize {
        let cell = |step: isize| {
            self.0.get(y.checked_add_signed(step * dy)?)?.get(x.checked_add_signed(step * dx)?)
        };
        (1..).take_while(|&step| cell(step) == Some(&self.0[y][x])).count()
    }
}

impl Board for Grid {
    type Key = <Bits<4> as Board>::Key;

    const EMPTY: Self = Self([[Cell::Free; MAX_SIDE]; MAX_SIDE]);

    fn place(&mut self, geometry: &Geometry, square: Move, seat: usize) -> bool {
        let (x, y) = (square.index() % geometry.shape.width, square.index() / geometry.shape.width);
        self.0[y][x] = Cell::HELD[seat];
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            self.run((x, y), (dx, dy)) + 1 + self.run((x, y), (-dx, -dy)) >= geometry.shape.k
        })
    }

    fn free(&self, geometry: &Geometry) -> Squares {
        squares_with(self.cells(geometry), Cell::Free)
    }

    fn marks(&self, geometry: &Geometry) -> [Squares; 2] {
        Cell::HELD.map(|held| squares_with(self.cells(geometry), held))
    }

    fn key(marks: [Squares; 2]) -> Self::Key {
        Bits::<4>::key(marks)
    }
}
