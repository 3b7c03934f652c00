//! The walk in safe scalar code, against which the vector versions are held.

use super::table::Table;
use super::{BLOCK, Block};
use crate::rng::{Stream, below};

/// Plays every other game from `first_game` on to its end.
#[inline(always)]
pub fn walk(table: &Table, draws: Stream, first_game: u64, block: &mut Block) {
    let games: [Stream; BLOCK] = std::array::from_fn(|i| draws.branch(first_game + 2 * i as u64));
    block.0.fill(table.start);
    for (index, plies) in (0..).zip(table.plies.chunks(2)) {
        if let [even, odd] = plies
            && (even.draws || odd.draws)
        {
            let (even, odd) = (even.slots(), odd.slots());
            for (position, game) in block.0.iter_mut().zip(&games) {
                let output = game.at(index);
                *position = step(odd, step(even, *position, output as u32), (output >> 32) as u32);
            }
            continue;
        }
        for ply in plies {
            for (position, game) in block.0.iter_mut().zip(&games) {
                let draw = if ply.draws { game.at(index) as u32 } else { 0 };
                *position = step(ply.slots(), *position, draw);
            }
        }
    }
}

#[inline(always)]
fn step(slots: &[u32], position: u32, draw: u32) -> u32 {
    slots[((position >> 16) + below(draw, position & 0xffff)) as usize]
}
