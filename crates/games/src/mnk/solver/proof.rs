//! The answer to "does the side to move reach its aim?"

use super::squares::only;

#[derive(Clone, Copy)]
pub struct Proof {
    /// Whether the side to move reaches its aim: a line for the attacker, none for the defender.
    pub succeeds: bool,
    /// A move that reaches the aim, unless any will do.
    pub square: Option<usize>,
    /// The free squares that the proof relies on. A mark of the losing side on any other square
    /// would change nothing, so refuting one move refutes every move outside the zone.
    pub zone: u64,
}

impl Proof {
    pub fn success(square: usize, zone: u64) -> Self {
        Self { succeeds: true, square: Some(square), zone: zone | only(square) }
    }

    pub fn success_by_any_move(zone: u64) -> Self {
        Self { succeeds: true, square: None, zone }
    }

    pub fn failure(zone: u64) -> Self {
        Self { succeeds: false, square: None, zone }
    }

    /// The proof for the position before, in which `square` was the only move.
    pub fn before_forced(self, square: usize) -> Self {
        if self.succeeds {
            Self::failure(self.zone | only(square))
        } else {
            Self::success(square, self.zone)
        }
    }

    pub fn relying_on(self, squares: u64) -> Self {
        Self { zone: self.zone | squares, ..self }
    }
}
