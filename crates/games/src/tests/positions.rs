//! Random boards and positions for property tests.

use proptest::prelude::*;
use tttbench_core::game::{PerfectInfo, Policy, Status};
use tttbench_core::rng::Stream;

use crate::mnk::Shape;

/// Boards of up to 4 by 4.
pub fn small_shape() -> impl Strategy<Value = Shape> {
    let shape = |(width, height, k): (usize, usize, usize)| Shape {
        is_exact: false,
        width,
        height,
        k: k.min(width.max(height)),
    };
    (1..=4usize, 2..=4usize, 2..=4usize).prop_map(shape)
}

/// An unfinished position: the one after `plies` random moves, or the last before the game ends.
pub fn state_after<G: PerfectInfo>(game: &G, plies: usize, seed: u64) -> G::State {
    let mut state = game.initial();
    for ply in 0..plies as u64 {
        let mv = Policy::from(game.legal(&state)).pick(Stream(seed).draw(ply)).unwrap();
        match game.after(&state, mv) {
            next if matches!(game.status(&next), Status::Turn(_)) => state = next,
            _ => break,
        }
    }
    state
}
