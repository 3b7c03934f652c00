//! Judging m,n,k positions.

mod evaluation;
mod features;
mod playout;
pub mod scoring;
mod solver;

pub use features::{CENTRE, CORNERS, Features};

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::perft::Count;
use crate::game::{MoveSet, Open};
use crate::games::mnk::{Board, Mnk};

impl<B: Board> Count for Mnk<B> {
    const ENDED_GAMES_COUNT: bool = false;
    const POSITIONS_RECUR: bool = false;

    /// A move leaves the other side's marks as they are.
    #[inline]
    fn family(&self, state: &Self::State) -> u64 {
        let [first, second] = self.marks(state);
        let waiting = if self.mover(state) == 0 { second } else { first };
        FxBuildHasher.hash_one(B::key(self.geometry().symmetries.least([waiting, MoveSet::EMPTY])))
    }
}
