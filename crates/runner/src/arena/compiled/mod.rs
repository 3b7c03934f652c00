//! The fast path: plays from compiled policies, many games at a time.
//!
//! Each game is still played move by move with the plain path's draws, so both play the same games.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod table;

use std::ops::Range;

use tttbench_core::error::Result;
use tttbench_core::rng::Stream;
use tttbench_core::search::graph::Graph;
use tttbench_core::vector::Vectors;

use super::{Batch, RoundRunner, Rounds, Tally};
use table::CompiledPolicies;

/// Games played together: enough to hide each lookup's latency, few enough to stay in the cache.
const BLOCK: usize = 256;
/// The blocks that are played on one table before switching to the other, since the cache holds
/// only one table.
const STRETCH: usize = 16;

/// For each game of a block, the position that it has reached.
#[repr(align(64))]
struct Block([u32; BLOCK]);

pub struct CompiledRunner {
    /// With the first-named player moving first, and second.
    tables: [CompiledPolicies; 2],
    draws: Stream,
    vectors: Vectors,
    /// What each batch starts from: whether play varies, and if it does not, its one round.
    blank: Tally,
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
    fn count(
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

impl RoundRunner for CompiledRunner {
    #[allow(unsafe_code)]
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()> {
        batch.tally = self.blank.clone();
        batch.tally.rounds = match self.vectors {
            // SAFETY: `Vectors` names only instructions that the processor was found to have.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { avx512::play(self, rounds) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { avx2::play(self, rounds) },
            _ => self.count(rounds, portable::play_block),
        };
        Ok(())
    }

    fn largest_batch(&self) -> u64 {
        1 << 22
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::plain::PlainRunner;
    use crate::arena::{Detail, GameSetup, Pairing};
    use tttbench_core::control::Control;
    use tttbench_core::players::Options;
    use tttbench_games::mnk::Shape;

    #[test]
    fn every_instruction_set_plays_the_games_of_the_plain_path() {
        let pairs = [
            ("3", "ai2", "ai2"),
            ("3", "ai2", "ai14"),
            ("3", "ai1", "ai4"),
            ("3", "perfect", "ai6"),
            ("4,2,3", "ai2", "ai5"),
            ("2,2,2", "ai2", "ai1"),
        ];
        for (shape, a, b) in pairs {
            let game = Shape::parse(shape).unwrap().on_bits();
            let control = Control::default();
            let player = |name| {
                let builtin = game.builtins().into_iter().find(|it| it.names.contains(&name));
                (builtin.unwrap().build)(&game, &mut Options::default()).unwrap()
            };
            let setup = GameSetup::new([a, b].map(player).into(), game, 9, &control);
            let pairing = Pairing { number: 3, lineup: vec![0, 1], ..Pairing::default() };
            let plain = PlainRunner::new(&setup, &pairing, Detail::Totals);
            let mut runner = setup.compile(&pairing, &plain).unwrap().expect("a table");
            let tally = |runner: &dyn RoundRunner, rounds: &Range<u64>| {
                let mut batch = Batch::default();
                runner.play(rounds.clone(), &mut batch).unwrap();
                batch.tally
            };
            let singles = (0..40).map(|round| round..round + 1);
            for rounds in singles.chain([0..5000, 999_999_998_001..1_000_000_000_000]) {
                let expected = tally(&plain, &rounds);
                for vectors in Vectors::available() {
                    runner.vectors = vectors;
                    assert_eq!(tally(&runner, &rounds), expected, "{a} {b} {vectors:?}");
                }
            }
        }
    }
}
