//! What there is to see of a game in progress.

use crate::game::{Move, MoveSet, Picture};
use crate::games::domemo::Tiles;

pub enum Scene {
    Board(BoardScene),
    Tiles(TileScene),
}

pub struct BoardScene {
    pub picture: Picture,
    /// The square that was played last.
    pub last: Option<Move>,
    /// The squares of the lines that won the game.
    pub winning: MoveSet,
    pub legal: MoveSet,
    /// Whether the pieces are discs: they are counted, and only some free squares are legal.
    pub has_discs: bool,
}

pub struct TileScene {
    pub hands: Vec<Hand>,
    pub face_up: Tiles,
    /// With a person at the table: their hand and the face-down tiles, mixed.
    pub unseen: Option<Tiles>,
    pub face_down: usize,
}

pub struct Hand {
    /// None for a person's own hand.
    pub tiles: Option<Tiles>,
    pub left: u8,
    /// The numbers that the seat has called in vain.
    pub missed: MoveSet,
}
