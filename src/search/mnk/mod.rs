//! Judging m,n,k positions.

mod evaluation;
mod features;
mod playout;
pub mod scoring;
mod solver;

pub use features::{CENTRE, CORNERS, Features};

use super::perft::Count;
use crate::games::mnk::{Board, Mnk};

impl<B: Board> Count for Mnk<B> {
    const ENDED_GAMES_COUNT: bool = false;
    const POSITIONS_RECUR: bool = false;
}
