//! The walk in scalar code, against which the vector versions are held.

use super::Block;
use super::table::{Table, choose, look_up};
use crate::rng::Stream;

/// As many games as fit in the registers are played together, to hide each lookup's latency.
const TOGETHER: usize = 4;

/// Plays every other game from `first_game` on to its end.
#[inline(always)]
pub fn walk(table: &Table, draws: Stream, first_game: u64, block: &mut Block) {
    let step = |position, draw| look_up(&table.slots, choose(position, draw));
    let pairs = (table.plies.len() / 2) as u64;
    let last = table.plies.last().filter(|_| table.plies.len() % 2 == 1);
    for (group, ends) in (0..).zip(block.0.as_chunks_mut::<TOGETHER>().0) {
        let game = |lane: usize| draws.branch(first_game + 2 * (group * TOGETHER + lane) as u64);
        let games: [Stream; TOGETHER] = std::array::from_fn(game);
        let mut positions = [table.start; TOGETHER];
        for pair in 0..pairs {
            for (position, game) in positions.iter_mut().zip(games) {
                let output = game.at(pair);
                *position = step(step(*position, output as u32), (output >> 32) as u32);
            }
        }
        *ends = match last {
            None => positions,
            Some(ply) if !ply.draws => positions.map(|position| step(position, 0)),
            Some(_) => {
                std::array::from_fn(|lane| step(positions[lane], games[lane].at(pairs) as u32))
            }
        };
    }
}
