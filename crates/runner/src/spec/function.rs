//! The traits by which a host program, such as Python, makes a player of one of its functions.

use std::fmt::Debug;
use std::sync::Arc;

use tttbench_core::any_game::AnyPosition;
use tttbench_core::error::Result;
use tttbench_core::game::Policy;
use tttbench_core::players::{Capabilities, Need, Observed};

pub trait Function: Debug + Send + Sync {
    /// Prepares the function to play `game`, or says why it cannot.
    fn start(&self, game: &str, observed: Arc<Observed>) -> Result<Arc<dyn Answerer>>;

    fn capabilities(&self) -> Capabilities;

    /// From now on the function's failure is an error of this player alone, and does not end the
    /// whole job.
    fn join_class(&self);
}

/// Each `game` is a number that no other game has.
pub trait Answerer: Send + Sync {
    /// The answerer for one more copy of the player, which plays one game at a time.
    fn for_new_player(self: Arc<Self>) -> Result<Arc<dyn Answerer>>;

    /// Gives the function a fresh state, unless it is in this game already.
    fn begin_game(&self, game: u64) -> Result<()>;

    fn end_game(&self, end: AnyPosition, game: u64) -> Result<()>;

    /// The seconds that the function should take for its next move, and how many more it may take.
    fn set_times(&self, seconds: [f64; 2]) -> Result<()>;

    /// `None` if the function fails in a practice turn.
    fn on_board(&self, at: AnyPosition, seed: u32, need: Need, game: u64)
    -> Result<Option<Policy>>;

    /// Only for a function that takes batches. The seed is the first position's.
    fn on_boards(&self, positions: &[AnyPosition], seed: u32) -> Result<Vec<Policy>>;

    /// In a game without a board: a bot's reply to a bot's request.
    fn on_request(&self, request: &str, need: Need, game: u64) -> Result<String>;
}
