//! One run-time interface for every two-player game of perfect information.

mod adapters;
mod handles;
mod interface;
mod position;

pub use adapters::{AnySearch, BoardGame};
pub use handles::{AnyKey, AnyState};
pub use interface::AnyGame;
pub use position::{AnyPosition, ToPosition};
