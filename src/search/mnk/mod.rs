//! Judging m,n,k positions.

mod features;
pub mod scoring;
mod solver;

pub use features::{CENTRE, CORNERS, Features};

use super::Evaluate;
use super::perft::Count;
use crate::game::Open;
use crate::games::mnk::{Board, Mnk, Shape};
use scoring::{AI14, POINT, Weights};

impl<B: Board> Count for Mnk<B> {
    const ENDED_GAMES_COUNT: bool = false;
    const POSITIONS_RECUR: bool = false;
}

impl<B: Board> Evaluate for Mnk<B> {
    fn evaluate(&self, state: &Self::State) -> i32 {
        let features = Features::of(self, state, 1 - self.mover(state));
        // With the standard weights every score is a whole number of half points.
        -(AI14.score(&features, &Weights::STANDARD) / (POINT / 2)) as i32
    }

    fn default_depth(&self) -> u32 {
        if self.shape() == Shape::TIC_TAC_TOE { 9 } else { 4 }
    }
}
