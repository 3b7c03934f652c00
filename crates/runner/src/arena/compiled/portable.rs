//! Compiled games in scalar code, against which the vector versions are tested.

use tttbench_core::rng::{Stream, below};

use super::Block;
use super::table::{CompiledPolicies, PAGE};

/// This many games are played together, to hide each lookup's latency.
const TOGETHER: usize = 8;
/// The slot that holds the start, past the table's own.
const START: usize = 1 << 16;
/// Room for any sum of two halves, so that no lookup needs a bounds check.
const ROOM: usize = 1 << 17;

/// A table's positions split into 16-bit halves, since loading each half is quicker than shifting
/// and masking.
pub struct Halves(Box<[[u16; 2]; ROOM]>);

impl Halves {
    pub fn of(table: &CompiledPolicies) -> Self {
        let cut = |position: u32| [(position >> 16) as u16, position as u16];
        let used = table.plies.first().map_or(0, |ply| ply.pages.end * PAGE);
        let mut halves = vec![[0; 2]; ROOM];
        halves.iter_mut().zip(&table.slots[..used]).for_each(|(slot, &whole)| *slot = cut(whole));
        halves[START] = cut(table.start);
        Self(halves.try_into().expect("it was made this long"))
    }

    /// The slot that a draw picks from the position in `slot`.
    #[inline(always)]
    fn step(&self, slot: usize, draw: u32) -> usize {
        let [first, number] = &self.0[slot % ROOM];
        usize::from(*first) + below(draw, (*number).into()) as usize
    }

    /// The ending in a slot of the last ply.
    #[inline(always)]
    fn ending(&self, slot: usize) -> u32 {
        self.0[slot % ROOM][1].into()
    }
}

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
