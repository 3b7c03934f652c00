//! Compiled games in scalar code, against which the vector versions are tested.

use tttbench_core::rng::Stream;

use super::Block;
use super::table::CompiledPolicies;
use super::table::{Halves, START};

/// This many games are played together, to hide each lookup's latency.
const TOGETHER: usize = 8;

/// Plays every other game from `first_game` on to its end.
#[inline(always)]
pub fn play_block(table: &CompiledPolicies, draws: Stream, first_game: u64, block: &mut Block) {
    let halves = table.halves.get_or_init(|| Halves::of(table));
    let pairs = (table.plies.len() / 2) as u64;
    let last = table.plies.last().filter(|_| table.plies.len() % 2 == 1);
    for (group, ends) in (0..).zip(block.0.as_chunks_mut::<TOGETHER>().0) {
        let game = |lane: usize| draws.branch(first_game + 2 * (group * TOGETHER + lane) as u64);
        let games: [Stream; TOGETHER] = std::array::from_fn(game);
        let mut slots = [START; TOGETHER];
        for pair in 0..pairs {
            for (slot, game) in slots.iter_mut().zip(games) {
                let output = game.at(pair);
                *slot = halves.step(halves.step(*slot, output as u32), (output >> 32) as u32);
            }
        }
        let end = |slot, draw| halves.ending(halves.step(slot, draw));
        *ends = match last {
            None => slots.map(|slot| halves.ending(slot)),
            Some(ply) if !ply.draws => slots.map(|slot| end(slot, 0)),
            Some(_) => std::array::from_fn(|lane| end(slots[lane], games[lane].at(pairs) as u32)),
        };
    }
}
