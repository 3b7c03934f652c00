//! Plays rounds in blocks of games, with any kind of vector code.

use super::table::CompiledPolicies;
use crate::arena::{Batch, RoundRunner, Rounds, Tally};
use std::ops::Range;
use tttbench_core::error::Result;
use tttbench_core::rng::Stream;
use tttbench_core::search::graph::Graph;
use tttbench_core::vector::Vectors;

/// Games played together: enough to hide each lookup's latency, few enough to stay in the cache.
pub const BLOCK: usize = 256;

/// The blocks that are played on one table before switching to the other, since the cache holds
/// only one table.
const STRETCH: usize = 16;

/// For each game of a block, the position that it has reached.
#[repr(align(64))]
pub struct Block(pub [u32; BLOCK]);

pub struct CompiledRunner {
    /// With the first-named player moving first, and second.
    pub(super) tables: [CompiledPolicies; 2],
    pub(super) draws: Stream,
    pub(super) vectors: Vectors,
    /// What each batch starts from: whether play varies, and if it does not, its one round.
    pub(super) blank: Tally,
}

impl CompiledRunner {
    /// Compiles the graphs of both seatings, unless they are too large or have margins.
    pub fn compile(
        graphs: [Graph; 2],
        draws: Stream,
        plain: &dyn RoundRunner,
    ) -> Result<Option<Self>> {
        // The endings of a round's two games add up to its cell in `Rounds`.
        let table = |seat: usize, stride: u32| {
            CompiledPolicies::compile(&graphs[seat], &|outcome| {
                (outcome.margin == 0).then(|| outcome.verdict(seat) as u32 * stride)
            })
        };
        let (Some(first), Some(second)) = (table(0, 3), table(1, 1)) else { return Ok(None) };
        // Play varies in every round or in none, so any one round tells.
        let mut sample = Batch::default();
        plain.play(0..1, &mut sample)?;
        sample.tally.rounds = Rounds::default();
        Ok(Some(Self {
            tables: [first, second],
            draws,
            vectors: Vectors::detect(),
            blank: sample.tally,
        }))
    }

    /// Plays `rounds`, each block of games with `play_block`.
    #[inline(always)]
    pub(super) fn count(
        &self,
        rounds: Range<u64>,
        play_block: impl Fn(&CompiledPolicies, Stream, u64, &mut Block),
    ) -> Rounds {
        let mut counts = Rounds::default();
        let mut ends = [const { [const { Block([0; BLOCK]) }; STRETCH] }; 2];
        for stretch in rounds.clone().step_by(STRETCH * BLOCK) {
            let starts = (stretch..rounds.end).step_by(BLOCK);
            for (side, ends) in ends.iter_mut().enumerate() {
                for (start, block) in starts.clone().zip(ends) {
                    play_block(&self.tables[side], self.draws, 2 * start + side as u64, block);
                }
            }
            for ((start, first), second) in starts.zip(&ends[0]).zip(&ends[1]) {
                // The last block may have played rounds that were not asked for.
                let asked = (rounds.end - start).min(BLOCK as u64) as usize;
                add_rounds(&mut counts, [first, second], asked);
            }
        }
        counts
    }
}

/// Counts the first `asked` rounds of two blocks of ended games.
#[inline(always)]
fn add_rounds(counts: &mut Rounds, [first, second]: [&Block; 2], asked: usize) {
    let mut cells = [0; BLOCK];
    for ((cell, first), second) in cells.iter_mut().zip(&first.0).zip(&second.0) {
        *cell = (first + second) as u16;
    }
    cells[asked..].fill(u16::MAX);
    for (wanted, count) in (0..).zip(counts.0.as_flattened_mut()) {
        *count += u64::from(cells.iter().map(|&cell| u16::from(cell == wanted)).sum::<u16>());
    }
}
