//! Positions as a network's input, and its output as policies. `_batch.py` makes arrays of these bytes.

use tttbench_core::any_game::AnyPosition;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::Policy;
use tttbench_core::players::reply;

/// A byte for each cell of the mover's plane and of the other's; and one for each action.
pub fn inputs(positions: &[AnyPosition]) -> [Vec<u8>; 2] {
    let (mut planes, mut mask) = (Vec::new(), Vec::new());
    for state in positions {
        let (cells, mover, facts) = (state.picture().cells, state.mover(), state.facts());
        for seat in [mover, 1 - mover] {
            planes.extend(cells.iter().map(|&cell| u8::from(cell == Some(seat))));
        }
        let row = mask.len();
        mask.resize(row + facts.actions(), 0);
        state.legal().into_iter().for_each(|mv| mask[row + facts.action(mv)] = 1);
    }
    [planes, mask]
}

/// `weights` holds a double for each action of each position.
pub fn policies(positions: &[AnyPosition], weights: &[u8]) -> Result<Vec<Policy>> {
    let (weights, _) = weights.as_chunks();
    let policy = |(row, state): (usize, &AnyPosition)| {
        let facts = state.facts();
        let weight = |mv| weights.get(row * facts.actions() + facts.action(mv)).copied();
        let weighted =
            state.legal().into_iter().map(|mv| (mv, weight(mv).map_or(0.0, f64::from_ne_bytes)));
        reply::weigh(weighted.collect()).map_err(|fault| {
            Error::input(format!("among the legal moves in {}, {fault}", state.text()))
        })
    };
    positions.iter().enumerate().map(policy).collect()
}
