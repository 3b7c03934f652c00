//! The board as rows of cells. A line is found by walking outwards from the last move.

use tttbench_core::game::{Move, Squares};

use super::{Board, CELLS_A_SIDE, Cell, Geometry, squares_with};

#[derive(Clone, Copy, Debug)]
pub struct Grid<const SIDE: usize = CELLS_A_SIDE>([[Cell; SIDE]; SIDE]);

impl<const SIDE: usize> Grid<SIDE> {
    fn cells<const W: usize>(&self, geometry: &Geometry<W>) -> impl Iterator<Item = &Cell> {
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

impl<const SIDE: usize, const W: usize> Board<W> for Grid<SIDE> {
    const EMPTY: Self = Self([[Cell::Free; SIDE]; SIDE]);

    fn place(&mut self, geometry: &Geometry<W>, square: Move, seat: usize) -> bool {
        let (x, y) = (square.index() % geometry.shape.width, square.index() / geometry.shape.width);
        self.0[y][x] = Cell::HELD[seat];
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            self.run((x, y), (dx, dy)) + 1 + self.run((x, y), (-dx, -dy)) >= geometry.shape.k
        })
    }

    fn free(&self, geometry: &Geometry<W>) -> Squares<W> {
        squares_with(self.cells(geometry), Cell::Free)
    }

    fn marks(&self, geometry: &Geometry<W>) -> [Squares<W>; 2] {
        Cell::HELD.map(|held| squares_with(self.cells(geometry), held))
    }
}
