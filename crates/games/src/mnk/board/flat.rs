//! The board as one array of cells. A line is found by checking those through the last move.

use tttbench_core::game::{MAX_SIDE, Move, Squares};

use super::{Bits, Board, Cell, Geometry, squares_with};

#[derive(Clone, Copy, Debug)]
pub struct Flat([Cell; MAX_SIDE * MAX_SIDE]);

impl Flat {
    fn cells(&self, geometry: &Geometry) -> impl Iterator<Item = &Cell> {
        self.0[..geometry.shape.squares()].iter()
    }
}

impl Board for Flat {
    type Key = <Bits<4> as Board>::Key;

    const EMPTY: Self = Self([Cell::Free; MAX_SIDE * MAX_SIDE]);

    fn place(&mut self, geometry: &Geometry, square: Move, seat: usize) -> bool {
        self.0[square.index()] = Cell::HELD[seat];
        let is_held = |square: Move| self.0[square.index()] == Cell::HELD[seat];
        geometry.lines_through(square).iter().any(|line| line.into_iter().all(is_held))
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
