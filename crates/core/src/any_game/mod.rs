//! One run-time interface for every two-player game of perfect information.

mod adapters;
mod handles;
mod interface;
mod position;

pub use adapters::AnySearch;
pub use handles::{AnyKey, AnyState};
pub use interface::{AnyGame, BoardGame};
pub use position::{AnyPosition, ToPosition};
