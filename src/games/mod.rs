//! The rules of each game.

pub mod mnk;
pub mod reversi;
