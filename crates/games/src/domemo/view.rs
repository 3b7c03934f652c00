//! What one player knows.

use tttbench_core::game::{MAX_SEATS, Move, MoveSet};

use super::Tiles;

/// A call, as everybody hears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub seat: u8,
    pub number: Move,
    pub hit: bool,
}

/// The table from one seat. Seats that are not in use have no tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub seat: usize,
    /// The tiles still in each hand. The viewer's own hand is given as empty.
    pub hands: [Tiles; MAX_SEATS],
    /// How many tiles the viewer still holds.
    pub left: u8,
    pub face_up: Tiles,
    /// The numbers that the viewer has called and missed, as bits.
    pub missed: u8,
    pub is_over: bool,
}

impl View {
    /// The viewer's hand and the face-down tiles, which it cannot tell apart.
    #[inline]
    pub fn unseen(&self) -> Tiles {
        self.hands.iter().fold(Tiles::ALL - self.face_up, |rest, &hand| rest - hand)
    }

    /// The numbers that the viewer may still hold.
    #[inline]
    pub fn open(&self) -> MoveSet {
        self.unseen().kinds() - MoveSet::of_bits(self.missed.into())
    }

    /// How many tiles a seat still holds.
    pub fn left_at(&self, seat: usize) -> u8 {
        if seat == self.seat { self.left } else { self.hands[seat].len() }
    }
}

/// The tiles that a seat has turned face up.
pub fn hits(calls: &[Call], seat: usize) -> Tiles {
    let own = calls.iter().filter(|call| call.hit && usize::from(call.seat) == seat);
    own.map(|call| call.number.0 as u8).collect()
}
