//! What the rules ask of a board representation.

use std::hash::Hash;

use super::Geometry;
use crate::game::{Move, MoveSet};

pub trait Board: Copy + Send + Sync + 'static {
    /// Both seats' marks, as compactly as this board's sizes allow.
    type Key: Copy + Ord + Hash + Send + Sync;

    const EMPTY: Self;

    /// Puts `seat`'s mark on a free square, and says whether that completed a line.
    fn place(&mut self, geometry: &Geometry, square: Move, seat: usize) -> bool;
    fn free(&self, geometry: &Geometry) -> MoveSet;
    fn marks(&self, geometry: &Geometry) -> [MoveSet; 2];
    fn key(marks: [MoveSet; 2]) -> Self::Key;
}
