//! The rules of each game.

pub mod domemo;
pub mod mnk;
pub mod reversi;
