//! What a program that embeds tttbench gives it, to make a player of one of its functions.

use std::fmt::Debug;
use std::sync::Arc;

use super::{AnyPosition, Habits, Need};
use crate::error::Result;
use crate::game::Policy;

pub trait Function: Debug + Send + Sync {
    /// Makes it ready for a game, or says why it cannot play that one.
    fn start(&self, game: &str, habits: Arc<Habits>) -> Result<Arc<dyn Answerer>>;

    /// How many positions it likes to be given at once.
    fn batch_size(&self) -> usize;

    /// From now on its failure is an error of this player alone, and does not end the whole job.
    fn join_class(&self);
}

pub trait Answerer: Send + Sync {
    fn on_board(&self, position: AnyPosition, seed: u32, need: Need) -> Result<Policy>;

    /// Only for a function that has batches. The seed is the first position's.
    fn on_boards(&self, positions: &[AnyPosition], seed: u32) -> Result<Vec<Policy>>;

    /// In a game without a board: a bot's reply to a bot's request.
    fn on_request(&self, request: &str, need: Need) -> Result<String>;
}
