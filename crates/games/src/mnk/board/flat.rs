//! The board as one array of cells. A line is found by checking those through the last move.

use tttbench_core::game::{Move, Squares};

use super::{Board, CELLS_A_SIDE, Cell, Geometry, squares_with};

#[derive(Clone, Copy, Debug)]
pub struct Flat([Cell; CELLS_A_SIDE * CELLS_A_SIDE]);

impl Flat {
    fn cells<const W: usize>(&self, geometry: &Geometry<W>) -> impl Iterator<Item = &Cell> {
        self.0[..geometry.shape.squares()].iter()
    }
}

impl<const W: usize> Board<W> for Flat {
    const EMPTY: Self = Self([Cell::Free; CELLS_A_SIDE * CELLS_A_SIDE]);

    fn place(&mut self, geometry: &Geometry<W>, square: Move, seat: usize) -> bool {
        self.0[square.index()] = Cell::HELD[seat];
        let is_held = |square: Move| self.0[square.index()] == Cell::HELD[seat];
        geometry.lines_through(square).iter().any(|line| line.into_iter().all(is_held))
    }

    fn free(&self, geometry: &Geometry<W>) -> Squares<W> {
        squares_with(self.cells(geometry), Cell::Free)
    }

    fn marks(&self, geometry: &Geometry<W>) -> [Squares<W>; 2] {
        Cell::HELD.map(|held| squares_with(self.cells(geometry), held))
    }
}
